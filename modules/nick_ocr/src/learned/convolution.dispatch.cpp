// SPDX-License-Identifier: Apache-2.0
#include <opencv2/core/cvdef.h>

#include "learned/convolution.simd.hpp"

#include <opencv2/core/utility.hpp>

#include "learned/convolution.simd_declarations.hpp"

namespace cv::nick {

learned::RowConvolver learned::rowConvolver()
{
    NICK_DISPATCH(getRowConvolver);
}

} // namespace cv::nick
