// SPDX-License-Identifier: Apache-2.0
#include "system/channel.hpp"

#include "support/system/windows/win32.hpp"

namespace cv::nick {
namespace {

constexpr DWORD PIPE_BYTES = 1 << 20;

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

} // namespace cv::nick
