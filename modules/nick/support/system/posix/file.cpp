// SPDX-License-Identifier: Apache-2.0
#include "support/system/file.hpp"

#include <vector>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include "support/system/posix/errors.hpp"

namespace cv::nick {
namespace {

constexpr const char *CANNOT_READ = "cannot read it", *CANNOT_WRITE = "cannot write it";

int numberOf(const File& file)
{
    return static_cast<int>(file.handle());
}

int flagsOf(File::Mode mode)
{
    return mode == File::Mode::READ     ? O_RDONLY
           : mode == File::Mode::APPEND ? O_WRONLY | O_CREAT | O_APPEND
                                        : O_RDWR | O_CREAT | O_NOFOLLOW;
}

/// The number of bytes that a call moved, or 0 if a signal came first.
size_t moved(ssize_t result, const char* action)
{
    if (result < 0 && errno != EINTR)
        throwErrno(action);
    return std::max<ssize_t>(result, 0);
}

std::pair<File, fs::path> makeTemporary(fs::path folder)
{
    if (const char* chosen = std::getenv("TMPDIR"); folder.empty())
        folder = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
    std::string name = folder / ".nick-XXXXXX";
    File file(mkostemp(name.data(), O_CLOEXEC));
    if (file.handle() < 0)
        throwErrno("cannot make a temporary file in " + folder.string());
    return {std::move(file), name};
}

bool hasAccessList([[maybe_unused]] const fs::path& path)
{
#ifdef __linux__
    return getxattr(path.c_str(), "system.posix_acl_access", nullptr, 0) > 0;
#else
    return false;
#endif
}

} // namespace

File::File(const fs::path& path, Mode mode, fs::perms permissions)
    : handle_(open(path.c_str(), flagsOf(mode) | O_CLOEXEC, static_cast<mode_t>(permissions) & 0666))
{
    if (handle_ < 0)
        throwErrno(mode == Mode::READ ? "cannot open it" : CANNOT_WRITE);
}

File::~File()
{
    if (handle_ >= 0)
        close(numberOf(*this));
}

File File::standardInput()
{
    return File(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

File File::temporary(const fs::path& folder)
{
    auto made = makeTemporary(folder);
    unlink(made.second.c_str());
    return std::move(made.first);
}

uint64_t File::size() const
{
    struct stat status = {};
    if (fstat(numberOf(*this), &status) != 0)
        throwErrno(CANNOT_READ);
    return status.st_size;
}

size_t File::readAt(uint64_t offset, char* bytes, size_t count) const
{
    size_t done = 0;
    for (ssize_t result = 1; done < count && result != 0; done += moved(result, CANNOT_READ))
        result = pread(numberOf(*this), bytes + done, count - done, static_cast<off_t>(offset + done));
    return done;
}

void File::writeAt(uint64_t offset, std::string_view bytes)
{
    for (size_t done = 0; done < bytes.size();)
        done += moved(pwrite(numberOf(*this), &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done)),
                      CANNOT_WRITE);
}

void File::resize(uint64_t size) const
{
    if (ftruncate(numberOf(*this), static_cast<off_t>(size)) != 0)
        throwErrno(CANNOT_WRITE);
}

void File::readInParts(const std::function<void(std::string_view)>& take) const
{
    std::vector<char> buffer(1 << 16);
    while (const ssize_t result = ::read(numberOf(*this), buffer.data(), buffer.size()))
        take({buffer.data(), moved(result, CANNOT_READ)});
}

void File::write(std::string_view bytes) const
{
    while (!bytes.empty())
        bytes.remove_prefix(moved(::write(numberOf(*this), bytes.data(), bytes.size()), CANNOT_WRITE));
}

void File::flush() const
{
    // A file system that cannot flush is no reason to fail.
    if (fsync(numberOf(*this)) != 0 && errno != EINVAL && errno != ENOSYS && errno != ENOTSUP)
        throwErrno(CANNOT_WRITE);
}

bool File::lock(bool wait) const
{
    while (flock(numberOf(*this), wait ? LOCK_EX : LOCK_EX | LOCK_NB) != 0)
    {
        if (errno != EINTR)
            return errno != EWOULDBLOCK;
    }
    return true;
}

bool File::isNamed(const fs::path& path) const
{
    struct stat status = {};
    return fstat(numberOf(*this), &status) == 0 && identify(path) == Identity(status.st_dev, status.st_ino);
}

SharedTemporaryFile::SharedTemporaryFile()
{
    std::tie(file_, path_) = makeTemporary({});
    // Where there is a /proc, the file needs no name of its own.
    std::error_code noProc;
    const fs::path process = fs::canonical("/proc/self", noProc);
    isNamed_ = static_cast<bool>(noProc);
    if (!isNamed_)
        unlink(std::exchange(path_, process / "fd" / std::to_string(file_.handle())).c_str());
}

SharedTemporaryFile::~SharedTemporaryFile()
{
    if (isNamed_)
        unlink(path_.c_str());
}

std::optional<Identity> identify(const fs::path& path)
{
    struct stat status = {};
    if (stat(path.c_str(), &status) != 0)
        return std::nullopt;
    return Identity(status.st_dev, status.st_ino);
}

fs::perms permissionsAllowedBy(const fs::path& input, const fs::path& output)
{
    struct stat source = {}, made = {};
    if (stat(input.c_str(), &source) != 0 || !S_ISREG(source.st_mode))
        return fs::perms::all;
    // Beside an access list, the mode does not tell who may read.
    if ((source.st_mode & S_IRGRP) == 0 || hasAccessList(input))
        return fs::perms::owner_all;
    if ((source.st_mode & S_IROTH) != 0)
        return fs::perms::all;
    const bool isSameGroup =
        stat(output.c_str(), &made) != 0 || (made.st_gid == source.st_gid && !hasAccessList(output));
    return isSameGroup ? fs::perms::owner_all | fs::perms::group_all : fs::perms::owner_all;
}

void restrictPermissions(const fs::path& path, fs::perms most)
{
    const fs::perms excess = fs::status(path).permissions() & ~most;
    if (std::error_code hasNoModes; excess != fs::perms::none)
        fs::permissions(path, excess, fs::perm_options::remove, hasNoModes);
}

std::string changeStamp(const fs::path& path)
{
    struct stat status = {};
    if (stat(path.c_str(), &status) != 0)
        return {};
#ifdef __APPLE__
    const timespec changed = status.st_ctimespec;
#else
    const timespec changed = status.st_ctim;
#endif
    return std::to_string(status.st_ino) + ":" + std::to_string(status.st_size) + ":" + std::to_string(changed.tv_sec) +
           "." + std::to_string(changed.tv_nsec);
}

void renameFile(const fs::path& from, const fs::path& to, bool replace)
{
    // A new link cannot take a name that exists. On a file system without links, looking first has to do.
    std::error_code failure;
    if (!replace)
        fs::create_hard_link(from, to, failure);
    if (!replace && !failure)
        return void(fs::remove(from, failure));
    if (replace || (failure != std::errc::file_exists && !identify(to)))
        fs::rename(from, to, failure);
    else
        failure = std::make_error_code(std::errc::file_exists);
    if (failure)
        throw std::system_error(failure, CANNOT_WRITE);
}

} // namespace cv::nick
