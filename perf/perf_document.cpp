// SPDX-License-Identifier: Apache-2.0
// binarize and flatten on a full page, beside ximgproc's plain NICK.
#include "perf_precomp.hpp"

namespace opencv_test {
namespace {

using Document = perf::TestBaseWithParam<std::string>;

void clean(const std::string& function, InputArray src, OutputArray dst)
{
    if (function == "binarize")
        nick::binarize(src, dst);
    else
        nick::flatten(src, dst);
}

PERF_TEST_P(Document, page, Values("ximgproc", "binarize", "flatten"))
{
    const Mat& src = pageOf(fullPage());
    Mat dst = src.clone();
    TEST_CYCLE()
    {
        if (GetParam() == "ximgproc")
            ximgprocNick(src, dst, 51);
        else
            clean(GetParam(), src, dst);
    }
    SANITY_CHECK_NOTHING();
}

OCL_PERF_TEST_P(Document, page, Values("binarize", "flatten"))
{
    requireOpenCL();
    UMat src, dst;
    pageOf(fullPage()).copyTo(src);
    clean(GetParam(), src, dst);
    ASSERT_GT(nick::lastExecution().launches, 0) << nick::lastExecution().fallbackReason;
    OCL_TEST_CYCLE()
        clean(GetParam(), src, dst);
    SANITY_CHECK_NOTHING();
}

} // namespace
} // namespace opencv_test
