// SPDX-License-Identifier: Apache-2.0
// The stand-in for ts's OpenCL perf macros.
#pragma once

#include "opencv2/ts.hpp"

#define OCL_PERF_TEST_P(fixture, name, params) NICK_PERF_SUITE(OCL_##fixture##_##name, fixture, name, params)
#define OCL_TEST_CYCLE() for (cv::ocl::finish(); next() && startTimer(); cv::ocl::finish(), stopTimer())
