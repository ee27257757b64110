// SPDX-License-Identifier: Apache-2.0
// What flatten computes for one pixel. This file is both OpenCL C and C++, and uses integers only, so the
// device and the CPU give the same bytes. flatten/clean.hpp explains the method.
//
// A Value is one pixel's number in a kernel, and those of a vector of pixels on the CPU, so it must fit 16 bits with a
// sign. The includer defines it, and RULE to declare a function, and provides min, max and these:
//
//     above(a, b)        a mask: all bits set where a > b, and none elsewhere
//     pick(mask, a, b)   a where the mask is set, and b elsewhere
//     scaled(a, b)       a * b >> 16
//     ratio(a, b, c)     a * b / c, and at most MAX_CONTRAST

// A pixel and its eight neighbours, named by the points of the compass. Outside the image, the border is replicated.
typedef struct
{
    Value nw, n, ne, w, c, e, sw, s, se;
} Patch;

RULE Value abs_of(Value value)
{
    return max(value, 0 - value);
}

RULE Value clamped(Value value, Value low, Value high)
{
    return min(max(value, low), high);
}

RULE Value min_neighbour(Patch p)
{
    return min(min(min(p.nw, p.n), min(p.ne, p.w)), min(min(p.e, p.sw), min(p.s, p.se)));
}

RULE Value max_neighbour(Patch p)
{
    return max(max(max(p.nw, p.n), max(p.ne, p.w)), max(max(p.e, p.sw), max(p.s, p.se)));
}

// ---- Survey

// A grey in which ink of any colour shows, well enough to measure its strokes.
RULE Value surveyed_grey(Value grey, Value blue, Value green, Value red)
{
    return (grey + min(min(blue, green), red)) >> 1;
}

// Across a sampled line, this removes single specks and keeps the strokes that cross it.
RULE Value median_of(Value a, Value b, Value c)
{
    return clamped(b, min(a, c), max(a, c));
}

// ---- Colour

// A channel's difference from the grey, halved to fit a byte.
RULE Value chroma_of(Value channel, Value grey)
{
    return (channel - grey + 256) >> 1;
}

// The grey of the background near a pixel, and the ranges of its chroma.
typedef struct
{
    Value grey, min_blue, max_blue, min_red, max_red;
} Background;

// A pixel that differs from its background more in colour than in lightness gets a grey that differs as much. All
// others keep their grey, such as those of stains, of dark inks, and of white letters on a colour.
RULE Value grey_with_colour(Value grey, Value blue, Value red, Background background)
{
    const Value u = chroma_of(blue, grey), v = chroma_of(red, grey);
    const Value colour =
        max(max(background.min_blue - u, u - background.max_blue), max(background.min_red - v, v - background.max_red));
    const Value flip = above(DARK_BACKGROUND, background.grey) & 255;
    const Value contrast = (background.grey ^ flip) - (grey ^ flip);
    const Value gain = max(((3 * colour) >> 1) - CHROMA_NOISE - abs_of(contrast), 0);
    return max((grey ^ flip) - (gain & above(2 * contrast + colour, 0)), 0) ^ flip;
}

// ---- Smoothing

// Clamps a pixel to the range of its neighbours, which removes isolated specks and keeps strokes.
RULE Value despeckle(Patch p)
{
    return clamped(p.c, min_neighbour(p), max_neighbour(p));
}

RULE Value weighted_sum(Value a, Value b, Value c, Value d, Value e, Smoothing weights)
{
    return (a + e) * weights.outer + (b + d) * weights.inner + c * weights.centre;
}

// The first pass keeps two bits of the fraction for the second. Halves round towards the middle grey, and there
// towards the centre pixel, so that a negative gives the same result.
RULE Value smooth_down(Value a, Value b, Value c, Value d, Value e, Smoothing weights)
{
    const Value sum = weighted_sum(a, b, c, d, e, weights);
    return (sum + 3 - above(SMOOTHING_SUM * 255 / 2, sum)) >> 3;
}

RULE Value smooth_across(Value a, Value b, Value c, Value d, Value e, Smoothing weights)
{
    const Value sum = weighted_sum(a, b, c, d, e, weights);
    return (sum + 63 - above(SMOOTHING_SUM * 510 - above(c, 510), sum)) >> 7;
}

// ---- Gradients

RULE Value sobel_x(Patch p)
{
    return p.ne + p.se - p.nw - p.sw + 2 * (p.e - p.w);
}

RULE Value sobel_y(Patch p)
{
    return p.sw + p.se - p.nw - p.ne + 2 * (p.s - p.n);
}

// The gradient's length, to within 3% and with no root.
RULE Value gradient_of(Patch p)
{
    const Value x = abs_of(sobel_x(p)), y = abs_of(sobel_y(p)), more = max(x, y);
    return max(more, more - (more >> 3) + (min(x, y) >> 1));
}

// Encodes a gradient in a byte, with steps that grow with it, because faint edges need the precision.
RULE Value encode_gradient(Value gradient)
{
    return min(min(gradient, (gradient >> 1) + 32), min((gradient >> 3) + 104, 255));
}

RULE Value decode_gradient(Value code)
{
    return max(code, max(2 * code - 64, 8 * code - 832));
}

// ---- Paper

RULE Value has(Value flags, int wanted)
{
    return above(flags & wanted, 0);
}

// Inverts a grey where the text is light. From here on, ink is darker than its paper.
RULE Value flip_of(Value flags)
{
    return has(flags, LIGHT_TEXT) & 255;
}

// The closing for one polarity treats the cells of the other as black, like the outside of the image. A cell on the
// border between two regions may hold a strip of the other background, which then counts as paper and not as a stroke.
RULE Value closing_input(Value smooth, Value flags, int polarity)
{
    return has(flags, polarity) & (smooth ^ flip_of(flags));
}

// The paper of a frame is black, so no pixel there lies below it and becomes ink.
RULE Value paper_of(Value closing, Value min_paper, Value flags)
{
    return has(flags, DARK_TEXT | LIGHT_TEXT) & max(closing, min_paper);
}

// How far a grey lies below the paper, as a share of the light that falls there.
RULE Value contrast_of(Value grey, Value paper, Value min_light, int gain)
{
    return ratio(max(paper - grey, 0), gain, max(paper, min_light));
}

RULE Value flat_grey(Value grey, Value paper, Value min_light)
{
    return 255 - ((contrast_of(grey, paper, min_light, 2 * 255) + 1) >> 1);
}
