// SPDX-License-Identifier: Apache-2.0
// Chooses between the readings of the two engines, whose confidences mean different things. The choice network does it.
// A change to its features needs it to be trained again.
#pragma once

#include "reading/vote.hpp"

namespace cv::nick {

/// The inputs of the network. Each piece has Tesseract's words and then the neural engine's, in a line of this
/// `height`.
Mat1f describeChoices(const std::vector<Piece>& pieces, float height);

/// Takes from each piece the words with fewer errors to be expected.
Words betterOf(const std::vector<Piece>& pieces, float height);

} // namespace cv::nick
