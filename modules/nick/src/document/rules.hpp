// SPDX-License-Identifier: Apache-2.0
// opencl/page_rules.cl as C++. Its functions are internal to each file, so vector code can include this too.
#pragma once

namespace cv::nick::rules {

#define RULE static inline

RULE int min(int a, int b)
{
    return a < b ? a : b;
}

RULE int max(int a, int b)
{
    return a > b ? a : b;
}

RULE int clamp(int value, int low, int high)
{
    return min(max(value, low), high);
}

/// a / b for positive numbers below 2^22, for which the float quotient is close enough. Unlike a / b, it vectorises.
RULE int quotient(int a, int b)
{
    return static_cast<int>(static_cast<float>(a) / static_cast<float>(b));
}

#include "opencl/page_rules.cl"

#undef RULE

} // namespace cv::nick::rules
