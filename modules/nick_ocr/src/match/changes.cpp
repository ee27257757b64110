// SPDX-License-Identifier: Apache-2.0
#include "match/changes.hpp"

#include "learned/model.hpp"
#include "learned/unet.hpp"
#include "match/contrast.hpp"
#include "match/flow.hpp"
#include "match/residual.hpp"
#include "opencv2/nick/stages.hpp"
#include "support/images/boxes.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::match {
namespace {

using learned::UNet;

constexpr int CELL = 8; // the side of what the network judges
// The log-odds from which a cell has changed. A lower one misses fewer digits, and takes more dirt for a change.
constexpr float LIKELY = 0;

/// The edge of the paper is so, and what lies just beyond it. A dark band that reaches the edge has been taken for a
/// part of it, but is print if it `isInBoth` takes.
bool isUnreliable(const Detail& detail, Point2f point, bool isInBoth)
{
    constexpr float BEYOND = 24; // in the map's pixels
    if (const float rim = RIM * layout::longerSide(detail.area);
        isInBoth && layout::grown(detail.area, -rim, -rim).contains(point))
        return false;
    const Mat1b& mask = detail.unreliable;
    const Point cell = detail.fromMap(point, mask.size()) - Point2f(0.5F, 0.5F);
    return layout::grown(detail.area, BEYOND, BEYOND).contains(point) &&
           mask(std::clamp(cell.y, 0, mask.rows - 1), std::clamp(cell.x, 0, mask.cols - 1)) != 0;
}

/// In the fixed map's plane: both maps, since either may have ink beyond the other's, and the margins that both show.
Rect commonFrame(const Detail& moving, const Detail& fixed, const Registration& registration)
{
    Matx23f back;
    invertAffineTransform(registration.affine, back);
    const auto inFixed = [&](const Rect2f& box) {
        std::vector<Point2f> corners{box.tl(), {box.br().x, box.y}, {box.x, box.br().y}, box.br()};
        transform(corners, corners, back);
        return boundingRect(corners);
    };
    return Rect(Point(), fixed.map) | inFixed(Rect(Point(), moving.map)) | (Rect(fixed.area) & inFixed(moving.area));
}

Mat1b inkedCellsOf(const Mat1b& ink)
{
    Mat1b shares;
    resize(ink >= INK, shares, ink.size() / CELL, 0, 0, INTER_AREA);
    return shares > 0;
}

/// For each cell of the pictures that the `residual` is of.
Mat1f oddsOf(const Residual& residual)
{
    Mat1f odds;
    learned::changeNetwork().run(residual.features()).convertTo(odds, CV_32F, 1.0 / UNet::ONE);
    return odds;
}

/// A crease moves a word further than the registration can follow. So where the network sees a change, the ink around
/// it is aligned by itself, and is judged again if that has brought it closer.
void lookAgain(const Mat1b& moved, const Mat1b& fixed, const Residual& page, Mat1f& odds)
{
    constexpr int BLOCK = 4;                    // in cells, with as many on each side for context
    constexpr int ENOUGH = 8;                   // blocks that stay changed, after which the others would decide nothing
    constexpr double MOVED = 0.7, CLOSER = 0.9; // pixels, and a share of the difference
    const Rect all(Point(), odds.size());
    int changed = 0;
    for (int y = 0; y < odds.rows; y += BLOCK)
    {
        for (int x = 0; x < odds.cols && changed < ENOUGH; x += BLOCK)
        {
            const Rect block = Rect(x, y, BLOCK, BLOCK) & all, seen = Rect(layout::grown(block, BLOCK, BLOCK)) & all;
            const Rect pixels(seen.tl() * CELL, seen.size() * CELL);
            const auto hasChanged = [&] { return countNonZero(odds(block) > LIKELY) > 0; };
            if (Mat1b bent = moved(pixels); hasChanged() && bendOnto(bent, fixed(pixels)) > MOVED &&
                                            norm(bent, fixed(pixels)) < CLOSER * norm(moved(pixels), fixed(pixels)))
            {
                const Mat1f again = oddsOf({bent, fixed(pixels), &page});
                odds(block) = min(odds(block), again(block - seen.tl()));
            }
            changed += hasChanged() ? 1 : 0;
        }
    }
}

} // namespace

Changes changesBetween(const Detail& moving, const Detail& fixed, const Registration& registration)
{
    constexpr double MAX_PIXELS = 16e6;
    const Rect frame = commonFrame(moving, fixed, registration);
    // No two takes of one page spread so far. Looking at all of it would only cost memory.
    if (Size2d(frame.size()).area() * static_cast<double>(fixed.picture.total()) / fixed.area.area() > MAX_PIXELS)
        return {{Rect(Point(), fixed.map)}, HUGE_VALF, 1};
    const Point corner = fixed.fromMap(frame.tl(), fixed.picture.size());
    const Point2f extent = fixed.fromMap(frame.br(), fixed.picture.size()) - Point2f(corner);
    const Size cells = (Size(Point(extent / Residual::BLOCK)) + Size(1, 1)) * (Residual::BLOCK / CELL);
    const auto inMap = [&](Point2f point) { return fixed.toMap(point + Point2f(corner), fixed.picture.size()); };
    Mat1b still = Mat1b::zeros(cells * CELL), moved;
    const Rect shown = Rect(corner, still.size()) & Rect(Point(), fixed.picture.size());
    fixed.picture(shown).copyTo(still(shown - corner));
    resamplePage(
        moving.picture, moved, still.size(),
        [&](Point2f point) { return moving.fromMap(registration.toMoving(inMap(point)), moving.picture.size()); }, {});
    // What counts as a stroke depends on the size and the angle of a picture, so it is found when they are aligned.
    Mat1b onBand = Mat1b::zeros(cells);
    if (fixed.gain > 0)
    {
        const Contrasts contrasts = contrastsOf({still, moved}, {fixed.gain, moving.gain});
        std::tie(still, moved) = std::tie(contrasts.first, contrasts.second);
        resize(contrasts.isLight, onBand, cells, 0, 0, INTER_AREA);
    }
    const Residual residual(moved, still);
    Mat1f odds = oddsOf(residual);
    odds.forEach([&](float& own, const int* at) {
        const Point2f middle = inMap(Point2f(Point(at[1], at[0]) * CELL + Point(CELL, CELL) / 2));
        const bool isOnBand = onBand(at[0], at[1]) > 0;
        if (isUnreliable(fixed, middle, isOnBand) || isUnreliable(moving, registration.toMoving(middle), isOnBand))
            own = -HUGE_VALF;
    });
    const int inked = countNonZero(inkedCellsOf(still) | inkedCellsOf(moved));
    const auto shareOfInk = [&] { return countNonZero(odds > LIKELY) / (inked + 1.0); };
    if (scoreOf({{Rect2f()}, 1, shareOfInk()}) >= NEARLY_SAME_PAGE)
        lookAgain(moved, still, residual, odds);
    Changes changes{{}, *std::max_element(odds.begin(), odds.end()), shareOfInk()};
    std::vector<std::vector<Point>> patches;
    findContours(dilated(odds > LIKELY, 3), patches, RETR_EXTERNAL, CHAIN_APPROX_SIMPLE);
    for (const std::vector<Point>& patch : patches)
        changes.places.emplace_back(inMap(boundingRect(patch).tl() * CELL), inMap(boundingRect(patch).br() * CELL));
    return changes;
}

double scoreOf(const Changes& changes)
{
    constexpr double MUCH = 0.1; // of the ink; two pages that differ in more are no versions of each other
    if (changes.places.empty())
        return learned::probabilityOf(LIKELY - changes.odds);
    return std::nextafter(SAME_PAGE, 0) / (1 + changes.share / MUCH);
}

} // namespace cv::nick::match
