// SPDX-License-Identifier: Apache-2.0
#include "codecs/cursor.hpp"

namespace cv::nick {

size_t Cursor::readThroughBuffer(char* bytes, size_t count)
{
    // Some libraries ask for one byte at a time.
    constexpr size_t BUFFER = 1 << 13;
    if (position_ >= size_)
        return 0;
    if (count >= BUFFER)
        return storage_.readAt(position_, bytes, count);
    if (position_ < bufferStart_ || position_ + count > bufferStart_ + buffer_.size())
    {
        buffer_.resize(BUFFER);
        bufferStart_ = position_;
        buffer_.resize(storage_.readAt(position_, buffer_.data(), BUFFER));
    }
    return buffer_.copy(bytes, count, position_ - bufferStart_);
}

size_t Cursor::read(void* bytes, size_t count) noexcept
{
    try
    {
        const size_t done = readThroughBuffer(static_cast<char*>(bytes), count);
        position_ += done;
        ranOut_ = ranOut_ || done < count;
        return done;
    }
    catch (...)
    {
        failure_ = std::current_exception();
        buffer_.clear();
        return 0;
    }
}

size_t Cursor::write(const void* bytes, size_t count) noexcept
{
    try
    {
        buffer_.clear();
        storage_.writeAt(position_, {static_cast<const char*>(bytes), count});
        position_ += count;
        size_ = std::max(size_, position_);
        return count;
    }
    catch (...)
    {
        failure_ = std::current_exception();
        return 0;
    }
}

void Cursor::rethrow() const
{
    if (failure_)
        std::rethrow_exception(failure_);
}

} // namespace cv::nick
