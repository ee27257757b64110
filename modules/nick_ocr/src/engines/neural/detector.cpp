// SPDX-License-Identifier: Apache-2.0
#include "engines/neural/detector.hpp"

#include "support/images/geometry.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

constexpr int STRIDE = 32; // the network's sides are multiples of this
// A larger tile repeats less work at its seams, and takes about 300 bytes of memory for each pixel.
constexpr int LARGEST_TILE = 960, TILE_MARGIN = 32;

/// The probability, from 0 to 255, that each pixel lies in the shrunk box of a line.
Mat1b probabilityMapOf(const OnnxModel& model, const Mat& picture, ProgressMonitor& monitor)
{
    const Scalar mean(0.485, 0.456, 0.406), deviation(0.229, 0.224, 0.225);
    const auto evenPart = [](int length) { return divUp(length / STRIDE, divUp(length, LARGEST_TILE)) * STRIDE; };
    const Size step(evenPart(picture.cols), evenPart(picture.rows));
    const Rect all(Point(), picture.size());
    Mat1b probabilities(picture.size());
    for (int y = 0; y < picture.rows; y += step.height)
    {
        for (int x = 0; x < picture.cols; x += step.width)
        {
            monitor.check();
            const Rect own = Rect(Point(x, y), step) & all;
            const Rect seen = (own - Point(TILE_MARGIN, TILE_MARGIN) + Size(2 * TILE_MARGIN, 2 * TILE_MARGIN)) & all;
            const OnnxModel::Output output = model.run(picture(seen), mean, deviation);
            if (output.values.size() != seen.size())
                model.reject("it gives no map of the picture");
            output.values(own - seen.tl()).convertTo(probabilities(own), CV_8U, 255);
        }
    }
    return probabilities;
}

} // namespace

std::vector<RotatedRect> detectLines(const OnnxModel& model, const Mat& picture, double scale, ProgressMonitor& monitor)
{
    // The least probability of a pixel, and the least mean in a box. Lower ones find fainter lines, and more false
    // ones.
    constexpr double PIXEL_THRESHOLD = 0.25 * 255, BOX_THRESHOLD = 0.5 * 255;
    // The network was trained on boxes that are shrunk in proportion to their area over their perimeter. This undoes
    // that.
    constexpr float UNCLIP_RATIO = 1.6F;
    Mat scaled;
    resize(picture, scaled,
           Size(std::max(cvRound(picture.cols * scale), 1), std::max(cvRound(picture.rows * scale), 1)), 0, 0,
           scale < 1 ? INTER_AREA : INTER_CUBIC);
    const Point2f back(Point2d(1.0 * picture.cols / scaled.cols, 1.0 * picture.rows / scaled.rows));
    const Rect inside(Point(), scaled.size());
    copyMakeBorder(scaled, scaled, 0, -scaled.rows & (STRIDE - 1), 0, -scaled.cols & (STRIDE - 1), BORDER_REPLICATE);
    const Mat1b probabilities = probabilityMapOf(model, scaled, monitor)(inside);

    std::vector<std::vector<Point>> contours;
    findContours(probabilities > PIXEL_THRESHOLD, contours, RETR_EXTERNAL, CHAIN_APPROX_SIMPLE);
    std::vector<RotatedRect> lines;
    for (const std::vector<Point>& contour : contours)
    {
        const Rect box = boundingRect(contour);
        Mat1b mask = Mat1b::zeros(box.size());
        fillPoly(mask, std::vector{contour}, 255, LINE_8, 0, -box.tl());
        RotatedRect line = minAreaRect(contour);
        line.size += Size2f(2, 2);
        if (std::min(line.size.width, line.size.height) < 4 || cv::mean(probabilities(box), mask)[0] < BOX_THRESHOLD)
            continue;
        const float growth = UNCLIP_RATIO * line.size.area() / (line.size.width + line.size.height);
        line.size = (line.size + Size2f(growth, growth)) * ((back.x + back.y) / 2);
        line.center = Point2f((line.center.x + 0.5F) * back.x, (line.center.y + 0.5F) * back.y);
        lines.push_back(line);
    }
    std::reverse(lines.begin(), lines.end()); // to begin at the top
    return lines;
}

} // namespace cv::nick
