// SPDX-License-Identifier: Apache-2.0
// A batch of pages on one worker and on two.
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
    const Ptr<nick::OCR> ocr = nick::OCR::create();
    ocr->recognizeBatch(std::vector<Mat>(2, page));
    declare.iterations(3);
    TEST_CYCLE()
        ocr->recognizeBatch(pages);
    SANITY_CHECK_NOTHING();
}

} // namespace
} // namespace opencv_test
