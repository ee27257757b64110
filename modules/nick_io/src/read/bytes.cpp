// SPDX-License-Identifier: Apache-2.0
#include "read/bytes.hpp"

#include <numeric>

#include "codecs/failure.hpp"
#include "support/system/file.hpp"

namespace cv::nick {
namespace {

uint64_t appendByte(uint64_t number, char byte)
{
    return number << 8 | static_cast<uchar>(byte);
}

class Part final : public Storage
{
public:
    Part(std::shared_ptr<Storage> whole, uint64_t start, uint64_t size)
        : whole_(std::move(whole)), start_(start), size_(size)
    {}

    uint64_t size() const override { return size_; }
    size_t readAt(uint64_t offset, char* bytes, size_t count) const override
    {
        return offset >= size_ ? 0 : whole_->readAt(start_ + offset, bytes, std::min<uint64_t>(count, size_ - offset));
    }
    void writeAt(uint64_t offset, std::string_view bytes) override { whole_->writeAt(start_ + offset, bytes); }

private:
    std::shared_ptr<Storage> whole_;
    uint64_t start_, size_;
};

} // namespace

Bytes Bytes::ofFile(const std::string& filename)
{
    // Opening a pipe would wait for its writer.
    std::error_code failure;
    const fs::path path = fs::u8path(filename);
    const fs::file_status status = fs::status(path, failure);
    if (failure)
        throw std::system_error(failure, "cannot open it");
    if (!is_regular_file(status))
        refuse(is_directory(status) ? "it is a folder" : "it is not a regular file");
    return Bytes(std::make_shared<File>(path, File::Mode::READ));
}

Bytes Bytes::ofString(std::string text)
{
    return Bytes(std::make_shared<MemoryStorage>(std::move(text)));
}

Bytes Bytes::part(uint64_t offset, uint64_t count) const
{
    require(offset + count);
    return Bytes(std::make_shared<Part>(storage_, offset, count));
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
    if (storage_->readAt(offset, bytes.data(), count) < count)
        refuse(TRUNCATED);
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

size_t longestRunOfZeros(std::string_view bytes)
{
    size_t longest = 0;
    for (size_t start = 0, end = 0; (start = bytes.find('\0', end)) != std::string_view::npos;)
    {
        end = std::min(bytes.find_first_not_of('\0', start), bytes.size());
        longest = std::max(longest, end - start);
    }
    return longest;
}

} // namespace cv::nick
