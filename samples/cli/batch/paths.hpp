// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "support/system/file.hpp"

namespace cv::nick::batch {

/// The file in OUT that holds the records for --resume.
constexpr const char* RECORDS_NAME = ".nick-resume.jsonl";

/// The path without its "." and "..". Behind a link, ".." does not undo the name before it.
fs::path withoutDotParts(const fs::path& path);

/// A pipe or a device, which is written to and never replaced.
bool isStream(const fs::path& path);

void makeFolderFor(const fs::path& file);

/// The order in which people count: "page2" comes before "page10", and case matters only in a tie.
bool comesBefore(const fs::path& first, const fs::path& second);

/// Whether the file system that this file would be made on takes names for the same that differ only in case.
bool ignoresCase(const fs::path& file);

} // namespace cv::nick::batch
