// SPDX-License-Identifier: Apache-2.0
#include "flatten/plan.hpp"

#include <cmath>

#include "flatten/frame.hpp"
#include "flatten/patches.hpp"
#include "opencv2/nick/document.hpp"
#include "support/images/grids.hpp"

namespace cv::nick {
namespace {

/// Raises each value to at least `kept` 256ths of its neighbours above and below, recursively, which limits how fast a
/// column can fall.
void limitFalloff(Mat1w& light, unsigned kept)
{
    const auto lift = [=](ushort own, ushort other) { return std::max(own, static_cast<ushort>(other * kept >> 8)); };
    for (int y = 1; y < light.rows; y++)
        std::transform(light[y], light[y] + light.cols, light[y - 1], light[y], lift);
    for (int y = light.rows - 2; y >= 0; y--)
        std::transform(light[y], light[y] + light.cols, light[y + 1], light[y], lift);
}

/// An estimate of the illumination: the paper, raised wherever it darkens faster than a soft shadow would.
Mat1b minLightOf(const Sheet& sheet, const Scale& scale)
{
    // A soft shadow keeps more than this share of the light over one stroke width. Behind a hard edge, contrast is
    // measured against SHARE_KEPT of the light before it. That weakens text in a hard shadow, but keeps a book's edges
    // from becoming ink.
    constexpr double KEPT_PER_STROKE = 0.98;
    constexpr double SHARE_KEPT = 0.9;
    constexpr double MIN_SHARE = 0.1; // of the page's bright paper
    Mat1w light;
    Mat1b(cv::min(sheet.paper, sheet.paperGrey)).convertTo(light, CV_16U, 256);
    for (int pass = 0; pass < 2; pass++)
    {
        limitFalloff(light, cvRound(256 * std::pow(KEPT_PER_STROKE, scale.cell / scale.strokeWidth)));
        light = light.t();
    }
    Mat1b result;
    light.convertTo(result, CV_8U, SHARE_KEPT / 256);
    return cv::max(result, std::max(MIN_SHARE * sheet.paperGrey, 1.0));
}

/// Fills in the paper and the light of the cells `own`, which have the polarity of `sheet`.
void planPaper(const Sheet& sheet, const Mat1b& own, const Mat1b& pictures, const Scale& scale, Plan& plan)
{
    // The paper of a cell on a step is that of its brighter side, which the erosion keeps from the darker side.
    const Mat1b paper = eroded(closed(sheet.greys.maxGrey & own, sheet.closingSide), 3);
    const Fills fills = findFills(sheet, ~own | pictures);
    const Mat1b minLight = Mat1b(minLightOf(sheet, scale)).setTo(1, dilated(fills.tints, 3));

    Mat1b minPaper = cv::max(paper, Mat1b(dilated(sheet.around & fills.solids, 3) | (sheet.around & pictures)));
    // A margin that is thinner than a cell does not show in the cell's lightest grey.
    rectangle(minPaper, Rect(Point(), own.size()), 0);
    minPaper.copyTo(plan.minPaper, own);
    minLight.copyTo(plan.minLight, own);
}

/// A page's cells, with those of the page's usual polarity as dark text.
struct Polarities
{
    Polarities(const Greys& greys, int given) : usual(greys), other(greys.inverted())
    {
        usualMarks = darkMarks(usual);
        otherMarks = darkMarks(other);
        if (given == POLARITY_AUTO ? isMostlyLight(greys.background, usualMarks, otherMarks)
                                   : given == POLARITY_LIGHT_ON_DARK)
        {
            usualFlag = rules::LIGHT_TEXT;
            std::swap(usual, other);
            std::swap(usualMarks, otherMarks);
        }
    }

    Greys usual, other;
    Mat1b usualMarks, otherMarks;
    int usualFlag = rules::DARK_TEXT;
};

/// The plan for a page that has no frame.
Plan planPage(const Cells& cells, const Greys& greys, bool blackAndWhite, const Scale& scale,
              const CleanOptions& options)
{
    constexpr int BOTH = rules::DARK_TEXT | rules::LIGHT_TEXT;
    const Polarities page(greys, options.polarity);
    const Sheet sheet =
        sheetOf(page.usual, page.usualMarks, cells.maxGradient, typicalContrast(page.usualMarks), scale);
    const Mat1b none = Mat1b::zeros(greys.background.size()), pictures = blackAndWhite ? none : findPictures(sheet);
    const Mat1b panels =
        options.polarity != POLARITY_AUTO
            ? none
            : Mat1b(findLightRegions(page.usual, page.usualMarks, page.otherMarks & ~pictures, sheet.inkContrast) &
                    ~pictures);
    const bool hasPanels = countNonZero(panels) > 0;

    Plan plan;
    plan.blackAndWhite = blackAndWhite;
    plan.flags = ((panels & BOTH) ^ page.usualFlag) | (pictures & rules::PICTURE);
    plan.polarities = hasPanels ? BOTH : page.usualFlag;
    if (blackAndWhite)
    {
        // On white paper, flatten() copies a pixel. Only the panels are flattened, with the rim around them.
        plan.minPaper = ~dilated(panels, 5);
        plan.minLight = ~none;
        return plan;
    }
    plan.minPaper = none.clone();
    plan.minLight = none.clone();
    planPaper(sheet, ~panels, pictures, scale, plan);
    if (hasPanels)
        planPaper(sheetOf(page.other, page.otherMarks & panels, cells.maxGradient, sheet.inkContrast, scale), panels,
                  none, scale, plan);
    return plan;
}

} // namespace

Plan makePlan(const Cells& cells, const Scale& scale, const CleanOptions& options)
{
    const Greys greys = greysOf(cells);
    const bool blackAndWhite = isBlackAndWhite(cells, scale);
    const Rect all(Point(), greys.background.size()), page = blackAndWhite ? all : insideFrame(greys);
    if (page == all)
        return planPage(cells, greys, blackAndWhite, scale, options);

    const Cells inside = cells(page);
    Plan plan = planPage(inside, greysOf(inside), false, scale, options);
    plan.hasFrame = true;
    for (Mat1b* grid : {&plan.flags, &plan.minPaper, &plan.minLight})
    {
        Mat1b whole(all.size(), grid == &plan.flags ? 0 : 255);
        grid->copyTo(whole(page));
        *grid = whole;
    }
    return plan;
}

} // namespace cv::nick
