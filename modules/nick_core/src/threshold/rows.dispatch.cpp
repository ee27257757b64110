// SPDX-License-Identifier: Apache-2.0
#include <opencv2/core/cvdef.h>

#include "threshold/rows.simd.hpp"

#include <opencv2/core/utility.hpp>

#include "threshold/rows.simd_declarations.hpp"

namespace cv::nick {

const RowOperations& rowOperations()
{
    NICK_DISPATCH(getRowOperations);
}

} // namespace cv::nick
