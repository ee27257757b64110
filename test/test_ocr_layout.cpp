// SPDX-License-Identifier: Apache-2.0
// The regions and cells of a result, and the settings that overrule the layout.
#include "support/ocr.hpp"

namespace opencv_test {
namespace {

using Texts = std::vector<std::string>;

Texts cellTexts(const nick::OCRResult& result)
{
    Texts texts;
    for (const nick::TableCell& cell : result.cells)
        texts.push_back(cell.text);
    return texts;
}

const Texts STOCK{"Item", "Count", "Price", "Bread", "", "2.50", "Butter", "7", "", "Apples", "48", "3.75"};

Rect cellBox(int i)
{
    return {60 + 260 * (i % 3), 120 + 64 * (i / 3), 260, 64};
}

Sheet table(bool ruled, bool darkHeader = false)
{
    Sheet sheet({900, 480}, 1);
    sheet.paragraph({60, 60}, 780, 1);
    for (int i = 0; i < 12; i++)
    {
        const bool isLight = darkHeader && i < 3;
        if (ruled)
            rectangle(sheet.image, cellBox(i) + Size(1, 1), {70, 30, 20}, isLight ? FILLED : 2);
        sheet.draw(STOCK[i], cellBox(i).tl() + Point(16, 44), Sheet::BODY, Scalar::all(isLight ? 255 : 0));
    }
    sheet.lines.insert(sheet.lines.end(), {"Item Count Price", "Bread 2.50", "Butter 7", "Apples 48 3.75"});
    return sheet;
}

Ptr<nick::OCR> withVariable(const std::string& variable)
{
    nick::OCRParams params;
    params.variables = {variable};
    return makeOCR(nick::OCR_MODE_PAGE, nick::PREPARE_ALL, params);
}

TEST(OCR_Layout, TablesKeepTheirEmptyCells)
{
    const auto ocr = makeOCR();
    for (const Sheet& sheet : {table(true), table(true, true), table(false)})
    {
        const nick::OCRResult result = ocr->recognize(sheet.image);
        EXPECT_TRUE(hasEveryLine(result, sheet));
        ASSERT_EQ(STOCK, cellTexts(result));
        ASSERT_EQ(2U, result.regions.size());
        const nick::PageRegion& region = result.regions[1];
        EXPECT_EQ(nick::REGION_TABLE, region.type);
        EXPECT_EQ(Vec4i(4, 3, 1, 4), Vec4i(region.rows, region.columns, region.firstLine, region.lineCount));
        for (int i = 0; i < 12; i++)
        {
            const nick::TableCell& cell = result.cells[i];
            EXPECT_EQ(Vec4i(1, i / 3, i % 3, STOCK[i].empty() ? 0 : 1),
                      Vec4i(cell.region, cell.row, cell.column, cell.wordCount));
            EXPECT_EQ(cell.text, cell.wordCount == 0 ? "" : result.words.at(cell.firstWord).text);
            EXPECT_TRUE(cell.box.contains(cellBox(i).tl() + Point(30, 32))) << i << cell.box;
        }
    }
}

TEST(OCR_Layout, CellsSpanColumnsAndHoldSeveralLines)
{
    Sheet sheet({700, 320}, 1);
    for (const Rect& cell : {Rect(40, 40, 601, 71), Rect(40, 110, 301, 141), Rect(340, 110, 301, 141)})
        rectangle(sheet.image, cell, {}, 2);
    sheet.write("Boats in the harbour", {150, 88});
    sheet.write("the stone", {60, 165});
    sheet.write("steps", {60, 215});
    sheet.draw("seven", {360, 165});
    sheet.lines.back() += " seven";
    sheet.turn(1.5);
    const nick::OCRResult result = makeOCR()->recognize(sheet.image);
    EXPECT_TRUE(hasEveryLine(result, sheet));
    ASSERT_EQ((Texts{"Boats in the harbour", "the stone\nsteps", "seven"}), cellTexts(result));
    EXPECT_EQ(2, result.cells[0].columnSpan);
    EXPECT_EQ(1, result.cells[1].columnSpan);
}

TEST(OCR_Layout, EachRegionHasItsOwnSizeAngleAndPolarity)
{
    Sheet sheet({900, 560}, 1), label({560, 50}, 1);
    sheet.write("Harbour", {120, 120}, 80);
    sheet.image(Rect(120, 170, 700, 3)) = Vec3b();
    rectangle(sheet.image, Rect(100, 230, 760, 280), Scalar::all(40), FILLED);
    sheet.paragraph({140, 300}, 660, 4, Sheet::BODY, Scalar::all(255));
    label.write("received on the ninth", {60, 34});
    rotate(label.image.clone(), label.image, ROTATE_90_COUNTERCLOCKWISE);
    sheet.overlay(label, {10, 0});
    const nick::OCRResult result = makeOCR()->recognize(sheet.image);
    ASSERT_TRUE(hasEveryLine(result, sheet));
    ASSERT_EQ(4U, result.regions.size());
    const std::array<Vec3f, 3> expected{Vec3f(80, 0, 0), Vec3f(26, 0, 1), Vec3f(26, -90, 0)};
    for (size_t i = 0; i < expected.size(); i++)
    {
        EXPECT_NEAR(expected[i][0], result.regions[i].letterHeight, 0.15 * expected[i][0]) << i;
        EXPECT_NEAR(expected[i][1], result.regions[i].angle, 0.7) << i;
        EXPECT_EQ(expected[i][2] != 0, result.regions[i].lightOnDark) << i;
    }
    EXPECT_EQ(nick::REGION_RULE, result.regions[3].type);
    EXPECT_LE(cv::norm(Point(120, 170) - result.regions[3].box.tl()), 2);
    EXPECT_LE(cv::norm(Point(820, 173) - result.regions[3].box.br()), 2);
}

TEST(OCR_Layout, InkThatCannotBeReadIsListed)
{
    Sheet sheet({900, 400}, 1);
    sheet.paragraph({60, 70}, 780, 2);
    // Letters of no alphabet, on a baseline.
    const Rect scrawl(200, 280, 150, 40);
    for (int x = scrawl.x; x < scrawl.br().x; x += 38)
    {
        std::vector<Point> stroke{{x, scrawl.y}, {x + 30, scrawl.br().y}};
        for (int i = 0; i < 9; i++)
            stroke.emplace_back(x + sheet.random.uniform(0, 30), scrawl.y + sheet.random.uniform(0, 40));
        polylines(sheet.image, stroke, true, {}, 2, LINE_AA);
    }
    const nick::OCRResult result = makeOCR()->recognize(sheet.image);
    EXPECT_TRUE(hasEveryLine(result, sheet));
    const std::vector<nick::PageRegion> unread = regionsOf(result, nick::REGION_UNREAD);
    ASSERT_EQ(1U, unread.size());
    EXPECT_GT((unread[0].box & scrawl).area(), 0.8 * (unread[0].box | scrawl).area()) << unread[0].box;
}

TEST(OCR_Layout, RegionsAndCellsMoveWithTheirCrop)
{
    const auto ocr = makeOCR();
    const Mat image = table(true).image;
    const nick::OCRResult part = ocr->recognizeRegions(image, {Rect(30, 90, 850, 330)}).at(0);
    ASSERT_EQ(STOCK, cellTexts(part));
    EXPECT_LE(cv::norm(cellBox(4).tl() - part.cells[4].box.tl()), 3);
    EXPECT_LE(cv::norm(cellBox(0).tl() - part.regions.at(0).box.tl()), 3);
}

TEST(OCR_Layout, TheUsersPageModeWins)
{
    Sheet sheet({1120, 300}, 1);
    sheet.paragraph({60, 70}, 470, 4);
    sheet.paragraph({590, 70}, 470, 4);
    EXPECT_TRUE(hasEveryLine(makeOCR()->recognize(sheet.image), sheet));
    for (int i = 0; i < 4; i++)
        sheet.lines[i] += " " + sheet.lines[i + 4];
    sheet.lines.resize(4);
    EXPECT_TRUE(hasEveryLine(withVariable("tessedit_pageseg_mode=6")->recognize(sheet.image), sheet));
    EXPECT_TRUE(hasEveryLine(makeOCR(nick::OCR_MODE_BLOCK)->recognize(sheet.image), sheet));
    for (const char* mode : {"0", "2", "14"})
        EXPECT_TRUE(throwsWith([&] { withVariable(format("tessedit_pageseg_mode=%s", mode)); },
                               {"tessedit_pageseg_mode", "3 to 13"}));
}

TEST(OCR_Layout, AWhitelistLeavesTheConfidence)
{
    Sheet sheet({900, 200}, 1);
    sheet.write("the berth 2345 has 678 nets", {60, 80});
    sheet.write("every catch stays there", {60, 130});
    nick::OCRParams digits;
    digits.whitelist = "23456789";
    for (const auto& ocr :
         {makeOCR(nick::OCR_MODE_PAGE, nick::PREPARE_ALL, digits), withVariable("tessedit_char_whitelist=23456789")})
    {
        const nick::OCRResult result = ocr->recognize(sheet.image);
        EXPECT_EQ("2345 678\n", result.text);
        EXPECT_GT(result.confidence, 85);
        EXPECT_EQ(0U, regionsOf(result, nick::REGION_UNREAD).size());
    }
}

TEST(OCR_Layout, RandomInkGivesAConsistentResult)
{
    const auto ocr = makeOCR();
    for (int seed = 1; seed <= 12; seed++)
    {
        Sheet sheet({500, 400}, seed);
        const auto anywhere = [&] { return Point(sheet.random.uniform(-30, 500), sheet.random.uniform(-10, 430)); };
        for (int i = 0; i < 10; i++)
        {
            const Scalar colour = i % 3 == 0 ? Scalar(30, 30, 220) : Scalar();
            sheet.draw(sheet.words(200), anywhere(), sheet.random.uniform(8, 60), colour);
            rectangle(sheet.image, Rect(anywhere(), anywhere()), colour,
                      i < seed % 3 ? FILLED : sheet.random.uniform(1, 4));
        }
        sheet.turn(seed % 2 == 0 ? 0 : sheet.random.uniform(0, 360));
        const nick::OCRResult result = ocr->recognize(sheet.image);
        const Rect all(Point(), sheet.image.size());
        int lines = 0;
        for (const nick::PageRegion& region : result.regions)
        {
            EXPECT_EQ(lines, region.firstLine);
            EXPECT_TRUE(!region.box.empty() && (region.box & all) == region.box) << seed << region.box;
            lines += region.lineCount;
        }
        EXPECT_EQ(static_cast<int>(result.lines.size()), lines);
        for (const nick::TextBox& word : result.words)
            EXPECT_TRUE(!word.box.empty() && (word.box & all) == word.box) << seed << word.box;
    }
}

/// A class as a user may have written it against the first release.
TEST(OCR_Layout, ADerivedClassNeedsOnlyRecognize)
{
    struct Constant : nick::OCR
    {
        nick::OCRResult recognize(InputArray /*image*/, Size2f /*dpi*/, const Progress& /*progress*/) override
        {
            nick::OCRResult result;
            result.lines = result.words = {nick::TextBox("word", Rect(1, 2, 3, 4))};
            return result;
        }
    } constant;
    const std::vector<nick::OCRResult> results =
        constant.recognizeRegions(Mat1b(50, 50, uchar{0}), {Rect(10, 10, 9, 9)});
    EXPECT_EQ(Rect(11, 12, 3, 4), results.at(0).words.at(0).box);
    EXPECT_NE(std::string::npos, nick::formatPages(results, nick::FORMAT_HOCR).find(">word<"));
}

} // namespace
} // namespace opencv_test
