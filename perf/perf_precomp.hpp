// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <array>
#include <functional>

#include <opencv2/core/ocl.hpp>
#include <opencv2/nick.hpp>
#include <opencv2/ts.hpp>
#include <opencv2/ts/ocl_perf.hpp>

#include "support/opencl.hpp"
#include "support/pages.hpp"
#include "support/scopes.hpp"

namespace opencv_test {

using namespace perf; // for the names in the macros of OpenCV's ts

constexpr double K = -0.15;

/// By ThresholdMethod.
constexpr std::array<const char*, 4> METHOD_NAMES{"nick", "niblack", "sauvola", "wolf"};
constexpr std::array<double, 4> USUAL_K{K, -0.2, 0.2, 0.5};

/// The page of the headline figures: A4 at about 300 dpi.
inline Size fullPage()
{
    return {2500, 4000};
}

/// A photographed page of text, or one made of the scans in the folder --perf_pages;
/// smaller ones are cut from the middle of the full one. Made once for each size.
const Mat& pageOf(Size size);

/// Takes --perf_time_limit for the budget below, and records the hardware for report.py.
void setUpPerf(int argc, char** argv);

/// Skips the case if one call is predicted to take longer than --perf_time_limit, or 0.5 s without that flag.
void skipIfTooSlow(double predictedSeconds);

/// How many samples of a call fit a fifth of that limit. Unlimited if the user has asked for a number of samples.
unsigned affordableSamples(double seconds);

/// ximgproc's form of a ThresholdMethod. Skips the case if the build has no ximgproc.
void ximgprocThreshold(const Mat& src, Mat& dst, int window, int method = nick::METHOD_NICK);

template <class Call>
double secondsOf(const Call& call)
{
    TickMeter meter;
    meter.start();
    call();
    meter.stop();
    return meter.getTimeSec();
}

/// Warms `call` up, and returns how many samples of it fit the time limit: from 3 to 100, unless the user has asked for
/// a number.
unsigned samplesWithinLimit(const std::function<void()>& call);

} // namespace opencv_test
