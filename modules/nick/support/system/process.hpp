// SPDX-License-Identifier: Apache-2.0
// Other programs, started without a shell.
#pragma once

#include <memory>
#include <vector>

#include "support/system/file.hpp"

namespace cv::nick {

/// The destructor kills it.
class Process
{
public:
    /// Null leaves a stream the same as ours. An input that was filled with writeAt() is read from its start.
    struct Streams
    {
        const File *input = nullptr, *output = nullptr, *errors = nullptr;
    };

    /** `arguments` begin with its name. With `ownGroup`, the terminal's Ctrl-C does not reach it, and its children are
    killed with it. Throws std::system_error, with no_such_file_or_directory if there is no such program. */
    Process(const std::string& program, std::vector<std::string> arguments, const Streams& streams, bool ownGroup);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Waits for the end, and says what it was, such as "exit status 1". Empty for a success.
    std::string wait();

private:
    intptr_t id_ = 0;
    bool ownGroup_;
    File job_; ///< on Windows, what kills it and its children
};

} // namespace cv::nick
