// SPDX-License-Identifier: Apache-2.0
// The row operations of the 8-bit CPU path, for any vector width. OpenCV's dispatcher includes this file once per
// instruction set, so it has no include guard.
#include "base/simd/grey.simd.hpp"
#include "threshold/column_sums.simd.hpp"
#include "threshold/decide.simd.hpp"
#include "threshold/find_ink.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

const RowOperations& getRowOperations();

#ifndef CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY
const RowOperations& getRowOperations()
{
    static constexpr RowOperations OPERATIONS{INSTRUCTION_SET, BYTE_LANES, toGrey, slideDown, findInk, decide};
    return OPERATIONS;
}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
