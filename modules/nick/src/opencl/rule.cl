// SPDX-License-Identifier: Apache-2.0
// What the four kernels share: the decision and the grey of a pixel. threshold/rule.hpp derives the formula.
//
// Defined by the host: CHANNELS (1, 3 or 4), VEC (pixels that a work-item takes at once) and the GREY_* weights.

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
typedef VECTOR(uint) uints;
typedef VECTOR(float) floats;

// The arguments that every kernel starts with. A launch writes the pixels from (left, top) up to (right, bottom).
#define THRESHOLD_ARGUMENTS                                                                                            \
    __global const uchar *restrict src, int src_step, int src_offset, int rows, int cols,                              \
        __global uchar *restrict dst, int dst_step, int dst_offset, int left, int top, int right, int bottom,          \
        int radius_x, int radius_y, float signed_k2, int flip

#define GREY(b, g, r) (((b)*GREY_BLUE + (g)*GREY_GREEN + (r)*GREY_RED + (1 << (GREY_SHIFT - 1))) >> GREY_SHIFT)

// Non-zero where p is above the threshold of its window of n pixels with the sum s and the sum of squares q.
ints above_threshold(ints p, uints s, uints q, ints n, float signed_k2)
{
    const floats area = VECTOR(convert_float)(n);
    const floats sum = VECTOR(convert_float)(VECTOR(as_int)(s));
    const floats scaled = VECTOR(convert_float)(p) * area;
    const floats d = scaled - sum;
    const floats squares = area * area * VECTOR(convert_float)(q);
    const floats squared_sum = sum * sum;
    return d * fabs(d) * area > signed_k2 * (squares - squared_sum);
}

int grey_at(__global const uchar* row, int x)
{
#if CHANNELS == 1
    return row[x];
#else
    __global const uchar* pixel = row + x * CHANNELS;
    return GREY(pixel[0], pixel[1], pixel[2]);
#endif
}
