// SPDX-License-Identifier: Apache-2.0
// The thresholds on a full page, beside their peers. Parameters that vary last are measured closest in time.
#include "perf_precomp.hpp"

namespace opencv_test {
namespace {

auto headlineWindows()
{
    return Values(9, 15, 33, 51, 75, 151);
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
            ximgprocThreshold(src, dst, window);
        else if (what == "adaptive")
            adaptiveThreshold(src, dst, 255, ADAPTIVE_THRESH_MEAN_C, THRESH_BINARY, window, 10);
        else if (what == "copy")
            src.copyTo(dst);
        else
            nick::nickThreshold(src, dst, window, K);
    };
    declare.iterations(samplesWithinLimit(call));
    TEST_CYCLE()
        call();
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

int methodNamed(const std::string& name)
{
    return static_cast<int>(std::find(METHOD_NAMES.begin(), METHOD_NAMES.end(), name) - METHOD_NAMES.begin());
}

auto allMethods()
{
    return Values("nick", "niblack", "sauvola", "wolf");
}

/// The method, and what differs from 8-bit grey with a window of 51. One thread.
using Methods = perf::TestBaseWithParam<testing::tuple<std::string, std::string>>;

PERF_TEST_P(Methods, cpu,
            Combine(allMethods(), Values("ximgproc", "grey", "BGR", "BGRA", "16bit", "window257", "window301",
                                         "window1001", "window4095", "float")))
{
    const ScopedThreads threads(1);
    const int method = methodNamed(testing::get<0>(GetParam()));
    const std::string what = testing::get<1>(GetParam());
    const bool isWide = what.rfind("window", 0) == 0;
    const int window = isWide ? std::stoi(what.substr(6)) : 51;
    const Mat src = pageAs(isWide || what == "ximgproc" ? "grey" : what);
    Mat dst;
    const auto call = [&] {
        if (what == "ximgproc")
            ximgprocThreshold(src, dst, window, method);
        else
            nick::localThreshold(src, dst, method, window, USUAL_K.at(method));
    };
    declare.iterations(samplesWithinLimit(call));
    TEST_CYCLE()
        call();
    SANITY_CHECK_NOTHING();
}

/// The method, and where the images are between calls.
using DeviceMethods = Methods;

OCL_PERF_TEST_P(DeviceMethods, opencl, Combine(allMethods(), Values("device", "host")))
{
    requireOpenCL();
    const int method = methodNamed(testing::get<0>(GetParam()));
    const bool transfers = testing::get<1>(GetParam()) == "host";
    const Mat& page = pageOf(fullPage());
    Mat result;
    UMat src, dst;
    page.copyTo(src);
    const auto call = [&] {
        nick::localThreshold(transfers ? _InputArray(page) : _InputArray(src), dst, method, 51, USUAL_K.at(method));
        if (transfers)
            dst.copyTo(result);
    };
    declare.iterations(samplesWithinLimit(call));
    ASSERT_GT(nick::lastExecution().launches, 0) << nick::lastExecution().fallbackReason;
    OCL_TEST_CYCLE()
        call();
    SANITY_CHECK_NOTHING();
}

/// Window, and what is timed. The images stay on the device.
using DevicePage = perf::TestBaseWithParam<testing::tuple<int, std::string>>;

OCL_PERF_TEST_P(DevicePage, peers,
                Combine(Values(9, 15, 33, 51, 75, 151, 257, 1001), Values("grey", "BGR", "16bit", "copy")))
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
    declare.iterations(samplesWithinLimit(call));
    ASSERT_TRUE(what == "copy" || nick::lastExecution().launches > 0) << nick::lastExecution().fallbackReason;
    OCL_TEST_CYCLE()
        call();
    SANITY_CHECK_NOTHING();
}

} // namespace
} // namespace opencv_test
