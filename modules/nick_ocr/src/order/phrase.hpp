// SPDX-License-Identifier: Apache-2.0
// What the reading order needs to know of the words of a page. All places are in the plane of its text, which is
// mirrored for a script that runs from right to left.
#pragma once

#include <string>

#include "support/images/boxes.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {

/// One word, or words that only spaces part.
struct Phrase
{
    Box box;
    float height = 0;          ///< from the baseline to the top of the ascenders
    float left = 0, right = 0; ///< the middle of that height, at each end
    float slope = 0;           ///< of the lines around it
    float weight = 0;          ///< the mean length of the runs of its ink; 0 if it is not known
    bool isLight = false;      ///< is lighter than its background
    std::string text;
    int line = 0;           ///< the number of the line that it was read in
    std::vector<int> words; ///< the caller's numbers for them

    float middle() const { return (left + right) / 2; }
};

/// Joins the words that follow each other in a line too closely for a gutter to lie between them. The words come line
/// by line, each from the left.
std::vector<Phrase> joinAtSpaces(const std::vector<Phrase>& words);

/// The height that most of the characters have.
float usualHeightOf(const std::vector<Phrase>& phrases);

/// The phrases that are read as one line of text, from the left.
using Row = std::vector<int>;

/// How far `b` lies below the continuation of `a`, which is to its left, in heights of the higher one.
inline float offsetOf(const Phrase& a, const Phrase& b)
{
    const float expected = a.right + (a.slope + b.slope) / 2 * (b.box.x - rightOf(a.box));
    return (b.left - expected) / std::max(a.height, b.height);
}

/// Rows from the top, each of them read across.
std::vector<Row> rowsOf(const std::vector<Phrase>& phrases, const std::vector<int>& chosen);

inline std::vector<Box> boxesOf(const std::vector<Phrase>& phrases)
{
    return mapped(phrases, [](const Phrase& phrase) { return phrase.box; });
}

} // namespace cv::nick::layout
