// SPDX-License-Identifier: Apache-2.0
// How a batch fails.
#pragma once

#include <stdexcept>
#include <string>

#include <opencv2/core.hpp>

namespace cv::nick::batch {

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

/// The cause, without the source position that OpenCV adds, and without the name of `file` if it begins with that.
inline std::string describe(const std::exception& error, const std::string& file = {})
{
    const auto* fromOpenCV = dynamic_cast<const Exception*>(&error);
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
        (fromOpenCV != nullptr && fromOpenCV->code == Error::StsNoMem))
        return "there is not enough memory for it";
    const std::string text = fromOpenCV != nullptr ? fromOpenCV->err : error.what(), prefix = file + ": ";
    return text.compare(0, prefix.size(), prefix) == 0 ? text.substr(prefix.size()) : text;
}

} // namespace cv::nick::batch
