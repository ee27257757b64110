// SPDX-License-Identifier: Apache-2.0
// The sizes and the scales here are part of the network. photos/tints.py trains it with the same.
#include "match/tints.hpp"

#include "learned/unet.hpp"
#include "opencv2/nick/stages.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::match {
namespace {

using learned::UNet;

constexpr int CELL = 8;    // the side of what the network judges
constexpr int PLAIN = 128; // the tint of paper that is as light as the paper around it

Mat featuresOf(const Tints& first, const Tints& second)
{
    const auto level = [](int value, int unit) { return static_cast<short>(value * UNet::ONE / unit); };
    const auto bounded = [&](int apart) { return level(2 * apart, 12 + std::abs(apart)); };
    Mat_<Vec<short, 6>> features(first.paper.size());
    for (int y = 0; y < features.rows; y++)
    {
        for (int x = 0; x < features.cols; x++)
            features(y, x) = {level(first.paper(y, x) - PLAIN, 48),
                              level(second.paper(y, x) - PLAIN, 48),
                              level(first.print(y, x), 64),
                              level(second.print(y, x), 64),
                              bounded(first.paper(y, x) - second.paper(y, x)),
                              bounded(first.print(y, x) - second.print(y, x))};
    }
    return features;
}

} // namespace

Tints tintsOf(const Mat1b& grey)
{
    constexpr int SHRINK = 4, STROKE = 11; // the latter is the width from which a mark counts as paper
    constexpr double AROUND = 12;
    const auto lightnessOf = [](const Mat1b& picture) {
        Mat small;
        resize(picture, small, Size(divUp(picture.cols, SHRINK), divUp(picture.rows, SHRINK)), 0, 0, INTER_AREA);
        small.convertTo(small, CV_32F, 1, 16);
        log(small, small);
        return small;
    };
    const Mat paper = lightnessOf(closed(grey, STROKE));
    Mat around;
    GaussianBlur(paper, around, Size(), AROUND);
    Tints tints;
    Mat(around - paper).convertTo(tints.paper, CV_8U, 160, PLAIN);
    Mat(paper - lightnessOf(grey)).convertTo(tints.print, CV_8U, 128);
    return tints;
}

std::vector<Rect2f> tintChanges(const Detail& moving, const Detail& fixed, const Registration& registration)
{
    // The network learns from small pieces, half of which have a mark. A page has many pieces, and seldom a mark.
    constexpr int SURE = 3 * UNet::ONE;
    const Size size = fixed.tints.paper.size();
    const auto moved = [&](const Mat1b& from, int beyond) {
        Mat1b to;
        resamplePage(
            from, to, size,
            [&](Point2f point) { return moving.fromMap(registration.toMoving(fixed.toMap(point, size)), from.size()); },
            beyond);
        return to;
    };
    Mat1b isUnreliable;
    resize(fixed.unreliable, isUnreliable, size, 0, 0, INTER_NEAREST);
    isUnreliable |= moved(moving.unreliable, 255) > 127;
    Mat features = featuresOf({moved(moving.tints.paper, PLAIN), moved(moving.tints.print, 0)}, fixed.tints);
    const Mat odds = learned::tintNetwork().run(features.setTo(0, isUnreliable));
    const Mat1b hasChanged = odds > SURE;
    std::vector<std::vector<Point>> patches;
    findContours(dilated(hasChanged, 3), patches, RETR_EXTERNAL, CHAIN_APPROX_SIMPLE);
    return mapped(patches, [&](const std::vector<Point>& patch) {
        const Rect around = boundingRect(patch), box = boundingRect(hasChanged(around)) + around.tl();
        return Rect2f(fixed.toMap(box.tl() * CELL, size), fixed.toMap(box.br() * CELL, size));
    });
}

} // namespace cv::nick::match
