// SPDX-License-Identifier: Apache-2.0
// Argument checks that several functions share.
#pragma once

#include <initializer_list>
#include <string>

#include <opencv2/core.hpp>

namespace cv::nick {

/// Throws an exception that says: `argument` is `value`, but must be `allowed`.
[[noreturn]] void rejectArgument(const char* function, const std::string& argument, const std::string& value,
                                 const std::string& allowed, int code = Error::StsBadArg);

/// A number as a message shows it, in any locale.
std::string numberText(double value);

/// Throws unless `image` is one 2-D image, not empty, of one of the `types`.
void checkImage(const char* function, const char* argument, InputArray image, std::initializer_list<int> types);

} // namespace cv::nick
