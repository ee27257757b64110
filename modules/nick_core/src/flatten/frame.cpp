// SPDX-License-Identifier: Apache-2.0
#include "flatten/frame.hpp"

#include "support/images/geometry.hpp"
#include "support/images/grids.hpp"

namespace cv::nick {
namespace {

/// Unlike a page of text, a photograph has a wide range of tones, and as much light detail as dark.
bool isPhotograph(const Greys& greys)
{
    // The least spread of the tones, in grey levels, and the largest ratio between the energies of dark and light
    // detail.
    constexpr int MIN_RANGE = 50;
    constexpr double MAX_ENERGY_RATIO = 4;
    const std::array<int, 256> tones = histogramOf(greys.background);
    if (quantile(tones, 0.85) - quantile(tones, 0.15) < MIN_RANGE)
        return false;
    const auto [less, more] =
        std::minmax({norm(darkMarks(greys), NORM_L2SQR), norm(darkMarks(greys.inverted()), NORM_L2SQR)});
    return more < MAX_ENERGY_RATIO * less;
}

} // namespace

Rect insideFrame(const Greys& greys)
{
    // The median filter has rounded the page's corners, and its outermost cells may hold a dark edge, so this many
    // cells are ignored.
    constexpr int INSET = 3;
    // A side is framed if the background changes along this share of it. A page has grain if fewer than the second
    // share of its cells are as flat as the border.
    constexpr double MIN_STEP_SHARE = 0.6, MAX_PLAIN_SHARE = 0.01;

    const Rect all(Point(), greys.background.size());
    Mat1b outermost = Mat1b::zeros(all.size());
    rectangle(outermost, all, 255);
    const int grey = percentile(greys.background, 0.5, outermost);
    const Mat1b ranges = greys.maxGrey - greys.minGrey;
    const int tolerance = 2 * percentile(ranges, 0.5, outermost) + 2;
    const Rect content = boundingRect((greys.minGrey < grey - tolerance) | (greys.maxGrey > grey + tolerance));
    if (content == all || std::min(content.width, content.height) <= 4 * INSET)
        return all;

    // Inside a frame, the background itself changes nearly all the way round.
    Mat1b step;
    absdiff(greys.background, grey, step);
    step = step > tolerance;
    const Rect core = content + Point(INSET, INSET) - Size(2 * INSET, 2 * INSET);
    const Mat1b inner = step(core);
    const auto steps = [](const Mat1b& side) { return countNonZero(side) >= MIN_STEP_SHARE * side.total() ? 1 : 0; };
    const int left = steps(inner.col(0)), right = steps(inner.col(inner.cols - 1));
    const int top = steps(inner.row(0)), bottom = steps(inner.row(inner.rows - 1));
    // A frame of the page's own grey shows by having none of its grain.
    const bool grainier = countNonZero(Mat1b(ranges(core) <= tolerance)) < MAX_PLAIN_SHARE * core.area();
    if ((left + right + top + bottom < 3 && !grainier) || isPhotograph(greys(core)))
        return all;
    // The outermost cells on a side with a step are partly frame. The other sides keep two empty cells, so that no
    // stroke touches the border.
    const auto cut = [](int isStep) { return isStep != 0 ? 1 : -2; };
    return (content + Point(cut(left), cut(top)) - Size(cut(left) + cut(right), cut(top) + cut(bottom))) & all;
}

} // namespace cv::nick
