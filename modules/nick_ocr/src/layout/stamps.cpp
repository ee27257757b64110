// SPDX-License-Identifier: Apache-2.0
#include "layout/stamps.hpp"

#include "layout/line_finder.hpp"

#include "support/images/geometry.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// A stamp's ink lets the light of one channel through, in which black text is still dark.
struct InkColour
{
    int channel = -1; ///< -1 if the shape has no such colour
    int level = 0;    ///< of the darker ink, in that channel
    double blackShare = 0;
};

/// The gains that make the paper around the letters grey. Without them, black print on yellow paper would be coloured.
Vec3f whiteBalanceOf(const Page& page)
{
    constexpr int SAMPLES = 200;
    std::vector<Scalar> papers;
    for (const Point2f& point : page.sampleLetters(SAMPLES))
    {
        const Rect around =
            Rect(grown(Box(point, Size2f()), page.letterSize, page.letterSize)) & Rect(Point(), page.grey.size());
        papers.push_back(mean(page.source(around), page.binary(around) == 255));
    }
    Vec3f paper;
    for (int i = 0; i < 3; i++)
        paper[i] = static_cast<float>(median(mapped(papers, [=](const Scalar& colour) { return colour[i]; }))) + 1;
    const float lightest = std::max({paper[0], paper[1], paper[2]});
    return {lightest / paper[0], lightest / paper[1], lightest / paper[2]};
}

/// Whether its colours cancel out. A screen or a lens gives black letters fringes of opposite colours on their sides.
bool isFringed(const Shape& shape, const Mat3b& picture, const Vec3f& gains)
{
    constexpr double AGREEING = 0.5;
    Vec3f sum;
    double lengths = 0;
    for (const Run& run : shape.runs)
    {
        for (int x = std::max(run.columns.start - 1, 0); x < std::min(run.columns.end + 1, picture.cols); x++)
        {
            const Vec3f colour = Vec3f(picture(run.y, x)).mul(gains);
            const Vec3f chroma = colour - Vec3f::all(colour.dot(Vec3f::all(1.F / 3)));
            sum += chroma;
            lengths += norm(chroma);
        }
    }
    return norm(sum) < AGREEING * lengths;
}

InkColour inkColourOf(const Shape& shape, const Mat3b& picture, const Vec3f& gains)
{
    constexpr int MIN_CHROMA = 50;
    std::array<std::array<int, 256>, 3> coloured{};
    std::array<int, 3> counts{};
    std::vector<uchar> neutral;
    for (const Run& run : shape.runs)
    {
        for (int x = run.columns.start; x < run.columns.end; x++)
        {
            const Vec3b balanced = Vec3f(picture(run.y, x)).mul(gains);
            const auto [lowest, highest] = std::minmax_element(balanced.val, balanced.val + 3);
            const auto channel = highest - balanced.val;
            if (*highest - *lowest < MIN_CHROMA)
                neutral.push_back(*highest);
            else
            {
                coloured.at(channel).at(*highest)++;
                counts.at(channel)++;
            }
        }
    }
    const auto channel = static_cast<int>(std::max_element(counts.begin(), counts.end()) - counts.begin());
    if (counts.at(channel) < shape.area / 5 || isFringed(shape, picture, gains))
        return {};
    const int level = std::max(cvRound(quantile(coloured.at(channel), 0.25)), 1);
    return {channel, level, 1.0 * countIf(neutral, [=](int grey) { return 2 * grey < level; }) / shape.area};
}

/// Those of the shapes that stand in level words of the page's size, as the labels of a coloured form do. Sorted.
std::vector<int> printAmong(const std::vector<int>& coloured, const Page& page)
{
    const std::vector<Box> boxes = page.boxesInSource();
    const std::vector<int> letterSized =
        filtered(coloured, [&](int i) { return boxes[i].height < 2 * page.letterSize; });
    std::vector<std::vector<int>> words =
        findWords(boxes, filtered(letterSized, [&](int i) { return !page.shapes[i].isSolid(); }));
    words = filtered(words, [](const std::vector<int>& word) { return word.size() >= 3; });
    const BoxIndex phrases(mapped(words, [&](const std::vector<int>& word) {
        return grown(unionOf(boxes, word), 4 * page.letterSize, page.letterSize / 3);
    }));
    return filtered(letterSized, [&](int i) { return !phrases.within(boxes[i]).empty(); });
}

/// Lifts a stamp: within the hull of its shapes, ink of its colour is kept only where it is dark in the channel that
/// this colour lets through. Returns the box of that hull.
Rect liftStamp(Page& page, const std::vector<int>& stamp, const InkColour& inkColour, const Vec3f& gains)
{
    constexpr double INK_BELOW = 170;
    std::vector<Point> hull;
    for (const int i : stamp)
    {
        const std::vector<Point> own = page.shapes[i].hull();
        hull.insert(hull.end(), own.begin(), own.end());
    }
    convexHull(std::vector(hull), hull);
    // The stamp may go on in pieces that are too small to have been noticed.
    const float reach = 2 * page.letterSize;
    const Rect area = Rect(grown(boundingRect(hull), reach, reach)) & Rect(Point(), page.grey.size());
    Mat1b within = Mat1b::zeros(area.size()), removed = within.clone(), channel;
    fillPoly(within, std::vector(1, hull), 255, LINE_8, 0, -area.tl());
    within = dilated(within, 2 * cvRound(reach) + 1);
    const std::vector<int> coloured = filtered(page.freeShapes(), [&](int i) {
        const Shape& shape = page.shapes[i];
        return (shape.box & area) == shape.box && within(Point(middleOf(shape.box)) - area.tl()) != 0 &&
               inkColourOf(shape, page.source, gains).channel == inkColour.channel;
    });
    const std::vector<int> print = printAmong(coloured, page);
    for (const int i : coloured)
    {
        Shape& shape = page.shapes[i];
        if (std::binary_search(print.begin(), print.end(), i))
        {
            within((Rect(grown(shape.box, 1, 1)) & area) - area.tl()) = 0;
            continue;
        }
        shape.paint(removed, 255, area.tl());
        shape.role = Role::REPLACED;
    }
    extractChannel(page.source(area), channel, inkColour.channel);
    channel *= 255.0 * gains[inkColour.channel] / inkColour.level;
    const double paper = percentile(page.grey(area), 0.7);
    Mat lifted;
    cvtColor(channel * (paper / 255), lifted, COLOR_GRAY2BGR);
    if (page.picture.data == page.source.data)
        page.picture = page.source.clone();
    Mat(cv::max(lifted, page.picture(area))).copyTo(page.picture(area), within);
    page.addShapes(removed & (channel < INK_BELOW), area.tl());
    return boundingRect(hull);
}

} // namespace

std::vector<Rect> liftStamps(Page& page)
{
    const float letterSize = page.letterSize;
    // In letter sizes: only a stamp or a stroke that is higher than the text can join its lines.
    constexpr float MIN_SIDE = 2.5F;
    constexpr double MIN_BLACK = 0.02, DENSE = 0.085;
    if (page.source.channels() == 1)
        return {};
    const Vec3f gains = whiteBalanceOf(page);
    std::vector<int> large;
    std::vector<InkColour> inkColours;
    for (const int i : page.freeShapes())
    {
        const Shape& shape = page.shapes[i];
        if (static_cast<float>(shape.box.height + shape.box.width) < 2 * MIN_SIDE * letterSize ||
            static_cast<float>(std::min(shape.box.height, shape.box.width)) < letterSize ||
            page.cells.at(middleOf(shape.box), CELL_PICTURE | CELL_LIGHT_TEXT))
            continue;

        if (const InkColour inkColour = inkColourOf(shape, page.source, gains); inkColour.channel >= 0)
        {
            large.push_back(i);
            inkColours.push_back(inkColour);
        }
    }
    std::vector<Rect> stamps;
    const std::vector<Box> boxes =
        mapped(large, [&](int i) { return grown(page.shapes[i].box, 3 * letterSize, 3 * letterSize); });
    for (std::vector<int> cluster : clustersOf(boxes))
    {
        sortBy(cluster, [&](int i) { return -inkColours[i].blackShare * page.shapes[large[i]].area; });
        const InkColour& inkColour = inkColours[cluster[0]];
        if (inkColour.blackShare < MIN_BLACK)
            continue;
        cluster = filtered(cluster, [&](int i) { return inkColours[i].channel == inkColour.channel; });
        const Rect area = liftStamp(page, mapped(cluster, [&](int i) { return large[i]; }), inkColour, gains);
        // Frames and strokes are thin, and hold no letters that would be lost.
        double ink = 0;
        for (const int i : filtered(
                 cluster, [&](int k) { return static_cast<float>(page.shapes[large[k]].box.height) > 2 * letterSize; }))
            ink += page.shapes[large[i]].area * (1 - inkColours[i].blackShare);
        if (ink > DENSE * area.area())
            stamps.push_back(area);
    }
    return stamps;
}

} // namespace cv::nick::layout
