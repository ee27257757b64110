// SPDX-License-Identifier: Apache-2.0
#include "flatten/thresholds.hpp"

#include <cmath>

#include "flatten/rules.hpp"
#include "support/images/grids.hpp"

namespace cv::nick {
namespace {

/// The two ends of a linear ramp.
struct Ramp
{
    double first, second;

    double at(double share) const { return first + share * (second - first); }

    /// How far `value` has come from the first to the second, from 0 to 1.
    double shareOf(double value) const { return std::clamp((value - first) / (second - first), 0.0, 1.0); }
};

/// Applies `function` to each byte through a look-up table.
template <class Function>
Mat1b applyTable(const Mat1b& grid, const Function& function)
{
    Mat1b table(1, 256), result;
    for (int i = 0; i < 256; i++)
        table(i) = saturate_cast<uchar>(function(i));
    LUT(grid, table, result);
    return result;
}

/// The size of the strokes in pixels, from their width and their softness.
double sizeOf(const Scale& scale)
{
    return std::sqrt(scale.strokeWidth * scale.edgeWidth);
}

/// The stroke size of handwriting or print at about 300 dpi.
constexpr double USUAL_SIZE = 3.5;

/// From 0 for clean paper to 1 for cluttered paper, where the faint marks that are given up are mostly bleed-through.
double cautionFor(const Ink& ink, const Scale& scale)
{
    // Up to the first value of Ink::clutter the paper is clean, and from the second it is fully cluttered.
    constexpr Ramp CLUTTER{0.11, 0.56};
    // Paper that lets ink through has a grain as well. On paper without, faint marks were put there on purpose.
    constexpr double MAX_PER_NOISE = 2.3;
    // Beside ink that fades, or is thin enough to vary with the pixels that it hits, the clutter is more of that ink.
    constexpr Ramp FADING{0.1, 0.35};
    return std::min(CLUTTER.shareOf(ink.clutter), MAX_PER_NOISE * ink.noise / ink.gradient) *
           (1 - FADING.shareOf(ink.unevenness)) * std::sqrt(std::min(sizeOf(scale) / USUAL_SIZE, 1.0));
}

/** Whether the page's typical marks are only those of the sheet's other side. They are then faint, and soft although
the scan resolves single pixels, as its noise shows. Pale ink is crisp, or else the whole scan is as soft as it is. */
bool isShowThrough(const Ink& ink, const Scale& scale)
{
    // Looser limits would clear more pages of show-through, and lose more pale writing.
    constexpr double MAX_CONTRAST = 56, MIN_EDGE_WIDTH = 2.7, MIN_NOISE_WHITENESS = 0.76;
    // The least noise, as a share of the marks' own step from one pixel to the next. Fainter noise may come from
    // rounding.
    constexpr double MIN_GRAIN = 0.09;
    return ink.contrast < MAX_CONTRAST && scale.edgeWidth > MIN_EDGE_WIDTH &&
           scale.noiseWhiteness > MIN_NOISE_WHITENESS &&
           scale.grain * 255 / ink.light > MIN_GRAIN * ink.contrast / scale.edgeWidth;
}

rules::Thresholds thresholdsOf(const Ink& ink, const Scale& scale, double caution)
{
    // Thin strokes are cut at about half their contrast. Wider ones keep their edge pixels, which holds faint
    // hairlines.
    constexpr Ramp THIN{2.25, 2.75};
    constexpr double THIN_FRINGE = 0.48;
    // What a pixel of typical edge earns, over the cost of a cut. More lets soft blots in, and less loses faint
    // strokes. Thinner strokes get more, and those near one pixel much more, since their edges have gaps.
    constexpr double EDGE_EVIDENCE = 0.42, SIZE_POWER = -0.4, HAIRLINE_BONUS = 1.5;
    constexpr Ramp HAIRLINE{1.6, 2.2};
    // Sobel's operator gives this many times the change from one pixel to the next.
    constexpr double SOBEL_GAIN = 8;
    // Summed across a stroke, the evidence against a pale pixel is this share of one edge's. It is reached where the
    // pixel falls short of the midtone by TONE_SPAN of the ink's contrast.
    constexpr double TONE_PER_STROKE = 0.7, TONE_SPAN = 0.22;
    // The votes that a blob needs, in stroke widths, on clean and on cluttered paper. More loses dots, and fewer keeps
    // specks.
    constexpr Ramp VOTES{0.5, 4.5};

    const double unit = rules::INK_CONTRAST / ink.contrast, size = sizeOf(scale);
    const double edge =
        EDGE_EVIDENCE * rules::CUT_COST * std::pow(std::clamp(size / USUAL_SIZE, 0.57, 2.0), SIZE_POWER);
    const double laplacian =
        edge * (1 + HAIRLINE_BONUS * (1 - HAIRLINE.shareOf(size))) * SOBEL_GAIN / (ink.gradient * unit);
    const double tone = std::max(edge * TONE_PER_STROKE / std::max(scale.strokeWidth, 4.0), 1.0);
    rules::Thresholds page{};
    page.gain = cvRound(255 * unit);
    page.fringe = cvRound(16384 * (THIN_FRINGE * (1 - THIN.shareOf(size))));
    page.laplacian_gain = saturate_cast<short>(65536 * laplacian);
    page.tone_gain = saturate_cast<short>(32768 * tone / (TONE_SPAN * rules::INK_CONTRAST));
    page.tone_against = cvRound(4 * tone);
    page.votes_needed = cvCeil(VOTES.at(caution) * scale.strokeWidth);
    return page;
}

Mat1b midtonesOf(const Ink& ink, const InkCells& cells, const Scale& scale)
{
    // The midtone as a share of the contrast of the page's ink. A high one keeps the blots of bleed-through out.
    constexpr double MIDTONE = 0.82;
    // The midtone is capped at this share of the ink nearby, so that wide pale strokes are filled. The cap rises on a
    // soft page, where they cannot be told from such blots.
    constexpr Ramp NEAR_INK{0.6, 1.2}, SOFT_EDGES{2.3, 3};
    const double usual = MIDTONE * ink.contrast, share = NEAR_INK.at(SOFT_EDGES.shareOf(scale.edgeWidth));
    const Mat1b contrasts = cv::max(dilated(ink.contrasts, 3), Mat1b(cells.solid * (255 / ink.light)));
    return applyTable(contrasts, [&](int contrast) {
        const double midtone = contrast == 0 ? usual : std::min(share * contrast, usual);
        return midtone * rules::INK_CONTRAST / ink.contrast / 4;
    });
}

} // namespace

void setThresholds(const Ink& ink, const InkCells& cells, const Scale& scale, Plan& plan)
{
    // The thresholds for weak and strong edges, as shares of the text's gradient, on clean and on cluttered paper.
    // Whatever the clutter, the text itself must stay strong.
    constexpr Ramp WEAK{0.12, 0.52}, STRONG{0.35, 1.15};
    constexpr double MAX_STRONG = 0.97;
    // The same as shares of the gradient of a paler ink, where there is one, and of the noise.
    constexpr double WEAK_IN_PALE_INK = 0.25, STRONG_IN_PALE_INK = 0.5, WEAK_IN_NOISE = 0.5;
    // On a page with only grain or show-through, no edge of those reaches this multiple of their typical gradient. Real
    // ink still does.
    constexpr double ABOVE_NO_INK = 2.5;

    const double caution = cautionFor(ink, scale);
    plan.thresholds = thresholdsOf(ink, scale, caution);
    plan.midtone = midtonesOf(ink, cells, scale);

    const double floor = ink.blank || isShowThrough(ink, scale) ? ABOVE_NO_INK * ink.gradient : 0;
    const auto planned = [&](double gradient) {
        return rules::encode_gradient(cvRound(gradient * rules::INK_CONTRAST / ink.contrast / rules::GRADIENT_UNIT));
    };
    const Mat1b paleGradients = dilated(ink.paleGradients, 5);
    const auto minGradients = [&](double ofText, double ofPaleInk, double ofNoise) {
        const Mat1b byInk = applyTable(paleGradients, [&](int code) {
            return planned(
                std::min(ofText * ink.gradient, code == 0 ? HUGE_VAL : ofPaleInk * rules::decode_gradient(code)));
        });
        const Mat1b byNoise = applyTable(cells.light, [&](int light) {
            return planned(
                std::max(floor, ofNoise * ink.noiseByLight[light / Ink::LIGHT_BAND] * 255 / std::max(light, 1)));
        });
        return Mat1b(cv::max(byInk, byNoise));
    };
    plan.weak = minGradients(WEAK.at(caution), WEAK_IN_PALE_INK, WEAK_IN_NOISE);
    plan.strong = minGradients(std::min(STRONG.at(caution), MAX_STRONG), STRONG_IN_PALE_INK, 1);
}

} // namespace cv::nick
