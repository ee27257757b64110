// SPDX-License-Identifier: Apache-2.0
#include "support/system/atomic_file.hpp"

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

AtomicFile::AtomicFile(const fs::path& path, const std::vector<fs::path>& sources)
    : path_(path), temporaryPath_(temporaryPathOf(path))
{
    std::error_code ignored;
    const fs::file_status older = fs::status(path, ignored);
    const bool replaces = fs::is_regular_file(older);
    const auto allowed = [&] {
        fs::perms most =
            replaces ? older.permissions() | fs::perms::owner_read | fs::perms::owner_write : fs::perms::all;
        most &= replaces ? permissionsAllowedBy(path, temporaryPath_) : fs::perms::all;
        for (const fs::path& source : sources)
            most &= permissionsAllowedBy(source, temporaryPath_);
        return most & fs::perms::all;
    };
    const auto create = [&](fs::perms permissions) {
        file_ = File(temporaryPath_, File::Mode::UPDATE, permissions);
        if (!claim(file_, temporaryPath_))
            throw std::runtime_error("another writer is at work on it");
    };
    // What a killed process left may be a second name of a finished file, so it is not written to again.
    removeStaleTemporary(path);
    const fs::perms hoped = allowed();
    create(hoped);
    // Only a file that exists tells its group. If that is the wrong one, a member may already have opened it.
    const fs::perms permitted = allowed();
    if (permitted != hoped)
    {
        fs::remove(temporaryPath_);
        file_ = File(); // Windows frees the name only now
        create(permitted);
    }
    file_.resize(0);
    if (replaces)
        fs::permissions(temporaryPath_, permitted, ignored);
}

void AtomicFile::restrictTo(const fs::path& source)
{
    restrictPermissions(temporaryPath_, permissionsAllowedBy(source, temporaryPath_));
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
