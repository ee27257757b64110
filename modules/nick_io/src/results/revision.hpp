// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "results/typed_text.hpp"

namespace cv::nick {

/** A result without the words that are `dropped`, and with the `typed` ones in the place of what was read of them. It
keeps the order, the regions and the tables that the layout has found. A word that `liesBeneath` the type is replaced
only by one that says the same. */
OCRResult revised(const OCRResult& read, std::vector<bool> dropped, const std::vector<TypedWord>& typed = {},
                  std::vector<bool> liesBeneath = {});

} // namespace cv::nick
