// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "results/typed_text.hpp"

namespace cv::nick {

/** A result without the words that are `dropped`, and with the `typed` ones in the place of what was read of them. It
keeps the order, the regions and the tables that the layout has found. */
OCRResult revised(const OCRResult& read, std::vector<bool> dropped, const std::vector<TypedWord>& typed = {});

} // namespace cv::nick
