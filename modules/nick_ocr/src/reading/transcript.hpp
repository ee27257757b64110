// SPDX-License-Identifier: Apache-2.0
// The transcript of a page: the lines that were read, and what the rest of its ink has turned out to be.
#pragma once

#include "layout/pictures.hpp"
#include "reading/analysis.hpp"
#include "reading/line_reader.hpp"

namespace cv::nick {

/// The lines that share one plane.
struct Passage
{
    layout::SharedMapping plane;
    std::vector<Reading> readings;
};

struct Transcript
{
    Passage main;
    std::vector<Passage> asides;       ///< text that runs in other directions
    std::vector<Rect> pictures;        ///< in the source
    std::vector<Rect> unread;          ///< ink that looks like text and lies under no word, in the source
    std::vector<layout::Claim> claims; ///< for each shape
    std::vector<Rect> otherSide = {};  ///< lines that show through the paper, in the source

    void claim(const std::vector<int>& shapes, layout::Claim by);
    /// Those of the free shapes that no word has claimed.
    std::vector<int> unclaimed(const layout::Page& page) const;

    template <class Visit>
    void forEachPassage(const Visit& visit)
    {
        visit(main);
        std::for_each(asides.begin(), asides.end(), visit);
    }
};

/// Reads the lines of the page, looks again at the ink that is left, and lists what stays unread.
Transcript readAllText(const PageAnalysis& analysis, LineReader& reader);

/// Adds the signs that were left to the engine, if no word covers them.
void addSignsPassedOver(const PageAnalysis& analysis, Transcript& transcript);

/// Tries whether a poor reading is that of the other side, and reads the doubtful words again.
void readAgain(Reading& reading, LineReader& reader);

} // namespace cv::nick
