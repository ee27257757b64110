// SPDX-License-Identifier: Apache-2.0
// binarize and flatten on a full page, beside ximgproc's plain NICK.
#include "perf_precomp.hpp"

namespace opencv_test {
namespace {

using Document = perf::TestBaseWithParam<std::string>;
using Frames = Document;

void clean(const std::string& function, InputArray src, OutputArray dst)
{
    if (function == "flatten")
        nick::flatten(src, dst);
    else
        nick::binarize(src, dst);
}

Mat pageFor(const std::string& function)
{
    Mat page = pageOf(fullPage());
    if (function == "colour")
        merge(std::vector<Mat>{page * 0.8, page * 0.95, page}, page);
    return page;
}

PERF_TEST_P(Document, page, Values("ximgproc", "binarize", "flatten", "colour"))
{
    const Mat src = pageFor(GetParam());
    Mat dst = pageOf(fullPage()).clone();
    const auto call = [&] {
        if (GetParam() == "ximgproc")
            ximgprocThreshold(src, dst, 51);
        else
            clean(GetParam(), src, dst);
    };
    declare.iterations(samplesWithinLimit(call));
    TEST_CYCLE()
        call();
    SANITY_CHECK_NOTHING();
}

PERF_TEST_P(Frames, fullHd, Values("binarize", "Binarizer"))
{
    const Mat page = pageOf(fullPage());
    const auto binarizer = nick::Binarizer::create();
    Mat dst;
    int shift = 0;
    const auto call = [&] {
        const Mat frame = page(Rect(100, 100 + shift, 1920, 1080));
        shift = 7 - shift;
        if (GetParam() == "binarize")
            nick::binarize(frame, dst);
        else
            binarizer->apply(frame, dst);
    };
    declare.iterations(samplesWithinLimit(call));
    TEST_CYCLE()
        call();
    SANITY_CHECK_NOTHING();
}

OCL_PERF_TEST_P(Document, page, Values("binarize", "flatten"))
{
    requireOpenCL();
    UMat src, dst;
    pageOf(fullPage()).copyTo(src);
    declare.iterations(samplesWithinLimit([&] { clean(GetParam(), src, dst); }));
    ASSERT_GT(nick::lastExecution().launches, 0) << nick::lastExecution().fallbackReason;
    OCL_TEST_CYCLE()
        clean(GetParam(), src, dst);
    SANITY_CHECK_NOTHING();
}

} // namespace
} // namespace opencv_test
