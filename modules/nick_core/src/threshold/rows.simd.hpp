// SPDX-License-Identifier: Apache-2.0
// The row operations of the vector path, for any vector width. OpenCV's dispatcher includes this file once per
// instruction set, so it has no include guard.
#include "simd/grey.simd.hpp"
#include "threshold/column_sums.simd.hpp"
#include "threshold/decide.simd.hpp"
#include "threshold/find_ink.simd.hpp"
#include "threshold/floats.simd.hpp"
#include "threshold/measure.simd.hpp"
#include "threshold/screen.simd.hpp"
#include "threshold/settle.simd.hpp"

namespace cv::nick {
CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN

const RowOperations& getRowOperations();

#ifndef CV_CPU_OPTIMIZATION_DECLARATIONS_ONLY
template <class Pixel, class... Rules>
constexpr DepthOperations depthOperations(RuleList<Rules...> /*unused*/)
{
    static_assert(sizeof...(Rules) == METHOD_COUNT);
    return {slideDown<Pixel>,
            measure<Pixel>,
            {screen<Pixel, false>, screen<Pixel, true>},
            {settle<Pixel, Rules>...},
            {decide<Pixel, Rules>...}};
}

const RowOperations& getRowOperations()
{
    static constexpr RowOperations OPERATIONS{
        INSTRUCTION_SET,
        BYTE_LANES,
        toGrey,
        boundMeans,
        findInk,
        findContenders,
        depthOperations<uchar>(AllRules()),
        depthOperations<ushort>(AllRules()),
        addFloatRows,
        measureFloats,
        {decideFloats<rule::Nick>, decideFloats<rule::Niblack>, decideFloats<rule::Sauvola>, decideFloats<rule::Wolf>}};
    return OPERATIONS;
}
#endif

CV_CPU_OPTIMIZATION_NAMESPACE_END
} // namespace cv::nick
