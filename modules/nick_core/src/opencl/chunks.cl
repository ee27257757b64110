// SPDX-License-Identifier: Apache-2.0
// Chunks of 16 neighbouring pixels: moving them to and from an image, and their prefix sums.
//
// Defined by the host: WORD_ALIGNED, if every row of both images starts on a 4-byte boundary. Without that promise,
// some compilers split a vector load into bytes.

typedef uchar16 bytes;

#define LANES (ints)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

#if WORD_ALIGNED
#define LOAD_BYTES(i, p) as_uchar16(vload4(i, (__global const uint*)(p)))
#define STORE_BYTES(v, p) vstore4(as_uint4(v), 0, (__global uint*)(p))
#else
#define LOAD_BYTES(i, p) vload16(i, p)
#define STORE_BYTES(v, p) vstore16(v, 0, p)
#endif

ints load_whole_chunk(__global const uchar* pixels)
{
#if DEEP
    return convert_int16(vload16(0, (__global const ushort*)pixels));
#elif CHANNELS == 1
    return convert_int16(LOAD_BYTES(0, pixels));
#else
    const bytes a = LOAD_BYTES(0, pixels), b = LOAD_BYTES(1, pixels), c = LOAD_BYTES(2, pixels);
#if CHANNELS == 4
    const bytes d = LOAD_BYTES(3, pixels);
    const bytes blue = (bytes)(a.even.even, b.even.even, c.even.even, d.even.even);
    const bytes green = (bytes)(a.odd.even, b.odd.even, c.odd.even, d.odd.even);
    const bytes red = (bytes)(a.even.odd, b.even.odd, c.even.odd, d.even.odd);
#else
    const bytes blue = (bytes)(a.s0369, a.scf, b.s258b, b.se, c.s147a, c.sd);
    const bytes green = (bytes)(a.s147a, a.sd, b.s0369, b.scf, c.s258b, c.se);
    const bytes red = (bytes)(a.s258b, a.se, b.s147a, b.sd, c.s0369, c.scf);
#endif
    return GREY(convert_int16(blue), convert_int16(green), convert_int16(red));
#endif
}

// The grey of the chunk that starts at (x, y), where x is a multiple of VEC. Pixels outside the image are zero.
ints load_chunk(__global const uchar* image, int step, int rows, int cols, int x, int y)
{
    if (x < 0 || x >= cols || y < 0 || y >= rows)
        return 0;
    __global const uchar* row = image + y * step;
    if (x + VEC <= cols)
        return load_whole_chunk(row + x * CHANNELS * (1 + DEEP));
    ints pixels = 0;
    for (int i = x; i < cols; i++)
        pixels |= (LANES == i - x) & grey_at(row, i);
    return pixels;
}

// Writes as many of the values as the row has `room` for.
void store_chunk(bytes values, __global uchar* pixels, int room)
{
    if (room >= VEC)
    {
        STORE_BYTES(values, pixels);
        return;
    }
    for (int i = 0; i < room; i++)
    {
        pixels[i] = values.s0;
        values = values.s123456789abcdef0;
    }
}

// Each lane becomes the sum of itself and the lanes below it.
Ints prefix_sum(ints values)
{
    Ints v = as_uint16(values);
    v += (Ints)(0, v.s012, 0, v.s456, 0, v.s89a, 0, v.scde);
    v += (Ints)(0, 0, v.s01, 0, 0, v.s45, 0, 0, v.s89, 0, 0, v.scd);
    v += (Ints)((uint4)0, v.s3333, (uint4)0, v.sbbbb);
    return v + (Ints)((uint8)0, v.s77777777);
}
