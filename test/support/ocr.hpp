// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "support/sheet.hpp"
#include "test_precomp.hpp"

namespace opencv_test {

/// Skips the test if the build has no OCR.
inline Ptr<nick::OCR> makeOCR(int mode = nick::OCR_MODE_PAGE, int prepare = nick::PREPARE_ALL,
                              nick::OCRParams params = {})
{
    if (!nick::OCR::isAvailable())
        throw SkipTestException("the module was built without Tesseract");
    params.mode = mode;
    params.prepare = prepare;
    return nick::OCR::createTesseract("eng", params);
}

using NeuralFactory = Ptr<nick::OCR> (*)(const String&, const String&, const nick::OCRParams&);

/// Skips the test unless OPENCV_NICK_MODELS is set.
inline Ptr<nick::OCR> makeNeural(NeuralFactory create = nick::OCR::createNeural, int mode = nick::OCR_MODE_PAGE,
                                 nick::OCRParams params = {})
{
    if (std::getenv("OPENCV_NICK_MODELS") == nullptr)
        throw SkipTestException("OPENCV_NICK_MODELS is not set");
    if (create == nick::OCR::createBest && !nick::OCR::isAvailable())
        throw SkipTestException("the module was built without Tesseract");
    params.mode = mode;
    return create("", "eng", params);
}

/// Whether the result has the sheet's lines in their order, and no others, with at most `error` percent wrong.
inline testing::AssertionResult hasEveryLine(const nick::OCRResult& result, const Sheet& sheet, double error = 2)
{
    constexpr double LOST = 25; // percent of one line
    std::string truth;
    bool isLost = result.lines.size() != sheet.lines.size();
    for (size_t i = 0; i < sheet.lines.size(); i++)
    {
        truth += sheet.lines[i] + '\n';
        isLost = isLost || characterError(result.lines[i].text, sheet.lines[i]) > LOST;
    }
    if (isLost || characterError(result.text, truth) > error)
        return testing::AssertionFailure() << "it read:\n" << result.text << "and not:\n" << truth;
    return testing::AssertionSuccess();
}

inline std::vector<nick::PageRegion> regionsOf(const nick::OCRResult& result, int type)
{
    std::vector<nick::PageRegion> regions;
    std::copy_if(result.regions.begin(), result.regions.end(), std::back_inserter(regions),
                 [=](const nick::PageRegion& region) { return region.type == type; });
    return regions;
}

} // namespace opencv_test
