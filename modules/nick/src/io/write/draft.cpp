// SPDX-License-Identifier: Apache-2.0
#include "io/write/draft.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/failure.hpp"

namespace cv::nick {
namespace {

constexpr const char* CANNOT_WRITE = "cannot write it";

std::filesystem::path draftPathOf(std::filesystem::path path)
{
    constexpr size_t LONGEST_NAME = 255 - 6;
    const std::string name = path.filename().string();
    return path.replace_filename(
        "." + (name.size() <= LONGEST_NAME ? name : std::to_string(std::hash<std::string>()(name))) + ".part");
}

std::FILE* openAlone(const std::filesystem::path& path)
{
    const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor < 0)
        refuseWithErrno(CANNOT_WRITE);
    // A file system without locks is no reason to fail. Between open and lock, the other writer may have published.
    struct stat opened = {}, named = {};
    const bool taken = (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
                       fstat(descriptor, &opened) != 0 || stat(path.c_str(), &named) != 0 ||
                       opened.st_ino != named.st_ino;
    if (std::FILE* file = taken || ftruncate(descriptor, 0) != 0 ? nullptr : fdopen(descriptor, "w+b"))
        return file;
    const std::error_code cause(errno, std::generic_category());
    close(descriptor);
    refuse(taken ? "another writer is at work on it" : std::system_error(cause, CANNOT_WRITE).what());
}

} // namespace

Draft::Draft(const std::filesystem::path& path)
    : path_(path), draftPath_(draftPathOf(path)), file_(openAlone(draftPath_))
{
    // A private file stays private when it is replaced.
    if (struct stat older = {}; stat(path.c_str(), &older) == 0 && S_ISREG(older.st_mode))
        fchmod(fileno(file_), (older.st_mode & 0777) | S_IRUSR | S_IWUSR);
}

Draft::~Draft()
{
    if (!published_)
        std::remove(draftPath_.c_str());
    std::fclose(file_);
}

void Draft::write(std::string_view bytes)
{
    if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_) != 1)
        refuseWithErrno(CANNOT_WRITE);
}

void Draft::publish()
{
    // A network file system reports a full disk when a descriptor is closed. Closing a copy keeps the lock.
    const int copy = std::fflush(file_) == 0 ? fcntl(fileno(file_), F_DUPFD_CLOEXEC, 0) : -1;
    if (copy < 0 || close(copy) != 0 || std::rename(draftPath_.c_str(), path_.c_str()) != 0)
        refuseWithErrno(CANNOT_WRITE);
    published_ = true;
}

} // namespace cv::nick
