// SPDX-License-Identifier: Apache-2.0
// What the threshold's kernels share, and what the rules and spread.cl ask of their includer.
//
// Defined by the host: CHANNELS (1, 3 or 4), VEC (pixels that a work-item takes at once), the GREY_* weights,
// DEEP (for 16-bit grey) and WIDE (for window sums beyond 32 bits). Only sliding_chunks.cl takes the last two.

// A fused multiply-add rounds once where the CPU rounds twice, which would decide some ties differently.
#pragma OPENCL FP_CONTRACT OFF

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#if VEC == 1
#define VECTOR(name) name
#else
#define VECTOR(name) JOIN(name, VEC)
#endif

typedef VECTOR(int) ints;
typedef VECTOR(uint) Ints; // unsigned, so that they may wrap
typedef VECTOR(float) Real;

#define FUNCTION
#define RULE ints
#define bits_of VECTOR(as_uint)
#define with_bits VECTOR(as_float)
#define truncated(a) VECTOR(as_uint)(VECTOR(convert_int)(a))
#define to_float(a) VECTOR(convert_float)(VECTOR(as_int)(a))

// As WindowSums and RuleConstants in threshold/rules.hpp.
typedef struct
{
    Real n, s, q, excess, spread, inverse_n2, signed_s2;
} Window;

typedef struct
{
    float k, signed_k2, darkest, inverse_range2;
} Constants;

// The arguments that every kernel starts with. A launch covers the pixels from (left, top) up to (right, bottom).
#define THRESHOLD_ARGUMENTS                                                                                            \
    __global const uchar *restrict src, int src_step, int src_offset, int rows, int cols,                              \
        __global uchar *restrict dst, int dst_step, int dst_offset, int left, int top, int right, int bottom,          \
        int radius_x, int radius_y, float4 constants, int narrow, int flip

// How many pixels of the window around `centre` lie inside an axis of `length` pixels.
#define CLIPPED_SPAN(centre, radius, length) (min(centre, radius) + min((length)-1 - (centre), radius) + 1)

#define GREY(b, g, r) (((b)*GREY_BLUE + (g)*GREY_GREEN + (r)*GREY_RED + (1 << (GREY_SHIFT - 1))) >> GREY_SHIFT)

int grey_at(__global const uchar* row, int x)
{
#if DEEP
    return ((__global const ushort*)row)[x];
#elif CHANNELS == 1
    return row[x];
#else
    __global const uchar* pixel = row + x * CHANNELS;
    return GREY(pixel[0], pixel[1], pixel[2]);
#endif
}
