// SPDX-License-Identifier: Apache-2.0
// Chooses the page among the outlines of a scene, or none if cropping could lose some of its text.
#pragma once

#include <optional>

#include "photo/outline.hpp"

namespace cv::nick::photo {

/// In the photograph's pixels.
struct FoundPage
{
    Outline outline;              ///< from the top left corner
    std::vector<Rect> otherPrint; ///< what looks like text around the page
    bool hasNeighbour = false;    ///< some of that is on paper
};

std::optional<FoundPage> findOutline(const Scene& scene);

} // namespace cv::nick::photo
