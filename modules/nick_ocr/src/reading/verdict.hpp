// SPDX-License-Identifier: Apache-2.0
// Which readings are text, and which are what a stain or a picture was read as.
#pragma once

#include "layout/appearance.hpp"
#include "reading/line_reader.hpp"

namespace cv::nick {

struct Candidate
{
    Reading reading;
    layout::Appearance appearance;
};

/// True for text. The lines share one plane.
std::vector<bool> classifyAsText(const std::vector<Candidate>& candidates, float letterSize);

/// Whether a line that is not taken for text is enough like it for the user to be told.
bool isWorthListing(const Candidate& candidate);

/// Whether it is text even in a picture, which holds shapes that read quite surely as a letter or two.
bool isBeyondDoubt(const Reading& reading);

} // namespace cv::nick
