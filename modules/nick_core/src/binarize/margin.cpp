// SPDX-License-Identifier: Apache-2.0
#include "binarize/margin.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "support/images/host.hpp"

namespace cv::nick {
namespace {

/// Of the tone that most of the crop's rim has. Its median would be the grey of the letters' edges where many touch it.
Scalar paperOf(const Mat& crop)
{
    constexpr int SAMPLES = 127;
    const int width = crop.cols - 1, height = crop.rows - 1;
    std::array<Scalar, SAMPLES> rim;
    for (int i = 0; i < SAMPLES; i++)
    {
        // The way round goes along the top and the right side, and then along their opposites.
        const auto way = static_cast<int>(int64{2} * (width + height) * i / SAMPLES), along = way % (width + height);
        const Point place(std::min(along, width), std::max(along - width, 0));
        rim.at(i) = sum(crop(Rect(way == along ? place : Point(width, height) - place, Size(1, 1))));
    }
    const auto lightness = [](const Scalar& colour) { return colour[0] + colour[1] + colour[2]; };
    std::sort(rim.begin(), rim.end(), [&](const Scalar& a, const Scalar& b) {
        return std::tuple(lightness(a), a[0], a[1], a[3]) < std::tuple(lightness(b), b[0], b[1], b[3]);
    });
    const Scalar all = std::accumulate(rim.begin(), rim.end(), Scalar());
    const bool isLight = 2 * lightness(all) > SAMPLES * lightness(rim.front() + rim.back());
    return rim.at(isLight ? SAMPLES - 1 - SAMPLES / 4 : SAMPLES / 4);
}

} // namespace

int Margin::apply(InputArray src, OutputArray dst, const Filter& filter)
{
    // In pixels. The shorter side of a crop lies between the first two. A thinner image holds no letter, and a thicker
    // one has enough paper, whose grain tells more than a flat margin.
    constexpr int THINNEST = 5, THICKEST = 23, WIDTH = 16;
    const Rect inner(Point(WIDTH, WIDTH), src.size());
    if (const int shorter = std::min(inner.width, inner.height); shorter < THINNEST || shorter > THICKEST)
    {
        filter(src, dst);
        return 0;
    }
    const Mat crop = onHost(src);
    page_.create(inner.size() + Size(2 * WIDTH, 2 * WIDTH), crop.type());
    page_ = paperOf(crop);
    crop.copyTo(page_(inner));
    if (dst.isUMat())
    {
        UMat result;
        filter(page_, result);
        result_ = download(result, result_);
    }
    else
        filter(page_, result_);
    deliver(result_(inner), dst);
    return WIDTH;
}

} // namespace cv::nick
