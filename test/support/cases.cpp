// SPDX-License-Identifier: Apache-2.0
#include "support/cases.hpp"

#include <opencv2/nick.hpp>

#include "support/reference.hpp"

namespace opencv_test {
namespace {

int randomUpTo(RNG& random, int limit)
{
    const int bound = random.uniform(0, 3) == 0 ? std::min(limit, 12) : limit;
    return random.uniform(1, bound + 1);
}

void fillRandomly(RNG& random, Mat& image)
{
    const int level = random.uniform(0, 254);
    switch (random.uniform(0, 4))
    {
    case 0:
        random.fill(image, RNG::UNIFORM, 0, 256);
        break;
    case 1:
        random.fill(image, RNG::UNIFORM, 0, 2);
        image *= 255;
        break;
    case 2:
        random.fill(image, RNG::UNIFORM, level, level + 3);
        break;
    default:
        random.fill(image, RNG::NORMAL, level, 2);
        for (size_t i = 0; i < 1 + image.total() / 500; i++)
        {
            const Point corner(random.uniform(0, image.cols), random.uniform(0, image.rows));
            rectangle(image, Rect(corner, Size(3, 2)), Scalar::all(random.uniform(0, 256)), FILLED);
        }
    }
}

} // namespace

std::ostream& operator<<(std::ostream& stream, const ThresholdCase& input)
{
    return stream << input.src.size() << " x " << input.src.channels() << ", window " << input.window << ", k "
                  << format("%.17g", input.k) << ", type " << input.type << ", method " << input.method << ", r "
                  << input.range << ", depth " << input.src.depth();
}

Mat randomImage(RNG& random, Size size, int type)
{
    Mat image(size, type);
    random.fill(image, RNG::UNIFORM, 0, image.depth() == CV_16U ? 65536 : 256);
    return image;
}

ThresholdCase randomCase(RNG& random, Size maxSize, int maxWindow, int method)
{
    const int width = randomUpTo(random, maxSize.width);
    const Size size(width, randomUpTo(random, maxSize.height));
    const int channels = std::max(random.uniform(0, 5), 1);
    const int margin = random.uniform(0, 2) * random.uniform(1, 6);
    const Mat whole = randomImage(random, size + Size(2 * margin, 2 * margin), CV_8UC(channels == 2 ? 1 : channels));
    Mat src = whole(Rect(Point(margin, margin), size));
    fillRandomly(random, src);
    const int window = 2 * randomUpTo(random, maxWindow / 2) + 1;
    const std::vector<double> ks{-0.15, -0.02, 0, -1, 1, random.uniform(-1.0, 1.0), random.uniform(-0.3, 0.0)};
    const double k = ks[random.uniform(0, static_cast<int>(ks.size()))];
    const int type = random.uniform(0, 2) == 0 ? THRESH_BINARY : THRESH_BINARY_INV;
    const bool ownRange = method == nick::METHOD_SAUVOLA && random.uniform(0, 3) == 0;
    return {src, window, k, type, method, ownRange ? std::pow(2.0, random.uniform(-2.0, 9.0)) : 0};
}

ThresholdCase deepened(RNG& random, ThresholdCase input)
{
    Mat grey;
    extractChannel(input.src, grey, 0);
    const int kind = random.uniform(0, 4);
    grey.convertTo(input.src, CV_16U, kind < 2 ? 256 : 1, kind == 2 ? 65280 : 0);
    if (kind == 0)
        input.src += randomImage(random, grey.size(), CV_16UC1) / 257;
    input.range *= 256;
    return input;
}

ThresholdCase withTieAt(ThresholdCase input, Point point, double offset)
{
    // Every rule is linear in k.
    input.k = 0;
    const double mean = referenceThresholds(input)(point);
    input.k = 1;
    const double slope = referenceThresholds(input)(point) - mean;
    const double pixel = sum(input.src(Rect(point, Size(1, 1))))[0];
    input.k = slope == 0 ? 0 : std::clamp((pixel + offset - mean) / slope, -1.0, 1.0);
    return input;
}

void applyCase(const ThresholdCase& input, InputArray src, OutputArray dst, int kernel, Size group)
{
    if (input.method == nick::METHOD_NICK)
        nick::nickThreshold(src, dst, input.window, input.k, input.type, kernel, group);
    else
        nick::localThreshold(src, dst, input.method, input.window, input.k, input.type, input.range, kernel, group);
}

Mat onCpu(const ThresholdCase& input)
{
    Mat dst;
    applyCase(input, input.src, dst);
    return dst;
}

} // namespace opencv_test
