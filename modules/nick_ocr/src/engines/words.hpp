// SPDX-License-Identifier: Apache-2.0
// What the words of a line say about how well it was read.
#pragma once

#include "engines/engine.hpp"
#include "support/text/text_boxes.hpp"

namespace cv::nick {

struct Characters
{
    explicit Characters(const std::string& text);

    int all = 0; ///< without spaces
    int letters = 0, digits = 0;
    int rightToLeft = 0; ///< letters of Hebrew and Arabic
    int cjkLetters = 0;  ///< letters of Chinese, Japanese and Korean, each of which says as much as several others
    bool startsLowerCase = false;

    /// The number of Latin letters and digits that would carry about as much information.
    int content() const { return letters + digits + cjkLetters; }
    bool isNumber() const { return digits > letters; }
};

/// The line's confidence, reduced if it has no whole word, since a row of strokes is read confidently as = or I.
float legibilityOf(const ReadLine& line);

/// The content of the words that a picture or a stain would hardly be read as.
int sureContentOf(const ReadLine& line);

} // namespace cv::nick
