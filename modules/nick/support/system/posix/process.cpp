// SPDX-License-Identifier: Apache-2.0
#include "support/system/process.hpp"

#include <csignal>
#include <cstring>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#ifndef __linux__
extern char** environ;
#endif

#include "support/system/posix/errors.hpp"

namespace cv::nick {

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

} // namespace cv::nick
