// SPDX-License-Identifier: Apache-2.0
// A file that gets its name only when it is whole.
#pragma once

#include "base/system/file.hpp"

namespace cv::nick {

/** It is written as a draft, `.NAME.part`, so the next attempt takes over what a killed process left. A lock keeps two
living writers apart. Unless it is committed, the draft is removed. */
class CV_EXPORTS AtomicFile
{
public:
    explicit AtomicFile(const fs::path& path);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    File& draft() { return draft_; }

    /// Flushes the draft to the disk, and names it. Without `replace`, it throws if that name is taken.
    void commit(bool replace = true);

    /// Removes the draft of `path`, unless a writer is at work on it.
    static void removeAbandonedDraft(const fs::path& path);

private:
    fs::path path_, draftPath_;
    File draft_;
    bool committed_ = false;
};

} // namespace cv::nick
