// SPDX-License-Identifier: Apache-2.0
#include "photo/scene.hpp"

#include "support/images/depth.hpp"
#include "support/images/grids.hpp"
#include "support/parallel.hpp"

namespace cv::nick::photo {
namespace {

/// A closing. OpenCV's own runs on one thread.
Mat3b withoutStrokes(Mat3b picture)
{
    constexpr int WIDEST_STROKE = 9, STRIPES = 4;
    for (const MorphTypes step : {MORPH_DILATE, MORPH_ERODE})
    {
        const Mat3b source = std::exchange(picture, Mat3b(picture.size()));
        inParallel(std::min(STRIPES, source.rows), [&](int i) {
            const int count = std::min(STRIPES, source.rows);
            const Range rows(source.rows * i / count, source.rows * (i + 1) / count);
            morphologyEx(source.rowRange(rows), picture.rowRange(rows), step,
                         Mat1b(WIDEST_STROKE, WIDEST_STROKE, uchar{1}));
        });
    }
    return picture;
}

/// The background with the pale lines that are no part of any print, since a sheet on a white desk shows only by its
/// shadow.
Mat3b withThinShadows(const Mat3b& background, const Mat3b& plain, const Mat1b& depth)
{
    // Levels of grey. Print is deeper than the first, or it is at least this deep over a patch.
    constexpr int DEEPEST = 75, PALE_PRINT = 12;
    Mat1b patches;
    blur(depth, patches, Size(9, 9));
    Mat3b result = plain.clone();
    background.copyTo(result, dilated((depth > DEEPEST) | (patches > PALE_PRINT), 5));
    return result;
}

} // namespace

bool isPlausible(const Quad& quad, Size frame)
{
    // The sine of the sharpest corner, a share of the frame, and the largest ratio of opposite sides.
    constexpr float MIN_SINE = 0.68F, MAX_OVERHANG = 0.2F, MAX_TAPER = 2.4F;
    const auto longer = static_cast<float>(std::max(frame.width, frame.height));
    const float overhang = MAX_OVERHANG * longer;
    const Rect2f bounds(Point2f(-overhang, -overhang), Size2f(frame) + Size2f(2 * overhang, 2 * overhang));
    for (size_t i = 0; i < 4; i++)
    {
        const Point2f side = quad[(i + 1) % 4] - quad[i], next = quad[(i + 2) % 4] - quad[(i + 1) % 4];
        if (!bounds.contains(quad[i]) || norm(side) > MAX_TAPER * norm(quad[(i + 3) % 4] - quad[(i + 2) % 4]) ||
            unit(side).cross(unit(next)) < MIN_SINE)
            return false;
    }
    return true;
}

Scene::Scene(const Mat& photo)
{
    const double scale = 1.0 * SIDE / std::max(photo.cols, photo.rows);
    const Size size(std::max(cvRound(photo.cols * scale), 1), std::max(cvRound(photo.rows * scale), 1));
    toPhoto = Point2d(1.0 * photo.cols / size.width, 1.0 * photo.rows / size.height);
    // Sampling, where averaging would read every pixel, also leaves the paper between the letters unmixed.
    Mat twice;
    resize(photo, twice, size * 2, 0, 0, INTER_LINEAR);
    twice = toEightBitPicture(twice);
    if (twice.channels() == 1)
        cvtColor(twice, twice, COLOR_GRAY2BGR);
    resize(twice, plain, size, 0, 0, INTER_AREA);
    labels = Labels(plain);
    resize(withoutStrokes(twice), background, size, 0, 0, INTER_AREA);
    cvtColor(background - plain, ink, COLOR_BGR2GRAY);

    // White paper on a white desk often differs only in its tint.
    Mat3f opponents;
    withThinShadows(background, plain, ink).convertTo(opponents, CV_32F);
    transform(opponents, opponents, Matx33f(0.25F, 0.5F, 0.25F, 0, -1, 1, -0.8F, 0.4F, 0.4F));
    GaussianBlur(opponents, opponents, Size(5, 5), 1);
    gradients = Mat_<Point2f>(size, Point2f());
    inParallel(std::max(size.height - 2, 0), [&](int above) {
        const int y = above + 1;
        for (int x = 1; x + 1 < size.width; x++)
        {
            const Vec3f across = opponents(y, x + 1) - opponents(y, x - 1),
                        down = opponents(y + 1, x) - opponents(y - 1, x);
            const Point2f light(across[0], down[0]);
            Point2f best = light;
            for (const int tint : {1, 2})
            {
                if (const Point2f gradient(across[tint], down[tint]); gradient.dot(gradient) > best.dot(best))
                    best = gradient.dot(light) < 0 ? -gradient : gradient;
            }
            gradients(y, x) = best / 2;
        }
    });
}

} // namespace cv::nick::photo
