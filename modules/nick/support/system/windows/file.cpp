// SPDX-License-Identifier: Apache-2.0
#include "support/system/file.hpp"

#include <cstring>
#include <random>
#include <vector>

#include "support/system/windows/access.hpp"

namespace cv::nick {
namespace {

constexpr const char *CANNOT_READ = "cannot read it", *CANNOT_WRITE = "cannot write it";

/// The prefix lifts the limit of 260 characters.
std::wstring longName(const fs::path& path)
{
    std::error_code failure;
    const std::wstring whole = fs::absolute(path, failure).make_preferred().native();
    if (whole.size() < MAX_PATH || whole.rfind(LR"(\\?\)", 0) == 0)
        return path.native();
    return whole.rfind(LR"(\\)", 0) == 0 ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

/// Others may read, write, rename and remove the file meanwhile, as they may on POSIX.
File open(const fs::path& path, DWORD access, DWORD creation, DWORD flags = FILE_ATTRIBUTE_NORMAL,
          fs::perms permissions = fs::perms::all)
{
    const Descriptor own = isPrivate(permissions) ? ownerAlone() : nullptr;
    SECURITY_ATTRIBUTES attributes{sizeof(attributes), own.get(), FALSE};
    return owned(CreateFileW(longName(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                             &attributes, creation, flags, nullptr));
}

/// It opens folders too.
File openForInformation(const fs::path& path)
{
    return open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

std::optional<Identity> identityOf(const File& file)
{
    BY_HANDLE_FILE_INFORMATION about{};
    if (!GetFileInformationByHandle(handleOf(file), &about))
        return std::nullopt;
    return Identity(about.dwVolumeSerialNumber, uintmax_t{about.nFileIndexHigh} << 32 | about.nFileIndexLow);
}

OVERLAPPED positionOf(uint64_t offset)
{
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset);
    position.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return position;
}

/// Returns 0 at the end of a file or a pipe.
size_t readSome(const File& file, char* bytes, size_t count, OVERLAPPED* position)
{
    DWORD done = 0;
    if (!ReadFile(handleOf(file), bytes, static_cast<DWORD>(std::min(count, LARGEST_TRANSFER)), &done, position))
    {
        if (const DWORD code = GetLastError(); code != ERROR_HANDLE_EOF && code != ERROR_BROKEN_PIPE)
            throwWindowsError(CANNOT_READ, code);
    }
    return done;
}

size_t writeSome(const File& file, std::string_view bytes, OVERLAPPED* position)
{
    const auto count = static_cast<DWORD>(std::min(bytes.size(), LARGEST_TRANSFER));
    DWORD done = 0;
    if (!WriteFile(handleOf(file), bytes.data(), count, &done, position))
        throwWindowsError(CANNOT_WRITE, GetLastError());
    return done;
}

std::pair<File, fs::path> makeTemporary(const fs::path& given)
{
    const fs::path folder = given.empty() ? fs::temp_directory_path() : given, path = folder / (L"." + uniqueName());
    const std::string action = "cannot make a temporary file in " + folder.u8string();
    File file =
        open(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
             FILE_ATTRIBUTE_TEMPORARY | FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, fs::perms::owner_all);
    if (file.handle() == -1)
        throwWindowsError(action);
    return {std::move(file), path};
}

/// Unlike MoveFileEx, this replaces a file that is open. It needs NTFS, and Windows 10.
bool replaceOpenFile(const fs::path& from, const fs::path& to)
{
    constexpr int FILE_RENAME_INFO_EX = 22;
    constexpr DWORD REPLACE_WITH_POSIX_SEMANTICS = 3;
    const std::wstring name = longName(fs::absolute(to));
    std::vector<FILE_RENAME_INFO> request(2 + name.size() * sizeof(wchar_t) / sizeof(FILE_RENAME_INFO));
    // The flags share their place with ReplaceIfExists, and older headers do not name them.
    std::memcpy(request.data(), &REPLACE_WITH_POSIX_SEMANTICS, sizeof(DWORD));
    request[0].FileNameLength = static_cast<DWORD>(name.size() * sizeof(wchar_t));
    std::memcpy(reinterpret_cast<char*>(request.data()) + offsetof(FILE_RENAME_INFO, FileName), name.data(),
                request[0].FileNameLength);
    return SetFileInformationByHandle(handleOf(open(from, DELETE, OPEN_EXISTING)),
                                      static_cast<FILE_INFO_BY_HANDLE_CLASS>(FILE_RENAME_INFO_EX), request.data(),
                                      static_cast<DWORD>(request.size() * sizeof(FILE_RENAME_INFO)));
}

} // namespace

std::wstring uniqueName()
{
    std::random_device random;
    return L"nick-" + std::to_wstring(GetCurrentProcessId()) + L"-" + std::to_wstring(random()) +
           std::to_wstring(random());
}

File::File(const fs::path& path, Mode mode, fs::perms permissions)
    // A lock needs the right to read.
    : File(mode == Mode::READ ? open(path, GENERIC_READ, OPEN_EXISTING)
           : mode == Mode::APPEND
               ? open(path, GENERIC_READ | FILE_APPEND_DATA, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, permissions)
               : open(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT, permissions))
{
    if (const DWORD code = GetLastError(); handle_ == -1)
        throwWindowsError(mode == Mode::READ ? "cannot open it" : CANNOT_WRITE, code);
}

File::~File()
{
    if (handle_ != -1)
        CloseHandle(handleOf(*this));
}

File File::standardInput()
{
    return duplicate(GetStdHandle(STD_INPUT_HANDLE));
}

File File::temporary(const fs::path& folder)
{
    return makeTemporary(folder).first;
}

uint64_t File::size() const
{
    LARGE_INTEGER bytes{};
    if (!GetFileSizeEx(handleOf(*this), &bytes))
        throwWindowsError(CANNOT_READ, GetLastError());
    return bytes.QuadPart;
}

size_t File::readAt(uint64_t offset, char* bytes, size_t count) const
{
    size_t done = 0;
    for (size_t part = 1; done < count && part != 0; done += part)
    {
        OVERLAPPED position = positionOf(offset + done);
        part = readSome(*this, bytes + done, count - done, &position);
    }
    return done;
}

void File::writeAt(uint64_t offset, std::string_view bytes)
{
    for (size_t done = 0; done < bytes.size();)
    {
        OVERLAPPED position = positionOf(offset + done);
        done += writeSome(*this, bytes.substr(done), &position);
    }
}

void File::resize(uint64_t size) const
{
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
    if (!SetFileInformationByHandle(handleOf(*this), FileEndOfFileInfo, &end, sizeof(end)))
        throwWindowsError(CANNOT_WRITE, GetLastError());
}

void File::readInParts(const std::function<void(std::string_view)>& take) const
{
    std::vector<char> buffer(1 << 16);
    while (const size_t count = readSome(*this, buffer.data(), buffer.size(), nullptr))
        take({buffer.data(), count});
}

void File::write(std::string_view bytes) const
{
    while (!bytes.empty())
        bytes.remove_prefix(writeSome(*this, bytes, nullptr));
}

void File::flush() const
{
    if (FlushFileBuffers(handleOf(*this)))
        return;
    // A file system that cannot flush is no reason to fail.
    if (const DWORD code = GetLastError(); code != ERROR_INVALID_FUNCTION && code != ERROR_NOT_SUPPORTED)
        throwWindowsError(CANNOT_WRITE, code);
}

bool File::lock(bool wait) const
{
    // Others cannot read locked bytes, so the lock is on one far beyond the end.
    OVERLAPPED position = positionOf(uint64_t{1} << 62);
    const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    return LockFileEx(handleOf(*this), flags, 0, 1, 0, &position) || GetLastError() != ERROR_LOCK_VIOLATION;
}

bool File::isNamed(const fs::path& path) const
{
    const std::optional<Identity> own = identityOf(*this);
    return own && own == identify(path);
}

SharedTemporaryFile::SharedTemporaryFile()
{
    std::tie(file_, path_) = makeTemporary({});
    isNamed_ = false; // Windows removes the name itself, when the file is closed
}

SharedTemporaryFile::~SharedTemporaryFile() = default;

std::optional<Identity> identify(const fs::path& path)
{
    return identityOf(openForInformation(path));
}

fs::perms permissionsAllowedBy(const fs::path& input, const fs::path& output)
{
    std::error_code missing;
    return fs::is_regular_file(input, missing) && hasMoreReaders(longName(output), longName(input))
               ? fs::perms::owner_all
               : fs::perms::all;
}

void restrictPermissions(const fs::path& path, fs::perms most)
{
    if (isPrivate(most))
        SetFileSecurityW(longName(path).c_str(), DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION,
                         ownerAlone().get());
}

std::string changeStamp(const fs::path& path)
{
    const File file = openForInformation(path);
    const std::optional<Identity> identity = identityOf(file);
    FILE_BASIC_INFO times{};
    if (!identity || !GetFileInformationByHandleEx(handleOf(file), FileBasicInfo, &times, sizeof(times)))
        return {};
    // FAT keeps no time of the last change.
    return std::to_string(identity->second) + ":" + std::to_string(file.size()) + ":" +
           std::to_string(times.ChangeTime.QuadPart) + ":" + std::to_string(times.LastWriteTime.QuadPart);
}

void renameFile(const fs::path& from, const fs::path& to, bool replace)
{
    if (MoveFileExW(longName(from).c_str(), longName(to).c_str(), replace ? MOVEFILE_REPLACE_EXISTING : 0))
        return;
    if (const DWORD code = GetLastError(); !replace || !replaceOpenFile(from, to))
        throwWindowsError(CANNOT_WRITE, code);
}

} // namespace cv::nick
