// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "opencv2/nick/input.hpp"

namespace cv::nick {

/** The resolution at which a picture is put on a page. Many files state none, and cameras state 72 dpi whatever they
show. Such a picture fills A4, unless it makes an ordinary sheet as it is. */
inline Size2f dpiOnPaper(Size pixels, Size2f stated)
{
    constexpr float USUAL_DPI = 300, OF_A_SCREEN = 100;
    constexpr float A4_WIDTH = 8.268F, A4_HEIGHT = 11.693F, A5_HEIGHT = 8.2F, LEGAL = 14.1F, TABLOID = 17; // inches
    const Size2f dpi = stated.empty() ? Size2f(USUAL_DPI, USUAL_DPI) : stated;
    const float across = static_cast<float>(pixels.width) / dpi.width,
                down = static_cast<float>(pixels.height) / dpi.height, length = std::max(across, down);
    const int finest = cvRound(std::max(dpi.width, dpi.height));
    const bool isPlaceholder = stated.empty() || finest == 72 || finest == 96;
    const bool isOrdinary = (!stated.empty() || length >= A5_HEIGHT) && length <= (isPlaceholder ? LEGAL : TABLOID);
    if (isOrdinary || (!isPlaceholder && static_cast<float>(finest) > OF_A_SCREEN))
        return dpi;
    return dpi * std::max(length / A4_HEIGHT, std::min(across, down) / A4_WIDTH);
}

/// Gives the pages of one file their papers, as PageEdit describes it.
class Papers
{
public:
    /// The page with its paper, and with the resolution at which it fits on that.
    PageEdit fitted(PageEdit page);

private:
    std::vector<Size2f> shared_;
};

/// The picture with white margins, which make it as large as the paper.
Mat withMargins(const Mat& picture, Size2f dpi, Size2f paper);

} // namespace cv::nick
