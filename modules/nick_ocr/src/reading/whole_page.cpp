// SPDX-License-Identifier: Apache-2.0
#include "reading/whole_page.hpp"

#include "reading/result_builder.hpp"
#include "support/images/geometry.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

// The median letter is a small one, without ascender. The recogniser works at about this size, so more pixels only cost
// time and keep the grain of worn type.
constexpr double SMALLEST_LETTER = 16, ENLARGED_LETTER = 20, LARGEST_LETTER = 24;
// Tesseract sizes its noise filters by the resolution. A scaled page has about the letters of this one.
constexpr int SCALED_DPI = 300;
// Tesseract drops text that touches the edge.
constexpr int MARGIN = 12;

double scaleFor(double letterHeight, double pixels)
{
    constexpr double MAX_PIXELS = 60e6; // a page of specks must not be enlarged without end
    const double wanted =
        letterHeight < SMALLEST_LETTER ? ENLARGED_LETTER / letterHeight : std::min(LARGEST_LETTER / letterHeight, 1.0);
    return std::min(wanted, std::max(std::sqrt(MAX_PIXELS / pixels), 1.0));
}

Mat resample(const Mat& image, const Matx33d& transform, Size size)
{
    // Warping samples points, so it would alias if it had to shrink by much: areas are averaged first.
    const double scale = std::sqrt(std::abs(determinant(transform.get_minor<2, 2>(0, 0))));
    Mat source = image, result;
    if (scale < 0.6)
        resize(image, source, Size(cvCeil(image.cols * scale), cvCeil(image.rows * scale)), 0, 0, INTER_AREA);
    const Matx33d undo = Matx33d::diag({1.0 * image.cols / source.cols, 1.0 * image.rows / source.rows, 1});
    warpPerspective(source, result, betweenCentres(transform * undo), size, INTER_LINEAR, BORDER_CONSTANT, 255);
    return result;
}

/// As far as the PrepareFlags `steps` allow.
Mat darkOnLight(const Page& page, int steps)
{
    Mat grey, light;
    if ((steps & PREPARE_FLATTEN) != 0)
    {
        flatten(page.source, grey, 0, (steps & PREPARE_POLARITY) != 0 ? POLARITY_AUTO : POLARITY_DARK_ON_LIGHT);
        return grey;
    }
    grey = page.grey.clone();
    resize(page.cells.flags & CELL_LIGHT_TEXT, light, page.cells.flags.size() * page.cells.side, 0, 0, INTER_NEAREST);
    bitwise_not(grey, grey, light(Rect(Point(), grey.size())));
    return grey;
}

Matx33d matrixOf(const Mapping& plane, const Box& source)
{
    const std::vector<Point2f> corners{
        source.tl(), {rightOf(source), source.y}, source.br(), {source.x, bottomOf(source)}};
    return getPerspectiveTransform(corners, mapped(corners, [&](Point2f corner) { return plane.fromSource(corner); }));
}

OCRResult read(const WholePage& page, const Mapping& plane, Size source, PageEngine& engine, ProgressMonitor& monitor)
{
    const std::vector<ReadLine> lines = engine.readPage(page, [&](double done) { return monitor.keepGoing(done); });
    monitor.check();
    return resultOf(lines, plane, source);
}

} // namespace

OCRResult readWholePage(const Page& page, const Mapping& plane, Size2f dpi, const OCRParams& params, PageEngine& engine,
                        ProgressMonitor& monitor)
{
    const std::vector<Box> boxes = page.boxesIn(plane);
    const Box source(Point2f(), Size2f(page.grey.size()));
    // Tesseract takes the whole picture for a word, margins included.
    const bool isWord = params.mode == OCR_MODE_WORD;
    const Box content = isWord ? unionOf(boxes, page.freeShapes()) : plane.boxFromSource(source);
    const int margin = isWord ? MARGIN / 2 : MARGIN;
    const bool scales = (params.prepare & PREPARE_SCALE) != 0;
    const double scale = std::min(scales ? scaleFor(page.letterSize, content.area()) : 1,
                                  (MAX_OCR_SIDE - 4.0 * MARGIN) / longerSide(content));
    const Matx33d transform = translation(Point(margin, margin)) * Matx33d::diag({scale, scale, 1}) *
                              translation(-content.tl()) * matrixOf(plane, source);
    const Size size(cvCeil(content.width * scale) + 2 * margin, cvCeil(content.height * scale) + 2 * margin);

    WholePage whole{resample(darkOnLight(page, params.prepare), transform, size),
                    {},
                    params.mode,
                    scales ? SCALED_DPI : cvRound(dpi.height),
                    (params.prepare & PREPARE_POLARITY) == 0};
    if ((params.prepare & PREPARE_FLATTEN) != 0)
        whole.binary = resample(page.binary, transform, size) >= 128;
    return read(whole, *homography(transform), page.grey.size(), engine, monitor);
}

OCRResult readUnprepared(const Mat& picture, Size2f dpi, int mode, PageEngine& engine, ProgressMonitor& monitor)
{
    return read({picture, {}, mode, cvRound(dpi.height), true}, *identityMapping(), picture.size(), engine, monitor);
}

} // namespace cv::nick
