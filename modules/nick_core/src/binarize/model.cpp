// SPDX-License-Identifier: Apache-2.0
#include "binarize/model.hpp"

namespace cv::nick::model {

alignas(64) const short WEIGHTS[WEIGHT_ROWS * CHANNELS] = {
#include "binarize/weights.inc"
};

} // namespace cv::nick::model
