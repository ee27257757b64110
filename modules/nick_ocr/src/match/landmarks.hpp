// SPDX-License-Identifier: Apache-2.0
// Places that can be found again in another capture of a page: words, the gaps between them, and the like.
#pragma once

#include <cstdint>
#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick::match {

struct Landmark
{
    Point2f place;
    float size;
    int quarterTurns;    ///< the quarter turns, clockwise, from the map's axes to the landmark's own
    uint64_t descriptor; ///< binary, of what lies around it; the lowest bits are the most stable
};

/// The map without its tones, its rules, and the stripes that its lines of text make, all of which fit anywhere.
Mat1f withoutStripes(const Mat& ink, int length);

/// In an ink map, whose lines must run across or down.
std::vector<Landmark> findLandmarks(const Mat1b& ink);

} // namespace cv::nick::match
