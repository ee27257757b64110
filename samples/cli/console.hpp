// SPDX-License-Identifier: Apache-2.0
// Standard output carries results only.
#pragma once

#include <exception>
#include <string>

namespace cli {

/// Sends what libraries print to standard error from now on. OpenCV reports OpenCL failures on standard output.
void reserveStandardOutput();

/// Writes to the real standard output. Throws if it cannot.
void printResult(const std::string& text);

/// The cause, without the source position that OpenCV adds.
std::string describe(const std::exception& error);

} // namespace cli
