// SPDX-License-Identifier: Apache-2.0
// What std::filesystem does not offer for files. Failures are exceptions that give the system's reason.
// A file's name in a std::string is UTF-8 on Windows, so convert it with fs::u8path() and u8string(). The
// implicit conversion takes it for Latin-1 in MinGW's GCC 12, and for the system's code page in MSVC.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <utility>

#include "support/system/storage.hpp"

namespace cv::nick {

namespace fs = std::filesystem;

/// An open file, pipe or device. No child process inherits it.
class File final : public Storage
{
public:
    enum class Mode
    {
        READ,
        APPEND, ///< makes the file if there is none
        UPDATE  ///< reads and writes, makes the file if there is none, and follows no link
    };

    File() = default;
    /// Takes over a handle of the system.
    explicit File(intptr_t handle) : handle_(handle) {}
    /// A new file gets at most these `permissions`, and none that the user's settings withhold.
    File(const fs::path& path, Mode mode, fs::perms permissions = fs::perms::all);
    ~File() override;
    File(File&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}
    File& operator=(File&& other) noexcept
    {
        std::swap(handle_, other.handle_);
        return *this;
    }

    static File standardInput();
    /// Not even a killed process leaves it behind. An empty folder is the system's own.
    static File temporary(const fs::path& folder = {});

    intptr_t handle() const { return handle_; }

    uint64_t size() const override;
    size_t readAt(uint64_t offset, char* bytes, size_t count) const override;
    void writeAt(uint64_t offset, std::string_view bytes) override;
    void resize(uint64_t size) const;

    /// These two go on from where the last of them ended, and so work on pipes. They cannot be mixed with the calls
    /// that take an offset. A signal makes `take` get an empty part.
    void readInParts(const std::function<void(std::string_view)>& take) const;
    void write(std::string_view bytes) const;

    /// Returns when the content is on the disk.
    void flush() const;

    /// Holds until the file is closed. False if another holds it and `wait` is not set. True where there are no locks.
    bool lock(bool wait) const;
    /// Whether `path` still leads to this file, and not to one that has taken its name.
    bool isNamed(const fs::path& path) const;

private:
    intptr_t handle_ = -1;
};

/// A temporary file that other processes can open by its path.
class SharedTemporaryFile
{
public:
    SharedTemporaryFile();
    ~SharedTemporaryFile();
    SharedTemporaryFile(const SharedTemporaryFile&) = delete;
    SharedTemporaryFile& operator=(const SharedTemporaryFile&) = delete;

    const File& file() const { return file_; }
    const fs::path& path() const { return path_; }

private:
    File file_;
    fs::path path_;
    bool isNamed_ = false; ///< then the name has to be removed
};

/// The same for every name of one file or folder.
using Identity = std::pair<uintmax_t, uintmax_t>;
std::optional<Identity> identify(const fs::path& path);

/** The most that `output` may permit, if nobody is to read it who cannot read `input`. An output that does not exist
yet is taken to be of the input's group. Only a regular file sets a limit. On Windows, the answer is either all
or the owner's alone. */
fs::perms permissionsAllowedBy(const fs::path& input, const fs::path& output);

/// Takes away what goes beyond these, where the file system has permissions.
void restrictPermissions(const fs::path& path, fs::perms most);

/// Changes whenever the file is written to or replaced, even if its time is set back. Empty if there is no such file.
std::string changeStamp(const fs::path& path);

/// Gives a file another name in one step. Without `replace`, it fails with file_exists if that name is taken.
void renameFile(const fs::path& from, const fs::path& to, bool replace);

} // namespace cv::nick
