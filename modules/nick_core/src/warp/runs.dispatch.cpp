// SPDX-License-Identifier: Apache-2.0
#include <opencv2/core/cvdef.h>

#include "warp/runs.simd.hpp"

#include <opencv2/core/utility.hpp>

#include "warp/runs.simd_declarations.hpp"

namespace cv::nick {

warp::RunFilter runFilter()
{
    NICK_DISPATCH(getRunFilter);
}

} // namespace cv::nick
