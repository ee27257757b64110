// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cerrno>
#include <string>
#include <system_error>

namespace cv::nick {

[[noreturn]] inline void throwErrno(const std::string& action)
{
    throw std::system_error(errno, std::generic_category(), action);
}

} // namespace cv::nick
