// SPDX-License-Identifier: Apache-2.0
// Checks the signs of amounts against the ink. An engine may pass over so small a stroke, and a debit then reads as a
// credit.
#pragma once

#include "reading/transcript.hpp"

namespace cv::nick {

/// Writes a minus before or after each number that has one printed there, in place of whatever it was read as.
/// Does the same for a point that opens a decimal fraction.
void restoreSigns(const PageAnalysis& analysis, Transcript& transcript);

} // namespace cv::nick
