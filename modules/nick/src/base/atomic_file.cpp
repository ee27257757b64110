// SPDX-License-Identifier: Apache-2.0
#include "base/atomic_file.hpp"

namespace cv::nick {
namespace {

fs::path draftPathOf(fs::path path)
{
    constexpr size_t LONGEST_NAME = 255 - 6;
    const std::string name = path.filename().string();
    return path.replace_filename(
        "." + (name.size() <= LONGEST_NAME ? name : std::to_string(std::hash<std::string>()(name))) + ".part");
}

/// Between opening and locking, the other writer may have committed the file.
bool claim(const File& draft, const fs::path& path)
{
    return draft.lock(false) && draft.isNamed(path);
}

} // namespace

AtomicFile::AtomicFile(const fs::path& path) : path_(path), draftPath_(draftPathOf(path))
{
    // What a killed process left may be a second name of a finished file, so it is not written to again.
    removeAbandonedDraft(path);
    draft_ = File(draftPath_, File::Mode::UPDATE);
    if (!claim(draft_, draftPath_))
        throw std::runtime_error("another writer is at work on it");
    draft_.resize(0);
    // A private file stays private when it is replaced.
    std::error_code ignored;
    if (const fs::file_status older = fs::status(path, ignored); fs::is_regular_file(older))
        fs::permissions(draftPath_,
                        (older.permissions() & fs::perms::all) | fs::perms::owner_read | fs::perms::owner_write,
                        ignored);
}

AtomicFile::~AtomicFile()
{
    if (std::error_code ignored; !committed_)
        fs::remove(draftPath_, ignored);
}

void AtomicFile::commit(bool replace)
{
    draft_.flush();
    renameFile(draftPath_, path_, replace);
    committed_ = true;
}

void AtomicFile::removeAbandonedDraft(const fs::path& path)
{
    const fs::path draftPath = draftPathOf(path);
    try
    {
        if (!fs::exists(draftPath))
            return;
        if (const File draft(draftPath, File::Mode::UPDATE); claim(draft, draftPath))
            fs::remove(draftPath);
    }
    catch (const std::system_error&)
    {
        // Harmless: it is another user's, or its folder may not be changed.
    }
}

} // namespace cv::nick
