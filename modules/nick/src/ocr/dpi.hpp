// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "checks.hpp"

namespace cv::nick {

/// Throws unless `dpi` is 0x0, for unknown, or a resolution that a page could have.
inline void checkDpi(const char* function, Size2f dpi)
{
    const auto plausible = [](float value) { return value >= 1 && value <= 100000; };
    if (dpi != Size2f() && !(plausible(dpi.width) && plausible(dpi.height)))
        rejectArgument(function, "dpi", numberText(dpi.width) + "x" + numberText(dpi.height),
                       "from 1 to 100000, or 0x0");
}

} // namespace cv::nick
