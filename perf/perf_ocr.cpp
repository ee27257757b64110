// SPDX-License-Identifier: Apache-2.0
// A batch of pages on one worker and on two, and one page or plate with each engine.
#include "perf_precomp.hpp"

namespace opencv_test {
namespace {

using Reading = perf::TestBaseWithParam<int>;

PERF_TEST_P(Reading, batch, Values(1, 2))
{
    if (!nick::OCR::isAvailable())
        throw SkipTestException("the module was built without Tesseract");
    const ScopedThreads workers(GetParam());
    const Mat page =
        photograph(drawLines(std::vector<std::string>(12, "The harbour master keeps the records of the tide"), 36));
    const std::vector<Mat> pages(8, page);
    const Ptr<nick::OCR> ocr = nick::OCR::createTesseract();
    ocr->recognizeBatch(std::vector<Mat>(2, page));
    declare.iterations(3);
    TEST_CYCLE()
        ocr->recognizeBatch(pages);
    SANITY_CHECK_NOTHING();
}

using Engines = perf::TestBaseWithParam<std::string>;

Ptr<nick::OCR> engineNamed(const std::string& name, int mode)
try
{
    nick::OCRParams params;
    params.mode = mode;
    return name == "tesseract"
               ? nick::OCR::createTesseract("eng", params)
               : (name == "neural" ? nick::OCR::createNeural : nick::OCR::createBest)("", "eng", params);
}
catch (const Exception& missing)
{
    throw SkipTestException(missing.err);
}

PERF_TEST_P(Engines, page, Values("tesseract", "neural", "best"))
{
    const Ptr<nick::OCR> ocr = engineNamed(GetParam(), nick::OCR_MODE_PAGE);
    const Mat page =
        photograph(drawLines(std::vector<std::string>(12, "The harbour master keeps the records of the tide"), 12));
    declare.iterations(3);
    TEST_CYCLE()
        ocr->recognize(page);
    SANITY_CHECK_NOTHING();
}

PERF_TEST_P(Engines, plate, Values("tesseract", "neural"))
{
    const Ptr<nick::OCR> ocr = engineNamed(GetParam(), nick::OCR_MODE_PLATE);
    const Mat crop = photograph(drawLines({"KT59 XHB"}, 24));
    declare.iterations(3);
    TEST_CYCLE()
        ocr->recognize(crop);
    SANITY_CHECK_NOTHING();
}

} // namespace
} // namespace opencv_test
