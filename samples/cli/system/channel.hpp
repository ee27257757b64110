// SPDX-License-Identifier: Apache-2.0
// The connection between the program and its workers.
#pragma once

#include "support/system/file.hpp"

namespace cv::nick {

/// One end of a two-way connection to another process.
class Channel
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
std::string ownProgram();

/// Makes this process end with its parent, and leaves it to the parent what Ctrl-C and SIGTERM mean.
void dependOnParent(const char* name);

} // namespace cv::nick
