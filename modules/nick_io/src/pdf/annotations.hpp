// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <optional>

#include "pdf/content.hpp"
#include "pdf/page_move.hpp"

namespace cv::nick::pdf {

/// Moves the annotations with the picture that they lie on. Returns the box around what showed of them in `shown`.
Rect2d moveAnnotations(Object page, const Rect2d& shown, const PageMove& move);

/// A page of the same size, outside the list of pages, that draws the typed comments and stamps. None if it has none.
std::optional<Object> pageOfNotes(const Object& page, const Content& content);

/// Gives the right page of a spread its share of the annotations that the left one has, before either is moved.
void divideAnnotations(Object left, Object right, const PageMove& moveOfLeft);

} // namespace cv::nick::pdf
