// SPDX-License-Identifier: Apache-2.0
#include "support/system/process.hpp"

#include <array>

#include <opencv2/core.hpp>

#include "support/system/environment.hpp"
#include "support/system/windows/win32.hpp"

namespace cv::nick {
namespace {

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

} // namespace cv::nick
