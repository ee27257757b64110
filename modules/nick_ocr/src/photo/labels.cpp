// SPDX-License-Identifier: Apache-2.0
#include "photo/labels.hpp"

#include "learned/model.hpp"
#include "learned/unet.hpp"
#include "support/images/grids.hpp"
#include "support/parallel.hpp"

namespace cv::nick::photo {
namespace {

using learned::UNet;

/// The lightness, two tints and the local contrast. The scales are part of the network, and photos/sheet_samples.py
/// trains it with the same.
Mat featuresOf(const Mat3b& picture)
{
    Mat1b grey;
    cvtColor(picture, grey, COLOR_BGR2GRAY);
    Mat1f around;
    boxFilter(grey, around, CV_32F, Size(9, 9));
    const float perLevel = 1.F / static_cast<float>(std::max(percentile(grey, 0.98), 32));
    const auto bounded = [](float value) { return 2 * value / (1 + std::abs(value)); };
    Mat4s features(grey.size());
    inParallel(features.rows, [&](int y) {
        for (int x = 0; x < features.cols; x++)
        {
            const float level = grey(y, x);
            const Vec3f tints = (Vec3f(picture(y, x)) - Vec3f::all(level)) * (4 * perLevel);
            features(y, x) = Vec4f(3 * std::min(level * perLevel, 1.2F) - 2, bounded(tints[0]), bounded(tints[2]),
                                   bounded(24 * (level - around(y, x)) / (around(y, x) + 16))) *
                             UNet::ONE;
        }
    });
    return features;
}

} // namespace

Labels::Labels(const Mat3b& picture)
{
    std::vector<Mat> odds;
    split(learned::sheetNetwork().run(featuresOf(picture)), odds);
    auto next = odds.begin();
    for (Mat1b* label : {&core, &sheet, &attached, &finger, &letters, &corner})
    {
        const Mat1s own = *next++;
        Mat1b cells(own.size());
        std::transform(own.begin(), own.end(), cells.begin(), [](short value) {
            return saturate_cast<uchar>(255 * learned::probabilityOf(static_cast<float>(value) / UNet::ONE));
        });
        resize(cells, *label, picture.size());
    }
}

} // namespace cv::nick::photo
