// SPDX-License-Identifier: Apache-2.0
// Standard output carries results only; messages and the progress bar share standard error. Any thread may print.
#pragma once

#include <string>
#include <string_view>

namespace cli {

/// Sends what libraries print to standard error from now on. OpenCV reports OpenCL failures on standard output.
void reserveStandardOutput();

/// Writes to the real standard output. Throws if it cannot.
void printResult(std::string_view bytes);

/// Makes a pipe or a device the standard output.
void sendResultsTo(const std::string& path);

/// One line. Control characters, which a file's name may hold, are escaped.
void printMessage(const std::string& line);

/// Keeps `line` at the foot of the terminal, below the messages. An empty one removes it.
void showStatus(const std::string& line);

} // namespace cli
