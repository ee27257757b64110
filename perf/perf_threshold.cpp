// SPDX-License-Identifier: Apache-2.0
// nickThreshold on a full page, beside its peers. Parameters that vary last are measured closest in time.
#include "perf_precomp.hpp"

namespace opencv_test {
namespace {

auto headlineWindows()
{
    return Values(9, 15, 33, 75, 151);
}

/// Threads, window, and what is timed.
using Page = perf::TestBaseWithParam<testing::tuple<int, int, std::string>>;

PERF_TEST_P(Page, peers,
            Combine(Values(1, 2), headlineWindows(), Values("ximgproc", "nick", "nick_on_noise", "adaptive", "copy")))
{
    const ScopedThreads threads(testing::get<0>(GetParam()));
    const int window = testing::get<1>(GetParam());
    const std::string what = testing::get<2>(GetParam());
    Mat src = pageOf(fullPage()).clone(), dst;
    if (what == "nick_on_noise") // the worst case: there is no plain paper to skip
        randu(src, 0, 256);
    const auto call = [&] {
        if (what == "ximgproc")
            ximgprocNick(src, dst, window);
        else if (what == "adaptive")
            adaptiveThreshold(src, dst, 255, ADAPTIVE_THRESH_MEAN_C, THRESH_BINARY, window, 10);
        else if (what == "copy")
            src.copyTo(dst);
        else
            nick::nickThreshold(src, dst, window, K);
    };
    call();
    TEST_CYCLE()
        call();
    SANITY_CHECK_NOTHING();
}

PERF_TEST_P(Page, wide, Combine(Values(1), Values(181, 257, 301, 1001, 4095), Values("nick")))
{
    const ScopedThreads threads(testing::get<0>(GetParam()));
    const Mat& src = pageOf(fullPage());
    Mat dst = src.clone();
    TEST_CYCLE()
        nick::nickThreshold(src, dst, testing::get<1>(GetParam()), K);
    SANITY_CHECK_NOTHING();
}

Mat pageAs(const std::string& type)
{
    Mat src = pageOf(fullPage());
    if (type == "BGR" || type == "BGRA")
        cvtColor(src, src, type == "BGR" ? COLOR_GRAY2BGR : COLOR_GRAY2BGRA);
    else if (type != "grey")
        src.convertTo(src, type == "float" ? CV_32F : CV_16U, 257);
    return src;
}

PERF_TEST_P(Page, types, Combine(Values(1), Values(51), Values("grey", "BGR", "BGRA", "16bit", "float")))
{
    const ScopedThreads threads(testing::get<0>(GetParam()));
    const Mat src = pageAs(testing::get<2>(GetParam()));
    Mat dst = pageOf(fullPage()).clone();
    TEST_CYCLE()
        nick::nickThreshold(src, dst, testing::get<1>(GetParam()), K);
    SANITY_CHECK_NOTHING();
}

/// Window, and what is timed. The images stay on the device.
using DevicePage = perf::TestBaseWithParam<testing::tuple<int, std::string>>;

OCL_PERF_TEST_P(DevicePage, peers, Combine(Values(9, 15, 33, 75, 151, 257), Values("grey", "BGR", "copy")))
{
    requireOpenCL();
    const std::string what = testing::get<1>(GetParam());
    UMat src, dst;
    pageAs(what == "copy" ? "grey" : what).copyTo(src);
    const auto call = [&] {
        if (what == "copy")
            src.copyTo(dst);
        else
            nick::nickThreshold(src, dst, testing::get<0>(GetParam()), K);
    };
    call();
    ASSERT_TRUE(what == "copy" || nick::lastExecution().launches > 0) << nick::lastExecution().fallbackReason;
    OCL_TEST_CYCLE()
        call();
    SANITY_CHECK_NOTHING();
}

} // namespace
} // namespace opencv_test
