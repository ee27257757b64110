// SPDX-License-Identifier: Apache-2.0
#include "binarize/kept_survey.hpp"

namespace cv::nick {

void KeptSurvey::keep(const Lines& lines, const Scale& scale, const Cells& cells, const Plan& plan)
{
    lines.rows.copyTo(lines_.rows);
    lines.columns.copyTo(lines_.columns);
    cells.minGrey.copyTo(minGrey_);
    cells.maxGrey.copyTo(maxGrey_);
    scale_ = scale;
    plan_ = plan;
}

bool KeptSurvey::mayBeIn(const Lines& lines) const
{
    // In noise, a pixel differs from frame to frame about as much as it does from its neighbour.
    const auto isAlike = [&](const Mat& kept, const Mat& now) {
        return kept.size() == now.size() &&
               norm(kept, now, NORM_L1) <= (0.5 + 1.5 * scale_.grain) * static_cast<double>(now.total());
    };
    return !lines_.rows.empty() && isAlike(lines_.rows, lines.rows) && isAlike(lines_.columns, lines.columns);
}

bool KeptSurvey::isIn(const Cells& cells) const
{
    // Among a million cells, noise alone moves none by more than this many times the grain.
    constexpr double GRAINS = 6;
    const double tolerance = 1 + GRAINS * scale_.grain;
    return isBlackAndWhite(cells, scale_) == plan_.blackAndWhite &&
           norm(minGrey_, cells.minGrey, NORM_INF) <= tolerance && norm(maxGrey_, cells.maxGrey, NORM_INF) <= tolerance;
}

} // namespace cv::nick
