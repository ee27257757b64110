// SPDX-License-Identifier: Apache-2.0
// Checked access to the content of a file, or of a copy in memory.
#pragma once

#include <memory>

#include "support/system/storage.hpp"

namespace cv::nick {

/// A read past the end is refused as truncated. Copies share the content, and many threads may read it at once.
class Bytes
{
public:
    explicit Bytes(std::shared_ptr<Storage> storage) : storage_(std::move(storage)), size_(storage_->size()) {}

    static Bytes ofFile(const std::string& filename);
    static Bytes ofString(std::string text);

    Storage& storage() const { return *storage_; }
    uint64_t size() const { return size_; }
    void require(uint64_t end) const;

    /// Shares the content too.
    Bytes part(uint64_t offset, uint64_t count) const;

    std::string all() const { return text(0, size_); }
    std::string text(uint64_t offset, uint64_t count) const;
    /// As text(), but shorter where the bytes end.
    std::string atMost(uint64_t offset, uint64_t count) const;

    uint64_t bigEndian(uint64_t offset, unsigned count) const;
    uint64_t littleEndian(uint64_t offset, unsigned count) const;

    /// Gives all of it to `take`, a megabyte at a time.
    template <class Take>
    void inParts(const Take& take) const
    {
        constexpr uint64_t PART = 1 << 20;
        for (uint64_t offset = 0; offset < size_; offset += PART)
            take(atMost(offset, PART));
    }

private:
    std::shared_ptr<Storage> storage_;
    uint64_t size_;
};

/// A disk or a download that fails leaves zeros. Compressed data seldom holds many in a row.
size_t longestRunOfZeros(std::string_view bytes);

} // namespace cv::nick
