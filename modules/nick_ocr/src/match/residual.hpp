// SPDX-License-Identifier: Apache-2.0
// What is left of the difference between two takes of a page, once their blur, tone and slight shifts are explained.
//
// As in astronomers' difference imaging (Alard and Lupton, 1998), the difference is fitted, block by block, with a few
// filters of the takes' mean. Each fit leans on its neighbours and on the whole page, so one letter cannot sway it.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick::match {

class Residual
{
public:
    /// The sides of the pictures are multiples of this.
    static constexpr int BLOCK = 16;

    /// From two aligned pictures of ink.
    Residual(const Mat1b& first, const Mat1b& second);

    /// The usual misfit of the blocks that have ink.
    float noise() const { return noise_; }

    /// The inputs of the change network, for a page with this `noise`.
    Mat features(float noise) const;

private:
    Mat1b first_, second_;
    Mat1f difference_, detail_, rest_;
    float noise_;
};

} // namespace cv::nick::match
