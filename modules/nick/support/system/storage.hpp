// SPDX-License-Identifier: Apache-2.0
// Bytes in a file or in memory, so that readers and writers need not know which.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace cv::nick {

/// Failures are exceptions that give the system's reason. Many threads may read at once.
class Storage
{
public:
    virtual ~Storage() = default;

    virtual uint64_t size() const = 0;
    /// Returns how many bytes it read, which is less than `count` only at the end.
    virtual size_t readAt(uint64_t offset, char* bytes, size_t count) const = 0;
    virtual void writeAt(uint64_t offset, std::string_view bytes) = 0;

    void append(std::string_view bytes) { writeAt(size(), bytes); }
};

class MemoryStorage final : public Storage
{
public:
    explicit MemoryStorage(std::string bytes = {}) : content(std::move(bytes)) {}

    uint64_t size() const override { return content.size(); }

    size_t readAt(uint64_t offset, char* bytes, size_t count) const override
    {
        return offset < content.size() ? content.copy(bytes, count, offset) : 0;
    }

    void writeAt(uint64_t offset, std::string_view bytes) override
    {
        content.resize(std::max<size_t>(content.size(), offset + bytes.size()));
        bytes.copy(content.data() + offset, bytes.size());
    }

    std::string content;
};

} // namespace cv::nick
