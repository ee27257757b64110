// SPDX-License-Identifier: Apache-2.0
// The ways to draw a page: whole, or with a part of what it shows left out.
#pragma once

#include "pdf/rewriting.hpp"

namespace cv::nick::pdf {

/// It refers to the Content that it was made for.
struct View
{
    Edit edit; ///< empty to draw all of the page's own content
    std::vector<Object> annotations = {};
    bool showsType = true;                            ///< so it needs the resolution for that
    Edit (*editAppearance)(const Content&) = nullptr; ///< the same for the content of each annotation
};

/// As a reader sees it.
View shownView(const Content& content);
/// The same without the typed text.
View untypedView(const Content& content, bool withAnnotations);
/// What lies under the annotations and the translucent shapes.
View bareView(const Content& content, bool withText);
/// The typed text that is meant to be seen, with that of fields and of comments that a reader has to draw, in black on
/// white.
View typeView(const Content& content, bool withTilted);

/// For a search of the page's own text, but for tilted type, whose boxes would cover other words.
View textView(const Content& content, bool withHidden);

/// The one image that fills the page and is all that the view shows, or null.
const Mark* soleImageOf(const Content& content, const View& view);

/// The EXIF orientation in which an image fills the page, when that is drawn at this size. It is 0 if it does not.
int orientationOf(const Mark& image, const PageGeometry& page, Size pixels);

} // namespace cv::nick::pdf
