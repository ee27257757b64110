// SPDX-License-Identifier: Apache-2.0
// An OCRResult as the tree that the output formats nest.
#pragma once

#include <array>

#include "opencv2/nick/result.hpp"

namespace cv::nick {

/// By RegionRole, as the formats name them.
inline constexpr std::array ROLE_NAMES{"paragraph", "title",    "heading",     "list-item",
                                       "caption",   "footnote", "page-header", "page-footer"};
constexpr int LOWEST_LEVEL = 5;

struct LineNode
{
    TextBox line;
    std::vector<TextBox> words;
    float angle = 0; ///< that of its region
};

struct Paragraph
{
    Rect box;
    std::vector<LineNode> lines;
};

/// A cell with its words, which may be only a part of their line.
struct CellNode
{
    TableCell cell;
    Paragraph text;
};

struct RegionNode
{
    PageRegion region;
    std::vector<Paragraph> paragraphs;
    std::vector<CellNode> cells;
};

/** Lines that no region claims, as in a result that the caller has made, stand in one with an empty box. Throws if a
cell or a word names what the result does not have. */
std::vector<RegionNode> regionsOf(const OCRResult& page);

/// Throws if a word names a line that the result does not have.
std::vector<Paragraph> outlineOf(const OCRResult& page);

/// Throws for a number that is not finite, which no format can hold, and for an unknown type, role or level of a
/// region.
void checkNumbers(const OCRResult& page);

} // namespace cv::nick
