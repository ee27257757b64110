// SPDX-License-Identifier: Apache-2.0
// From the IN arguments to the files that they stand for.
#pragma once

#include <set>
#include <vector>

#include "support/system/file.hpp"

namespace cv::nick::batch {

struct Input
{
    fs::path path;       ///< as it was given or found; "-" for standard input
    fs::path relative;   ///< its place in the tree that the output folder mirrors
    std::string problem; ///< why a folder could not be listed

    bool isStandardInput() const { return path == "-" || path == "/dev/stdin"; }
};

struct Listing
{
    std::vector<Input> inputs; ///< in the order of the arguments; within a folder, by their names' bytes
    std::set<Identity> folders;
    size_t otherFiles = 0;
};

/// The walk leaves out `outputFolder`, which may be empty.
Listing listInputs(const std::vector<std::string>& arguments, const fs::path& outputFolder);

} // namespace cv::nick::batch
