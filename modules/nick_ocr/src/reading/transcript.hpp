// SPDX-License-Identifier: Apache-2.0
// The transcript of a page: the lines that were read, and what the rest of its ink has turned out to be.
#pragma once

#include "reading/line_reader.hpp"
#include "tables/ruling.hpp"

namespace cv::nick {

/// The lines that share one plane.
struct Passage
{
    layout::SharedMapping plane;
    std::vector<Reading> readings;

    /// Also gives the reading's shapes their role.
    void accept(layout::Page& page, Reading reading);
};

struct Transcript
{
    Passage main;
    std::vector<Passage> asides; ///< text that runs in other directions
    layout::Ruling ruling;       ///< in the plane of the main passage
    std::vector<Rect> pictures;  ///< in the source
    std::vector<Rect> unread;    ///< ink that looks like text and lies under no word, in the source
};

/// Reads the lines that are upright in `plane`, looks again at the ink that is left, and lists what stays unread.
Transcript readAllText(layout::Page& page, const layout::SharedMapping& plane, const layout::Ruling& ruling,
                       LineReader& reader);

} // namespace cv::nick
