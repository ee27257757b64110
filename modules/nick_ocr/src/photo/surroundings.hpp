// SPDX-License-Identifier: Apache-2.0
// The guards against cropping text away: they judge an outline by what lies around it.
#pragma once

#include "photo/page_finder.hpp"
#include "photo/print.hpp"

namespace cv::nick::photo {

/// An outline in the scene that may be the page's.
struct Candidate
{
    Outline outline;
    Vec3f paper = {}, surround = {};
    float support = 0; ///< of its edges
    float score = 0;
};

/// Whether it could be this paper in other light, which is darker by at most the logarithm `maxShade`.
bool isLike(const Vec3f& colour, const Vec3f& paper, float maxShade);

/// Whether it is a scan's own edge, or a picture or a panel on its white paper.
bool isPartOfScan(const Scene& scene, const Candidate& candidate);

/// Nothing if the print around the outline may belong to the same sheet, or matters as much as that inside it.
std::optional<FoundPage> checkSurroundings(const Scene& scene, const Candidate& candidate,
                                           const std::vector<PrintSpot>& print);

} // namespace cv::nick::photo
