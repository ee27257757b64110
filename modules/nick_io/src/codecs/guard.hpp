// SPDX-License-Identifier: Apache-2.0
// libjpeg and libpng report errors by longjmp, since an exception cannot pass through C on every platform.
#pragma once

#include <csetjmp>

namespace cv::nick {

/// Runs `calls`, and tells whether they ended without a jump to `landing`. They must own nothing with a destructor.
template <class Calls>
bool survives(std::jmp_buf& landing, const Calls& calls)
{
    if (setjmp(landing) != 0)
        return false;
    calls();
    return true;
}

} // namespace cv::nick
