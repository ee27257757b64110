// SPDX-License-Identifier: Apache-2.0
#include <opencv2/core/cvdef.h>

#include "flatten/page_rows.simd.hpp"

#include <opencv2/core/utility.hpp>

#include "flatten/page_rows.simd_declarations.hpp"

namespace cv::nick {

const PageRowOperations& pageRowOperations()
{
    NICK_DISPATCH(getPageRowOperations);
}

} // namespace cv::nick
