// SPDX-License-Identifier: Apache-2.0
// Blobs by the determinant of the Hessian, which is blind to the stripes that lines of text make. Each is described by
// the signs of its surroundings' cosine transform. Unlike ORB's corners, both survive at a size where letters do not.
#include "match/landmarks.hpp"

#include <opencv2/imgproc.hpp>

#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::match {
namespace {

constexpr int PATCH = 16, LEVELS = 7, PER_LEVEL = 130;
constexpr double SIGMA = 1.6, LEVEL_STEP = 1.19; // in a level's pixels, and from each level to the next

/// The coefficients that give the bits, the coarsest first. Those of plain stripes are alike all over a page.
const std::vector<Point>& frequencies()
{
    static const std::vector<Point> all = [] {
        std::vector<Point> chosen =
            filtered(mapped(indices(PATCH * PATCH), [](int i) { return Point(i % PATCH, i / PATCH); }),
                     [](Point one) { return one.x > 0 && one.y > 0; });
        sortBy(chosen, [](Point one) { return one.dot(one); });
        chosen.resize(64);
        return chosen;
    }();
    return all;
}

Mat1f hessianDeterminant(const Mat1f& level)
{
    Mat1f result = Mat1f::zeros(level.size());
    for (int y = 1; y + 1 < level.rows; y++)
    {
        const float *above = level[y - 1], *here = level[y], *below = level[y + 1];
        for (int x = 1; x + 1 < level.cols; x++)
        {
            const float mixed = (above[x - 1] - above[x + 1] - below[x - 1] + below[x + 1]) / 4;
            result(y, x) =
                (here[x - 1] - 2 * here[x] + here[x + 1]) * (above[x] - 2 * here[x] + below[x]) - mixed * mixed;
        }
    }
    return result;
}

/// Sets the orientation, so that the side with the most ink is on the right, and computes the descriptor.
void describe(Landmark& landmark, const Mat1f& level, Point2f centre)
{
    static const Mat1f window = [] {
        Mat1f hann;
        createHanningWindow(hann, Size(PATCH + 4, PATCH + 4), CV_32F);
        return hann(Rect(2, 2, PATCH, PATCH)).clone();
    }();
    constexpr float SPACING = 1.5F; // of the samples, in the level's pixels
    const float first = (PATCH - 1) * SPACING / 2;
    Mat1f patch, spectrum;
    warpAffine(level, patch, Matx23f(SPACING, 0, centre.x - first, 0, SPACING, centre.y - first), Size(PATCH, PATCH),
               INTER_LINEAR | WARP_INVERSE_MAP);
    patch = (patch - patch.dot(window) / sum(window)[0]).mul(window);
    dct(patch, spectrum);
    const Point2f lean(-spectrum(0, 1), -spectrum(1, 0));
    landmark.quarterTurns = std::abs(lean.x) > std::abs(lean.y) ? (lean.x > 0 ? 0 : 2) : (lean.y > 0 ? 1 : 3);
    landmark.descriptor = 0;
    for (size_t i = 0; i < frequencies().size(); i++)
    {
        // A quarter turn swaps the frequencies and mirrors one axis, which changes the signs of its odd ones.
        Point at = frequencies()[i];
        bool isNegated = false;
        for (int turn = 0; turn < landmark.quarterTurns; turn++)
        {
            isNegated = isNegated != (at.y % 2 != 0);
            std::swap(at.x, at.y);
        }
        landmark.descriptor |= uint64_t{(spectrum(at) > 0) != isNegated} << i;
    }
}

void addLevel(const Mat1f& level, Point2f pixel, std::vector<Landmark>& landmarks)
{
    constexpr float FAINTEST = 1.5F;
    const Mat1f response = hessianDeterminant(level);
    Mat1f highest;
    dilate(response, highest, Mat1b(5, 5, uchar{1}));
    std::vector<Point> peaks;
    findNonZero((response == highest) & (response > FAINTEST), peaks);
    sortBy(peaks, [&](Point peak) { return -response(peak); });
    peaks.resize(std::min<size_t>(peaks.size(), PER_LEVEL));
    for (const Point& peak : peaks)
    {
        const auto offset = [&](Point step) {
            const float before = response(peak - step), after = response(peak + step);
            return (after - before) / (2 * (2 * response(peak) - before - after) + 1e-6F);
        };
        const Point2f centre = Point2f(peak) + Point2f(offset({1, 0}), offset({0, 1}));
        Landmark landmark{{(centre.x + 0.5F) * pixel.x, (centre.y + 0.5F) * pixel.y}, pixel.x, 0, 0};
        describe(landmark, level, centre);
        landmarks.push_back(landmark);
    }
}

} // namespace

Mat1f withoutStripes(const Mat& ink, int length)
{
    Mat1f result, mean;
    ink.convertTo(result, CV_32F);
    for (const Size& way : {Size(length, 1), Size(1, length)})
    {
        blur(result, mean, way);
        result -= mean;
    }
    return result;
}

std::vector<Landmark> findLandmarks(const Mat1b& ink)
{
    constexpr double FINEST_PIXEL = 2.2; // of the map's
    std::vector<Landmark> landmarks;
    for (int i = 0; i < LEVELS; i++)
    {
        const Size size = Size2d(ink.size()) / (FINEST_PIXEL * std::pow(LEVEL_STEP, i));
        if (std::min(size.width, size.height) < 5)
            break;
        Mat level;
        resize(ink, level, size, 0, 0, INTER_AREA);
        level.convertTo(level, CV_32F);
        GaussianBlur(level, level, Size(), SIGMA);
        addLevel(level, Point2d(1.0 * ink.cols / size.width, 1.0 * ink.rows / size.height), landmarks);
    }
    return landmarks;
}

} // namespace cv::nick::match
