// SPDX-License-Identifier: Apache-2.0
#include "reading/analysis.hpp"

#include "layout/banners.hpp"
#include "layout/bars.hpp"
#include "layout/dots.hpp"
#include "layout/line_finder.hpp"
#include "layout/stamps.hpp"
#include "layout/tangles.hpp"
#include "photo/straighten.hpp"
#include "reading/orientation.hpp"
#include "support/images/host.hpp"
#include "support/lists.hpp"
#include "tables/pale_rules.hpp"
#include "tables/streaks.hpp"

namespace cv::nick {
namespace {

using namespace layout;

/// Whether its shapes are too close and too even to be the grain of a desk.
bool isPrint(const Line& line)
{
    return line.letters.size() >= 6 && line.regularity >= 0.8F && line.height >= 8 &&
           line.length() < 1.4F * static_cast<float>(line.letters.size());
}

/// The page alone, unless its surroundings hold much text of their own.
std::optional<PageAnalysis> cutOut(const photo::FoundPages& found, const Mat& source, const Mat1b& marks,
                                   const PageCells& cells)
{
    // The letters around the page, as a share of the shapes on it, from which the whole picture is read.
    constexpr double MUCH_TEXT = 0.2;
    const Mat1b sheet = found.pages[0].mask(source.size());
    Page alone = photo::pageWithin(source, marks, cells, sheet);
    if (found.isOneOfSeveral)
        return PageAnalysis{std::move(alone), nullptr, {}, sheet, {}, {}};
    const Page around = photo::pageWithin(source, marks, cells, ~sheet);
    std::vector<Box> leftOut(found.otherPrint.begin(), found.otherPrint.end());
    size_t letters = 0;
    for (const Line& line : filtered(findLines(around, View(around, identityMapping()), around.freeShapes()), isPrint))
    {
        letters += line.letters.size();
        leftOut.push_back(line.box);
    }
    if (static_cast<double>(letters) > MUCH_TEXT * static_cast<double>(alone.shapes.size()))
        return std::nullopt;
    return PageAnalysis{std::move(alone), nullptr, {}, sheet, mergeOverlapping(leftOut), {}};
}

} // namespace

bool straightensPages(Size2f dpi, int steps)
{
    constexpr int NEEDED = PREPARE_LAYOUT | PREPARE_STRAIGHTEN | PREPARE_DESKEW;
    return (steps & NEEDED) == NEEDED && !hasOblongPixels(dpi);
}

PageAnalysis findPlane(const SourcePicture& image, const photo::FoundPages& sheets, Size2f dpi, int steps,
                       const Engines& engines, ProgressMonitor& monitor)
{
    const auto does = [=](int wanted) { return (steps & wanted) == wanted; };
    const int polarity = does(PREPARE_POLARITY) ? POLARITY_AUTO : POLARITY_DARK_ON_LIGHT;
    const Mat& source = image.pixels;
    Mat1b marks;
    UMat onDevice;
    const PageCells cells =
        image.onDevice.empty() ? findMarks(source, marks, polarity) : findMarks(image.onDevice, onDevice, polarity);
    if (!onDevice.empty())
        marks = download(onDevice);
    monitor.check();

    const bool straightens = straightensPages(dpi, steps);
    const std::optional<photo::FoundPage> found = sheets.only();
    std::optional<PageAnalysis> alone = found ? cutOut(sheets, source, marks, cells) : std::nullopt;
    PageAnalysis analysis = alone ? std::move(*alone) : PageAnalysis{{source, marks, cells}, nullptr, {}, {}, {}, {}};
    Page& page = analysis.page;
    classifyDots(page);
    page.measureLetters();
    if (std::optional<Page> opened = does(PREPARE_POLARITY) ? withBannersOpened(page, analysis.sheet) : std::nullopt)
    {
        page = std::move(*opened);
        classifyDots(page);
        page.measureLetters();
    }
    if (does(PREPARE_POLARITY))
        openBars(page);
    if (found && !analysis.sheet.empty())
        analysis.plane = photo::dewarp(page, found->outline).mapping;
    else if (const photo::FlatPage flat = straightens && !found ? photo::dewarp(page, std::nullopt) : photo::FlatPage();
             flat.isBent)
        analysis.plane = flat.mapping;
    if (does(PREPARE_LAYOUT))
        analysis.leftOut = joined(std::vector{liftStamps(page), analysis.leftOut});
    monitor.check();

    const SharedMapping level = analysis.plane ? analysis.plane : levelPlane(page, dpi, steps);
    const Ruling ruling = does(PREPARE_LAYOUT) ? completed(findRuling(page, *level), page, *level) : Ruling();
    page.measureLetters();
    LineReader reader(page, engines, steps, monitor);
    const int turn = does(PREPARE_ORIENTATION) ? findTurn(page, level, reader) : 0;
    analysis.plane = rotated(level, turn);
    analysis.ruling = ruling.rotated(turn);
    analysis.ruling.down = withoutStreaks(analysis.ruling.down, page, *analysis.plane);
    if (does(PREPARE_LAYOUT))
        markLeaders(page, *analysis.plane);
    return analysis;
}

PageAnalysis analysePage(const SourcePicture& image, const photo::FoundPages& sheets, Size2f dpi, int steps,
                         const Engines& engines, ProgressMonitor& monitor)
{
    PageAnalysis analysis = findPlane(image, sheets, dpi, steps, engines, monitor);
    restoreCutLetters(analysis.page, *analysis.plane);
    analysis.leftOut = joined(std::vector{untangle(analysis.page, *analysis.plane), analysis.leftOut});
    analysis.signs = labelSigns(analysis.page, analysis.plane);
    // The sides of a box to cross are no rules.
    const BoxIndex signs(
        mapped(filtered(analysis.signs, [](const Sign& sign) { return sign.isApart; }),
               [&](const Sign& sign) { return boxOf(analysis.page.shapes[sign.shapes[0]], *analysis.plane); }));
    for (std::vector<Box>* rules : {&analysis.ruling.across, &analysis.ruling.down})
        *rules = filtered(
            *rules, [&](const Box& rule) { return signs.within(grown(Box(middleOf(rule), Size2f()), 1, 1)).empty(); });
    analysis.page.paintRoles();
    return analysis;
}

} // namespace cv::nick
