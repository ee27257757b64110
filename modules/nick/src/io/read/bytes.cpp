// SPDX-License-Identifier: Apache-2.0
#include "io/read/bytes.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <sstream>

#include "io/failure.hpp"

namespace cv::nick {
namespace {

uint64_t appendByte(uint64_t number, char byte)
{
    return number << 8 | static_cast<uchar>(byte);
}

} // namespace

OwnedFile openToRead(const std::string& filename)
{
    OwnedFile file(std::fopen(filename.c_str(), "rb"), std::fclose);
    if (!file)
        refuseWithErrno("cannot open it");
    return file;
}

Bytes Bytes::ofFile(const std::string& filename)
{
    // Opening a pipe would wait for its writer.
    std::error_code failure;
    const std::filesystem::file_status status = std::filesystem::status(filename, failure);
    if (failure)
        throw std::system_error(failure, "cannot open it");
    if (!is_regular_file(status))
        refuse(is_directory(status) ? "it is a folder" : "it is not a regular file");
    auto stream = std::make_unique<std::ifstream>(filename, std::ios::binary);
    if (!*stream)
        refuseWithErrno("cannot open it");
    return {std::move(stream), std::filesystem::file_size(filename)};
}

Bytes Bytes::ofString(const std::string& text)
{
    return {std::make_unique<std::istringstream>(text), text.size()};
}

void Bytes::require(uint64_t end) const
{
    if (end > size_)
        refuse(TRUNCATED);
}

std::string Bytes::text(uint64_t offset, uint64_t count) const
{
    require(offset);
    require(count);
    require(offset + count);
    std::string bytes(count, '\0');
    if (!stream_->seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(count)))
        refuseWithErrno("cannot read it");
    return bytes;
}

std::string Bytes::atMost(uint64_t offset, uint64_t count) const
{
    return offset >= size_ ? std::string() : text(offset, std::min(count, size_ - offset));
}

uint64_t Bytes::bigEndian(uint64_t offset, unsigned count) const
{
    const std::string bytes = text(offset, count);
    return std::accumulate(bytes.begin(), bytes.end(), uint64_t{0}, appendByte);
}

uint64_t Bytes::littleEndian(uint64_t offset, unsigned count) const
{
    const std::string bytes = text(offset, count);
    return std::accumulate(bytes.rbegin(), bytes.rend(), uint64_t{0}, appendByte);
}

} // namespace cv::nick
