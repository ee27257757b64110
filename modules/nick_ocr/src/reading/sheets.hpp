// SPDX-License-Identifier: Apache-2.0
// Reads the sheets of one picture in turn.
#pragma once

#include "reading/analysis.hpp"

namespace cv::nick {

/// `read` gets the part of the picture around each sheet. The result has their texts one after another.
OCRResult readEachSheet(const Mat& picture, const photo::FoundPages& sheets,
                        const std::function<OCRResult(const SourcePicture&, const photo::FoundPages&)>& read);

} // namespace cv::nick
