// SPDX-License-Identifier: Apache-2.0
// A document as its reader thinks of it: paragraphs and tables, without the ends of lines, columns and pages.
#pragma once

#include <set>
#include <utility>

#include "results/structure.hpp"

namespace cv::nick {

/// A paragraph, or else a table.
struct Passage
{
    int role = ROLE_PARAGRAPH, level = 0;
    std::string text; ///< it has a line feed only where a line ends on purpose, as in an address
    Size size;        ///< of a table, in columns and rows
    /// Row by row, each with its text on one line. A field that none of them covers is empty.
    std::vector<TableCell> cells;
    int pageWidth = 0;

    bool isTable() const { return !cells.empty(); }
};

class Reflow
{
public:
    /// The passages that are complete with this page. The last one waits, since it may go on over the next.
    std::vector<Passage> add(const OCRResult& page);
    std::vector<Passage> finish() { return std::exchange(waiting_, {}); }

private:
    std::vector<Passage> waiting_;
    std::set<std::string> margins_; ///< the running heads and feet so far, without their digits
};

} // namespace cv::nick
