// SPDX-License-Identifier: Apache-2.0
// Checks the signs of amounts against the ink. An engine may pass over so small a stroke, and a debit then reads as a
// credit.
#pragma once

#include "reading/transcript.hpp"

namespace cv::nick {

/// Writes a minus before or after each number that has one printed there, in place of whatever it was read as.
void restoreMinuses(const PageAnalysis& analysis, Transcript& transcript);

} // namespace cv::nick
