// SPDX-License-Identifier: Apache-2.0
#include "ocr/layout/tidy.hpp"

#include <algorithm>

#include "ocr/layout/letters.hpp"

namespace cv::nick {
namespace {

bool isBar(const Shape& shape, int height)
{
    return shape.box.height > height && shape.box.width > 3 * shape.box.height && shape.area > 0.55 * shape.box.area();
}

} // namespace

Mat1b withoutPictures(const Mat1b& binary, int height)
{
    const Blobs blobs(binary);
    const std::vector<Shape> shapes = shapesOf(blobs);
    Mat1b result = binary.clone();
    blobs.paint(result, [&](int blob) { return isPicture(shapes[blob], height); });
    return result;
}

void eraseNonText(Mat1b& binary, int height)
{
    // Punctuation and accents lie this close to a letter.
    const Size reach(2 * height, height * 2 / 5);
    const Blobs blobs(binary);
    const std::vector<Shape> shapes = shapesOf(blobs);
    const int cell = cellFor(height);
    const Mat1b letters = markLetters(shapes, binary.size(), height, reach, cell);
    blobs.paint(binary, [&](int blob) {
        const Rect& box = shapes[blob].box;
        return isLineArt(shapes[blob], height) ||
               letters((box.y + box.height / 2) / cell, (box.x + box.width / 2) / cell) != 0;
    });
}

void invertBanners(Mat1b& binary, Mat1b grey, int height)
{
    constexpr int RIM = 3; // pixels at the bar's edge, which blur has made neither bar nor paper
    for (const Shape& shape : shapesOf(Blobs(binary)))
    {
        const Rect& box = shape.box;
        if (!isBar(shape, height) || box.height <= 4 * RIM)
            continue;
        const Rect inside(box.x + RIM, box.y + RIM, box.width - 2 * RIM, box.height - 2 * RIM);
        if (countNonZero(binary(inside).row(0)) + countNonZero(binary(inside).row(inside.height - 1)) >
            inside.width / 10)
            continue;
        const bool empty = countNonZero(binary(inside)) == 0;
        for (const Mat1b& image : {binary, grey})
        {
            Mat negative;
            normalize(~image(inside), negative, 0, 255, NORM_MINMAX);
            image((box + Size(2 * RIM, 2 * RIM) - Point(RIM, RIM)) & Rect(Point(), image.size())) = 255;
            if (!empty)
                negative.copyTo(image(inside));
        }
    }
}

bool hasBanner(const Mat1b& binary, int height)
{
    const std::vector<Shape> shapes = shapesOf(Blobs(binary));
    return std::any_of(shapes.begin(), shapes.end(), [height](const Shape& shape) { return isBar(shape, height); });
}

} // namespace cv::nick
