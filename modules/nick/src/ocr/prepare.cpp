// SPDX-License-Identifier: Apache-2.0
#include "ocr/prepare.hpp"

#include <opencv2/imgproc.hpp>

#include "document/clean.hpp"
#include "document/depth.hpp"
#include "document/deskew.hpp"
#include "document/geometry.hpp"
#include "ocr/layout/letters.hpp"
#include "ocr/layout/lines_of_text.hpp"
#include "ocr/layout/tidy.hpp"

namespace cv::nick {
namespace {

// The median letter is a small one, without ascender. The recogniser works at about this size, so more pixels only cost
// time and keep the grain of worn type.
constexpr double SMALLEST_LETTER = 16, ENLARGED_LETTER = 20, LARGEST_LETTER = 24;
// In letter heights. It joins the dots of thermal print and of worn ribbons.
constexpr double SMOOTHING = 0.03;
// Tesseract drops text that touches the edge.
constexpr int MARGIN = 12;

template <class Image>
Page cleaned(InputArray image, int steps)
{
    Image flat, binary;
    CleanOptions options;
    options.polarity = (steps & PREPARE_POLARITY) != 0 ? POLARITY_AUTO : POLARITY_DARK_ON_LIGHT;
    options.forLayout = true;
    const LightText lightText = cleanPage(image, flat, binary, options);
    Page page;
    binary.copyTo(page.binary);
    if ((steps & PREPARE_FLATTEN) != 0)
    {
        flat.copyTo(page.picture);
        return page;
    }
    page.picture = toEightBitPicture(image).clone();
    if (page.picture.channels() > 1)
        cvtColor(page.picture, page.picture, COLOR_BGR2GRAY);
    Mat light;
    resize(lightText.cells, light, lightText.cells.size() * lightText.side, 0, 0, INTER_NEAREST);
    bitwise_not(page.picture, page.picture, light(Rect(Point(), page.picture.size())));
    return page;
}

double scaleFor(int letterHeight, Size size)
{
    constexpr double MOST_PIXELS = 60e6; // a page of specks must not be enlarged without end
    const double wanted =
        letterHeight < SMALLEST_LETTER ? ENLARGED_LETTER / letterHeight : std::min(LARGEST_LETTER / letterHeight, 1.0);
    return std::min(wanted, std::max(std::sqrt(MOST_PIXELS / size.area()), 1.0));
}

/// Scales, levels and tidies a page whose lines run across it, one way or the other.
Page straightened(Page page, int steps)
{
    page.letterHeight = letterHeight(shapesOf(Blobs(page.binary)));
    if (page.letterHeight == 0)
        return page;
    const Matx33d level = (steps & PREPARE_DESKEW) != 0
                              ? levelLines(withoutPictures(page.binary, page.letterHeight), page.letterHeight)
                              : Matx33d::eye();
    double scale = (steps & PREPARE_SCALE) != 0 ? scaleFor(page.letterHeight, page.picture.size()) : 1;
    const int longest = std::max(page.picture.cols, page.picture.rows) * (level == Matx33d::eye() ? 1 : 2);
    scale = std::min(scale, (MAX_OCR_SIDE - 4.0 * MARGIN) / longest);
    page = page.warped(Matx33d::diag({scale, scale, 1}) * level, MARGIN);
    page.letterHeight = std::max(cvRound(page.letterHeight * scale), 1);
    if ((steps & PREPARE_SCALE) != 0 && scale > 0.8 && scale <= 1) // enlarging or shrinking has smoothed it already
        GaussianBlur(page.picture, page.picture, Size(), SMOOTHING * page.letterHeight);
    if ((steps & PREPARE_POLARITY) != 0)
        invertBanners(page.binary, page.picture, page.letterHeight);
    if ((steps & PREPARE_LAYOUT) != 0)
        eraseNonText(page.binary, page.letterHeight);
    return page;
}

/// The mean confidence in a few lines, as they lie or upside down.
double legibility(const Page& page, const std::vector<Rect>& lines, int quarters, const LineReader& readLine)
{
    // Words hardly ever read this well the wrong way up, so the other lines are spared.
    constexpr double BEYOND_DOUBT = 85;
    double sum = 0, count = 0;
    for (const Rect& line : lines)
    {
        sum += readLine(page.cropped(line).turned(quarters).warped(Matx33d::eye(), MARGIN));
        if (sum / ++count >= BEYOND_DOUBT)
            break;
    }
    return sum / std::max(count, 1.0);
}

/// Tries the orientations, the likeliest first, until a few lines read well.
Page upright(const Page& page, bool runsDown, int steps, const LineReader& readLine)
{
    constexpr size_t SAMPLE_LINES = 3;
    constexpr double SURE = 75;
    // Text that is illegible either way, such as handwriting, stays as it was given.
    constexpr double LEAD_TO_TURN = 10, LEAST_TO_TURN = 50;

    Page best;
    double bestScore = -1;
    for (const int quarter : {runsDown ? 1 : 0, runsDown ? 0 : 1})
    {
        const Page level = straightened(page.turned(quarter), steps);
        const std::vector<Rect> lines = findLineSamples(level.binary, std::max(level.letterHeight, 1), SAMPLE_LINES);
        for (const int half : {0, 2})
        {
            const double read = legibility(level, lines, half, readLine);
            const double score = quarter + half == 0 ? read + LEAD_TO_TURN : read >= LEAST_TO_TURN ? read : -1;
            if (score > bestScore)
            {
                bestScore = score;
                best = level.turned(half);
            }
            if (read >= SURE)
                return best;
        }
        if (quarter == 0 && bestScore >= LEAST_TO_TURN + LEAD_TO_TURN)
            break;
    }
    return best;
}

} // namespace

Page preparePage(InputArray image, Size2f dpi, const OCRParams& params, const LineReader& readLine)
{
    if (params.prepare == PREPARE_NONE)
        return {toEightBitPicture(image), {}, Matx33d::eye(), 0, true};
    const bool hasLines =
        params.mode == OCR_MODE_PAGE || params.mode == OCR_MODE_BLOCK || params.mode == OCR_MODE_SPARSE;
    const int steps = params.prepare & (hasLines ? PREPARE_ALL : ~(PREPARE_ORIENTATION | PREPARE_LAYOUT));

    Page page = image.isUMat() ? cleaned<UMat>(image, steps) : cleaned<Mat>(image, steps);
    if ((steps & PREPARE_SCALE) != 0 && !dpi.empty() && std::abs(dpi.aspectRatio() - 1) > 0.05)
    {
        const Vec3d square(std::max(1 / dpi.aspectRatio(), 1.0), std::max(dpi.aspectRatio(), 1.0), 1);
        const double room = (MAX_OCR_SIDE - 1.0) / std::max(square[0] * image.cols(), square[1] * image.rows());
        page = page.warped(Matx33d::diag({square[0] * std::min(room, 1.0), square[1] * std::min(room, 1.0), 1}), 0);
    }
    const std::vector<Shape> shapes = shapesOf(Blobs(page.binary));
    if (letterHeight(shapes) == 0 || countNonZero(page.binary) == 0)
        return {};
    page = (steps & PREPARE_ORIENTATION) != 0 ? upright(page, runsDownwards(page.binary, shapes), steps, readLine)
                                              : straightened(page, steps);
    if (params.mode == OCR_MODE_WORD) // Tesseract takes the whole picture for the word, margins included
        page = page.cropped(boundingRect(~page.binary)).warped(Matx33d::eye(), MARGIN / 2);
    page.mayHaveLightText = (steps & PREPARE_POLARITY) == 0 || hasBanner(page.binary, page.letterHeight);
    if ((steps & (PREPARE_FLATTEN | PREPARE_LAYOUT)) == 0)
        page.binary.release();
    return page;
}

} // namespace cv::nick
