// SPDX-License-Identifier: Apache-2.0
// The picture of a page: its images, and whatever cannot be parted from them. A new picture can take its place, and all
// the rest stays as text and drawing.
#pragma once

#include "opencv2/nick/stages.hpp"
#include "pdf/pictures.hpp"
#include "pdf/views.hpp"

namespace cv::nick::pdf {

/** Which of the marks make the picture. It is empty for a page that has none, such as a typed one with a logo. Shapes
cannot follow a page that is bent straight, so `takesShapes` makes them a part of it. */
std::vector<bool> marksOfPicture(const Content& content, bool takesShapes);

/// Those marks alone.
View pictureView(const Content& content, const std::vector<bool>& picture);

/// The pixels of a scan that would be smaller as this PdfPicture. They are empty for any other page.
/// `profile` gets that of their colours.
Mat pictureToRestyle(const Object& page, const Content& content, int style, std::string& profile);

struct NewPicture
{
    std::vector<Layer> layers;
    PageWarp warp; ///< by which it was made from the old one
    bool dropsHiddenText = false;
};

/// `content` is that of the page as it was. Text that was drawn into the picture stays, and becomes invisible.
void replacePicture(Object page, const Content& content, const NewPicture& picture, const Spool& spool);

} // namespace cv::nick::pdf
