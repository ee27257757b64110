// SPDX-License-Identifier: Apache-2.0
#include "photo/page_finder.hpp"

#include "photo/extras.hpp"
#include "support/images/boxes.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"
#include "support/parallel.hpp"

namespace cv::nick::photo {
namespace {

/// Row by row. A row ends where a sheet's middle lies below all of the row's first one.
void sortForReading(std::vector<Sheet>& sheets)
{
    const auto boxOf = [](const Sheet& sheet) { return layout::Box(boundingRect(sheet.outline.corners)); };
    sortBy(sheets, [&](const Sheet& sheet) { return layout::middleOf(boxOf(sheet)).y; });
    for (auto first = sheets.begin(), end = first; first != sheets.end(); first = end)
    {
        end = std::find_if(first + 1, sheets.end(),
                           [&](const Sheet& sheet) { return layout::middleOf(boxOf(sheet)).y > boxOf(*first).br().y; });
        std::sort(first, end, [&](const Sheet& a, const Sheet& b) {
            return layout::middleOf(boxOf(a)).x < layout::middleOf(boxOf(b)).x;
        });
    }
}

/// Those that only a narrow neck joins are apart.
std::vector<Contour> coresIn(const Mat1b& isCore)
{
    const int neck = 2 * cvRound(Labels::RIM) - 1;
    const std::vector<Contour> bodies = patchesOf(opened(isCore, {neck, neck}), 4 * WORD);
    return joined(mapped(patchesOf(isCore, 4 * WORD), [&](const Contour& patch) {
        const std::vector<Contour> own =
            filtered(bodies, [&](const Contour& body) { return pointPolygonTest(patch, body[0], false) >= 0; });
        return own.size() > 1 ? own : std::vector<Contour>{patch};
    }));
}

std::vector<Sheet> sheetsIn(const Scene& scene)
{
    // Sheets that cover this share of the frame are a scan. A picture is unlike those that the network knows, if it is
    // unsure of an area as large as this share of the sheets'.
    constexpr double FILLS = 0.9, UNSURE = 0.15;
    const Labels& labels = scene.labels;
    const Mat1b isCore = labels.core > Labels::LIKELY;
    const Mat1b isRim = dilated(isCore, 4 * cvRound(Labels::RIM) + 1) & ~isCore;
    const double area = countNonZero(labels.sheet > Labels::LIKELY);
    if (area > FILLS * static_cast<double>(isCore.total()) ||
        countNonZero((labels.sheet > Labels::POSSIBLE) & (labels.sheet < Labels::SURE) & ~isRim) > UNSURE * area)
        return {};
    const std::vector<Contour> cores = coresIn(isCore);
    std::vector<Sheet> sheets(cores.size());
    inParallel(cores.size(), [&](int i) { sheets[i] = sheetAround(scene, cores[i]); });
    sheets = filtered(sheets, [&](const Sheet& sheet) {
        const bool hasPrint = countNonZero((labels.letters > Labels::LIKELY) & sheet.inside) >= WORD;
        const bool isSure = mean(labels.sheet, sheet.inside & isCore)[0] > Labels::SURE;
        return countIf(std::array{hasPrint, isSure, sheet.isTraced}, [](bool holds) { return holds; }) >= 2;
    });
    sheets = joined(mapped(sheets, [&](const Sheet& sheet) { return partsOf(scene, sheet); }));
    sortForReading(sheets);
    return sheets;
}

/// Whether they may be panels or pictures on the white paper of one scanned page. `isOutside` is 255 around them.
bool mayBePrinted(const Scene& scene, const std::vector<Sheet>& sheets, const Mat1b& isOutside)
{
    // The least level of paper on a scan, which a camera makes greyer, and the least depth of print.
    constexpr int WHITE = 228, DEEP = 50;
    Mat1b grey;
    cvtColor(scene.background, grey, COLOR_BGR2GRAY);
    const auto isRectangle = [](const Sheet& sheet) {
        const Quad& quad = sheet.outline.corners;
        return countIf(indices(4), [&](int i) {
                   return std::abs(sideDirection(quad, i).dot(sideDirection(quad, (i + 1) % 4))) < 0.03;
               }) == 4;
    };
    const auto isUnseen = [](const Side& side) { return !side.isFrame && side.support < Side::SEEN; };
    return percentile(grey, 0.5, isOutside) > WHITE &&
           (countNonZero((scene.ink > DEEP) & isOutside) > WORD / 2 ||
            (sheets.size() == 1 && (isRectangle(sheets[0]) || countIf(sheets[0].outline.sides, isUnseen) > 0)) ||
            countIf(sheets, [](const Sheet& sheet) { return !sheet.isTraced; }) > 0);
}

/// Its hull, with a margin, in the photograph's pixels.
Polygon inPhoto(const Scene& scene, const Contour& contour, float margin)
{
    Polygon points, hull;
    for (const Point2f& way : {Point2f(-1, -1), Point2f(1, -1), Point2f(1, 1), Point2f(-1, 1)})
    {
        for (const Point& point : contour)
        {
            const Point2f place = Point2f(point) + Point2f(0.5F, 0.5F) + way * margin;
            points.emplace_back(place.x * scene.toPhoto.x, place.y * scene.toPhoto.y);
        }
    }
    convexHull(points, hull);
    return hull;
}

FoundPage pageOf(const Scene& scene, const Sheet& sheet)
{
    FoundPage page;
    page.outline = sheet.outline.scaled(scene.toPhoto);
    page.extras = mapped(marginsOf(scene, sheet), [&](const Contour& margin) { return inPhoto(scene, margin, 0.5F); });
    page.edge = filtered(page.outline.polygon(), [&](Point2f point) {
        const Point pixel = scene.pixelOf({point.x / scene.toPhoto.x, point.y / scene.toPhoto.y});
        return scene.labels.sheet(pixel) > Labels::POSSIBLE && scene.labels.finger(pixel) < Labels::CONCEIVABLE;
    });
    return page;
}

/// The sheet that is nearest to the patch, and the gap between them.
std::pair<double, int> nearestOf(const std::vector<Sheet>& sheets, const Contour& patch)
{
    std::pair nearest(HUGE_VAL, 0);
    for (const int i : indices(sheets.size()))
    {
        const Polygon polygon = sheets[i].outline.polygon();
        for (const Point& point : patch)
            nearest = std::min(nearest, {-pointPolygonTest(polygon, point, true), i});
    }
    return nearest;
}

} // namespace

Mat1b FoundPage::mask(Size frame) const
{
    Mat1b inside = outline.mask(frame);
    for (const Polygon& extra : extras)
        fillConvexPoly(inside, mapped(extra, [](Point2f point) { return Point(point); }), 255);
    return inside;
}

FoundPages findSheets(const Scene& scene)
{
    const Labels& labels = scene.labels;
    const std::vector<Sheet> sheets = sheetsIn(scene);
    int traced = 0; // by how much their area exceeds that of the others
    for (const Sheet& sheet : sheets)
        traced += countNonZero(sheet.inside) * (sheet.isTraced ? 1 : -1);
    if (traced <= 0)
        return {};
    FoundPages found;
    Mat1b inside = Mat1b::zeros(labels.core.size());
    for (const Sheet& sheet : sheets)
    {
        found.pages.push_back(pageOf(scene, sheet));
        inside |= sheet.inside;
    }
    const Mat1b isOutside = ~dilated(inside, 5), letters = labels.letters > Labels::LIKELY;
    Mat1b kept = inside.clone();
    for (const Contour& patch : extrasOf(scene, inside))
    {
        found.pages[nearestOf(sheets, patch).second].extras.push_back(inPhoto(scene, patch, 2.5F * Labels::RIM));
        fillPoly(kept, std::vector<Contour>{patch}, 255);
    }
    const Mat1b isCut = ~dilated(kept, 2 * cvRound(Labels::RIM) + 1);
    // Print that may be part of a sheet is never cut away, and nor is as much print as would fill the sheets.
    if (countNonZero(letters & isCut & (labels.sheet + labels.attached > Labels::POSSIBLE)) > WORD ||
        countNonZero(letters & isCut) > countNonZero(kept) / 3 || mayBePrinted(scene, sheets, isCut))
        return {};
    for (const Contour& patch : patchesOf(letters & isCut, WORD))
        found.otherPrint.push_back(boundingRect(inPhoto(scene, patch, 0)));
    for (const Contour& patch : patchesOf(labels.finger > Labels::POSSIBLE, WORD))
    {
        // What lies wholly on the page may be a picture of a hand.
        const auto [gap, owner] = nearestOf(sheets, patch);
        if (gap < 0 && countIf(patch, [&](Point point) { return isOutside(point) != 0; }) > 0)
            found.pages[owner].fingers.push_back(inPhoto(scene, patch, Labels::RIM));
    }
    return found;
}

} // namespace cv::nick::photo
