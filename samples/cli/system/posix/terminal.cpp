// SPDX-License-Identifier: Apache-2.0
#include "system/terminal.hpp"

#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace cv::nick {

void prepareTerminal() {}

File takeStandardOutput()
{
    std::fflush(stdout);
    File output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return output;
}

int terminalWidth()
{
    constexpr int USUAL_WIDTH = 80;
    const char* kind = std::getenv("TERM");
    winsize size{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || (kind != nullptr && std::string_view(kind) == "dumb"))
        return 0;
    return size.ws_col > 0 ? size.ws_col : USUAL_WIDTH;
}

} // namespace cv::nick
