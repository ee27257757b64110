// SPDX-License-Identifier: Apache-2.0
// Text that runs another way than the page's. Only what reads well is kept.
#pragma once

#include "layout/line_finder.hpp"
#include "reading/transcript.hpp"

namespace cv::nick {

/// Reads the words that run up or down the `view`. None of them crosses a rule.
void readSidewaysWords(const layout::Page& page, const layout::View& view, const layout::Ruling& ruling,
                       LineReader& reader, Transcript& transcript);

/// Reads each patch of free shapes along its own direction.
void readLeftovers(const layout::Page& page, LineReader& reader, Transcript& transcript);

/// Reads the steeply slanted lines among these shapes.
void readSlanted(const layout::Page& page, const std::vector<int>& shapes, LineReader& reader, Transcript& transcript);

} // namespace cv::nick
