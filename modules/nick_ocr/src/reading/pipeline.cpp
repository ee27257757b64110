// SPDX-License-Identifier: Apache-2.0
// From an image to a result. The engine gets one line at a time, so a page need not have one letter size or direction.
// 1. Analyse. The picture is binarized once, and the connected components of its ink are labelled: halftone dots,
//    rules, leaders and lone signs. The outline of a photographed page and the slope of the text give the plane in
//    which it is level. Letters are parted from the rules, stamps and signatures that cross them.
// 2. Read. The other components are grouped into lines, each with its own height and its own baseline, which may be
//    curved. A line is resampled once from the source, at the size that the engine prefers. For Tesseract, a
//    network mends its letters, unless the page has proved clean. Words of low confidence are read again from other
//    pictures of them, and the readings vote. That may cost as much as the first reading. Raised and lowered type is
//    read by a network of its own.
// 3. Judge. The text network says which lines are worth reading, which words are kept, and which are listed as unread.
// 4. Call the witness, which looks at the source for text that no word covers. Add the minuses and the other signs that
//    the engines have passed over.
// 5. Arrange. The layout network finds the blocks and their cells, the table network says which are tables, and the
//    order network puts them in order. Text in another direction comes last.
#include "reading/pipeline.hpp"

#include "plate/finder.hpp"
#include "plate/plate.hpp"
#include "reading/assemble.hpp"
#include "reading/language.hpp"
#include "reading/minus.hpp"
#include "reading/network_only.hpp"
#include "reading/result_builder.hpp"
#include "reading/sheets.hpp"
#include "reading/whole_page.hpp"
#include "reading/witness.hpp"
#include "support/images/depth.hpp"

namespace cv::nick {
namespace {

bool hasLines(const OCRParams& params)
{
    return params.mode == OCR_MODE_PAGE || params.mode == OCR_MODE_BLOCK || params.mode == OCR_MODE_SPARSE;
}

OCRResult readLaidOut(const SourcePicture& image, const photo::FoundPages& sheets, Size2f dpi, int steps,
                      const OCRParams& params, const Engines& engines, ProgressMonitor& monitor)
{
    const Engine::Requirements required = engines.first().requirements();
    const PageAnalysis analysis = analysePage(image, sheets, dpi, steps, engines, monitor);
    LineReader reader(analysis.page, engines, steps, monitor);
    Transcript transcript = readAllText(analysis, reader);
    callWitness(analysis, engines, steps, monitor, transcript);
    if (required.limitsAlphabet)
        transcript.unread.clear();
    else
    {
        restoreSigns(analysis, transcript);
        addSignsPassedOver(analysis, transcript);
    }
    transcript.unread = joined(std::vector{transcript.unread, analysis.leftOut});
    const Flow flow = required.keepsSpaces           ? Flow::FIXED_WIDTH
                      : params.mode == OCR_MODE_PAGE ? Flow::COLUMNS
                                                     : Flow::ROWS;
    OCRResult result = assemble(analysis, std::move(transcript), flow);
    if (!required.limitsAlphabet)
        result.otherLanguage = otherLanguageOf(result, analysis.page.binary > 0, engines);
    return result;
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
    const Engine::Requirements required = engine.requirements();
    const int steps = params.prepare & ~((hasLines(params) ? 0 : PREPARE_ORIENTATION | PREPARE_LAYOUT) |
                                         (required.ownOrientation ? PREPARE_ORIENTATION : 0) |
                                         (required.ownLayout ? PREPARE_LAYOUT : 0) |
                                         (params.mode == OCR_MODE_SPARSE ? PREPARE_STRAIGHTEN : 0));
    const SourcePicture picture{toEightBitPicture(image), image.isUMat() ? image.getUMat() : UMat()};
    if ((steps & PREPARE_LAYOUT) == 0)
    {
        const PageAnalysis analysis = findPlane(picture, {}, dpi, steps, engines, monitor);
        return analysis.page.freeShapes().empty()
                   ? ResultBuilder(image.size()).finish(0)
                   : readWholePage(analysis.page, *analysis.plane, dpi, params, *engines.tesseract, monitor);
    }
    const photo::FoundPages sheets =
        straightensPages(dpi, steps) ? photo::findSheets(photo::Scene(picture.pixels)) : photo::FoundPages();
    const auto read = [&](const SourcePicture& part, const photo::FoundPages& own) {
        return readLaidOut(part, own, dpi, steps, params, engines, monitor);
    };
    return sheets.pages.size() > 1 ? readEachSheet(picture.pixels, sheets, read) : read(picture, sheets);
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
