// SPDX-License-Identifier: Apache-2.0
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

Ptr<nick::OCR> requireOCR()
{
    try
    {
        return nick::OCR::create();
    }
    catch (const Exception& error)
    {
        if (error.code == Error::StsNotImplemented)
            throw SkipTestException(error.err);
        throw;
    }
}

TEST(OCR, ReadsAShadowedPageWithBoxes)
{
    const auto ocr = requireOCR();
    const Mat1b clean = drawLines({"The harbour master keeps the records", "and the tide comes in at seven"}, 36);
    const Mat photo = photograph(clean, 0.15);
    for (const nick::OCRResult& result : {ocr->recognize(photo), ocr->recognize(upload(photo))})
    {
        EXPECT_EQ("The harbour master keeps the records\nand the tide comes in at seven\n", result.text);
        ASSERT_EQ(13U, result.words.size());
        Mat1b ink = clean < 128;
        for (const nick::TextBox& word : result.words)
        {
            EXPECT_GT(word.confidence, 60);
            ink(word.box + Size(4, 4) - Point(2, 2)) = 0;
        }
        EXPECT_EQ(0, countNonZero(ink));
    }
}

} // namespace
} // namespace opencv_test
