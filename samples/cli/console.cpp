// SPDX-License-Identifier: Apache-2.0
#include "console.hpp"

#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

#include <opencv2/core.hpp>

#include "files.hpp"

namespace cli {
namespace {

int resultDescriptor()
{
    static const int descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    return descriptor;
}

} // namespace

void reserveStandardOutput()
{
    std::fflush(stdout);
    resultDescriptor();
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

void printResult(const std::string& text)
{
    writeAll(resultDescriptor(), text, "standard output");
}

std::string describe(const std::exception& error)
{
    const auto* fromOpenCV = dynamic_cast<const cv::Exception*>(&error);
    return fromOpenCV != nullptr ? fromOpenCV->err : error.what();
}

} // namespace cli
