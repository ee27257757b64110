// SPDX-License-Identifier: Apache-2.0
#include "pdf/spool.hpp"

#include <qpdf/Pipeline.hh>
#include <qpdf/QPDF.hh>
#define ZLIB_CONST
#include <zlib.h>

#include <limits>

namespace cv::nick::pdf {

std::string deflated(std::string_view data, Packing packing)
{
    constexpr int USUAL_MEMORY = 8;
    // zlib counts in 32 bits, and its output may be longer than its input.
    z_stream stream{};
    if (data.size() > std::numeric_limits<uInt>::max() / 4 * 3 ||
        deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS, USUAL_MEMORY,
                     packing == Packing::RUNS ? Z_RLE : Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, deflateEnd);
    std::string packed(deflateBound(&stream, static_cast<uLong>(data.size())), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(data.data());
    stream.avail_in = static_cast<uInt>(data.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END)
        throw std::bad_alloc();
    packed.resize(stream.total_out);
    return packed;
}

Bytes Spool::keep(std::string_view bytes) const
{
    const uint64_t start = storage_->size();
    storage_->writeAt(start, bytes);
    return Bytes(storage_).part(start, bytes.size());
}

Bytes Spool::keep(const Bytes& bytes) const
{
    const uint64_t start = storage_->size();
    bytes.inParts([&](const std::string& part) { storage_->append(part); });
    return Bytes(storage_).part(start, bytes.size());
}

Object Spool::addStream(QPDF& document, std::string_view encoded, const std::string& entries) const
{
    Object stream = document.newStream();
    Object dictionary = Object::parse("<<" + entries + ">>");
    stream.replaceDict(dictionary);
    stream.replaceStreamData(
        [kept = keep(encoded)](Pipeline* output) {
            kept.inParts([&](const std::string& part) { output->writeString(part); });
            output->finish();
        },
        dictionary.getKey("/Filter"), dictionary.getKey("/DecodeParms"));
    return stream;
}

} // namespace cv::nick::pdf
