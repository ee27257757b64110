// SPDX-License-Identifier: Apache-2.0
// The rules that the kernels of flatten use too, as C++ for single pixels. page_rows.simd.hpp has them for vectors.
#pragma once

#include <algorithm>

#include "flatten/page_types.hpp"
#include "simd/grey.hpp"

namespace cv::nick::rules {

using Value = int;
using std::max;
using std::min;

inline int above(int a, int b)
{
    return a > b ? -1 : 0;
}

inline int pick(int mask, int a, int b)
{
    return mask != 0 ? a : b;
}

inline int scaled(int a, int b)
{
    return a * b >> 16;
}

inline int ratio(int a, int b, int c)
{
    return min<int>(a * b / c, MAX_CONTRAST);
}

inline int greyOf(const unsigned char* bgr)
{
    return (bgr[0] * GREY_BLUE + bgr[1] * GREY_GREEN + bgr[2] * GREY_RED + GREY_HALF) >> GREY_SHIFT;
}

/// The middle of a cell, or the last pixel if that comes sooner.
inline int middleOf(int index, int cell, int length)
{
    return std::min(index * cell + cell / 2, length - 1);
}

#define RULE inline
#include "opencl/page_rules.cl"
#undef RULE

} // namespace cv::nick::rules
