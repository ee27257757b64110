// SPDX-License-Identifier: Apache-2.0
#include "ocr/photographed_page.hpp"

#include "base/lists.hpp"
#include "document/layout/line_finder.hpp"
#include "document/photo/dewarp.hpp"
#include "document/photo/page_finder.hpp"

namespace cv::nick {

using namespace layout;

PhotographedPage straightenPage(Page& page)
{
    // The letters around the page, as a share of the shapes on it, from which the whole picture is read.
    constexpr double MUCH_TEXT = 0.2;
    const std::optional<photo::FoundPage> found = photo::findOutline(photo::Scene(page.source()));
    if (!found)
    {
        const photo::FlatPage flat = photo::dewarp(page, std::nullopt);
        return {flat.isBent ? flat.mapping : nullptr, {}};
    }
    const Mat1b inside = found->outline.mask(page.grey.size());
    const std::vector<int> around = photo::shapesOutside(page, inside);
    std::vector<Box> leftOut(found->otherPrint.begin(), found->otherPrint.end());
    size_t letters = 0;
    for (const Line& line : findLines(page, View(page, homography(Matx33d::eye()), around), around))
    {
        if (line.letters.size() >= 6 && line.regularity >= 0.8F && line.height >= 8)
        {
            letters += line.letters.size();
            leftOut.push_back(line.box);
        }
    }
    if (found->hasNeighbour ||
        static_cast<double>(letters) > MUCH_TEXT * static_cast<double>(page.freeShapes().size() - around.size()))
        return {};

    page.setRole(around, Role::GONE);
    page.grey.setTo(255, ~inside);
    page.binary.setTo(255, ~inside);
    page.inside = inside;
    page.measureLetters();
    return {photo::dewarp(page, found->outline).mapping,
            mapped(clustersOf(leftOut), [&](const std::vector<int>& parts) { return Rect(unionOf(leftOut, parts)); })};
}

} // namespace cv::nick
