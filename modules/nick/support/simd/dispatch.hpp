// SPDX-License-Identifier: Apache-2.0
// Run-time choice of an instruction set. OpenCV does not install its dispatcher, so the standalone build defines the
// same macros for the extra sets that it compiles.
#pragma once

#include <opencv2/core/cvdef.h>

#if defined _MSC_VER && !defined __clang__
// A fused multiply-add would decide some ties differently. Other compilers get an option for this.
#pragma fp_contract(off)
#endif

#ifdef __OPENCV_BUILD

/// Returns `function()` of the best instruction set that the CPU has and OpenCV allows.
#define NICK_DISPATCH(function) CV_CPU_DISPATCH(function, (), CV_CPU_DISPATCH_MODES_ALL)

#else

#undef CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN
#undef CV_CPU_OPTIMIZATION_NAMESPACE_END
#ifndef NICK_SIMD_NAMESPACE
#define NICK_SIMD_NAMESPACE cpu_baseline
#endif
#define CV_CPU_OPTIMIZATION_NAMESPACE_BEGIN namespace NICK_SIMD_NAMESPACE {
#define CV_CPU_OPTIMIZATION_NAMESPACE_END }

// For NICK_DISPATCH, which cmake/dispatch.cmake writes into each *.simd_declarations.hpp.
#define NICK_HAS_AVX2 (checkHardwareSupport(CV_CPU_AVX2) && checkHardwareSupport(CV_CPU_FMA3))
#define NICK_HAS_AVX512_SKX (NICK_HAS_AVX2 && checkHardwareSupport(CV_CPU_AVX512_SKX))

#endif
