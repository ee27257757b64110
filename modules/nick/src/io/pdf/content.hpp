// SPDX-License-Identifier: Apache-2.0
// What a PDF's page draws, found by following its operators without drawing anything.
#pragma once

#include <cmath>
#include <set>

#include "io/pdf/geometry.hpp"

namespace cv::nick::pdf {

struct PlacedImage
{
    Object image;
    Matx33d placement; ///< from its unit square to the page's units
    bool isMask;       ///< it gives the shape of what is drawn, as the text of a copier's scan does
};

struct Content
{
    PageGeometry geometry;
    std::vector<PlacedImage> images = {}; ///< with their masks
    bool isPlain = true;                  ///< nothing is drawn but images, and they are neither clipped nor blended
    bool hasInlineImages = false;         ///< large ones, which `images` lacks
    size_t pathSegments = 0;

    /// Transforms from the unit square to generous boxes around the visible text, up to a limit on their number.
    std::vector<Matx33d> visibleText = {};
    size_t visibleBytes = 0;        ///< of all the visible text
    size_t hiddenBytes = 0;         ///< of text that is invisible or lies under a scan, as OCR leaves it
    double smallestType = HUGE_VAL; ///< in the page's units
    std::vector<Object> visibleFonts = {};

    std::vector<Object> streams = {};     ///< of the forms and patterns that the page draws
    std::vector<Object> annotations = {}; ///< those that show something
    std::set<std::string> names = {}, operators = {};
    std::vector<Object> missing = {}; ///< the XObjects that are named but not there

    /// The share of the page that lies under images.
    double coverage() const;
    /// A scan that has at most a few typed lines on it, such as a page number or a stamp.
    bool isScan() const;
    /// Whether OCR would only repeat what the page has.
    bool hasText() const;
};

/// The flags of an annotation, as in table 165 of ISO 32000-1.
constexpr int ANNOTATION_INVISIBLE = 1, ANNOTATION_HIDDEN = 2, ANNOTATION_PRINT = 4, ANNOTATION_NO_VIEW = 32,
              ANNOTATION_TOGGLE_NO_VIEW = 256;

int flagsOf(const Object& annotation);

/// Throws if a stream of the page is damaged.
Content contentOf(const Object& page);

/// Takes the hidden text out of the page's streams.
void removeHiddenText(Object page, const Content& content);

} // namespace cv::nick::pdf
