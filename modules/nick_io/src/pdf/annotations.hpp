// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "pdf/page_move.hpp"

namespace cv::nick::pdf {

/// Moves the annotations with the picture that they lie on. Returns the box around what showed of them in `shown`.
Rect2d moveAnnotations(Object page, const Rect2d& shown, const PageMove& move);

/// Gives the right page of a spread its share of the annotations that the left one has, before either is moved.
void divideAnnotations(Object left, Object right, const PageMove& moveOfLeft);

} // namespace cv::nick::pdf
