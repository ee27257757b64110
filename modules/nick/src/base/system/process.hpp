// SPDX-License-Identifier: Apache-2.0
// Other programs, started without a shell, and this program's place among them.
#pragma once

#include <memory>
#include <vector>

#include "base/system/file.hpp"

namespace cv::nick {

/// The destructor kills it.
class CV_EXPORTS Process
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

/// One end of a two-way connection to another process.
class CV_EXPORTS Channel
{
public:
    /// The other end has gone.
    struct Closed
    {
    };

    explicit Channel(File end = File()) : end_(std::move(end)) {}

    /// Returns our end, and one to give to a child as its standard input.
    static std::pair<Channel, File> open();

    void send(const char* bytes, size_t count) const;
    void receive(char* bytes, size_t count) const;
    /// Whether there is something to receive, or the other end has gone, within this time. A signal ends the wait.
    bool awaitBytes(double seconds) const;

private:
    File end_;
};

/// What starts the executable that is running, even if the installed one has been replaced since.
CV_EXPORTS std::string ownProgram();

/// Makes this process end with its parent, and leaves it to the parent what Ctrl-C and SIGTERM mean.
CV_EXPORTS void dependOnParent(const char* name);

/// The folder that holds this library.
fs::path libraryFolder();

/** What to pass to loadFromLibrary() for the user's own copy of a library. Windows would take the one in its system
folder before one on the PATH. */
fs::path findUsersLibrary(const fs::path& name);

/// The address of `symbol` in a library that has this path, or that the system finds by this name. Throws if not.
void* loadFromLibrary(const fs::path& name, const char* symbol);

} // namespace cv::nick
