// SPDX-License-Identifier: Apache-2.0
// The outline of one sheet, from the core that the network gives it.
#pragma once

#include "photo/outline.hpp"

namespace cv::nick::photo {

constexpr double UNLIKE = 30; ///< the levels by which paper clearly differs from the desk

/// In the scene's pixels.
struct Sheet
{
    Outline outline; ///< from the top left corner
    Mat1b core, inside;
    /// Its edges are in sight and agree with its core. Otherwise the outline is only a rectangle around that.
    bool isTraced = false;
};

Sheet sheetAround(const Scene& scene, const std::vector<Point>& core);

/// The sheets that it consists of, if the desk shows through a narrow gap from one side to the other. Otherwise itself.
std::vector<Sheet> partsOf(const Scene& scene, const Sheet& sheet);

} // namespace cv::nick::photo
