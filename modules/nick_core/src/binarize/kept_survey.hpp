// SPDX-License-Identifier: Apache-2.0
// What a Binarizer remembers of the latest frame that it surveyed.
#pragma once

#include "binarize/plan.hpp"

namespace cv::nick {

/// Later frames are compared with this one, and not each with the one before, so that slow changes add up.
class KeptSurvey
{
public:
    void keep(const Lines& lines, const Scale& scale, const Cells& cells, const Plan& plan);

    /// A quick test, which notices a camera that has moved before any pass over the frame.
    bool mayBeIn(const Lines& lines) const;
    /// Whether every cell, measured at scale(), is as it was, but for the noise.
    bool isIn(const Cells& cells) const;

    const Scale& scale() const { return scale_; }
    const Plan& plan() const { return plan_; }

private:
    Lines lines_;
    Scale scale_;
    Mat1b minGrey_, maxGrey_;
    Plan plan_;
};

} // namespace cv::nick
