// SPDX-License-Identifier: Apache-2.0
// The blobs of a black-and-white page as letters: their size, their direction, and what among them is no text.
#pragma once

#include <vector>

#include "document/blobs.hpp"

namespace cv::nick {

struct Shape
{
    Rect box;
    int area = 0;
    int runs = 0;
};

/// By the blobs' numbers.
std::vector<Shape> shapesOf(const Blobs& blobs);

/// The typical height of the shapes that could be letters; 0 if there is none.
int letterHeight(const std::vector<Shape>& shapes);

/// Whether letters follow each other more closely down the page than across it.
bool runsDownwards(const Mat1b& binary, const std::vector<Shape>& shapes);

/// A frame, a fold or a rule, among letters of this height.
bool isLineArt(const Shape& shape, int height);

/// Or a margin, or a large heading.
bool isPicture(const Shape& shape, int height);

/// The side of a cell for markLetters().
int cellFor(int height);

/// The boxes of the letters, grown by `reach` on each side, as ink in a grid of `cell` pixels.
Mat1b markLetters(const std::vector<Shape>& shapes, Size page, int height, Size reach, int cell);

} // namespace cv::nick
