// SPDX-License-Identifier: Apache-2.0
#include "base/system/process.hpp"

#include <array>
#include <sstream>

#include <opencv2/core.hpp>

#include "base/system/environment.hpp"
#include "base/system/windows/win32.hpp"

namespace cv::nick {
namespace {

constexpr DWORD LONGEST_PATH = 1 << 15, PIPE_BYTES = 1 << 20;

fs::path pathOfModule(HMODULE module)
{
    std::wstring path(LONGEST_PATH, 0);
    path.resize(GetModuleFileNameW(module, path.data(), LONGEST_PATH));
    return path;
}

/// CreateProcess would also look in the current folder, which may be a stranger's folder of scans.
std::wstring findProgram(const std::string& program)
{
    const std::wstring folders =
        pathOfModule(nullptr).parent_path().native() + L";" + pathFromEnvironment("PATH").native();
    std::wstring found(LONGEST_PATH, 0);
    found.resize(
        SearchPathW(folders.c_str(), fs::u8path(program).c_str(), L".exe", LONGEST_PATH, found.data(), nullptr));
    if (found.empty())
        throwWindowsError("cannot start " + program, ERROR_FILE_NOT_FOUND);
    return found;
}

/// Its processes are killed when it is closed, which also happens if this process is killed.
File makeJob()
{
    File job = owned(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(handleOf(job), JobObjectExtendedLimitInformation, &limits, sizeof(limits));
    return job;
}

/// Starts a suspended process that inherits these three streams and nothing else. Other threads may start theirs too.
PROCESS_INFORMATION startSuspended(const std::string& program, const std::string& commandLine,
                                   const std::array<File, 3>& streams, DWORD flags)
{
    std::vector<HANDLE> inherited;
    for (const File& stream : streams)
    {
        if (stream.handle() != -1)
            inherited.push_back(handleOf(stream));
    }
    const std::wstring path = findProgram(program);
    std::wstring line = fs::u8path(commandLine).native();
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<char> attributes(size);
    STARTUPINFOEXW start{};
    start.StartupInfo.cb = sizeof(start);
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    start.StartupInfo.hStdInput = handleOf(streams[0]);
    start.StartupInfo.hStdOutput = handleOf(streams[1]);
    start.StartupInfo.hStdError = handleOf(streams[2]);
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              static_cast<void*>(inherited.data()), inherited.size() * sizeof(HANDLE), nullptr,
                              nullptr);
    PROCESS_INFORMATION started{};
    const bool succeeded = CreateProcessW(path.c_str(), line.data(), nullptr, nullptr, !inherited.empty(),
                                          flags | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                                          &start.StartupInfo, &started);
    const DWORD code = GetLastError();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    if (!succeeded)
        throwWindowsError("cannot start " + program, code);
    return started;
}

/// One read or write on a pipe. It works on our end, which is overlapped, and on the child's, which is not.
class Transfer
{
public:
    explicit Transfer(const File& pipe) : pipe_(handleOf(pipe)) { state_.hEvent = handleOf(event_); }

    OVERLAPPED* state() { return &state_; }

    /// Takes the result of ReadFile or WriteFile, and returns how many bytes were moved.
    size_t finish(BOOL isDone)
    {
        DWORD count = 0;
        if ((!isDone && GetLastError() != ERROR_IO_PENDING) || !GetOverlappedResult(pipe_, &state_, &count, TRUE))
            throw Channel::Closed();
        return count;
    }

private:
    HANDLE pipe_;
    File event_ = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
    OVERLAPPED state_{};
};

template <class Move, class Byte>
void moveAll(const File& pipe, Move move, Byte* bytes, size_t count)
{
    for (size_t done = 0; done < count;)
    {
        Transfer transfer(pipe);
        const auto part = static_cast<DWORD>(std::min(count - done, LARGEST_TRANSFER));
        done += transfer.finish(move(handleOf(pipe), bytes + done, part, nullptr, transfer.state()));
    }
}

} // namespace

Process::Process(const std::string& program, std::vector<std::string> arguments, const Streams& streams, bool ownGroup)
    : ownGroup_(ownGroup), job_(makeJob())
{
    std::string line;
    for (const std::string& argument : arguments)
        line += (line.empty() ? "" : " ") + quoteArgument(argument);
    const auto inheritable = [](const File* given, DWORD ours) {
        return duplicate(given != nullptr ? handleOf(*given) : GetStdHandle(ours), true);
    };
    if (streams.input != nullptr && GetFileType(handleOf(*streams.input)) == FILE_TYPE_DISK)
        SetFilePointer(handleOf(*streams.input), 0, nullptr, FILE_BEGIN);
    // The child of a program without a console would open a window of its own.
    const DWORD flags = (ownGroup_ ? CREATE_NEW_PROCESS_GROUP : 0) | (GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0);
    const PROCESS_INFORMATION started =
        startSuspended(program, line,
                       {inheritable(streams.input, STD_INPUT_HANDLE), inheritable(streams.output, STD_OUTPUT_HANDLE),
                        inheritable(streams.errors, STD_ERROR_HANDLE)},
                       flags);
    id_ = reinterpret_cast<intptr_t>(started.hProcess);
    AssignProcessToJobObject(handleOf(job_), started.hProcess);
    ResumeThread(handleOf(owned(started.hThread)));
}

Process::~Process()
{
    if (id_ == 0)
        return;
    TerminateProcess(handleOf(id_), 1);
    wait();
}

std::string Process::wait()
{
    constexpr DWORD FIRST_EXCEPTION_CODE = 0xc0000000;
    const File process(std::exchange(id_, 0));
    DWORD status = 0;
    WaitForSingleObject(handleOf(process), INFINITE);
    GetExitCodeProcess(handleOf(process), &status);
    return status == 0 ? "" : format(status >= FIRST_EXCEPTION_CODE ? "exception 0x%lx" : "exit status %lu", status);
}

std::pair<Channel, File> Channel::open()
{
    // An anonymous pipe goes one way only, and cannot be waited for with a time limit.
    const std::string action = "cannot start a worker";
    const std::wstring name = LR"(\\.\pipe\)" + uniqueName();
    File ours =
        owned(CreateNamedPipeW(name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                               PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES, 0, nullptr));
    if (ours.handle() == -1)
        throwWindowsError(action);
    File theirs = owned(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr));
    if (theirs.handle() == -1)
        throwWindowsError(action);
    return {Channel(std::move(ours)), std::move(theirs)};
}

void Channel::send(const char* bytes, size_t count) const
{
    moveAll(end_, WriteFile, bytes, count);
}

void Channel::receive(char* bytes, size_t count) const
{
    moveAll(end_, ReadFile, bytes, count);
}

bool Channel::awaitBytes(double seconds) const
{
    // A read of no bytes ends when there are some, and takes none.
    Transfer transfer(end_);
    char nothing = 0;
    if (ReadFile(handleOf(end_), &nothing, 0, nullptr, transfer.state()) || GetLastError() != ERROR_IO_PENDING ||
        WaitForSingleObject(transfer.state()->hEvent, static_cast<DWORD>(1000 * seconds)) == WAIT_OBJECT_0)
        return true;
    CancelIoEx(handleOf(end_), transfer.state());
    WaitForSingleObject(transfer.state()->hEvent, INFINITE);
    return false;
}

std::string ownProgram()
{
    return pathOfModule(nullptr).u8string();
}

void dependOnParent(const char* /*name*/)
{
    // The parent's job ends this process. A crash must end it too, and not wait for someone to close a dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetConsoleCtrlHandler([](DWORD event) -> BOOL { return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT; }, TRUE);
}

fs::path libraryFolder()
{
    HMODULE library = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       reinterpret_cast<const wchar_t*>(&libraryFolder), &library);
    return pathOfModule(library).parent_path();
}

fs::path findUsersLibrary(const fs::path& name)
{
    if (GetModuleHandleW(name.c_str()) != nullptr)
        return name;
    std::wstring system(MAX_PATH, L'\0');
    system.resize(std::min<size_t>(GetSystemDirectoryW(system.data(), MAX_PATH), MAX_PATH));
    std::wistringstream folders(fs::u8path(ownProgram()).parent_path().native() + L';' +
                                pathFromEnvironment("PATH").native());
    for (std::wstring folder; std::getline(folders, folder, L';');)
    {
        if (const fs::path file = folder / name;
            file.is_absolute() && identify(file) && identify(folder) != identify(system))
            return file;
    }
    return name;
}

void* loadFromLibrary(const fs::path& name, const char* symbol)
{
    // A library that is given by its path finds its own dependencies beside it.
    const HMODULE library = name.has_parent_path() ? LoadLibraryExW(fs::absolute(name).make_preferred().c_str(),
                                                                    nullptr, LOAD_WITH_ALTERED_SEARCH_PATH)
                                                   : LoadLibraryW(name.c_str());
    const FARPROC address = library != nullptr ? GetProcAddress(library, symbol) : nullptr;
    if (const DWORD code = GetLastError(); address == nullptr)
        throw std::system_error(static_cast<int>(code), std::system_category(), name.u8string());
    return reinterpret_cast<void*>(address);
}

} // namespace cv::nick
