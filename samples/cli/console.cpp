// SPDX-License-Identifier: Apache-2.0
#include "console.hpp"

#include <cstdio>
#include <mutex>
#include <system_error>

#include "base/system/terminal.hpp"
#include "base/text.hpp"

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

} // namespace

void reserveStandardOutput()
{
    results = cv::nick::takeStandardOutput();
}

void printResult(std::string_view bytes)
{
    const std::lock_guard lock(mutex);
    std::fputs(eraseStatus(), stderr);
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
    std::fputs((eraseStatus() + cv::nick::escapeControls(line) + '\n' + status).c_str(), stderr);
}

void showStatus(const std::string& line)
{
    const std::lock_guard lock(mutex);
    std::fputs((eraseStatus() + line).c_str(), stderr);
    status = line;
}

} // namespace cli
