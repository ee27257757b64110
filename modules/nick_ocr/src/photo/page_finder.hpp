// SPDX-License-Identifier: Apache-2.0
// Finds the sheets in a scene, or none if cropping could lose some of its text.
#pragma once

#include <optional>

#include "photo/outline.hpp"

namespace cv::nick::photo {

using Polygon = std::vector<Point2f>;

/// In the photograph's pixels.
struct FoundPage
{
    Outline outline;              ///< from the top left corner
    std::vector<Polygon> extras;  ///< what sticks out of it and is to stay
    std::vector<Polygon> fingers; ///< that hold it
    Polygon edge;                 ///< the points of the outline at which the network sees paper

    /// 255 on the page and on its extras.
    Mat1b mask(Size frame) const;
};

struct FoundPages
{
    std::vector<FoundPage> pages; ///< in reading order
    std::vector<Rect> otherPrint; ///< what looks like text around them
    bool isOneOfSeveral = false;  ///< the other sheets are read apart

    /// Nothing if there are several, since one of them is not the whole picture.
    std::optional<FoundPage> only() const { return pages.size() == 1 ? std::optional(pages[0]) : std::nullopt; }
};

FoundPages findSheets(const Scene& scene);

} // namespace cv::nick::photo
