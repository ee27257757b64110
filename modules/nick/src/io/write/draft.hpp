// SPDX-License-Identifier: Apache-2.0
// A file that gets its name only when it is whole.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace cv::nick {

/** The draft's name follows from the file's, so the next attempt takes over what a killed process left. A lock keeps
two living writers apart. Unless it is published, it is removed. */
class Draft
{
public:
    explicit Draft(const std::filesystem::path& path);
    ~Draft();
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    std::FILE* file() const { return file_; }
    void write(std::string_view bytes);
    void publish();

private:
    std::filesystem::path path_, draftPath_;
    std::FILE* file_;
    bool published_ = false;
};

} // namespace cv::nick
