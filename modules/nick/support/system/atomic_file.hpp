// SPDX-License-Identifier: Apache-2.0
// A file that gets its name only when it is whole.
#pragma once

#include <vector>

#include "support/system/file.hpp"

namespace cv::nick {

/** It is written under a temporary name, `.NAME.part`, so the next attempt takes over what a killed process left. A
lock keeps two living writers apart. Unless it is committed, the temporary file is removed. */
class AtomicFile
{
public:
    /// From its first moment, it is no more readable than any of the `sources`, or than a file that it replaces.
    explicit AtomicFile(const fs::path& path, const std::vector<fs::path>& sources = {});
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    File& file() { return file_; }

    /// For a source that was not known at the start.
    void restrictTo(const fs::path& source);

    /// Flushes the file to the disk, and names it. Without `replace`, it throws if that name is taken.
    void commit(bool replace = true);

    /// Removes the temporary file of `path`, unless a writer is at work on it.
    static void removeStaleTemporary(const fs::path& path);

private:
    fs::path path_, temporaryPath_;
    File file_;
    bool committed_ = false;
};

} // namespace cv::nick
