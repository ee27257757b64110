// SPDX-License-Identifier: Apache-2.0
// The outline of one sheet, from the core that the network gives it.
#pragma once

#include <optional>

#include "photo/outline.hpp"

namespace cv::nick::photo {

/// In the scene's pixels.
struct Sheet
{
    Outline outline; ///< from the top left corner
    Mat1b inside;
    /// Its edges are in sight and agree with its core. Otherwise the outline is only a rectangle around that.
    bool isTraced = false;
};

Sheet sheetAround(const Scene& scene, const std::vector<Point>& core);

/// The sheets that it consists of, if the desk shows through a narrow gap from one side to the other. Otherwise itself.
std::vector<Sheet> partsOf(const Scene& scene, const Sheet& sheet);

/// The open book of which these are the two pages, if they meet from corner to corner and no edge parts them.
std::optional<Sheet> spreadOf(const Scene& scene, const Sheet& one, const Sheet& other);

} // namespace cv::nick::photo
