// SPDX-License-Identifier: Apache-2.0
#include "match/flow.hpp"

#include <opencv2/imgproc.hpp>

#include "match/contrast.hpp"

namespace cv::nick::match {

double bendOnto(Mat1b& moved, const Mat1b& fixed)
{
    constexpr double WINDOW = 7; // its deviation in pixels; wide, so that a letter mostly keeps its shape
    const auto smooth = [](const Mat& values, double sigma) {
        Mat1f result;
        values.convertTo(result, CV_32F);
        GaussianBlur(result, result, Size(), sigma);
        return result;
    };
    Mat_<Vec2f> grid(fixed.size()), flow(fixed.size(), Vec2f());
    for (int i = 0; i < static_cast<int>(grid.total()); i++)
        grid(i) = Point2f(Point(i % grid.cols, i / grid.cols));
    const Mat1b start = moved;
    moved = start.clone();
    for (const double blur : {3.0, 3.0, 2.0, 2.0, 1.5, 1.0, 1.0})
    {
        const Mat1f a = smooth(moved, blur), b = smooth(fixed, blur), miss = b - a;
        Mat1f x, y;
        Sobel((a + b) / 4, x, -1, 1, 0, 1);
        Sobel((a + b) / 4, y, -1, 0, 1, 1);
        const auto sum = [&](const Mat1f& one, const Mat1f& other) { return smooth(one.mul(other), WINDOW); };
        const Mat1f xx = sum(x, x) + 1, xy = sum(x, y), yy = sum(y, y) + 1, ofX = sum(x, miss), ofY = sum(y, miss);
        for (int i = 0; i < static_cast<int>(flow.total()); i++)
            flow(i) += Matx22f(xx(i), xy(i), xy(i), yy(i)).solve(Vec2f(ofX(i), ofY(i)), DECOMP_LU);
        GaussianBlur(flow, flow, Size(), WINDOW / 2);
        remap(start, moved, grid + flow, noArray(), INTER_CUBIC, BORDER_REPLICATE);
    }
    return norm(flow, NORM_L2, fixed >= INK) / std::sqrt(countNonZero(fixed >= INK) + 1);
}

} // namespace cv::nick::match
