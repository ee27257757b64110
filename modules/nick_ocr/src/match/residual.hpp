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

    /// From two aligned pictures of ink. If they are only a part of a `page`, its fit and its noise hold for them.
    Residual(const Mat1b& first, const Mat1b& second, const Residual* page = nullptr);

    /// The inputs of the change network.
    Mat features() const;

private:
    Mat1b first_, second_;
    Mat1f difference_, detail_, rest_;
    Mat1d whole_; ///< the normal equations of all blocks
    float noise_; ///< the usual misfit of those that have ink
};

} // namespace cv::nick::match
