// SPDX-License-Identifier: Apache-2.0
#include "flatten/polarity.hpp"

#include <cmath>
#include <vector>

#include "support/images/blobs.hpp"
#include "support/images/grids.hpp"

namespace cv::nick {
namespace {

/// Marks with less than this share of the ink's contrast do not prove that there is text.
constexpr double CLEAR_MARK = 0.4;

using Links = std::array<float, 256>;

/// A recursive, edge-aware filter along the columns. It adds to each value those above and below it, weighted by the
/// product of the links in between. A link is weaker across a larger step in the background.
void filterColumns(Mat1f& values, const Mat1b& background, const Links& links)
{
    const auto link = [&](int y, int x) { return links[std::abs(background(y, x) - background(y + 1, x))]; };
    for (int y = 1; y < values.rows; y++)
    {
        for (int x = 0; x < values.cols; x++)
            values(y, x) += link(y - 1, x) * values(y - 1, x);
    }
    for (int y = values.rows - 2; y >= 0; y--)
    {
        for (int x = 0; x < values.cols; x++)
            values(y, x) += link(y, x) * (values(y + 1, x) - link(y, x) * values(y, x));
    }
}

/// The cells where the light marks on the same background outweigh the dark ones, the nearest counting most.
Mat1b whereLightDominates(const Mat1b& background, const Mat1b& dark, const Mat1b& light, double inkContrast)
{
    // A mark's weight reaches about two lines of text, and hardly at all across a step of this share of the ink's
    // contrast.
    constexpr double KEPT_PER_CELL = 0.85, STEP = 0.15;
    Links links{};
    for (size_t i = 0; i < links.size(); i++)
        links[i] = static_cast<float>(KEPT_PER_CELL * std::exp(-std::min(std::pow(i / (STEP * inkContrast), 2), 12.0)));
    const auto weight = [most = static_cast<float>(inkContrast)](float contrast) {
        return std::min(contrast * contrast, most * most);
    };
    Mat1f lead(background.size());
    for (int y = 0; y < lead.rows; y++)
        std::transform(light[y], light[y] + lead.cols, dark[y], lead[y],
                       [&](uchar a, uchar b) { return weight(a) - weight(b); });
    const Mat1b turned = background.t();
    for (int pass = 0; pass < 4; pass++)
    {
        filterColumns(lead, pass % 2 == 0 ? background : turned, links);
        lead = lead.t();
    }
    return lead > 0;
}

/// Sets the holes that large light letters leave in `mask`, but not a light box with `darkText` of its own.
void fillHoles(Mat1b& mask, const Mat1b& darkText)
{
    // A larger hole is no letter, and a hole with this many cells of dark text may be a box.
    constexpr int MAX_CELLS = 1000, MIN_TEXT = 8;
    constexpr double BOX = 0.9; // of the rectangle around it
    struct Hole
    {
        Rect box;
        int cells = 0, text = 0;
    };
    const Blobs blobs(mask);
    std::vector<Hole> holes(blobs.count());
    blobs.forEachRun([&](int y, Range columns, int blob) {
        holes[blob].box |= Rect(columns.start, y, columns.size(), 1);
        holes[blob].cells += columns.size();
        holes[blob].text += static_cast<int>(std::count(darkText[y] + columns.start, darkText[y] + columns.end, 255));
    });
    const Rect inner(1, 1, mask.cols - 2, mask.rows - 2);
    blobs.paint(mask, [&](int blob) {
        const Hole& hole = holes[blob];
        return (hole.box & inner) == hole.box && hole.cells < MAX_CELLS &&
               (hole.text < MIN_TEXT || hole.cells < BOX * hole.box.area());
    });
}

/// Counts of the cells of a region where light marks lead.
struct Region
{
    int cells = 0, empty = 0;
    int marked = 0, markedOnRim = 0, markedDark = 0;
    int endsAcross = 0, endsDown = 0; ///< how often the marks begin or end, along each axis
    Rect box, marks;

    bool isText() const
    {
        // In cells: a word of two letters, and a few words.
        constexpr int MIN_MARKED = 20, MUCH_TEXT = 200;
        // Text keeps off its panel's rim, unlike the gaps in a bold heading. It leaves space, unlike a halftone, and
        // does not run one way only, unlike the edges of a book's leaves. A photograph has dark marks too.
        const bool likeText = 5 * markedOnRim <= marked && 8 * empty >= cells && 3 * markedDark <= marked &&
                              5 * std::min(endsAcross, endsDown) >= std::max(endsAcross, endsDown);
        // A few marks must lie in a row, unlike the counters of a large letter.
        const bool likeWord =
            2 * marks.width >= 3 * marks.height && endsDown >= endsAcross && 10 * markedOnRim <= marked;
        // A panel with little text on it is compact, unlike a dark margin with specks in it.
        const bool likePanel = 10 * marked >= cells || 2 * cells >= box.area();
        return marked >= MIN_MARKED && likeText && likePanel && (marked >= MUCH_TEXT || likeWord);
    }
};

} // namespace

Greys greysOf(const Cells& cells)
{
    Mat1b background;
    medianBlur(cells.centreGrey.clone(), background, 5);
    medianBlur(background, background, 5);
    return {cells.minGrey, cells.maxGrey, background};
}

Mat1b darkMarks(const Greys& greys)
{
    return cv::min(greys.background, eroded(closed(greys.maxGrey, 3), 3)) - greys.minGrey;
}

double typicalContrast(const Mat1b& marks)
{
    // Marks count by the cube of their contrast, so that a little ink outweighs much grain.
    const std::array<int, 256> counts = histogramOf(marks);
    std::array<double, 256> weights{};
    for (size_t i = 0; i < weights.size(); i++)
        weights[i] = counts[i] * std::pow(i, 3);
    return std::max(quantile(weights, 0.5), 1.0);
}

bool isMostlyLight(const Mat1b& background, const Mat1b& dark, const Mat1b& light)
{
    // On a page that is nearly white, the light marks need this many times the energy of the dark ones. On a black page
    // it is the reverse.
    constexpr double MAX_ENERGY_RATIO = 3;
    const double lightness = std::clamp((quantile(histogramOf(background), 0.5) - 127.5) / 100, -1.0, 1.0);
    return norm(light, NORM_L2SQR) > std::pow(MAX_ENERGY_RATIO, std::pow(lightness, 3)) * norm(dark, NORM_L2SQR);
}

Mat1b findLightRegions(const Greys& greys, const Mat1b& dark, const Mat1b& light, double inkContrast)
{
    const double clear = CLEAR_MARK * inkContrast;
    const Mat1b marked = (light > clear) & (light > dark), markedDark = (dark > clear) & (dark > light);
    Mat1b text = Mat1b::zeros(dark.size());
    if (countNonZero(eroded(marked, 2)) < 3) // as on most pages
        return text;

    Mat1b candidates = whereLightDominates(greys.background, dark, light, inkContrast);
    fillHoles(candidates, markedDark);
    const Mat1b inner = eroded(candidates, 3);
    const Blobs blobs(~candidates);
    std::vector<Region> regions(blobs.count());
    blobs.forEachRun([&](int y, Range columns, int blob) {
        Region& region = regions[blob];
        region.cells += columns.size();
        region.box |= Rect(columns.start, y, columns.size(), 1);
        for (int x = columns.start; x < columns.end; x++)
        {
            region.empty += light(y, x) < clear / 2 ? 1 : 0;
            region.marked += marked(y, x) & 1;
            region.markedOnRim += marked(y, x) & ~inner(y, x) & 1;
            region.markedDark += markedDark(y, x) & inner(y, x) & 1;
            region.endsAcross += (marked(y, x) ^ marked(y, std::max(x - 1, 0))) & 1;
            region.endsDown += (marked(y, x) ^ marked(std::max(y - 1, 0), x)) & 1;
            if (marked(y, x) != 0)
                region.marks |= Rect(x, y, 1, 1);
        }
    });
    blobs.paint(text, [&](int blob) { return regions[blob].isText(); });

    // The median filter has eroded the rim of a panel where text comes near it. Nearby cells that are wholly as dark as
    // the panel, and clearly darker than the paper, are added back. So is one more cell, through which its edge runs.
    constexpr int RIM_SIDE = 9;
    // As shares of the ink's contrast: how much lighter than the panel such a cell may be, and how much darker than the
    // paper.
    constexpr double LIKE_PANEL = 0.15, UNLIKE_PAPER = 0.3;
    const Mat1b panel = ~dilated(~greys.background & text, RIM_SIDE), paper = dilated(greys.background, RIM_SIDE);
    text |= dilated(text, RIM_SIDE) & (greys.maxGrey <= panel + LIKE_PANEL * inkContrast) &
            (greys.maxGrey < paper - UNLIKE_PAPER * inkContrast);
    text = dilated(text, 3);
    fillHoles(text, markedDark);
    return text;
}

} // namespace cv::nick
