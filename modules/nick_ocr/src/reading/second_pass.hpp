// SPDX-License-Identifier: Apache-2.0
// Other ways to read the ink that the page's own lines do not explain. They keep only what reads beyond doubt.
#pragma once

#include "layout/line_finder.hpp"
#include "reading/transcript.hpp"

namespace cv::nick {

/// Reads the words that run up or down the `view`.
void readSidewaysWords(layout::Page& page, const layout::View& view, LineReader& reader, Transcript& transcript);

/// Reads each patch of free shapes along its own direction.
void readLeftovers(layout::Page& page, LineReader& reader, Transcript& transcript);

/// Reads what is too pale or too blurred for the black-and-white page. Returns the lines of it that are illegible.
std::vector<layout::Line> readFaintInk(layout::Page& page, LineReader& reader, Transcript& transcript);

/// Has the network find the lines in the source, and read those that the transcript has missed or doubts.
void readDetectedLines(layout::Page& page, LineReader& reader, Transcript& transcript);

} // namespace cv::nick
