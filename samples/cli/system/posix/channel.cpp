// SPDX-License-Identifier: Apache-2.0
#include "system/channel.hpp"

#include <array>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "support/system/posix/errors.hpp"

namespace cv::nick {
namespace {

template <class Step>
void moveAll(size_t count, const Step& step)
{
    for (size_t done = 0; done < count;)
    {
        const ssize_t moved = step(done);
        if (moved == 0 || (moved < 0 && errno != EINTR))
            throw Channel::Closed();
        done += std::max<ssize_t>(moved, 0);
    }
}

} // namespace

std::pair<Channel, File> Channel::open()
{
#ifdef SOCK_CLOEXEC
    constexpr int KIND = SOCK_STREAM | SOCK_CLOEXEC;
#else
    constexpr int KIND = SOCK_STREAM;
#endif
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, KIND, 0, ends.data()) != 0)
        throwErrno("cannot start a worker");
    for (const int end : ends)
        fcntl(end, F_SETFD, FD_CLOEXEC);
    return {Channel(File(ends[0])), File(ends[1])};
}

void Channel::send(const char* bytes, size_t count) const
{
    const auto socket = static_cast<int>(end_.handle());
    moveAll(count, [&](size_t done) { return ::send(socket, bytes + done, count - done, MSG_NOSIGNAL); });
}

void Channel::receive(char* bytes, size_t count) const
{
    const auto socket = static_cast<int>(end_.handle());
    moveAll(count, [&](size_t done) { return recv(socket, bytes + done, count - done, MSG_WAITALL); });
}

bool Channel::awaitBytes(double seconds) const
{
    pollfd waiting{static_cast<int>(end_.handle()), POLLIN, 0};
    return poll(&waiting, 1, static_cast<int>(1000 * seconds)) > 0;
}

std::string ownProgram()
{
#ifdef __GLIBC__
    return fs::exists("/proc/self/exe") ? "/proc/self/exe" : program_invocation_name;
#elif defined __linux__
    return "/proc/self/exe";
#else
    return getprogname();
#endif
}

void dependOnParent([[maybe_unused]] const char* name)
{
    // A scheduler signals every process of a job.
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_IGN);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, name);
#endif
}

} // namespace cv::nick
