// SPDX-License-Identifier: Apache-2.0
#include "system/files.hpp"

#include <array>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "errors.hpp"

namespace cli {

Descriptor::Descriptor(const fs::path& path, int flags) : number_(open(path.c_str(), flags | O_CLOEXEC, 0666))
{
    if (number_ < 0)
        throwSystemError(path.string() + ": cannot open it");
}

Descriptor::~Descriptor()
{
    if (number_ >= 0)
        close(number_);
}

TemporaryFile::TemporaryFile()
{
    std::string name = temporaryPattern();
    file_ = Descriptor(mkostemp(name.data(), O_CLOEXEC));
    if (file_.get() < 0)
        throwSystemError("cannot make the temporary file " + temporaryPattern());
    path_.reset(new std::string(name), [](const std::string* path) {
        unlink(path->c_str());
        delete path;
    });
    std::error_code noProc;
    if (const fs::path process = fs::canonical("/proc/self", noProc); !noProc)
        path_ = std::make_shared<const std::string>(process / "fd" / std::to_string(file_.get()));
}

std::string temporaryPattern()
{
    const char* folder = std::getenv("TMPDIR");
    return fs::path(folder != nullptr && *folder != '\0' ? folder : "/tmp") / "nick-XXXXXX";
}

std::optional<Identity> identify(const fs::path& path)
{
    struct stat status = {};
    if (stat(path.c_str(), &status) != 0)
        return std::nullopt;
    return Identity(status.st_dev, status.st_ino);
}

void writeAll(int descriptor, std::string_view bytes, const std::string& name)
{
    while (!bytes.empty())
    {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            throwSystemError("cannot write " + name);
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
}

void readInParts(int descriptor, const std::function<void(std::string_view)>& take)
{
    std::array<char, 1 << 16> buffer{};
    while (const ssize_t count = read(descriptor, buffer.data(), buffer.size()))
    {
        if (count < 0 && errno != EINTR)
            throwSystemError("cannot read it");
        take({buffer.data(), static_cast<size_t>(std::max<ssize_t>(count, 0))});
    }
}

std::string readFile(const fs::path& path)
{
    std::string bytes;
    readInParts(Descriptor(path, O_RDONLY).get(), [&](std::string_view part) { bytes += part; });
    return bytes;
}

fs::path withoutDetours(const fs::path& path)
{
    fs::path direct;
    for (const fs::path& part : path)
    {
        std::error_code missing;
        if (part == ".." && fs::is_symlink(direct, missing) && fs::exists(direct, missing))
            direct = fs::canonical(direct);
        direct = (direct / part).lexically_normal();
        if (!direct.has_filename() && direct.has_relative_path())
            direct = direct.parent_path();
    }
    return path.has_filename() ? direct : direct / "";
}

bool isStream(const fs::path& path)
{
    std::error_code missing;
    return fs::is_other(path, missing);
}

fs::path draftOf(const fs::path& file)
{
    return fs::path(file).replace_filename("." + file.filename().string() + ".part");
}

void makeFolderFor(const fs::path& file)
{
    std::error_code failure;
    if (file.has_parent_path() && !fs::create_directories(file.parent_path(), failure) && failure)
        throw std::system_error(failure, "cannot make the folder " + file.parent_path().string());
}

void readAhead(const fs::path& path)
{
    // A page's worth. More of a long document would only push other files out of the cache.
    constexpr off_t BYTES = 32 << 20;
    if (std::error_code failure; fs::is_regular_file(path, failure))
        posix_fadvise(Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)).get(), 0, BYTES, POSIX_FADV_WILLNEED);
}

} // namespace cli
