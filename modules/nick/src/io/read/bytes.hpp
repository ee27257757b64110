// SPDX-License-Identifier: Apache-2.0
// Checked access to the fields of a file or of a string.
#pragma once

#include <cstdint>
#include <cstdio>
#include <istream>
#include <memory>
#include <string>

namespace cv::nick {

using OwnedFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// For the libraries that read from C's files.
OwnedFile openToRead(const std::string& filename);

/// A read past the end is refused as truncated.
class Bytes
{
public:
    static Bytes ofFile(const std::string& filename);
    static Bytes ofString(const std::string& text);

    uint64_t size() const { return size_; }
    void require(uint64_t end) const;

    std::string text(uint64_t offset, uint64_t count) const;
    /// As text(), but shorter where the bytes end.
    std::string atMost(uint64_t offset, uint64_t count) const;

    uint64_t bigEndian(uint64_t offset, unsigned count) const;
    uint64_t littleEndian(uint64_t offset, unsigned count) const;

private:
    Bytes(std::unique_ptr<std::istream> stream, uint64_t size) : stream_(std::move(stream)), size_(size) {}

    std::unique_ptr<std::istream> stream_;
    uint64_t size_;
};

} // namespace cv::nick
