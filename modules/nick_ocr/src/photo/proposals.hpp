// SPDX-License-Identifier: Apache-2.0
// Rough guesses at where a page lies. Patches find a bent page amid clutter, and lines find one whose edge has gaps.
#pragma once

#include "photo/scene.hpp"

namespace cv::nick::photo {

/// Around the large patches that are plain or light.
std::vector<Quad> quadsOfPatches(const Scene& scene);

/// Of four straight edges, one of which may be the frame. The likeliest comes first.
std::vector<Quad> quadsOfLines(const Scene& scene);

/// Whether each corner of one is within `reach` of a corner of the other.
bool areAlike(const Quad& a, const Quad& b, float reach);

} // namespace cv::nick::photo
