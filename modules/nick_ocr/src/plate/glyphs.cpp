// SPDX-License-Identifier: Apache-2.0
#include "plate/glyphs.hpp"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "layout/page.hpp"
#include "plate/band.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

Mat1b textRows(const Mat1b& band)
{
    return band.rowRange(BAND_MARGIN, BAND_MARGIN + GLYPH_HEIGHT);
}

/// 1 for ink and 0 for paper, whatever the light.
Mat1f inkOf(const Mat1b& band)
{
    constexpr int CLOSING = 21; // wider than a stroke
    Mat1b paper, flat;
    morphologyEx(band, paper, MORPH_CLOSE, Mat::ones(CLOSING, CLOSING, CV_8U));
    blur(paper, paper, Size(CLOSING, CLOSING));
    divide(band, cv::max(paper, 1), flat, 255);
    const int darkest = std::min(percentile(textRows(flat), 0.04), 254);
    return cv::min((255 - Mat1f(flat)) / (255 - darkest), 1);
}

struct Piece
{
    layout::Shape shape;
    Mat1b mask; ///< over the whole band
};

Range widened(const Rect& box, int cols)
{
    return Range(box.x - 2, box.br().x + 2) & Range(0, cols);
}

/// Whether a piece at the row's end is the plate's frame, which goes on above or below the text.
bool isFrame(const Piece& piece, const Mat1b& band)
{
    const Rect& box = piece.shape.box;
    const double midtone = (mean(band, piece.mask)[0] + percentile(textRows(band), 0.75)) / 2;
    const auto darkAt = [&](int y) { return *std::min_element(band[y] + box.x, band[y] + box.br().x) < midtone; };
    const auto above = [&](int distance) { return darkAt(BAND_MARGIN - distance); };
    const auto below = [&](int distance) { return darkAt(BAND_MARGIN + GLYPH_HEIGHT + distance); };
    return (above(4) && below(5) && piece.shape.area > 0.7 * box.area()) ||
           (box.width < 0.25 * GLYPH_HEIGHT && (above(5) || below(4)));
}

/// The blobs that span the band, from the left, without the frame and the country's coloured strip.
std::vector<Piece> findPieces(const Mat1b& band, const Mat1f& ink, double level)
{
    Mat1b binary = ink <= 1 - level;
    binary.rowRange(0, BAND_MARGIN - 1) = 255; // cuts screws and the frame off the glyphs
    binary.rowRange(BAND_MARGIN + GLYPH_HEIGHT + 1, binary.rows) = 255;
    std::vector<Piece> pieces;
    for (const layout::Shape& shape : layout::shapesOf(Blobs(binary)))
    {
        const Rect& box = shape.box;
        const bool sliver = (box.x == 0 || box.br().x == band.cols) && box.width < 0.35 * GLYPH_HEIGHT;
        if (box.height <= 0.8 * GLYPH_HEIGHT || sliver)
            continue;
        shape.paint(pieces.emplace_back(Piece{shape, Mat1b::zeros(band.size())}).mask, 255);
    }
    std::sort(pieces.begin(), pieces.end(),
              [](const Piece& a, const Piece& b) { return a.shape.box.x < b.shape.box.x; });

    const int darkest = percentile(textRows(band), 0.04);
    const auto paperOf = [&](const Piece& piece) {
        return percentile(textRows(band).colRange(widened(piece.shape.box, band.cols)), 0.85) - darkest;
    };
    const auto isStray = [&](const Piece& end, const Piece& neighbour) {
        return isFrame(end, band) || paperOf(end) < 0.7 * paperOf(neighbour);
    };
    if (pieces.size() > 1 && isStray(pieces.back(), pieces[pieces.size() - 2]))
        pieces.pop_back();
    if (pieces.size() > 1 && isStray(pieces[0], pieces[1]))
        pieces.erase(pieces.begin());
    return pieces;
}

/// The column near the middle of two touching glyphs that has the least ink.
int findSeam(const Mat1f& ink, Range columns)
{
    const int first = (columns.start + columns.end) / 2 - 5;
    Mat1f sums;
    reduce(ink.colRange(first, first + 11), sums, 0, REDUCE_SUM);
    return first + static_cast<int>(std::min_element(sums.begin(), sums.end()) - sums.begin());
}

} // namespace

double Glyph::bestLikeness() const
{
    return std::max_element(likeness.begin(), likeness.end(),
                            [](const auto& a, const auto& b) { return a.second < b.second; })
        ->second;
}

std::vector<Glyph> cutGlyphs(const Mat1b& band, double level)
{
    const Mat1f ink = inkOf(band);
    const std::vector<Piece> pieces = findPieces(band, ink, level);
    const int usualWidth = median(mapped(pieces, [](const Piece& piece) { return piece.shape.box.width; }));

    std::vector<Glyph> glyphs;
    for (const Piece& piece : pieces)
    {
        Mat1b widenedMask;
        dilate(piece.mask, widenedMask, Mat::ones(5, 5, CV_8U));
        Mat1f own = Mat1f::zeros(ink.size());
        ink.copyTo(own, widenedMask);
        const Range whole = widened(piece.shape.box, band.cols);
        const bool two = piece.shape.box.width > std::max(1.75 * usualWidth, 0.625 * GLYPH_HEIGHT);
        const int seam = two ? findSeam(own, whole) : whole.end;
        for (const Range& columns : {Range(whole.start, seam), Range(seam, whole.end)})
        {
            if (!columns.empty())
                glyphs.push_back({columns, matchGlyph(own.colRange(columns))});
        }
    }
    return glyphs;
}

} // namespace cv::nick
