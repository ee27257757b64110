// SPDX-License-Identifier: Apache-2.0
// The rules that decide a pixel from the sums of its window. Each is one file, opencl/rule_<name>.cl, which compiles as
// OpenCL C for the kernels, and as C++ for vectors of floats and for doubles.
//
// A rule tells whether a pixel p is above its threshold T. It multiplies p > T through by n, and squares both sides
// with their signs. That leaves additions and multiplications, which round alike on all hardware, and no division or
// root, which in OpenCL do not. So every path gives the same bytes.
//
// OpenCL devices may round square roots and divisions differently from a CPU, so the comparison uses neither. The
// window sums are exact integers. Each method multiplies its test by N and squares both sides, keeping their signs.
// With D = pixel * N - S for the sum S and the sum of squares Q, NICK's test becomes:
// D * |D| * N > k * |k| * (N * N * Q - S * S)
// Every path computes the same float products, with fused multiply-add contraction turned off. A device that cannot
// round to nearest is not used.
// The other three methods need N * Q - S * S, which loses its precision in float on blank paper because the two terms
// nearly cancel. The sums are therefore first shifted, in integer arithmetic, by a grey level near that of the window.
// For 16-bit input with windows above 1279 this is not enough, and these three methods take the float64 path.
#pragma once

#include <cmath>

#include "threshold/methods.hpp"

namespace cv::nick {

/// What a walker tells a rule of one pixel's window. opencl/threshold_prelude.cl has the same fields.
template <class Real>
struct WindowSums
{
    Real n;          ///< pixels
    Real s;          ///< their sum; the mean m is s / n
    Real q;          ///< the sum of their squares
    Real excess;     ///< n * (p - m)
    Real spread;     ///< n * q - s * s, which is (n * deviation)^2, without the cancellation
    Real inverse_n2; ///< 1 / n^2
    Real signed_s2;  ///< s * |s|
};

template <class Real>
struct RuleConstants
{
    Real k;
    Real signed_k2; ///< k * |k|
    Real darkest;
    Real inverse_range2; ///< 1 / range^2
};

namespace rule {

using std::fabs;

#define RULE                                                                                                           \
    template <class Window, class Constants, class Real = decltype(Window::n)>                                         \
    static auto

struct Nick
{
    static constexpr bool READS_SPREAD = false;
#include "opencl/rule_nick.cl"
};

struct Niblack
{
    static constexpr bool READS_SPREAD = true;
#include "opencl/rule_niblack.cl"
};

struct Sauvola
{
    static constexpr bool READS_SPREAD = true;
#include "opencl/rule_sauvola.cl"
};

struct Wolf
{
    static constexpr bool READS_SPREAD = true;
#include "opencl/rule_wolf.cl"
};

#undef RULE

} // namespace rule

template <class... Rules>
struct RuleList
{
};

/// The rules, in the order of ThresholdMethod.
using AllRules = RuleList<rule::Nick, rule::Niblack, rule::Sauvola, rule::Wolf>;

} // namespace cv::nick
