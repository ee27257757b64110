// SPDX-License-Identifier: Apache-2.0
// Tells two takes of one page from two versions of it. A network looks at both, letter by letter.
#pragma once

#include "match/ink_map.hpp"
#include "match/registration.hpp"

namespace cv::nick::match {

struct Changes
{
    std::vector<Rect2f> places; ///< in the fixed map
    float odds = -HUGE_VALF;    ///< the logarithm of those of the likeliest change, even if it is too unlikely to list
    double share = 0;           ///< of the ink
};

Changes changesBetween(const Detail& moving, const Detail& fixed, const Registration& registration);

/// From SAME_PAGE on, the maps show no change. From NEARLY_SAME_PAGE on, a closer look may still find none.
double scoreOf(const Changes& changes);

constexpr double SAME_PAGE = 0.5, NEARLY_SAME_PAGE = 0.25;

} // namespace cv::nick::match
