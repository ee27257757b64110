// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "pdf/objects.hpp"

class QPDFOutlineDocumentHelper;

namespace cv::nick::pdf {

/// Gives a link or a bookmark the place itself that it names, and returns that.
Object resolveDestination(const Object& link, QPDFOutlineDocumentHelper& names);

/// The bookmarks of a chain, and with `deep` those below them.
std::vector<Object> bookmarksFrom(const Object& first, bool deep);

/// Makes an indirect bookmark the last one below `parent`.
void appendBookmark(Object parent, Object item);

} // namespace cv::nick::pdf
