// SPDX-License-Identifier: Apache-2.0
// Argument checks that several functions share.
#pragma once

#include <initializer_list>
#include <string>

#include <opencv2/core.hpp>

namespace cv::nick {

/// Throws an exception that says: `argument` is `value`, but must be `allowed`.
[[noreturn]] void rejectArgument(const char* function, const std::string& argument, const std::string& value,
                                 const std::string& allowed, Error::Code code = Error::StsBadArg);

/// A number as a message shows it, in any locale.
std::string numberText(double value);

/// Throws unless `image` is one 2-D image, not empty, of one of the `types`.
void checkImage(const char* function, const char* argument, InputArray image, std::initializer_list<int> types);

/// Throws unless `image` is of a type and size that pages may have.
void checkPage(const char* function, const char* argument, InputArray image);

/// Throws unless `output` can become an image of this size and type.
void checkOutput(const char* function, const char* argument, OutputArray output, Size size, int type = CV_8UC1);

/// Throws unless `dpi` is 0x0, for unknown, or a resolution that a page could have.
void checkDpi(const char* function, Size2f dpi);

} // namespace cv::nick
