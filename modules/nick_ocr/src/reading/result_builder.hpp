// SPDX-License-Identifier: Apache-2.0
// Puts lines, cells and regions together as an OCRResult.
#pragma once

#include "engines/engine.hpp"
#include "layout/mapping.hpp"

namespace cv::nick {

/// Everything is added in reading order, with boxes in the source.
class ResultBuilder
{
public:
    explicit ResultBuilder(Size source) { result_.imageSize = source; }

    /// The lines and cells that follow belong to this region, whose box grows to hold them.
    void startRegion(PageRegion region);
    /// Skips a line without words.
    void addLine(const ReadLine& line);
    /// Ends a table, and puts its words in the order of its cells. `cellOf` has the cell of each, as they were added.
    void addCells(std::vector<TableCell> cells, const std::vector<int>& cellOf);
    const std::vector<PageRegion>& regions() const { return result_.regions; }
    OCRResult finish(float angle);

private:
    Rect clipped(const Rect& box) const { return box & Rect(Point(), result_.imageSize); }

    OCRResult result_;
    int paragraph_ = 0;
    bool startsParagraph_ = false;
};

/// One region of text, whose boxes are in `plane`.
OCRResult resultOf(std::vector<ReadLine> lines, const layout::Mapping& plane, Size source);

} // namespace cv::nick
