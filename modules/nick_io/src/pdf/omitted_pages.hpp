// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "pdf/source.hpp"

namespace cv::nick::pdf {

/** Removes all but the `kept` pages, with their annotations, the values of their fields and their bookmarks. Any of
those would otherwise carry a part of such a page into the new file. The caller makes the new list of pages. */
void forgetOtherPages(Source& source, const std::set<int>& kept);

} // namespace cv::nick::pdf
