// SPDX-License-Identifier: Apache-2.0
#include <opencv2/core/cvdef.h>

#include "binarize/ink_rows.simd.hpp"

#include <opencv2/core/utility.hpp>

#include "binarize/ink_rows.simd_declarations.hpp"

namespace cv::nick {

const InkRowOperations& inkRowOperations()
{
    NICK_DISPATCH(getInkRowOperations);
}

} // namespace cv::nick
