// SPDX-License-Identifier: Apache-2.0
// The rules that the kernels of binarize use too, as C++ for single pixels. page_rows.simd.hpp has them for vectors.
#pragma once

#include <algorithm>

#include "binarize/page_types.hpp"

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

#define RULE inline
#include "opencl/page_rules.cl"
#include "opencl/page_sparse_rules.cl"
#undef RULE

} // namespace cv::nick::rules
