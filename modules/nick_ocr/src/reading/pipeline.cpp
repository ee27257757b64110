// SPDX-License-Identifier: Apache-2.0
// From an image to a result. The engine gets one line at a time, so a page need not have one letter size or direction.
// 1. Find the connected components of the ink. This is done once. Later steps relabel only a component that they split.
// 2. Set aside what is not text. This covers halftone dots, shading, rules, the boxes of forms and dot leaders. The
//    dots of dot-matrix print are joined into letters, and light text on a narrow dark bar is inverted. A coloured
//    stamp is removed by using the colour channel in which it is faintest.
// 3. Group the components into lines. Each line has its own height and its own baseline, which may be curved. A line
//    ends at a gap between columns or at a rule. A drop capital is joined to the line that it begins.
// 4. Recognize each line. The line is resampled once from the full-size grey image, level, at the size that the engine
//    prefers, and without the ink of neighbouring lines. Words of low confidence are read again from a bolder and from
//    a smaller image, and the readings vote. A page that is read with high confidence skips these retries.
// 5. Drop false text. A line is accepted on its appearance, its confidence and its neighbours together. Words inside a
//    picture need a high confidence. Pale lines that read better when mirrored are dropped as show-through.
// 6. Examine the remaining ink. It is read along its own direction, and the grey image is searched for text that was
//    too faint to survive binarization. Whatever looks like text and still cannot be read is listed as unread.
// 7. Put the lines in reading order. Vertical white space between passages of running text separates columns. Lists,
//    bills and tables are read row by row, from the right in Hebrew and Arabic. Text in another direction comes last.
// The retries may cost about as much as the first reading. Lines that look like the texture of a picture get only a
// quarter of that budget.
#include "reading/pipeline.hpp"

#include "layout/dots.hpp"
#include "layout/overprint.hpp"
#include "plate/finder.hpp"
#include "plate/plate.hpp"
#include "reading/assemble.hpp"
#include "reading/network_only.hpp"
#include "reading/orientation.hpp"
#include "reading/photographed_page.hpp"
#include "reading/result_builder.hpp"
#include "reading/transcript.hpp"
#include "reading/whole_page.hpp"
#include "support/images/depth.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

template <class Image>
Page cleaned(InputArray image, int steps)
{
    Image flat, labelled;
    const int polarity = (steps & PREPARE_POLARITY) != 0 ? POLARITY_AUTO : POLARITY_DARK_ON_LIGHT;
    const PageCells cells = cleanPage(image, flat, labelled, polarity, true);
    const auto source = [&image, picture = std::make_shared<Mat>()] {
        return picture->empty() ? *picture = toEightBitPicture(image) : *picture;
    };
    const auto take = [](InputArray result) { return result.isUMat() ? download(result) : result.getMat(); };
    if ((steps & PREPARE_FLATTEN) != 0)
        return {take(flat), take(labelled), cells, source};

    Mat grey = greyPicture(source().clone()), light;
    resize(cells.flags & CELL_LIGHT_TEXT, light, cells.flags.size() * cells.side, 0, 0, INTER_NEAREST);
    bitwise_not(grey, grey, light(Rect(Point(), grey.size())));
    return {grey, take(labelled), cells, source};
}

/// `image` must outlive the page.
Page preparedPage(InputArray image, int steps, ProgressMonitor& monitor)
{
    Page page = image.isUMat() ? cleaned<UMat>(image, steps) : cleaned<Mat>(image, steps);
    monitor.check();
    classifyDots(page);
    page.measureLetters();
    if ((steps & PREPARE_POLARITY) != 0)
        invertBars(page);
    return page;
}

bool hasLines(const OCRParams& params)
{
    return params.mode == OCR_MODE_PAGE || params.mode == OCR_MODE_BLOCK || params.mode == OCR_MODE_SPARSE;
}

/// Needs Tesseract, unless the module lays out the page.
OCRResult readPrepared(InputArray image, Size2f dpi, const OCRParams& params, const Engines& engines,
                       ProgressMonitor& monitor)
{
    const Engine& engine = engines.first();
    if (params.mode == OCR_MODE_PLATE)
    {
        if (OCRResult plate = readPlate(toEightBitPicture(image), params.whitelist); !plate.words.empty())
            return plate;
    }
    const int steps = params.prepare & (hasLines(params) ? PREPARE_ALL : ~(PREPARE_ORIENTATION | PREPARE_LAYOUT)) &
                      (engine.requirements().ownOrientation ? ~PREPARE_ORIENTATION : PREPARE_ALL);
    const bool laysOut = (steps & PREPARE_LAYOUT) != 0 && !engine.requirements().ownLayout;

    Page page = preparedPage(image, steps, monitor);
    if ((countNonZero(page.binary) == 0 && !(laysOut && engines.network)) || (!laysOut && page.freeShapes().empty()))
        return ResultBuilder(image.size()).finish(0);
    const bool straightens = laysOut && params.mode != OCR_MODE_SPARSE && !hasOblongPixels(dpi) &&
                             (steps & PREPARE_STRAIGHTEN) != 0 && (steps & PREPARE_DESKEW) != 0;
    const auto prepare = [&](const Mat& picture) {
        Page alone = preparedPage(picture, steps, monitor);
        alone.source = [picture] { return picture; };
        return alone;
    };
    const PhotographedPage photo = straightens ? straightenPage(page, prepare) : PhotographedPage();
    const std::vector<Rect> stamps = laysOut ? removeStamps(page) : std::vector<Rect>();
    monitor.check();
    const SharedMapping level = photo.plane ? photo.plane : levelPlane(page, dpi, steps);
    const Ruling ruling = laysOut ? findRuling(page, *level) : Ruling();
    page.measureLetters();
    LineReader reader(page, engines, steps, monitor);
    const int turn = (steps & PREPARE_ORIENTATION) != 0 ? findTurn(page, level, reader) : 0;
    const SharedMapping plane = rotated(level, turn);
    if (!laysOut)
        return readWholePage(page, *plane, dpi, params, *engines.tesseract, monitor);

    markLeaders(page, *plane);
    Transcript transcript = readAllText(page, plane, ruling.rotated(turn), reader);
    if (engine.requirements().limitsAlphabet)
        transcript.unread.clear();
    transcript.unread = joined(std::vector{transcript.unread, stamps, photo.leftOut});
    const Flow flow = engine.requirements().keepsSpaces ? Flow::FIXED_WIDTH
                      : params.mode == OCR_MODE_PAGE    ? Flow::COLUMNS
                                                        : Flow::ROWS;
    return assemble(page, transcript, flow);
}

} // namespace

OCRResult readImage(InputArray image, Size2f dpi, const OCRParams& params, const Engines& engines,
                    ProgressMonitor& monitor)
{
    constexpr int SMALLEST_SIDE = 5;
    if (std::min(image.cols(), image.rows()) < SMALLEST_SIDE)
        return ResultBuilder(image.size()).finish(0);
    if (engines.network && params.mode == OCR_MODE_PLATE)
        return findPlates(toEightBitPicture(image), params.whitelist, *engines.network, monitor);
    const bool laysOut = hasLines(params) && (params.prepare & PREPARE_LAYOUT) != 0;
    if (engines.network && !laysOut && !engines.first().requirements().ownLayout)
        return readWithNetworkAlone(toEightBitPicture(image), params.mode, *engines.network, monitor);
    if (params.prepare == PREPARE_NONE)
        return readUnprepared(toEightBitPicture(image), dpi, params.mode, *engines.tesseract, monitor);
    return readPrepared(image, dpi, params, engines, monitor);
}

} // namespace cv::nick
