// SPDX-License-Identifier: Apache-2.0
// Draws the pages that are more than a scan. Poppler is under the GPL, so it runs as a program and is never linked.
#pragma once

#include "io/pdf/content.hpp"
#include "io/read/bytes.hpp"

namespace cv::nick::pdf {

/** A PDF of this page alone, with the `annotations` and what it needs to be drawn, and not encrypted. So Poppler needs
no password, and its time does not grow with the document. Throws if a font or another stream is damaged. */
Bytes isolatePage(const Object& page, const Content& content, const std::vector<Object>& annotations);

/// A PDF whose one page draws nothing but this image.
Bytes isolateImage(const Object& image);

struct Drawing
{
    Mat pixels;
    bool hadComplaints; ///< whether Poppler printed anything; what it prints differs from version to version
};

/// Both take what isolatePage() or isolateImage() made.
Drawing drawPage(const Bytes& page, Size size, bool keepColor);
/// The page as a PDF again, but with all of its fonts embedded and its colours in RGB.
Bytes redrawPage(const Bytes& page);

} // namespace cv::nick::pdf
