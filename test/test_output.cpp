// SPDX-License-Identifier: Apache-2.0
// The output formats, on results made by hand. check_ocr_outputs.py gives real files to real readers.
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

nick::OCRResult oneLine()
{
    nick::OCRResult page;
    page.words = {{"<a&b>", Rect(10, 20, 30, 12), 91.5F}, {"\"\xc3\xa9\\\xff", Rect(50, 20, 25, 12), 40}};
    page.lines = {{page.words[0].text + " " + page.words[1].text, Rect(10, 20, 65, 12), 70}};
    page.text = page.lines[0].text + "\n";
    page.imageSize = Size(1200, 100);
    return page;
}

testing::AssertionResult has(const std::string& text, const std::string& part)
{
    return text.find(part) != std::string::npos ? testing::AssertionSuccess() : testing::AssertionFailure() << text;
}

TEST(Output, EachFormatEscapesTextAndNames)
{
    const auto in = [](int format) { return nick::formatPages({oneLine(), oneLine()}, format, "it's\t\x01<1>.png"); };
    EXPECT_EQ(oneLine().text + "\f" + oneLine().text, in(nick::FORMAT_TEXT));
    EXPECT_TRUE(has(in(nick::FORMAT_TSV),
                    "\n4\t2\t1\t1\t1\t0\t10\t20\t65\t12\t-1\t\n5\t2\t1\t1\t1\t1\t10\t20\t30\t12\t91.50\t<a&b>\n"));
    EXPECT_TRUE(has(in(nick::FORMAT_HOCR), "title='bbox 10 20 40 32; x_wconf 92'>&#60;a&#38;b&#62;</span>"));
    EXPECT_TRUE(has(in(nick::FORMAT_ALTO), "WC='0.40' CONTENT='&#34;\xc3\xa9\\\xef\xbf\xbd'/>"));
    EXPECT_TRUE(has(in(nick::FORMAT_ALTO), "<fileName>it&#39;s&#9;\xef\xbf\xbd&#60;1&#62;.png</fileName>"));
    EXPECT_TRUE(has(in(nick::FORMAT_JSON), R"({"version": 1, "image": "it's\u0009\u0001<1>.png")"));
    EXPECT_TRUE(has(in(nick::FORMAT_JSON), "{\"text\": \"\\\"\xc3\xa9\\\\\xef\xbf\xbd\", \"box\": [50, 20, 25, 12]"));
}

TEST(Output, DoesNotDependOnTheLocale)
{
    struct Continental : std::numpunct<char>
    {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const auto all = [] {
        std::string text;
        for (int format = nick::FORMAT_TEXT; format <= nick::FORMAT_JSON; format++)
            text += nick::formatPages({oneLine()}, format);
        return text;
    };
    const std::string expected = all();
    const std::locale old = std::locale::global(std::locale(std::locale(), new Continental));
    const std::string actual = all();
    std::locale::global(old);
    EXPECT_EQ(expected, actual);
}

TEST(Output, BadInputIsNamed)
{
    nick::OCRResult broken = oneLine();
    broken.words[0].line = 1;
    EXPECT_TRUE(throwsWith([&] { nick::formatPages({broken}, nick::FORMAT_TSV); }, {"<a&b>", "1 lines"}));
    EXPECT_TRUE(throwsWith([] { nick::formatPages({}, nick::FORMAT_PDF); }, {"format is 6"}));
    broken = oneLine();
    broken.words[1].confidence = NAN;
    EXPECT_TRUE(throwsWith([&] { nick::formatPages({broken}, nick::FORMAT_JSON); }, {"confidence", "finite"}));
    if (!nick::OCR::isAvailable())
        return;
    const auto pdf = nick::PageWriter::create("never written.pdf");
    EXPECT_TRUE(throwsWith([&] { pdf->addPage(Mat1b(5, 5, uchar{0}), {}, oneLine()); }, {"5x5", "1200x100"}));
}

} // namespace
} // namespace opencv_test
