// SPDX-License-Identifier: Apache-2.0
// How the program fails.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

#include <opencv2/core.hpp>

namespace cli {

enum ExitStatus
{
    ALL_DONE = 0,
    INPUT_FAILED = 1,
    WRONG_USAGE = 2
};

/// What no input can succeed with, such as a missing language. It ends a batch.
class SetupError : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

class UsageError : public SetupError
{
public:
    using SetupError::SetupError;
};

[[noreturn]] inline void throwSystemError(const std::string& action)
{
    throw std::system_error(errno, std::generic_category(), action);
}

/// The cause, without the source position that OpenCV adds, and without the name of `file` if it begins with that.
inline std::string describe(const std::exception& error, const std::string& file = {})
{
    const auto* fromOpenCV = dynamic_cast<const cv::Exception*>(&error);
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
        (fromOpenCV != nullptr && fromOpenCV->code == cv::Error::StsNoMem))
        return "there is not enough memory for it";
    const std::string text = fromOpenCV != nullptr ? fromOpenCV->err : error.what(), prefix = file + ": ";
    return text.compare(0, prefix.size(), prefix) == 0 ? text.substr(prefix.size()) : text;
}

} // namespace cli
