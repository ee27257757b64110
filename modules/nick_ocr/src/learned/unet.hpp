// SPDX-License-Identifier: Apache-2.0
// The small networks that label pictures. doc/training.md says how they are trained.
#pragma once

#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick::learned {

/** A convolutional network that halves a picture several times, and doubles it again part of the way (Ronneberger,
Fischer and Brox, 2015). It computes in integers, so every processor gives the same labels. */
class UNet
{
public:
    /// The inputs and the outputs count in this part of 1.
    static constexpr int ONE = 256;

    /// The weights are stored as those of a Model are.
    UNet(const short* first, const short* end);

    /// From CV_16S with a channel for each input, to a smaller CV_16S with a channel for each output's log-odds.
    Mat run(const Mat& inputs) const;

    struct Layer
    {
        int side, inputs, outputs;
        Mat1s weights; ///< as a Convolution takes them
        std::vector<int> biases;
    };

private:
    std::vector<Layer> layers_;
    size_t down_ = 0; ///< the layers before the first that doubles
};

/// The probabilities, from 0 to 255, of a network whose outputs are the 2 x 2 pixels of their place, row by row.
Mat1b coverOf(const Mat_<Vec4s>& odds);

/// Where a picture has sheets, and what lies on them.
const UNet& sheetNetwork();
/// Which pixels under a rule or the strokes of a pen are text.
const UNet& tangleNetwork();
/// Which pixels of a worn line were meant to be ink.
const UNet& mendingNetwork();
/// Whether a number has a minus at its end, and whether a decimal point opens it.
const UNet& minusNetwork();
/// Where a line has raised or lowered type, and what that says.
const UNet& shiftNetwork();
/// Where two aligned maps of ink differ in what is written.
const UNet& changeNetwork();
/// Where only one of two aligned takes has a broad mark.
const UNet& tintNetwork();

} // namespace cv::nick::learned
