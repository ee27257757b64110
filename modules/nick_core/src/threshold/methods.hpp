// SPDX-License-Identifier: Apache-2.0
// What the host knows of each ThresholdMethod, in their order.
#pragma once

namespace cv::nick {

struct MethodTraits
{
    const char* name; ///< in the program, the profile and opencl/rule_<name>.cl
    double usualK;
    bool hasRange;      ///< it measures the deviation against a range
    bool needsExtremes; ///< that range, and the darkest pixel, come from a first pass
};

constexpr MethodTraits METHODS[] = {{"nick", -0.15, false, false},
                                    {"niblack", -0.2, false, false},
                                    {"sauvola", 0.2, true, false},
                                    {"wolf", 0.5, true, true}};

constexpr int METHOD_COUNT = sizeof METHODS / sizeof METHODS[0];

} // namespace cv::nick
