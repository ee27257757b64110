// SPDX-License-Identifier: Apache-2.0
// Other programs, started without a shell.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <sys/types.h>

namespace cli {

/// The destructor kills it. With `ownGroup`, the terminal's Ctrl-C does not reach it, and its children die with it.
class Process
{
public:
    /// `arguments` begin with its name. `descriptors` maps the child's to ours.
    /// Throws std::system_error, with ENOENT if there is no such program.
    Process(const std::string& program, std::vector<std::string> arguments, const std::map<int, int>& descriptors,
            bool ownGroup);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Waits for the end, and says what it was, such as "exit status 1". Empty for a success.
    std::string wait();

private:
    pid_t id_ = 0;
    bool ownGroup_;
};

} // namespace cli
