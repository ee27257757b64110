// SPDX-License-Identifier: Apache-2.0
#include "system/process.hpp"

#include <csignal>
#include <cstring>
#include <system_error>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cli {

Process::Process(const std::string& program, std::vector<std::string> arguments, const std::map<int, int>& descriptors,
                 bool ownGroup)
    : ownGroup_(ownGroup)
{
    std::vector<char*> pointers(arguments.size() + 1);
    for (size_t i = 0; i < arguments.size(); i++)
        pointers[i] = arguments[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const auto& [theirs, ours] : descriptors)
        posix_spawn_file_actions_adddup2(&actions, ours, theirs);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, ownGroup ? POSIX_SPAWN_SETPGROUP : 0);
    const int failure = posix_spawnp(&id_, program.c_str(), &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0)
        throw std::system_error(failure, std::generic_category(), "cannot start " + program);
}

Process::~Process()
{
    if (id_ == 0)
        return;
    kill(ownGroup_ ? -id_ : id_, SIGKILL);
    wait();
}

std::string Process::wait()
{
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR)
    {}
    id_ = 0;
    if (WIFSIGNALED(status))
        return strsignal(WTERMSIG(status)) +
               std::string(WTERMSIG(status) == SIGKILL ? ", perhaps for lack of memory" : "");
    return WEXITSTATUS(status) == 0 ? "" : "exit status " + std::to_string(WEXITSTATUS(status));
}

} // namespace cli
