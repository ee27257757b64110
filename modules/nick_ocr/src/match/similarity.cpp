// SPDX-License-Identifier: Apache-2.0
#include "match/similarity.hpp"

#include "match/registration.hpp"
#include "support/images/blobs.hpp"
#include "support/images/geometry.hpp"
#include "support/images/grids.hpp"
#include "support/lists.hpp"

namespace cv::nick::match {
namespace {

constexpr int CELL = 4; // the side of the cells that are judged, each by a window of three by three

Mat1f blurred(const Mat& image, double sigma)
{
    Mat1f result;
    image.convertTo(result, CV_32F);
    GaussianBlur(result, result, Size(), sigma);
    return result;
}

Mat1f windowMeans(const Mat1f& values)
{
    Mat1f cells;
    resize(values(Rect(Point(), values.size() / CELL * CELL)), cells, values.size() / CELL, 0, 0, INTER_AREA);
    blur(cells, cells, Size(3, 3));
    return cells;
}

/// The shapes of the letters, without the grain of the capture and without its tones.
Mat1f shapesIn(const Mat1b& ink, double sigma)
{
    return withoutStripes(blurred(ink, sigma), 13);
}

double correlation(const Mat1f& a, const Mat1f& b)
{
    return a.dot(b) / std::sqrt(a.dot(a) * b.dot(b) + 1);
}

/// The area of the fixed map's plane that holds both maps, since either may have ink beyond the other's.
Rect commonFrame(Size2f moving, Size fixed, const Registration& registration)
{
    Matx23f back;
    invertAffineTransform(registration.affine, back);
    std::vector<Point2f> corners{{0, 0}, {moving.width, 0}, {0, moving.height}, {moving.width, moving.height}};
    transform(corners, corners, back);
    const Rect own(Point(), fixed);
    return (own | boundingRect(corners)) & Rect(-own.br(), fixed * 3);
}

/// 255 in the cells of the `frame` that either capture calls unreliable.
Mat1b unreliableCells(const Fingerprint& moving, const Fingerprint& fixed, const Registration& registration,
                      const Rect& frame)
{
    const auto isUnreliable = [](const Fingerprint& print, Point2f point) {
        const Point cell(
            cvFloor(point.x * static_cast<float>(print.unreliable.cols) / static_cast<float>(print.ink.cols)),
            cvFloor(point.y * static_cast<float>(print.unreliable.rows) / static_cast<float>(print.ink.rows)));
        return Rect(Point(), print.unreliable.size()).contains(cell) && print.unreliable(cell) != 0;
    };
    Mat1b cells(frame.size() / CELL);
    for (int y = 0; y < cells.rows; y++)
    {
        for (int x = 0; x < cells.cols; x++)
        {
            const Point2f middle = frame.tl() + Point(x, y) * CELL + Point(CELL, CELL) / 2;
            cells(y, x) = isUnreliable(fixed, middle) || isUnreliable(moving, registration.toMoving(middle)) ? 255 : 0;
        }
    }
    return cells;
}

/// Both maps' shapes, with the sharper one blurred as far as makes them most alike.
std::array<Mat1f, 2> equallySharp(const Mat1b& a, const Mat1b& b)
{
    // The first sigma, in pixels, and its factor from one trial to the next.
    constexpr double MIN_BLUR = 0.9, STEP = 1.25;
    std::array shapes{shapesIn(a, MIN_BLUR), shapesIn(b, MIN_BLUR)};
    const auto sharpness = [](const Mat1f& one) {
        return norm(one.rowRange(1, one.rows), one.rowRange(0, one.rows - 1)) / (norm(one) + 1) +
               norm(one.colRange(1, one.cols), one.colRange(0, one.cols - 1)) / (norm(one) + 1);
    };
    const int sharper = sharpness(shapes[0]) > sharpness(shapes[1]) ? 0 : 1;
    for (int step = 1; step <= 4; step++)
    {
        const Mat1f trial = shapesIn(sharper == 0 ? a : b, MIN_BLUR * std::pow(STEP, step));
        if (correlation(trial, shapes[1 - sharper]) <= correlation(shapes[0], shapes[1]))
            break;
        shapes[sharper] = trial;
    }
    return shapes;
}

std::vector<float> valuesIn(const Mat1f& values, const Mat1b& mask)
{
    std::vector<Point> cells;
    findNonZero(mask, cells);
    return mapped(cells, [&](Point cell) { return values(cell); });
}

/// The cells of `mask` in patches of at least `least`. A small letter covers about six.
int cellsInPatches(const Mat1b& mask, int least)
{
    const Blobs patches(~dilated(mask, 3));
    std::vector<int> sizes(patches.count());
    patches.forEachRun(
        [&](int y, Range columns, int patch) { sizes[patch] += countNonZero(mask.row(y).colRange(columns)); });
    sizes = filtered(sizes, [=](int size) { return size >= least; });
    return std::reduce(sizes.begin(), sizes.end());
}

/// How two captures differ, in cells.
struct Differences
{
    int ink = 0;
    double replaced = 0;   ///< both have writing there, and not the same
    double added = 0;      ///< only one has
    float noise = 0;       ///< 1 less the correlation that most of the common writing reaches
    int addedAnywhere = 0; ///< with the margins counted in full
    float outlier = 0;     ///< how far the worst letter stands out from the others; from 1 on, it is another one
};

/// `misfits` has the energy of the difference in each window with writing, as a share of that of the writing.
float outlierAmong(const std::vector<float>& misfits)
{
    // Between two captures of a page, the worst window has up to three times the misfit that a tenth of them exceed.
    // With another digit in it, it has about nine times as much or more.
    constexpr float STANDS_OUT = 5, LEAST = 0.3F;
    return quantileOf(misfits, 1) / std::max(STANDS_OUT * quantileOf(misfits, 0.9), LEAST);
}

Differences differencesOf(const Mat1f& p, const Mat1f& q, const Mat1b& unreliable)
{
    // Shares of the energy of the usual writing.
    constexpr double INK = 0.35, CLEAR_INK = 0.5, TRACE = 0.15, FLOOR = 0.01;
    constexpr int LETTER_CELLS = 10, WORD_CELLS = 25; // the least patches, in cells
    // Correlations. Between two clean captures, one other digit in a window is enough to fall under the second.
    constexpr double ALIKE = 0.55, NEARLY_EQUAL = 0.8, PER_NOISE = 8;
    // Stains and shadows gather at a page's edges, so what lies around the common writing counts for less.
    constexpr double IN_MARGIN = 0.15, IF_UNRELIABLE = 0.04;
    Mat1f pp = windowMeans(p.mul(p)), qq = windowMeans(q.mul(q)), pq = windowMeans(p.mul(q));
    const float usual =
        weightedMedian(mapped(valuesIn(pq, pq > 1), [](float value) { return std::pair(value, std::sqrt(value)); }));
    const Mat1b common = pq > std::max(usual / 2, 1.F);
    const double first = median(valuesIn(pp, common)) + 1e-3, second = median(valuesIn(qq, common)) + 1e-3;
    pp /= first;
    qq /= second;
    Mat1f product;
    sqrt((pp + FLOOR).mul(qq + FLOOR), product);
    const Mat1f correlations = pq / product / std::sqrt(first * second), more = max(pp, qq);
    const Mat1b isAlike = correlations >= ALIKE, inBoth = (min(pp, qq) > TRACE) & (more > INK);
    const Mat1b inOne = ~isAlike & ~inBoth & (more > CLEAR_INK) & ~unreliable;
    const float noise = 1 - quantileOf(valuesIn(correlations, inBoth & isAlike), 0.3);
    const Mat1b isOther = inBoth & (correlations < std::clamp(1 - PER_NOISE * noise, ALIKE, NEARLY_EQUAL));
    const Rect written = boundingRect(inBoth & isAlike & ~unreliable);
    const int inside = written.empty() ? 0 : cellsInPatches(inOne(written).clone(), WORD_CELLS);
    const int added = cellsInPatches(inOne, WORD_CELLS);
    return {countNonZero(more > INK),
            cellsInPatches(isOther & ~unreliable, LETTER_CELLS) +
                IF_UNRELIABLE * cellsInPatches(isOther & unreliable, LETTER_CELLS),
            inside + IN_MARGIN * (added - inside),
            noise,
            added,
            outlierAmong(valuesIn(product.mul(1 - correlations), inBoth & ~unreliable))};
}

} // namespace

double similarityOf(const Fingerprint& a, const Fingerprint& b)
{
    // The cells that may differ: half a letter between clean captures and four between poor ones, or two added words.
    constexpr double MIN_REPLACED = 12, MAX_REPLACED = 36, REPLACED_PER_NOISE = 700, ADDED = 110;
    // Where even the common writing fits badly, as on crumpled paper, up to a share of the ink may differ.
    constexpr double CLEAN = 0.11, PER_NOISE = 5, MAX_SHARE = 0.13;
    // Up to the noise of two scans, one other letter or a short added word is enough. The bar rises quickly beyond it.
    constexpr double SCANS = 0.06, RISE = 80, SHORT_WORD = 30;
    const std::optional<Registration> registration = registerPages(a, b);
    if (!registration || std::min(b.ink.rows, b.ink.cols) < 3 * CELL)
        return 0;
    const Rect frame = commonFrame(a.ink.size(), b.ink.size(), *registration);
    Mat1b fixed = Mat1b::zeros(frame.size());
    b.ink.copyTo(fixed(Rect(-frame.tl(), b.ink.size())));
    const auto [p, q] = equallySharp(registration->warp(a.ink, frame), fixed);
    const Differences differences = differencesOf(p, q, unreliableCells(a, b, *registration, frame));
    const double excuse = differences.ink * std::clamp(PER_NOISE * (differences.noise - CLEAN), 0.0, MAX_SHARE);
    const double replaceable = std::clamp(REPLACED_PER_NOISE * differences.noise, MIN_REPLACED, MAX_REPLACED);
    const double excess = std::max(differences.replaced / (replaceable + excuse),
                                   differences.added / (std::min(ADDED, differences.ink / 10.0 + 1) + excuse));
    const double slight = std::max<double>(differences.outlier, differences.addedAnywhere / SHORT_WORD) /
                          (1 + RISE * std::max(differences.noise - SCANS, 0.0));
    return std::clamp(1.5 * correlation(p, q), 0.0, 1.0) / (1 + std::max(excess, std::pow(slight, 4)));
}

} // namespace cv::nick::match
