// SPDX-License-Identifier: Apache-2.0
// Sorts what OCR has read from a page by what the page's file knows of it.
#pragma once

#include <functional>

#include "opencv2/nick/output.hpp"
#include "opencv2/nick/stages.hpp"
#include "results/typed_text.hpp"

namespace cv::nick {

/// Its pictures have the size of the one that was read. An image file has none of this.
struct PageEvidence
{
    std::vector<TypedWord> typed;
    Mat type;    ///< the typed text alone
    Mat bare;    ///< the page without what lies over it; empty if nothing does
    Mat covered; ///< the page with all that can hide a word, which type cannot; for a reading of PART_UNTYPED
    std::vector<TypedWord> existing; ///< the text that a search finds already
    std::vector<Rect2d> annotated, redacted;
    double dpi = 0;
    bool sawAll = true;      ///< the picture that was read has the typed text and the annotations
    bool hasOverlay = false; ///< and these may lie on words that only OCR can read
    bool hasPictures = true;
    bool hasVeils = false; ///< translucent shapes, which `bare` lacks
    bool hasHiddenText = false;
    bool isTyped = false; ///< and no scan
    bool needsLayer = true;

    void straighten(const PageWarp& warp, Size pixels);
};

/// `picture` gives what `read` was read from, and is called only if that is needed. `untyped` is as in TextRequest.
PageText sortText(const OCRResult& read, const std::function<Mat()>& picture, const PageEvidence& evidence,
                  const OCRResult& untyped = {});

} // namespace cv::nick
