// SPDX-License-Identifier: Apache-2.0
// From a window's exact sums to the rule's answer. threshold/block_windows.simd.hpp rounds the same operations.

// For pixels p whose windows have n pixels. Their sum and their sum of squares come as the lowest 32 bits, s and q, and
// as floats. What no rule reads costs nothing.
Window window_of_any(ints p, Ints s, Ints q, Real sum, Real squares, ints n, int narrow)
{
    const Real area = to_float(n), inverse_n = reciprocal(area);
    Ints centre = VECTOR(as_uint)(p);
    if (!narrow)
        centre = nearest_level(sum, inverse_n);
    const Centred centred = centre_sums(centre, mul24(centre, VECTOR(as_uint)(n)), s, q);
    const Real excess = to_float(centred.excess);
#if DEEP || WIDE
    const Real centred_q = unwrapped(centred.q, squares + to_float(centre) * (excess - sum));
#else
    const Real centred_q = to_float(centred.q);
#endif
    const Window w = {
        area, sum, squares, to_float(p) * area - sum, spread_of(area, excess, centred_q), inverse_n * inverse_n, sum * sum};
    return w;
}

// For sums of bytes that fit 32 bits.
Window window_of(ints p, Ints s, Ints q, ints n, int narrow)
{
    return window_of_any(p, s, q, to_float(s), VECTOR(convert_float)(q), n, narrow);
}

// Non-zero for paper.
ints decide(Window w, float4 constants)
{
    const Constants c = {constants.s0, constants.s1, constants.s2, constants.s3};
    return is_paper(w, c);
}

// With MEASURE defined, a sliding kernel is Wolf's first pass. It takes `dst` for two words, and raises them to the
// bits of the largest variance, which order as the floats do, and to 65535 less the darkest pixel.
#ifdef MEASURE
uint largest_lane(Ints v)
{
#if VEC == 1
    return v;
#else
    const uint4 four = max(max(v.lo.lo, v.lo.hi), max(v.hi.lo, v.hi.hi));
    return max(max(four.s0, four.s1), max(four.s2, four.s3));
#endif
}

uint2 extremes_of(Window w, ints p, ints counted)
{
    return (uint2)(largest_lane(bits_of(counted) & bits_of(w.spread * w.inverse_n2)),
                   largest_lane(bits_of(counted & (65535 - p))));
}

#define REPORT_EXTREMES(found) atomic_max((__global uint*)dst, found.x), atomic_max((__global uint*)dst + 1, found.y)
#else
#define REPORT_EXTREMES(found) (void)found
#endif
