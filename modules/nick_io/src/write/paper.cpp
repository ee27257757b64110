// SPDX-License-Identifier: Apache-2.0
#include "write/paper.hpp"

namespace cv::nick {

PageEdit Papers::fitted(PageEdit page)
{
    // How far the measures of two pages of one book may differ, as a logarithm, and the least resolution of a scanner.
    constexpr double ALIKE = 0.1, OF_A_SCANNER = 100;
    const Size2f pixels = page.image.empty() ? page.text.text.imageSize : page.image.size();
    const bool staysAsItIs = page.reader && page.reader->formatName() == "PDF" && page.warp.empty();
    if ((page.paper.empty() && !page.sharesPaper) || pixels.empty() || staysAsItIs)
    {
        page.paper = {};
        return page;
    }
    const Size2f dpi = page.dpiIsChosen && !page.dpi.empty() ? page.dpi : dpiOnPaper(pixels, page.dpi);
    const Size2f own(pixels.width / dpi.width, pixels.height / dpi.height);
    if (page.paper.empty())
    {
        // A camera tells the proportions of a page, and not its size.
        const bool isMeasured =
            (page.dpiIsChosen || page.dpi.width >= OF_A_SCANNER) && (page.warp.empty() || page.warp.isAffine());
        const auto alike = std::find_if(shared_.begin(), shared_.end(), [&](Size2f paper) {
            return std::abs(std::log(paper.aspectRatio() / own.aspectRatio())) < ALIKE &&
                   (!isMeasured || std::abs(std::log(paper.area() / own.area())) < 2 * ALIKE);
        });
        page.paper = alike != shared_.end() ? *alike : shared_.emplace_back(own);
    }
    const float scale = std::min(page.paper.width / own.width, page.paper.height / own.height);
    page.dpi = dpi / scale;
    page.dpiIsChosen = true;
    page.warp.inches = own * scale;
    return page;
}

Mat withMargins(const Mat& picture, Size2f dpi, Size2f paper)
{
    const int across = std::max(cvRound(paper.width * dpi.width) - picture.cols, 0),
              down = std::max(cvRound(paper.height * dpi.height) - picture.rows, 0);
    if (across + down == 0)
        return picture;
    Mat wider;
    copyMakeBorder(picture, wider, down / 2, down - down / 2, across / 2, across - across / 2,
                   BORDER_CONSTANT | BORDER_ISOLATED, Scalar::all(UCHAR_MAX));
    return wider;
}

} // namespace cv::nick
