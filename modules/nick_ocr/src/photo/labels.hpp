// SPDX-License-Identifier: Apache-2.0
// What the sheet network sees in a picture.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick::photo {

/// Each is a probability from 0 to 255, at the size of the picture.
struct Labels
{
    /// The pixels between a sheet's edge and its core. They keep apart the cores of sheets that touch.
    static constexpr float RIM = 5;
    static constexpr int SURE = 215, LIKELY = 127, POSSIBLE = 64, CONCEIVABLE = 12;

    Labels() = default;
    /// The picture's longer side is Scene::SIDE.
    explicit Labels(const Mat3b& picture);

    Mat1b core;
    Mat1b sheet;    ///< also where something covers it
    Mat1b attached; ///< a note or a tab on a sheet
    Mat1b finger;
    Mat1b letters; ///< on anything
    Mat1b corner;  ///< a spot on each corner of a sheet
};

} // namespace cv::nick::photo
