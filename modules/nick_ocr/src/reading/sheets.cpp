// SPDX-License-Identifier: Apache-2.0
#include "reading/sheets.hpp"

#include "engines/words.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

void append(OCRResult& all, const OCRResult& next, Point corner)
{
    const auto lines = static_cast<int>(all.lines.size()), words = static_cast<int>(all.words.size());
    const auto regions = static_cast<int>(all.regions.size());
    const int paragraphs = all.lines.empty() ? 0 : all.lines.back().paragraph + 1;
    all.angle = all.lines.empty() ? next.angle : all.angle;
    all.text += (all.text.empty() || next.text.empty() ? "" : "\n") + next.text;
    all.otherLanguage = all.otherLanguage.empty() ? next.otherLanguage : all.otherLanguage;
    const auto moved = [&](TextBox text) {
        text.box += corner;
        text.line += lines;
        text.paragraph += paragraphs;
        return text;
    };
    std::transform(next.lines.begin(), next.lines.end(), std::back_inserter(all.lines), moved);
    std::transform(next.words.begin(), next.words.end(), std::back_inserter(all.words), moved);
    for (PageRegion region : next.regions)
    {
        region.box += corner;
        region.firstLine += lines;
        all.regions.push_back(region);
    }
    for (TableCell cell : next.cells)
    {
        cell.box += corner;
        cell.region += regions;
        cell.firstWord += words;
        all.cells.push_back(cell);
    }
}

/// The regions without text come last.
void sortRegions(OCRResult& result)
{
    const auto isRead = [](const PageRegion& region) {
        return region.type == REGION_TEXT || region.type == REGION_TABLE;
    };
    std::vector<int> places;
    int read = 0;
    for (PageRegion& region : result.regions)
    {
        places.push_back(isRead(region) ? read++ : -1);
        region.firstLine = isRead(region) ? region.firstLine : static_cast<int>(result.lines.size());
    }
    for (TableCell& cell : result.cells)
        cell.region = places[cell.region];
    std::stable_partition(result.regions.begin(), result.regions.end(), isRead);
}

} // namespace

OCRResult readEachSheet(const Mat& picture, const photo::FoundPages& sheets,
                        const std::function<OCRResult(const SourcePicture&, const photo::FoundPages&)>& read)
{
    OCRResult all;
    all.imageSize = picture.size();
    const Rect frame(Point(), picture.size());
    for (photo::FoundPage page : sheets.pages)
    {
        const Rect area = (boundingRect(page.outline.polygon()) | boundingRect(joined(page.extras))) & frame;
        page.outline = page.outline.scaled({1, 1}, -area.tl());
        for (photo::Polygon& extra : page.extras)
            extra = mapped(extra, [&](Point2f point) { return point - Point2f(area.tl()); });
        append(all, read({picture(area)}, {{page}, {}, true}), area.tl());
    }
    for (const Rect& box : sheets.otherPrint)
    {
        all.regions.emplace_back().type = REGION_UNREAD;
        all.regions.back().box = box & frame;
    }
    sortRegions(all);
    all.confidence = meanConfidence(all.words);
    return all;
}

} // namespace cv::nick
