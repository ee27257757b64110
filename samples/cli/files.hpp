// SPDX-License-Identifier: Apache-2.0
// Whole files in and out. Failures are exceptions that give the system's reason.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cli {

/// The file's bytes; "-" is standard input.
std::string readFile(const std::string& path);

void writeAll(int descriptor, std::string_view bytes, const std::string& name);

/// Makes the folders, and then the file, which appears whole or not at all.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Throws UsageError if `output` is `input`, under any name.
void refuseToOverwrite(const std::filesystem::path& input, const std::filesystem::path& output);

/// OUT itself if it has an extension, or else the input's name with `extension` in the folder OUT. Never the input.
std::filesystem::path outputPath(const std::string& input, const std::string& output, const std::string& extension);

} // namespace cli
