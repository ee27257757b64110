// SPDX-License-Identifier: Apache-2.0
// Run-time choice of an instruction set. OpenCV does not install its dispatcher, so the standalone build defines the
// same macros for the one extra set that it compiles.
#pragma once

#include <opencv2/core/cvdef.h>

#ifdef __OPENCV_BUILD

/// Returns `function()` of the best instruction set that the CPU has and OpenCV allows.
#define NICK_DISPATCH(function) CV_CPU_DISPATCH(function, (), CV_CPU_DISPATCH_MODES_ALL)

#else

#undef CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN
#undef CV_CPU_OPTIMIZATION_NAMESPACE_END
#ifdef CV_CPU_DISPATCH_MODE
#define CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN namespace opt_AVX2 {
#else
#define CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN namespace cpu_baseline {
#endif
#define CV_CPU_OPTIMIZATION_NAMESPACE_END }

#ifdef NICK_DISPATCH_AVX2
#define NICK_DISPATCH(function)                                                                                        \
    return checkHardwareSupport(CV_CPU_AVX2) && checkHardwareSupport(CV_CPU_FMA3) ? opt_AVX2::function()               \
                                                                                  : cpu_baseline::function()
#else
#define NICK_DISPATCH(function) return cpu_baseline::function()
#endif

#endif
