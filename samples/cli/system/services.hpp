// SPDX-License-Identifier: Apache-2.0
// What else the program needs of the system that the standard library does not offer.
#pragma once

#include "support/system/file.hpp"

namespace cv::nick {

/// The same for two names that would be one file, since the system usually ignores their case.
std::string comparableName(const std::string& name);

/// A short text that the file system keeps with a file, outside its content. Not every file system can.
bool setAttribute(const fs::path& path, const std::string& name, const std::string& text);
std::string attributeOf(const fs::path& path, const std::string& name);

/// Whether the path is the system's name for a stream that the process has open, such as /dev/stderr.
bool namesOpenStream(const fs::path& path);

/// Asks the system to start reading the file, and does not wait.
void readAhead(const fs::path& path);

/// Sets a variable for this process and its children.
void setEnvironment(const char* variable, const char* value);

/// Has the allocator keep freed memory. Fresh memory for each page would cost a quarter of a batch's time.
void keepFreedMemory();

} // namespace cv::nick
