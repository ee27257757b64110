// SPDX-License-Identifier: Apache-2.0
#include "base/system/process.hpp"

#include <array>
#include <csignal>
#include <cstring>

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#else
extern char** environ;
#endif

#include "base/system/posix/errors.hpp"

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

Process::Process(const std::string& program, std::vector<std::string> arguments, const Streams& streams, bool ownGroup)
    : ownGroup_(ownGroup)
{
    std::vector<char*> pointers(arguments.size() + 1);
    for (size_t i = 0; i < arguments.size(); i++)
        pointers[i] = arguments[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int theirs = 0;
    for (const File* ours : {streams.input, streams.output, streams.errors})
    {
        if (ours != nullptr)
            posix_spawn_file_actions_adddup2(&actions, static_cast<int>(ours->handle()), theirs);
        theirs++;
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, ownGroup ? POSIX_SPAWN_SETPGROUP : 0);
    pid_t id = 0;
    const int failure = posix_spawnp(&id, program.c_str(), &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0)
        throw std::system_error(failure, std::generic_category(), "cannot start " + program);
    id_ = id;
}

Process::~Process()
{
    if (id_ == 0)
        return;
    kill(static_cast<pid_t>(ownGroup_ ? -id_ : id_), SIGKILL);
    wait();
}

std::string Process::wait()
{
    int status = 0;
    while (waitpid(static_cast<pid_t>(id_), &status, 0) < 0 && errno == EINTR)
    {}
    id_ = 0;
    if (WIFSIGNALED(status))
        return strsignal(WTERMSIG(status)) +
               std::string(WTERMSIG(status) == SIGKILL ? ", perhaps for lack of memory" : "");
    return WEXITSTATUS(status) == 0 ? "" : "exit status " + std::to_string(WEXITSTATUS(status));
}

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
#ifdef __linux__
    return fs::exists("/proc/self/exe") ? "/proc/self/exe" : program_invocation_name;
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

fs::path libraryFolder()
{
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&libraryFolder), &library);
    return fs::path(library.dli_fname).parent_path();
}

fs::path findUsersLibrary(const fs::path& name)
{
    return name;
}

void* loadFromLibrary(const fs::path& name, const char* symbol)
{
    void* library = dlopen(name.c_str(), RTLD_LAZY);
    void* address = library != nullptr ? dlsym(library, symbol) : nullptr;
    if (address == nullptr)
        throw std::runtime_error(dlerror());
    return address;
}

} // namespace cv::nick
