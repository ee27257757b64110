// SPDX-License-Identifier: Apache-2.0
#include "batch/parts.hpp"

namespace cv::nick::batch {
namespace {

void addSheet(PageResult page, const Mat& flat, const PageSettings& settings, std::vector<PageResult>& parts)
{
    const int gutter = settings.splits ? findGutter(flat) : 0;
    page.isNew = gutter > 0 || (page.staysInPdf && !settings.paper.empty()) || flat.size() != page.image.size() ||
                 norm(flat, page.image, NORM_INF) > 0;
    if (!page.isNew)
        page.warp = {};
    page.image = flat;
    if (gutter == 0)
        return parts.push_back(page);
    for (const Range& side : {Range(0, gutter), Range(gutter, flat.cols)})
    {
        page.warp.columns = side;
        page.image = flat.colRange(side).clone();
        parts.push_back(page);
    }
}

} // namespace

std::vector<PageResult> straightenedParts(const PageResult& page, const PageSettings& settings,
                                          const std::function<Mat()>& withShapes)
{
    std::vector<std::vector<Point2f>> sheets(1);
    if (settings.corners.empty())
        sheets = findPages(page.image);
    else
        Mat(settings.corners).reshape(2).copyTo(sheets[0]);
    sheets.resize(std::max<size_t>(sheets.size(), 1));
    std::vector<PageResult> parts;
    for (size_t i = 0; i < sheets.size(); i++)
    {
        PageResult sheet = page;
        Mat flat;
        straighten(page.image, flat, sheets[i], sheet.warp);
        if (sheets.size() > 1)
            std::tie(sheet.warp.sheets, sheet.warp.sheet) = std::pair(sheets, static_cast<int>(i));
        addSheet(sheet, flat, settings, parts);
    }
    Mat whole;
    for (PageResult& part : parts)
    {
        part.parts = static_cast<int>(parts.size());
        if (!part.staysInPdf || !part.isNew || part.warp.isAffine())
            continue;
        whole = whole.empty() ? withShapes() : whole;
        part.image = whole.empty() ? part.image : part.warp.apply(whole);
    }
    return parts;
}

void whiten(const Mat& picture, PageResult& page)
{
    constexpr double UNSEEN = 2; // the mean change, in levels, that is not worth storing a picture again
    Mat white;
    flatten(picture, white, 0, POLARITY_AUTO, true);
    if (!page.isNew && white.type() == picture.type() &&
        norm(white, picture, NORM_L1) < UNSEEN * static_cast<double>(white.total() * white.channels()))
        return;
    page.image = white;
    page.isNew = true;
}

} // namespace cv::nick::batch
