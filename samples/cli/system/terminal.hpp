// SPDX-License-Identifier: Apache-2.0
// The standard streams of a program. The library's own functions never touch them.
#pragma once

#include "support/system/file.hpp"

namespace cv::nick {

/// Makes the terminal show UTF-8 until the program ends, where it does not always.
void prepareTerminal();

/// Returns standard output, and sends to standard error whatever else would be printed there from now on.
File takeStandardOutput();

/// The width of the terminal on standard error, or 0 if there is none.
int terminalWidth();

} // namespace cv::nick
