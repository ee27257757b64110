// SPDX-License-Identifier: Apache-2.0
// What the reading order needs to know of a line that has been read.
#pragma once

#include "support/images/boxes.hpp"

namespace cv::nick::layout {

/// In the plane of the page's text, which is mirrored for a script that runs from right to left.
struct Phrase
{
    /// The kinds other than TEXT are placeholders for what the text flows around.
    enum Kind
    {
        TEXT,
        TABLE,
        PICTURE,
        RULE
    };

    Kind kind = TEXT;
    Box box;
    float height = 0;          ///< from the baseline to the top of the ascenders
    float left = 0, right = 0; ///< the middle of that height, at each end
    float slope = 0;           ///< of the lines around it
    int characters = 0, words = 0;
    bool isNumber = false;  ///< has more digits than letters
    bool continues = false; ///< begins with a small letter
    bool isLabel = false;   ///< ends in a colon
    bool isLight = false;   ///< is lighter than its background
    int table = -1;         ///< the number of the ruled table that it stands in for

    float middle() const { return (left + right) / 2; }
};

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

} // namespace cv::nick::layout
