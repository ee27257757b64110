// SPDX-License-Identifier: Apache-2.0
// Sorts what OCR has read from a page by what the page's file knows of it.
#pragma once

#include <functional>

#include "document/photo/warp.hpp"
#include "io/results/typed_text.hpp"
#include "opencv2/nick/output.hpp"

namespace cv::nick {

struct TextRequest
{
    Size pixels;             ///< of the picture that was read, before any straightening
    bool wantsTyped = false; ///< in the place of what was read of it
    bool wantsLayer = false;
    int pdfText = PDF_TEXT_KEEP;
    bool sawType = true; ///< false if the typed text was left out of the picture
};

/// Its pictures have the size of the one that was read. An image file has none of this.
struct CV_EXPORTS PageEvidence
{
    std::vector<TypedWord> typed;
    Mat type;                     ///< the typed text alone
    Mat bare;                     ///< the page without what lies over it; empty if nothing does
    std::vector<Rect2d> existing; ///< the text that a search finds already
    std::vector<Rect2d> annotated, redacted;
    bool hasPictures = true;
    bool hasVeils = false; ///< translucent shapes, which `bare` lacks
    bool hasHiddenText = false;
    bool isTyped = false; ///< and no scan
    bool needsLayer = true;

    void straighten(const photo::Warp& warp, Size pixels);
};

struct PageText
{
    OCRResult text;          ///< all that a reader can see and is meant to
    OCRResult layer;         ///< the page's own visible words that are not yet text
    bool isRedacted = false; ///< words were left out, since they are marked for that
};

/// `picture` gives what `read` was read from, and is called only if that is needed.
CV_EXPORTS PageText sortText(const OCRResult& read, const std::function<Mat()>& picture, const PageEvidence& evidence);

} // namespace cv::nick
