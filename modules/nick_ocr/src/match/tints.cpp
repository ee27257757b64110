// SPDX-License-Identifier: Apache-2.0
#include "match/tints.hpp"

#include "opencv2/nick/stages.hpp"
#include "support/images/boxes.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::match {
namespace {

// In levels of 255. The ringing of a JPEG around lines of text comes close to it.
constexpr int PALEST = 13;

/// The sharply bounded patches of `own`, where `other` is bare.
std::vector<Rect> marksOnlyIn(const Mat1b& own, const Mat1b& other, const Mat1b& otherInk, const Mat1b& isUnreliable)
{
    // In pixels: the least area, and the width within which an edge has to rise.
    constexpr int LEAST_AREA = 300, EDGE = 5;
    // Shares of the patch's depth: the rise along most of its edge, and what the other take may have there.
    constexpr double RISE = 0.6, BARE = 0.3;
    // Blur tints the paper between letters, so this share of a patch has to be clear of any ink of this level.
    constexpr double CLEAR = 0.15;
    constexpr int INK = 40;
    const Mat1b isClear = ~dilated(otherInk >= INK, EDGE);
    Mat1b rises;
    morphologyEx(own, rises, MORPH_GRADIENT, Mat1b(EDGE, EDGE, uchar{1}));
    Mat labels, middles;
    Mat1i stats;
    connectedComponentsWithStats((own >= PALEST) & (other < BARE * own), labels, stats, middles);
    // The least area times depth of all marks together, which is that of one large pale letter. Less may be a stain.
    constexpr double LEAST_WEIGHT = 40'000;
    double weight = 0;
    std::vector<Rect> marks;
    for (int i = 1; i < stats.rows; i++)
    {
        const Rect tight(stats(i, CC_STAT_LEFT), stats(i, CC_STAT_TOP), stats(i, CC_STAT_WIDTH),
                         stats(i, CC_STAT_HEIGHT));
        const Rect box = Rect(layout::grown(tight, 1, 1)) & Rect(Point(), own.size());
        const double filled = 1.0 * stats(i, CC_STAT_AREA) / tight.area();
        // What is round is a punched hole or a drop.
        if (stats(i, CC_STAT_AREA) < LEAST_AREA ||
            (filled > 0.7 && filled < 0.85 && std::abs(std::log(tight.size().aspectRatio())) < 0.25))
            continue;
        const Mat1b patch = labels(box) == i;
        const int depth = percentile(own(box), 0.5, patch);
        if (countNonZero(patch & isUnreliable(box)) == 0 &&
            countNonZero(patch & isClear(box)) > CLEAR * stats(i, CC_STAT_AREA) &&
            percentile(rises(box), 0.3, patch & ~eroded(patch, 3)) > RISE * depth)
        {
            marks.push_back(box);
            weight += 1.0 * depth * stats(i, CC_STAT_AREA);
        }
    }
    return weight < LEAST_WEIGHT ? std::vector<Rect>() : marks;
}

} // namespace

Mat1b tintsOf(const Mat1b& grey)
{
    // A mark is broader than this many pixels, and narrower than this share of the page's side.
    constexpr int STROKE = 11, OF_SIDE = 10;
    const Mat1b paper = closed(grey, STROKE);
    Mat1b half, tints;
    resize(paper, half, Size(divUp(paper.cols, 2), divUp(paper.rows, 2)), 0, 0, INTER_AREA);
    medianBlur(half, half, 5);
    const Mat1b around = closed(half, std::min(half.cols, half.rows) / OF_SIDE | 1);
    divide(around - half, around, tints, 255);
    // Grain gives all of the paper a little.
    return tints - std::min(percentile(tints, 0.5), PALEST);
}

std::vector<Rect2f> tintChanges(const Detail& moving, const Detail& fixed, const Registration& registration)
{
    const Size size = fixed.tints.size();
    Mat1b moved, movedInk, isUnreliable, ofMoving;
    const auto resample = [&](const Mat1b& from, Mat1b& to, int beyond) {
        resamplePage(
            from, to, size,
            [&](Point2f point) { return moving.fromMap(registration.toMoving(fixed.toMap(point, size)), from.size()); },
            beyond);
    };
    resample(moving.tints, moved, 0);
    const auto shrunk = [](const Detail& detail) {
        Mat1b ink;
        resize(detail.ink, ink, detail.tints.size(), 0, 0, INTER_AREA);
        return ink;
    };
    resample(shrunk(moving), movedInk, 0);
    resample(moving.unreliable, ofMoving, 255);
    resize(fixed.unreliable, isUnreliable, size, 0, 0, INTER_NEAREST);
    isUnreliable |= ofMoving > 127;
    return mapped(joined(std::vector{marksOnlyIn(fixed.tints, moved, movedInk, isUnreliable),
                                     marksOnlyIn(moved, fixed.tints, shrunk(fixed), isUnreliable)}),
                  [&](const Rect& box) { return Rect2f(fixed.toMap(box.tl(), size), fixed.toMap(box.br(), size)); });
}

} // namespace cv::nick::match
