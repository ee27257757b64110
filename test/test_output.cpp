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
    EXPECT_TRUE(has(in(nick::FORMAT_JSON), R"({"version": 1, "image": "it's\t\u0001<1>.png")"));
    EXPECT_TRUE(has(in(nick::FORMAT_JSON), "{\"text\":\"\\\"\xc3\xa9\\\\\xef\xbf\xbd\",\"box\":[50,20,25,12]"));
}

/// A table of one row, whose second cell is empty, and then a picture and unread ink.
nick::OCRResult withRegions()
{
    nick::OCRResult page = oneLine();
    page.regions.resize(3);
    page.cells.resize(2);
    for (int i = 0; i < 3; i++)
    {
        page.regions[i].type = std::array{nick::REGION_TABLE, nick::REGION_PICTURE, nick::REGION_UNREAD}.at(i);
        page.regions[i].box = Rect(200 * i, 10, 150, 40);
        page.regions[i].firstLine = std::min(i, 1);
    }
    page.regions[0].lineCount = page.regions[0].rows = 1;
    page.regions[0].columns = 3;
    page.cells[0].text = page.lines[0].text;
    page.cells[0].wordCount = page.cells[0].columnSpan = page.cells[1].column = page.cells[1].firstWord = 2;
    page.cells[1].box = Rect(100, 10, 50, 40);
    return page;
}

TEST(Output, RegionsAndCellsAreWritten)
{
    const auto in = [](int format) { return nick::formatPages({withRegions()}, format); };
    EXPECT_TRUE(has(in(nick::FORMAT_HOCR), "<tr><td colspan='2' class='ocrx_cell'"));
    EXPECT_TRUE(has(in(nick::FORMAT_HOCR), "title='bbox 100 10 150 50'></td></tr>"));
    EXPECT_TRUE(has(in(nick::FORMAT_HOCR), "<div class='ocrx_unread' id='p1_9' title='bbox 400 10 550 50'></div>"));
    EXPECT_TRUE(has(in(nick::FORMAT_ALTO), "WIDTH='50' HEIGHT='40' TYPE='cell 0 2 1 1'>\n</ComposedBlock>"));
    EXPECT_TRUE(has(in(nick::FORMAT_ALTO), "HPOS='200' VPOS='10' WIDTH='150' HEIGHT='40' TYPE='picture'/>"));
    EXPECT_TRUE(has(in(nick::FORMAT_JSON), R"({"type":"unread","box":[400,10,150,40]})"));
    EXPECT_TRUE(has(in(nick::FORMAT_JSON), R"({"text":"","box":[100,10,50,40],"region":0,"row":0,"column":2)"));
    for (const int format : {nick::FORMAT_TEXT, nick::FORMAT_TSV})
        EXPECT_EQ(nick::formatPages({oneLine()}, format), in(format));
}

/// As a program does that drops doubtful words, and knows nothing of regions.
TEST(Output, NoWordIsLostOrDoubledWhenTheCallerEditsThem)
{
    nick::OCRResult fewer = withRegions(), more = withRegions();
    fewer.words.pop_back();
    more.lines.push_back(more.lines[0]);
    more.words.emplace_back("added", Rect(1, 1, 5, 5), 0, 1);
    const auto words = [](const nick::OCRResult& page) {
        const std::string alto = nick::formatPages({page}, nick::FORMAT_ALTO);
        size_t count = 0;
        for (size_t at = 0; (at = alto.find("<String ", at + 1)) != std::string::npos;)
            count++;
        return count;
    };
    EXPECT_EQ(1U, words(fewer));
    EXPECT_EQ(3U, words(more));
    more.words.back().line = 0;
    EXPECT_EQ(3U, words(more));
    more.cells[0].region = 3;
    EXPECT_TRUE(throwsWith([&] { words(more); }, {"region of the cell", "3 regions"}));
    more.regions[1].type = 5;
    EXPECT_TRUE(throwsWith([&] { words(more); }, {"type of a region is 5"}));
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
}

} // namespace
} // namespace opencv_test
