// SPDX-License-Identifier: Apache-2.0
#include "layout/banners.hpp"

#include "support/images/geometry.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// The dark rectangles that could hold a line or a few, a little too large. They are found in a reduced picture, where
/// their letters have faded.
std::vector<RotatedRect> darkBandsOf(const Page& page)
{
    // In the reduced pixels: a letter, and the highest band.
    constexpr int LETTER = 6, HIGHEST = 6 * LETTER;
    constexpr double DARK = 0.6, FILLED = 0.8; // shares of the paper's light, and of the rectangle
    const int scale = std::clamp(cvRound(page.letterSize / LETTER), 1, std::min(page.grey.rows, page.grey.cols));
    Mat1b small;
    resize(page.grey(Rect(Point(), page.grey.size() / scale * scale)), small, page.grey.size() / scale, 0, 0,
           INTER_AREA);
    const Mat1b isDark = closed(small < DARK * dilated(small, HIGHEST + 1), LETTER - 1);
    std::vector<std::vector<Point>> rims;
    findContours(opened(isDark, {LETTER + 1, LETTER + 1}), rims, RETR_LIST, CHAIN_APPROX_SIMPLE);
    std::vector<RotatedRect> bands;
    for (const std::vector<Point>& rim : rims)
    {
        const RotatedRect band = minAreaRect(rim);
        const auto [low, high] = std::minmax(band.size.width, band.size.height);
        if (low < HIGHEST && high > 3 * low && contourArea(rim) > FILLED * band.size.area())
            bands.emplace_back((band.center + Point2f(0.5F, 0.5F)) * scale,
                               (band.size + Size2f(3, 3)) * static_cast<float>(scale), band.angle);
    }
    return bands;
}

struct Banner
{
    Rect box;
    Mat1b ground, letters, darker; ///< the last is any dark ink on it
};

std::optional<Banner> bannerIn(const RotatedRect& band, const Page& page)
{
    // How many greys the lightest strokes rise above the ground at least, and the width of a blurred edge in pixels.
    constexpr int FAINTEST = 40, BLUR = 5;
    // Shares of that rise: how much the ground may vary, and where a stroke begins.
    constexpr double EVEN = 0.2, STROKE = 0.4;
    // The least shares of ground in the band and along its edge. A heavy word or a strip of a photograph has less.
    constexpr double GROUND = 0.65, SOLID_RIM = 0.93;
    const Rect box = Rect(grown(band.boundingRect(), BLUR, BLUR)) & Rect(Point(), page.grey.size());
    const Mat1b grey = page.grey(box);
    std::array<Point2f, 4> corners;
    band.points(corners.data());
    Mat1b around = Mat1b::zeros(box.size()), ground = around.clone();
    fillConvexPoly(around, mapped(corners, [&](Point2f corner) { return Point(corner) - box.tl(); }), 255);
    const int level = percentile(grey, 0.3, around), paper = percentile(grey, 0.99, around);
    std::vector<Point> dark, hull;
    findNonZero(opened((grey < (level + paper) / 2.0) & around, {BLUR, BLUR}), dark);
    if (dark.empty())
        return std::nullopt;
    convexHull(dark, hull);
    fillConvexPoly(ground, hull, 255);
    const Mat1b inside = eroded(ground, BLUR);
    const Mat1b core = eroded(inside, 3);
    const int rise = percentile(grey, 0.999, core) - level;
    if (rise < FAINTEST || percentile(grey, GROUND, inside) - percentile(grey, 0.1, inside) > EVEN * rise ||
        percentile(grey, SOLID_RIM, inside & ~core) > level + STROKE * rise)
        return std::nullopt;
    // The stem of a large letter is such a band too, but the only light in it comes in from its sides.
    const Mat1b letters = (grey > level + STROKE * rise) & inside;
    const auto isLetter = [&](const Shape& piece) {
        return 3 * longerSide(piece.box) > page.letterSize && countNonZero(piece.mask() & ~core(piece.box)) == 0;
    };
    if (countIf(shapesOf(Blobs(~letters)), isLetter) < 2)
        return std::nullopt;
    return Banner{box, dilated(ground, BLUR), letters, (grey < level - STROKE * rise) & inside};
}

} // namespace

std::optional<Page> withBannersOpened(const Page& page, const Mat1b& sheet)
{
    Mat1b binary;
    PageCells cells = page.cells;
    for (const RotatedRect& band : darkBandsOf(page))
    {
        const std::optional<Banner> banner = bannerIn(band, page);
        if (!banner || (!sheet.empty() && countNonZero(banner->letters & ~sheet(banner->box)) > 0))
            continue;
        if (binary.empty())
            std::tie(binary, cells.flags) = std::pair(page.binary.clone(), page.cells.flags.clone());
        binary(banner->box).setTo(255, banner->ground);
        binary(banner->box).setTo(0, banner->letters | banner->darker);
        std::vector<Point> ink;
        findNonZero(banner->letters, ink);
        for (const Point& pixel : ink)
            cells.flags.at<uchar>((pixel.y + banner->box.y) / cells.side, (pixel.x + banner->box.x) / cells.side) =
                CELL_LIGHT_TEXT;
    }
    return binary.empty() ? std::nullopt : std::optional(Page(page.source, binary, cells));
}

} // namespace cv::nick::layout
