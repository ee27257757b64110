// SPDX-License-Identifier: Apache-2.0
// A quick look at where a scene has lines of print, so that none is cropped away.
#pragma once

#include "photo/scene.hpp"

namespace cv::nick::photo {

/// A round spot of the scene with a row of strokes in it, light or dark, at any angle.
struct PrintSpot
{
    Point2f centre; ///< of the row
    Point2f along;
    float radius;
};

std::vector<PrintSpot> findPrint(const Scene& scene);

} // namespace cv::nick::photo
