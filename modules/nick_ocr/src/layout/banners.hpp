// SPDX-License-Identifier: Apache-2.0
// Light text on an even dark band, such as the header of a table. The black-and-white page decides between dark and
// light cell by cell, and so it may have only parts of such a band inverted.
#pragma once

#include <optional>

#include "layout/page.hpp"

namespace cv::nick::layout {

/// The page with the light letters of each band as its ink there, or nothing if it has no such band. `sheet` is
/// 255 where to look, or is empty.
std::optional<Page> withBannersOpened(const Page& page, const Mat1b& sheet);

} // namespace cv::nick::layout
