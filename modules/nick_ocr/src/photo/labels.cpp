// SPDX-License-Identifier: Apache-2.0
#include "photo/labels.hpp"

#include "learned/model.hpp"
#include "learned/unet.hpp"
#include "support/images/grids.hpp"

namespace cv::nick::photo {
namespace {

using learned::UNet;

/// At half the size: the lightness, two tints, the roughness and the local contrast. The scales are part of the
/// network, and photos/sheet_samples.py trains it with the same.
Mat featuresOf(const Mat3b& picture)
{
    const auto halved = [](const Mat& image) {
        Mat half;
        resize(image, half, Size(divUp(image.cols, 2), divUp(image.rows, 2)), 0, 0, INTER_AREA);
        return half;
    };
    Mat1b grey, smooth;
    cvtColor(picture, grey, COLOR_BGR2GRAY);
    blur(grey, smooth, Size(3, 3));
    const Mat1b levels = halved(grey);
    const Mat3b colours = halved(picture);
    absdiff(grey, smooth, smooth);
    const Mat1f rough = halved(Mat1f(smooth));
    Mat1f around;
    boxFilter(levels, around, CV_32F, Size(5, 5));
    const auto white = static_cast<float>(std::max(percentile(levels, 0.98), 32));
    const auto bounded = [](float value) { return 2 * value / (1 + std::abs(value)); };
    Mat_<Vec<short, 5>> features(levels.size());
    for (int i = 0; i < static_cast<int>(features.total()); i++)
    {
        const float level = levels(i), contrast = 24 / (around(i) + 16);
        const Vec3f tints = (Vec3f(colours(i)) - Vec3f::all(level)) * (4 / white);
        features(i) = Vec<float, 5>(3 * std::min(level / white, 1.2F) - 2, bounded(tints[0]), bounded(tints[2]),
                                    bounded(contrast * rough(i)), bounded(contrast * (level - around(i)))) *
                      UNet::ONE;
    }
    return features;
}

} // namespace

Labels::Labels(const Mat3b& picture)
{
    std::vector<Mat> odds;
    split(learned::sheetNetwork().run(featuresOf(picture)), odds);
    auto next = odds.begin();
    for (Mat1b* label : {&core, &sheet, &attached, &finger, &letters})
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
