// SPDX-License-Identifier: Apache-2.0
// Asks Poppler what a page holds as text, and what lies over it.
#pragma once

#include "pdf/content.hpp"
#include "results/page_text.hpp"

namespace cv::nick::pdf {

/// Takes from the document what is needed. The function that it returns does the slow rest, and needs nothing of
/// qpdf's.
std::function<PageEvidence()> prepareEvidence(const Object& page, const Content& content, const TextRequest& request);

/// Whether a picture of the page shows letters that none of these boxes of text covers.
bool hasUncoveredLetters(const Mat& picture, double dpi, const std::vector<Rect2d>& text);

} // namespace cv::nick::pdf
