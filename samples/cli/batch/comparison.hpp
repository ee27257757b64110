// SPDX-License-Identifier: Apache-2.0
// Scores results against their ground truths.
#pragma once

#include <optional>

#include "opencv2/nick/document.hpp"
#include "support/system/file.hpp"

namespace cv::nick::batch {

struct Comparison
{
    std::string name;
    std::vector<fs::path> results, truths; ///< that have this name; there should be one of each
    fs::path picture;
    std::optional<Evaluation> scores;
    std::string failure;
};

/** Takes two images, or two folders whose images are paired by name. `pictures` names the picture of the differences,
or a folder of them, and may be empty. */
std::vector<Comparison> compareImages(const std::string& result, const std::string& truth, const fs::path& pictures,
                                      bool aligns);

} // namespace cv::nick::batch
