// SPDX-License-Identifier: Apache-2.0
#include "reading/photographed_page.hpp"

#include "layout/line_finder.hpp"
#include "photo/dewarp.hpp"
#include "photo/page_finder.hpp"
#include "photo/straighten.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

/// Whether its shapes are too close and too even to be the grain of a desk.
bool isPrint(const Line& line)
{
    return line.letters.size() >= 6 && line.regularity >= 0.8F && line.height >= 8 &&
           line.length() < 1.4F * static_cast<float>(line.letters.size());
}

} // namespace

PhotographedPage straightenPage(Page& page, const std::function<Page(const Mat&)>& prepare)
{
    // The letters around the page, as a share of the shapes on it, from which the whole picture is read.
    constexpr double MUCH_TEXT = 0.2;
    const std::optional<photo::FoundPage> found = photo::findOutline(photo::Scene(page.source()));
    if (!found)
    {
        const photo::FlatPage flat = photo::dewarp(page, std::nullopt);
        return {flat.isBent ? flat.mapping : nullptr, {}};
    }
    if (found->hasNeighbour)
        return {};
    const Mat1b inside = found->outline.mask(page.grey.size());
    const std::vector<int> around = photo::shapesOutside(page, inside);
    std::vector<Box> leftOut(found->otherPrint.begin(), found->otherPrint.end());
    size_t letters = 0;
    for (const Line& line : filtered(findLines(page, View(page, identityMapping(), around), around), isPrint))
    {
        letters += line.letters.size();
        leftOut.push_back(line.box);
    }
    Page alone = photo::pageWithin(page.source(), found->outline, prepare);
    if (static_cast<double>(letters) > MUCH_TEXT * static_cast<double>(alone.freeShapes().size()))
        return {};

    page = std::move(alone);
    page.measureLetters();
    return {photo::dewarp(page, found->outline).mapping, mergeOverlapping(leftOut)};
}

} // namespace cv::nick
