// SPDX-License-Identifier: Apache-2.0
#include "console.hpp"

#include <cstdio>
#include <mutex>
#include <system_error>

#include "support/text/text.hpp"
#include "system/terminal.hpp"

namespace cli {
namespace {

using cv::nick::File;

std::mutex mutex;
std::string status;
File results;

const char* eraseStatus()
{
    return status.empty() ? "" : "\r\x1b[K";
}

void printError(const std::string& text)
{
    std::fputs(text.c_str(), stderr);
    std::fflush(stderr); // Windows buffers it if it goes to a file or a pipe
}

} // namespace

void reserveStandardOutput()
{
    results = cv::nick::takeStandardOutput();
}

void printResult(std::string_view bytes)
{
    const std::lock_guard lock(mutex);
    printError(eraseStatus());
    status.clear();
    try
    {
        results.write(bytes);
    }
    catch (const std::system_error& error)
    {
        throw std::system_error(error.code(), "cannot write standard output");
    }
}

void sendResultsTo(const std::string& path)
{
    try
    {
        results = File(cv::nick::fs::u8path(path), File::Mode::APPEND);
    }
    catch (const std::system_error& error)
    {
        throw std::system_error(error.code(), "cannot write " + path);
    }
}

void printMessage(const std::string& line)
{
    const std::lock_guard lock(mutex);
    printError(eraseStatus() + cv::nick::escapeControls(line) + '\n' + status);
}

void showStatus(const std::string& line)
{
    const std::lock_guard lock(mutex);
    printError(eraseStatus() + line);
    status = line;
}

} // namespace cli
