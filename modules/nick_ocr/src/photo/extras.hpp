// SPDX-License-Identifier: Apache-2.0
// What has to stay in the picture although it lies outside a sheet's outline.
#pragma once

#include "photo/sheet.hpp"

namespace cv::nick::photo {

using Contour = std::vector<Point>;

constexpr int WORD = 40; ///< the least area that counts as print or as a thing, in the scene's pixels

/// The outer contours in a mask.
std::vector<Contour> patchesOf(const Mat1b& mask, double leastArea);

/// Notes, tabs and print beside the sheets, which are 255 in `inside`.
std::vector<Contour> extrasOf(const Scene& scene, const Mat1b& inside);

/// The print at its edge, and what the network sees of it beyond that. The edge may have been traced too far in.
std::vector<Contour> marginsOf(const Scene& scene, const Sheet& sheet);

} // namespace cv::nick::photo
