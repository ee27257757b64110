// SPDX-License-Identifier: Apache-2.0
// Libraries that are loaded when they are first needed.
#pragma once

#include "support/system/file.hpp"

namespace cv::nick {

/// The folder that holds this library.
fs::path libraryFolder();

/** What to pass to loadFromLibrary() for the user's own copy of a library. Windows would take the one in its system
folder before one on the PATH. */
fs::path findUsersLibrary(const fs::path& name);

/// The address of `symbol` in a library that has this path, or that the system finds by this name. Throws if not.
void* loadFromLibrary(const fs::path& name, const char* symbol);

} // namespace cv::nick
