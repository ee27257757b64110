// SPDX-License-Identifier: Apache-2.0
// A position in a Storage, for the libraries that read and write through callbacks.
#pragma once

#include <cstdio>
#include <exception>
#include <vector>

#include "support/system/storage.hpp"

namespace cv::nick {

/// An exception cannot pass through C on every platform, so a failure moves no bytes and is kept for rethrow().
class Cursor
{
public:
    /// The storage must outlive it.
    explicit Cursor(Storage& storage) : storage_(storage), size_(storage.size()) {}

    uint64_t size() const { return size_; }
    uint64_t position() const { return position_; }

    /// `origin` is SEEK_SET, SEEK_CUR or SEEK_END. Returns the new position.
    uint64_t seek(uint64_t offset, int origin)
    {
        return position_ = offset + (origin == SEEK_CUR ? position_ : origin == SEEK_END ? size_ : 0);
    }

    size_t read(void* bytes, size_t count) noexcept;
    size_t write(const void* bytes, size_t count) noexcept;

    /// Whether a read has asked for more than there is.
    bool ranOut() const { return ranOut_; }
    void rethrow() const;

private:
    size_t readThroughBuffer(char* bytes, size_t count);

    Storage& storage_;
    uint64_t size_, position_ = 0;
    bool ranOut_ = false;
    std::exception_ptr failure_;
    std::string buffer_;
    uint64_t bufferStart_ = 0;
};

} // namespace cv::nick
