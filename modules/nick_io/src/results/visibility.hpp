// SPDX-License-Identifier: Apache-2.0
// Tells from pictures of a page which of its words a person can see.
#pragma once

#include "opencv2/nick/result.hpp"

namespace cv::nick {

/// Of the contrast that a word would have had, a box that is 90% opaque leaves a tenth.
constexpr double VEILED = 0.125;

/// How the shown picture follows the bare one inside a box.
struct Likeness
{
    Likeness(const Mat& shown, const Mat1b& bare, Rect box);

    double correlation = 0;
    double slope = 0; ///< in the colour that keeps the most contrast
};

/// Whether the picture shows all of a typed word. `type` has the typed text alone, in black on white.
bool showsType(Rect box, const Mat1b& type, const Mat& picture);

/// The same for a word of the `bare` page, under whatever the picture has on top of it. Its line has letters of
/// this `size`.
bool showsThrough(Rect box, int size, const Mat1b& bare, const Mat& picture);

/// The words under a dark box that has become a part of the picture. OCR can read them, but a person cannot.
std::vector<bool> blackedOut(const std::vector<TextBox>& words, const Mat1b& picture);

/// The boxes of the shapes that have the size of a letter.
std::vector<Rect> lettersIn(const Mat& picture, double dpi);

} // namespace cv::nick
