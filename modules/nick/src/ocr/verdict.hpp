// SPDX-License-Identifier: Apache-2.0
// Which readings are text, and which are what a stain or a picture was read as.
#pragma once

#include "document/layout/look.hpp"
#include "ocr/line_reader.hpp"

namespace cv::nick {

struct Candidate
{
    Reading reading;
    layout::Look look;
};

/// True for text. The lines share one plane.
std::vector<bool> tellTextFromJunk(const std::vector<Candidate>& candidates, float letterSize);

/// A picture holds shapes that read as a letter or two, and quite surely.
bool isTextInPicture(const Reading& reading);

} // namespace cv::nick
