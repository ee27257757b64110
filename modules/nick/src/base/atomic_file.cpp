// SPDX-License-Identifier: Apache-2.0
#include "base/atomic_file.hpp"

namespace cv::nick {
namespace {

fs::path temporaryPathOf(fs::path path)
{
    constexpr size_t LONGEST_NAME = 255 - 6;
    const std::string name = path.filename().u8string();
    return path.replace_filename(fs::u8path(
        "." + (name.size() <= LONGEST_NAME ? name : std::to_string(std::hash<std::string>()(name))) + ".part"));
}

/// Between opening and locking, the other writer may have committed the file.
bool claim(const File& file, const fs::path& path)
{
    return file.lock(false) && file.isNamed(path);
}

} // namespace

AtomicFile::AtomicFile(const fs::path& path) : path_(path), temporaryPath_(temporaryPathOf(path))
{
    // What a killed process left may be a second name of a finished file, so it is not written to again.
    removeStaleTemporary(path);
    file_ = File(temporaryPath_, File::Mode::UPDATE);
    if (!claim(file_, temporaryPath_))
        throw std::runtime_error("another writer is at work on it");
    file_.resize(0);
    // A private file stays private when it is replaced.
    std::error_code ignored;
    if (const fs::file_status older = fs::status(path, ignored); fs::is_regular_file(older))
        fs::permissions(temporaryPath_,
                        (older.permissions() & fs::perms::all) | fs::perms::owner_read | fs::perms::owner_write,
                        ignored);
}

AtomicFile::~AtomicFile()
{
    if (std::error_code ignored; !committed_)
        fs::remove(temporaryPath_, ignored);
}

void AtomicFile::commit(bool replace)
{
    file_.flush();
    renameFile(temporaryPath_, path_, replace);
    committed_ = true;
    file_ = File(); // Windows may set its time only now, and many programs cannot open it before
}

void AtomicFile::removeStaleTemporary(const fs::path& path)
{
    const fs::path temporaryPath = temporaryPathOf(path);
    try
    {
        if (!fs::exists(temporaryPath))
            return;
        if (const File file(temporaryPath, File::Mode::UPDATE); claim(file, temporaryPath))
            fs::remove(temporaryPath);
    }
    catch (const std::system_error&)
    {
        // Harmless: it is another user's, or its folder may not be changed.
    }
}

} // namespace cv::nick
