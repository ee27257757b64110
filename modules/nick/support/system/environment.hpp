// SPDX-License-Identifier: Apache-2.0
// What the system knows of the user and the machine.
#pragma once

#include "support/system/file.hpp"

namespace cv::nick {

/// The path in an environment variable. It is empty if the variable is not set.
fs::path pathFromEnvironment(const char* variable);

/// Each of these is empty if the user has none.
fs::path homeFolder();
fs::path cacheFolder();

/// The processor's name as its maker states it, or "CPU".
std::string cpuName();

/// Quotes a text so that the system's shell passes it to a program as one argument.
std::string quoteArgument(const std::string& text);

} // namespace cv::nick
