// SPDX-License-Identifier: Apache-2.0
#include "io/pdf/spool.hpp"

#include <qpdf/Pipeline.hh>
#include <qpdf/QPDF.hh>
#include <zlib.h>

#include <limits>

namespace cv::nick::pdf {

std::string deflated(std::string_view data)
{
    // zlib counts in unsigned long, which has 32 bits on Windows, and its output may be longer than its input.
    if (data.size() > std::numeric_limits<uLong>::max() / 2)
        throw std::bad_alloc();
    const auto length = static_cast<uLong>(data.size());
    uLongf size = compressBound(length);
    std::string packed(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(data.data()), length) !=
        Z_OK)
        throw std::bad_alloc();
    packed.resize(size);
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
