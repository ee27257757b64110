// SPDX-License-Identifier: Apache-2.0
// Draws the pages that are more than a scan. Poppler is under the GPL, so it runs as a program and is never linked.
#pragma once

#include "pdf/views.hpp"
#include "read/bytes.hpp"
#include "results/typed_text.hpp"

namespace cv::nick::pdf {

/// What becomes of paint that is so nearly opaque that a reader sees nothing through it.
enum class Veils
{
    KEPT,
    CLOSED ///< or a threshold would bring out what they hide
};

/** A PDF of this view of the page alone, with what it needs to be drawn, and not encrypted. So Poppler needs no
password, and its time does not grow with the document. Throws if a font or another stream is damaged. */
Bytes isolatePage(const Object& page, const Content& content, const View& view, Veils veils = Veils::CLOSED);

/// A PDF whose one page draws nothing but this image.
Bytes isolateImage(const Object& image);

struct Drawing
{
    Mat pixels;
    bool hadComplaints; ///< whether Poppler printed anything; what it prints differs from version to version
};

/// These take what isolatePage() or isolateImage() made.
Drawing drawPage(const Bytes& page, Size size, bool keepColor);
/// The page as a PDF again, but with all of its fonts embedded and its colours in RGB.
Bytes redrawPage(const Bytes& page);

/** All the text of the page, whether it shows or not. `shown` is the size of the page as it is shown, in its own units.
The boxes are in a picture of so many `pixels`. */
std::vector<TypedWord> wordsOfPage(const Bytes& page, Size2d shown, Size pixels);

} // namespace cv::nick::pdf
