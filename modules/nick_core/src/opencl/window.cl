// SPDX-License-Identifier: Apache-2.0
// From a window's exact sums to the rule's answer. threshold/block_windows.simd.hpp rounds the same operations.

// For pixels p whose windows have n pixels, the sum s and the sum of squares q. What no rule reads costs nothing.
Window window_of(ints p, Ints s, Ints q, ints n, Real inverse_n, int narrow)
{
    const Real area = to_float(n), sum = to_float(s);
    Ints centre = VECTOR(as_uint)(p);
    if (!narrow)
        centre = nearest_level(sum, inverse_n);
    const Centred centred = centre_sums(centre, mul24(centre, VECTOR(as_uint)(n)), s, q);
    const Window w = {area,
                      sum,
                      VECTOR(convert_float)(q),
                      to_float(p) * area - sum,
                      spread_of(area, to_float(centred.excess), to_float(centred.q)),
                      inverse_n * inverse_n,
                      sum * sum};
    return w;
}

// Non-zero for paper.
ints decide(Window w, float4 constants)
{
    const Constants c = {constants.s0, constants.s1, constants.s2, constants.s3};
    return is_paper(w, c);
}

// With MEASURE defined, a sliding kernel is Wolf's first pass. It takes `dst` for two words, and raises them to the
// bits of the largest variance, which order as the floats do, and to 255 less the darkest pixel.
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
                   largest_lane(bits_of(counted & (255 - p))));
}

#define REPORT_EXTREMES(found) atomic_max((__global uint*)dst, found.x), atomic_max((__global uint*)dst + 1, found.y)
#else
#define REPORT_EXTREMES(found)
#endif
