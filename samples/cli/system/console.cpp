// SPDX-License-Identifier: Apache-2.0
#include "system/console.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "system/files.hpp"

namespace cli {
namespace {

std::mutex mutex;
std::string status;

int resultDescriptor()
{
    static const int descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    return descriptor;
}

const char* eraseStatus()
{
    return status.empty() ? "" : "\r\x1b[K";
}

} // namespace

void reserveStandardOutput()
{
    std::fflush(stdout);
    resultDescriptor();
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

void printResult(std::string_view bytes)
{
    const std::lock_guard lock(mutex);
    std::fputs(eraseStatus(), stderr);
    status.clear();
    writeAll(resultDescriptor(), bytes, "standard output");
}

void sendResultsTo(const std::string& path)
{
    dup3(Descriptor(path, O_WRONLY).get(), resultDescriptor(), O_CLOEXEC);
}

void printMessage(std::string line)
{
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, '?');
    const std::lock_guard lock(mutex);
    std::fputs((eraseStatus() + line + '\n' + status).c_str(), stderr);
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

void showStatus(const std::string& line)
{
    const std::lock_guard lock(mutex);
    std::fputs((eraseStatus() + line).c_str(), stderr);
    status = line;
}

} // namespace cli
