// SPDX-License-Identifier: Apache-2.0
// Where the two pages of a spread meet.
#include "opencv2/nick/photo.hpp"
#include "support/images/checks.hpp"
#include "support/images/depth.hpp"
#include "support/lists.hpp"

namespace cv::nick {

int findGutter(InputArray spread)
{
    constexpr int WIDTH = 1000, REACH = 130, VALLEY = 25; // the last two are columns at that width
    constexpr int MIN_STEP = 24;
    // The most edges that a cut may cross, as a share of the text's usual density of them, and the weights of a shadow
    // and of the distance from the middle in a cut's cost.
    constexpr float MAX_CROSSED = 0.2F, DEEP_SHADOW = 0.6F, OFF_CENTRE = 0.15F;
    checkPage("findGutter", "spread", spread);
    if (spread.cols() <= spread.rows() || spread.cols() < 2 * VALLEY)
        return 0;
    // The picture may be the caller's own, so the filters below work on a copy even if it has this width already.
    const Mat picture = greyPicture(toEightBitPicture(spread));
    Mat grey;
    resize(picture, grey, Size(WIDTH, std::max(cvRound(1.0 * WIDTH * picture.rows / picture.cols), 2)), 0, 0,
           INTER_AREA);

    // Text has many steps down each column. A gutter's shadow, being a line, has none.
    Mat steps, edgeDensity, light;
    absdiff(grey.rowRange(1, grey.rows), grey.rowRange(0, grey.rows - 1), steps);
    reduce(steps > MIN_STEP, edgeDensity, 0, REDUCE_AVG, CV_32F);
    blur(edgeDensity, edgeDensity, Size(5, 1));
    dilate(grey, grey, Mat1b(15, 1, uchar{1}));
    reduce(grey, light, 0, REDUCE_AVG, CV_32F);
    const std::vector<float> densities = edgeDensity, paper = light;
    const float usual = std::max(quantileOf(densities, 0.8), 2.F);

    std::pair best(HUGE_VALF, 0);
    for (int x = WIDTH / 2 - REACH; x <= WIDTH / 2 + REACH; x++)
    {
        const float beside = std::min(paper[x - VALLEY], paper[x + VALLEY]);
        const float shadow = std::max(beside - paper[x], 0.F) / (beside + 1), crossed = densities[x] / usual;
        if (crossed < MAX_CROSSED + shadow)
            best = std::min(best, {crossed - DEEP_SHADOW * std::sqrt(std::max(shadow - 0.02F, 0.F)) +
                                       OFF_CENTRE * static_cast<float>(std::abs(x - WIDTH / 2)) / REACH,
                                   x});
    }
    return cvRound(1.0 * best.second * spread.cols() / WIDTH);
}

} // namespace cv::nick
