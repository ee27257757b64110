// SPDX-License-Identifier: Apache-2.0
// What binarize and flatten compute for one pixel. This file is both OpenCL C and C++, and uses integers only, so the
// device and the CPU give the same bytes. doc/binarize.md explains the method.
//
// The includer defines RULE, to declare a function, and provides min, max, clamp and quotient for ints.

// A pixel and its neighbours, by the compass. Outside the image, the edge repeats.
typedef struct
{
    int nw, n, ne, w, c, e, sw, s, se;
} Patch;

// The weights of a smoothing kernel add up to 1 << SMOOTH_SHIFT.
#define SMOOTH_SHIFT 8

// What it costs to put ink and paper side by side where there is no edge. Two messages of this size fit a signed byte.
#define CUT_COST 60

// The bits of a pixel's links: whether ink may end for free towards the right and below, and its kind of edge.
#define FREE_RIGHT 1
#define FREE_BELOW 2
#define ON_EDGE 4
#define ON_STRONG_EDGE 8
#define ON_CRISP_EDGE 16

// Each edge pixel of a blob votes -1, plus these. So a blob stays if a tenth of its edge is strong, or a quarter of it is
// crisp: pale ink has the sharp edges of the dark ink beside it, which bleed-through has not.
#define STRONG_VOTE 10
#define CRISP_VOTE 4

// The page's own figures that turn its pixels into evidence.
typedef struct
{
    int weak, strong;   // edge strengths, as from encode_slope
    int pale;           // the least slope of a crisp edge, not encoded
    int paper;          // the grey of plain paper
    int crispness;      // the least slope of a crisp edge for each grey level below the paper, in 256ths
    int noise;          // what noise alone hardly reaches, as a slope times the light
    int curvature_gain; // in 256ths
    int midtone;        // the grey of the page's edges
    int tone_gain;      // in 256ths
    int tone_for, tone_against; // the most evidence that grey alone can give for ink, and against it
    int votes_needed;           // for a blob to stay
} Evidence;

RULE int size_of(int value)
{
    return max(value, -value);
}

// Pulls a pixel that is darker or lighter than all its neighbours back to them: a speck is no stroke.
RULE int despeckle(Patch p)
{
    const int darkest = min(min(min(p.nw, p.n), min(p.ne, p.w)), min(min(p.e, p.sw), min(p.s, p.se)));
    const int lightest = max(max(max(p.nw, p.n), max(p.ne, p.w)), max(max(p.e, p.sw), max(p.s, p.se)));
    return clamp(p.c, darkest, lightest);
}

// The light that a pixel's contrast is measured against.
RULE int light_at(int paper, int least_light)
{
    return max(max(paper, least_light), 1);
}

RULE int flat_grey(int grey, int paper, int light)
{
    return 255 - quotient(max(paper - grey, 0) * 255 + (light >> 1), light);
}

RULE int sobel_x(Patch p)
{
    return p.ne + 2 * p.e + p.se - p.nw - 2 * p.w - p.sw;
}

RULE int sobel_y(Patch p)
{
    return p.sw + 2 * p.s + p.se - p.nw - 2 * p.n - p.ne;
}

// Fits a gradient's length into a byte, in steps that grow with it: faint edges need the precision.
RULE int encode_slope(int slope)
{
    return min(min(slope, (slope >> 1) + 32), min((slope >> 3) + 104, 255));
}

RULE int decode_slope(int code)
{
    return max(code, max(2 * code - 64, 8 * code - 832));
}

// The gradient's length, to within 3% and with no root.
RULE int slope_of(Patch grey)
{
    const int x = size_of(sobel_x(grey)), y = size_of(sobel_y(grey));
    return encode_slope(max(max(x, y), (7 * max(x, y) + 4 * min(x, y)) >> 3));
}

// How much steeper a lighter pixel must be to take the edge from its darker neighbour. Only sharp edges, which may
// fall exactly between two pixels, get a lead.
RULE int lead_of(int slope)
{
    return slope * slope >> 14;
}

// The slope where it peaks across an edge, as in Canny's detector; 0 elsewhere.
RULE int ridge_of(Patch grey, Patch slope)
{
    const int x = sobel_x(grey), y = sobel_y(grey);
    const int across = 12 * size_of(y) <= 5 * size_of(x), down = 12 * size_of(x) <= 5 * size_of(y);
    const int falling = (x ^ y) >= 0;
    const int before = across ? slope.w : down ? slope.n : falling ? slope.nw : slope.ne;
    const int after = across ? slope.e : down ? slope.s : falling ? slope.se : slope.sw;
    // Edges count as ink, so of two pixels that are about equally steep, the darker one is the edge.
    const int darker_before = (across ? x : y) > 0;
    const int darker = darker_before ? before : after, lighter = darker_before ? after : before;
    return ((int)(slope.c > darker + lead_of(darker)) & (int)(lighter <= slope.c + lead_of(slope.c))) ? slope.c : 0;
}

// Positive for ink. The curvature summed over a region is the slope along its outline (Howe, 2011), so it favours
// regions that end on steep edges, whatever their grey. The grey itself settles the inside of wide strokes.
RULE int evidence_of(Patch grey, Evidence page)
{
    const int curvature = grey.n + grey.w + grey.e + grey.s - 4 * grey.c;
    const int tone = clamp((page.midtone - grey.c) * page.tone_gain, -page.tone_against, page.tone_for);
    return clamp((curvature * page.curvature_gain + tone + 128) >> 8, -127, 127);
}

// Ink may end for free between an edge pixel and its lighter neighbour.
RULE int is_free(int grey, int ridge, int other_grey, int other_ridge, int weak)
{
    return (grey < other_grey ? ridge : other_ridge) >= weak;
}

// Noise is judged before the division by the light, which amplifies it in shadows.
RULE int links_of(Patch grey, Patch ridge, int light, Evidence page)
{
    const int noise = quotient(page.noise, light);
    const int weak = max(page.weak, encode_slope(noise >> 1)), strong = max(page.strong, encode_slope(noise));
    const int slope = decode_slope(ridge.c);
    const int crisp = (slope >= max(page.pale, noise + (noise >> 1))) & (256 * slope >= page.crispness * (page.paper - grey.c));
    return is_free(grey.c, ridge.c, grey.e, ridge.e, weak) * FREE_RIGHT |
           is_free(grey.c, ridge.c, grey.s, ridge.s, weak) * FREE_BELOW | (ridge.c >= weak) * ON_EDGE |
           (ridge.c >= strong) * ON_STRONG_EDGE | crisp * ON_CRISP_EDGE;
}

// What a pixel that has gathered `belief` for ink tells its neighbour across a link (min-sum belief propagation).
RULE int message(int belief, int free_link)
{
    const int cost = free_link ? 0 : CUT_COST;
    return clamp(belief, -cost, cost);
}

RULE int vote_of(int links)
{
    return ((links & ON_STRONG_EDGE) ? STRONG_VOTE : (links & ON_CRISP_EDGE) ? CRISP_VOTE : 0) - ((links & ON_EDGE) ? 1 : 0);
}
