// SPDX-License-Identifier: Apache-2.0
// Gives each input a name of its own in the output folder. The names follow from the listing alone, so every shard and
// every resumed run finds the same ones.
#pragma once

#include "batch/inputs.hpp"

namespace cv::nick::batch {

/// Whether an input will be written as numbered files. It is asked only where such a file could clash.
using IsNumbered = std::function<bool(const Input&)>;

/// For each input, a relative path to which any of `extensions` can be added.
std::vector<std::string> chooseStems(const std::vector<Input>& inputs, const std::vector<std::string>& extensions,
                                     const IsNumbered& isNumbered);

/// The first page of "book.png" is "book-0001.png".
fs::path numberedPath(const fs::path& path, int index);

} // namespace cv::nick::batch
