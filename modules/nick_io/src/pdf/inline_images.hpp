// SPDX-License-Identifier: Apache-2.0
// qpdf finds the end of an inline image by looking for "EI", which can also be a part of its data.
#pragma once

#include "pdf/content.hpp"

namespace cv::nick::pdf {

/// The same operators, with a space in each "EI" inside an image in ASCII85, where white space means nothing.
std::string withoutFalseEnds(const std::string& operators);

/// Makes objects of the large inline images of a page that has this content.
void externalizeImages(Object page, const Content& content);

} // namespace cv::nick::pdf
