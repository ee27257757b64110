// SPDX-License-Identifier: Apache-2.0
#include <fstream>
#include <future>
#include <regex>
#include <set>

#include "support/ocr.hpp"

namespace opencv_test {
namespace {

const char* const TEXT =
    "The harbour master keeps the records\nand the tide comes in at seven\nwhen the boats return with their catch\n";

Mat1b cleanText(int height = 36)
{
    return drawLines({"The harbour master keeps the records", "and the tide comes in at seven",
                      "when the boats return with their catch"},
                     height);
}

/// Whether the result has TEXT, in boxes that cover the ink of `clean` and little else.
testing::AssertionResult readsWithBoxes(nick::OCRResult result, const Mat1b& clean)
{
    for (size_t gap = 0; (gap = result.text.find("\n\n")) != std::string::npos;)
        result.text.erase(gap, 1);
    if (result.text != TEXT || result.lines.size() != 3 || result.words.size() != 20 ||
        result.imageSize != clean.size())
        return testing::AssertionFailure() << "it read: " << result.text;
    const Mat1b ink = clean < 128;
    Mat1b missed = ink.clone();
    for (const nick::TextBox& word : result.words)
    {
        const Rect inked = boundingRect(ink(word.box));
        if (inked.area() < word.box.area() / 3 || (word.box & result.lines.at(word.line).box) != word.box)
            return testing::AssertionFailure() << "the box of '" << word.text << "' is " << word.box;
        missed(word.box) = 0;
    }
    if (countNonZero(missed) > countNonZero(ink) / 20)
        return testing::AssertionFailure() << countNonZero(missed) << " pixels of ink are in no box";
    return testing::AssertionSuccess();
}

Mat1b tilted(const Mat1b& clean, double clockwise)
{
    Mat1b padded, result;
    cv::copyMakeBorder(clean, padded, 150, 150, 50, 50, BORDER_CONSTANT, 255);
    warpAffine(padded, result, getRotationMatrix2D(Point(padded.size()) / 2, -clockwise, 1), padded.size(),
               INTER_LINEAR, BORDER_CONSTANT, 255);
    return result;
}

TEST(OCR, ReadsAShadowedPageInEveryType)
{
    const auto ocr = makeOCR();
    const Mat1b clean = cleanText();
    const Mat photo = photograph(clean, 0.15);
    Mat bgr, bgra, deep, framed;
    cvtColor(photo, bgr, COLOR_GRAY2BGR);
    cvtColor(photo, bgra, COLOR_GRAY2BGRA);
    photo.convertTo(deep, CV_16U, 16);
    cv::copyMakeBorder(photo, framed, 9, 9, 9, 9, BORDER_CONSTANT, 0);
    for (const Mat& image : {photo, bgr, bgra, deep, framed(Rect(Point(9, 9), photo.size()))})
        EXPECT_TRUE(readsWithBoxes(ocr->recognize(image), clean)) << typeToString(image.type());
    EXPECT_NEAR(96, ocr->recognize(photo).confidence, 2);
    EXPECT_FALSE(readsWithBoxes(makeOCR(nick::OCR_MODE_PAGE, nick::PREPARE_NONE)->recognize(photo), clean));
    EXPECT_TRUE(readsWithBoxes(makeOCR(nick::OCR_MODE_PAGE, nick::PREPARE_NONE)->recognize(clean), clean));
}

TEST(OCR, OCL_PreparesAUMatOnTheDevice)
{
    requireOpenCL();
    const auto ocr = makeOCR();
    const UMat photo = upload(photograph(cleanText()));
    EXPECT_TRUE(readsWithBoxes(ocr->recognize(photo), cleanText()));
    EXPECT_TRUE(kernelRan());

    // lastExecution() is the thread's own, so the batch's threads are asked from their progress calls.
    Mat forgotten;
    nick::nickThreshold(cleanText(), forgotten);
    const auto checkWorker = [](double done) { return done < 1 || kernelRan(); };
    for (const nick::OCRResult& result : ocr->recognizeBatch(std::vector<UMat>{photo, photo}, {}, checkWorker))
        EXPECT_TRUE(readsWithBoxes(result, cleanText()));
}

TEST(OCR, TurnsAndLevelsPages)
{
    const auto ocr = makeOCR();
    for (const auto& [code, angle] :
         {std::pair(ROTATE_90_CLOCKWISE, 90), {ROTATE_180, 180}, {ROTATE_90_COUNTERCLOCKWISE, -90}})
    {
        Mat1b clean;
        rotate(tilted(cleanText(), -3), clean, code);
        const nick::OCRResult result = ocr->recognize(photograph(clean));
        EXPECT_TRUE(readsWithBoxes(result, clean)) << angle;
        EXPECT_NEAR(angle - 3, result.angle, 0.5);
        EXPECT_FALSE(readsWithBoxes(
            makeOCR(nick::OCR_MODE_PAGE, nick::PREPARE_ALL & ~nick::PREPARE_ORIENTATION)->recognize(clean), clean));
    }
    const Mat1b steep = tilted(cleanText(), 12);
    EXPECT_TRUE(readsWithBoxes(ocr->recognize(steep), steep));
    EXPECT_NEAR(12, ocr->recognize(steep).angle, 0.3);
    const Mat1b slight = tilted(cleanText(), 2);
    const nick::OCRResult unturned = makeOCR(nick::OCR_MODE_PAGE, nick::PREPARE_FLATTEN)->recognize(slight);
    EXPECT_TRUE(readsWithBoxes(unturned, slight));
    EXPECT_EQ(0, unturned.angle);
}

TEST(OCR, ReadsSmallLargeLightAndSquashedText)
{
    const auto ocr = makeOCR();
    for (const double scale : {0.4, 5.0})
    {
        Mat1b clean;
        resize(cleanText(), clean, Size(), scale, scale, scale < 1 ? INTER_AREA : INTER_LINEAR);
        EXPECT_TRUE(readsWithBoxes(ocr->recognize(clean), clean)) << scale;
    }
    EXPECT_TRUE(readsWithBoxes(ocr->recognize(photograph(255 - cleanText(), 0.4)), cleanText()));
    EXPECT_TRUE(readsWithBoxes(ocr->recognize(cleanText() < 128), cleanText()));
    Mat1b fax;
    resize(cleanText(), fax, Size(), 1, 0.48, INTER_AREA);
    EXPECT_TRUE(readsWithBoxes(ocr->recognize(fax, {204, 98}), fax));
}

TEST(OCR, ReadsColumnsDownAndPriceListsAcross)
{
    const auto ocr = makeOCR();
    Mat1b columns;
    std::string truth;
    const auto column = [&](const std::string& word) {
        std::string words = "the harbour master keeps his records of every boat";
        std::vector<std::string> lines;
        for (int i = 0; i < 12; i++)
        {
            words = words.substr(words.find(' ') + 1) + " " + words.substr(0, words.find(' '));
            lines.push_back(i % 2 == 0 ? format("%s %s", word.c_str(), words.c_str())
                                       : format("%s %s", words.c_str(), word.c_str()));
            truth += lines.back() + '\n';
        }
        return drawLines(lines, 30);
    };
    const Mat1b left = column("left");
    hconcat(left, column("another"), columns);
    const std::string text = ocr->recognize(columns).text;
    EXPECT_LE(characterError(text, truth), 1) << text;

    Mat1b list;
    hconcat(drawLines({"Bread", "Butter", "Apples"}, 36), drawLines({"12.50", "37.25", "48.75"}, 36), list);
    EXPECT_EQ("Bread 12.50\nButter 37.25\nApples 48.75\n", ocr->recognize(list).text);
}

TEST(OCR, ReadsLightTextOnABar)
{
    Mat1b page;
    const Mat1b text = cleanText();
    Mat1b heading(200, text.cols, uchar{255});
    heading(Rect(40, 60, text.cols - 80, 76)) = 0;
    putText(heading, "Opening hours", {80, 112}, FONT_HERSHEY_DUPLEX, 1.4, 255, 3, LINE_AA);
    vconcat(heading, text, page);
    EXPECT_EQ(std::string("Opening hours\n\n") + TEXT, makeOCR()->recognize(photograph(page, 0.7)).text);
}

TEST(OCR, ReadsADarkPanelOfABlackAndWhitePage)
{
    const Mat1b text = cleanText();
    Mat1b page;
    vconcat(text, Mat(~text), page);
    for (const int steps : {int{nick::PREPARE_ALL}, nick::PREPARE_ALL & ~nick::PREPARE_FLATTEN})
    {
        const nick::OCRResult result = makeOCR(nick::OCR_MODE_PAGE, steps)->recognize(page > 127);
        EXPECT_EQ(format("%s\n%s", TEXT, TEXT), result.text) << steps;
    }
}

TEST(OCR, ModesWhitelistAndVariables)
{
    EXPECT_EQ("harbour\n", makeOCR(nick::OCR_MODE_WORD)->recognize(drawLines({"harbour"}, 36)).text);
    const Mat line = drawLines({"Berth 12 and 345"}, 36);
    for (const int mode : {nick::OCR_MODE_LINE, nick::OCR_MODE_BLOCK, nick::OCR_MODE_SPARSE})
        EXPECT_EQ("Berth 12 and 345\n", makeOCR(mode)->recognize(line).text) << mode;
    nick::OCRParams digits, noThree;
    digits.whitelist = "0123456789";
    EXPECT_EQ("12 345\n",
              makeOCR(nick::OCR_MODE_LINE, nick::PREPARE_ALL, digits)->recognize(drawLines({"12  345"}, 36)).text);
    EXPECT_EQ("12 345\n", makeOCR(nick::OCR_MODE_LINE, nick::PREPARE_ALL, digits)->recognize(line).text);
    noThree.variables = {"tessedit_char_blacklist=3", "load_system_dawg=0"};
    const std::string text = makeOCR(nick::OCR_MODE_LINE, nick::PREPARE_ALL, noThree)->recognize(line).text;
    EXPECT_TRUE(std::regex_match(text, std::regex("Berth 12 and [^3]?45\n"))) << text;
}

TEST(OCR, TurnsAReceiptWhoseLongestLinesAreRules)
{
    Sheet sheet({700, 620}, 1);
    for (int y = 70; y < 560; y += 2 * Sheet::PITCH)
    {
        sheet.paragraph({40, y}, 420, 1);
        for (int x = 40; x < 660; x += 16)
            rectangle(sheet.image, Rect(x, y + 35, 11, 5), {}, FILLED);
    }
    Mat turned;
    rotate(sheet.image, turned, ROTATE_180);
    EXPECT_TRUE(hasEveryLine(makeOCR()->recognize(turned), sheet));
}

TEST(OCR, ReadsPlates)
{
    const auto ocr = makeOCR(nick::OCR_MODE_PLATE);
    Mat1b plate(120, 520, uchar{255});
    rectangle(plate, Rect(4, 4, 512, 112), 0, 4);
    putText(plate, "HARBOUR TOWN", {170, 24}, FONT_HERSHEY_SIMPLEX, 0.6, 0, 1, LINE_AA);
    putText(plate, "KT5 9SH", {50, 98}, FONT_HERSHEY_SIMPLEX, 3, 0, 9, LINE_AA);
    Mat1b small;
    resize(plate, small, Size(), 0.4, 0.4, INTER_AREA);
    for (const Mat1b& crop : {photograph(plate, 0.4), photograph(255 - small, 0.6)})
    {
        const nick::OCRResult result = ocr->recognize(crop);
        ASSERT_EQ("KT5 9SH\n", result.text);
        EXPECT_NEAR(0.11 * crop.cols, result.words[0].box.x, 0.02 * crop.cols);
        EXPECT_NEAR(0.58 * crop.rows, result.words[0].box.height, 0.08 * crop.rows);
    }
    EXPECT_EQ("", ocr->recognize(Mat1b(40, 160, uchar{180})).text);
}

TEST(OCR, ReadsLettersThatAnUnderlineJoins)
{
    const auto underlined = [](const std::vector<std::string>& text, const std::vector<std::string>& upToTheLine) {
        Mat1b page = drawLines(text, 36);
        const Rect ink = boundingRect(~drawLines(upToTheLine, 36));
        page(Rect(ink.x, ink.br().y - 2, ink.width, 3)) = 0;
        return page;
    };
    const std::string heading = "Harbour rules and dues";
    const Mat1b page = underlined({heading, "the boats return", "with their catch"}, {heading});
    EXPECT_EQ(heading + "\nthe boats return\nwith their catch\n", makeOCR()->recognize(page).text);
    EXPECT_EQ(heading + "\n", makeOCR(nick::OCR_MODE_LINE)->recognize(underlined({heading}, {heading})).text);
}

TEST(OCR, LevelsOneLineOfAnySize)
{
    const auto ocr = makeOCR(nick::OCR_MODE_LINE);
    for (int height = 21; height <= 28; height++)
    {
        Mat1b line(61, 500, uchar{255});
        putText(line, "THE HARBOUR", {10, 45}, FONT_HERSHEY_DUPLEX, getFontScaleFromHeight(FONT_HERSHEY_DUPLEX, height),
                0, 2, LINE_AA);
        const nick::OCRResult result = ocr->recognize(line);
        EXPECT_EQ("THE HARBOUR\n", result.text) << height;
        EXPECT_NEAR(0, result.angle, 0.15) << height;
    }
}

TEST(OCR, LeavesTheCallersImageAsItWas)
{
    // A plate of this height needs no scaling, and so no copy.
    Mat1b crop;
    resize(photograph(drawLines({"AB 123"}, 36)), crop, Size(400, 96));
    const Mat1b before = crop.clone();
    for (const int mode : {nick::OCR_MODE_PLATE, nick::OCR_MODE_LINE})
    {
        for (const int steps : {nick::PREPARE_ALL, nick::PREPARE_SCALE, nick::PREPARE_NONE})
            makeOCR(mode, steps)->recognize(crop);
    }
    EXPECT_TRUE(sameBytes(before, crop));
}

TEST(OCR, BlankAndTinyImagesGiveNothingAndPrintNothing)
{
    makeOCR(); // a skip must come before the capture, which it would leave open
    RNG random(50);
    testing::internal::CaptureStderr();
    for (int mode = nick::OCR_MODE_PAGE; mode <= nick::OCR_MODE_PLATE; mode++)
    {
        const auto ocr = makeOCR(mode);
        for (const Mat& image : {Mat(Mat1b(1, 1, uchar{0})), randomImage(random, {900, 2}),
                                 Mat(Mat1b(300, 400, uchar{0})), Mat(photograph(Mat1b(300, 400, uchar{255})))})
        {
            const nick::OCRResult result = ocr->recognize(image);
            EXPECT_TRUE(result.text.empty() && result.words.empty() && result.confidence == 0) << mode << image.size();
        }
        for (int i = 0; i < 8; i++)
        {
            const Mat noise = randomCase(random, {200, 80}, 3).src;
            const nick::OCRResult result = ocr->recognize(noise);
            EXPECT_EQ(noise.size(), result.imageSize);
            EXPECT_TRUE(mode != nick::OCR_MODE_PAGE || result.text.empty()) << result.text;
        }
    }
    EXPECT_EQ("", testing::internal::GetCapturedStderr());
}

TEST(OCR, RegionsBatchesAndThreads)
{
    const auto ocr = makeOCR();
    const Mat1b page = cleanText();
    const std::vector<nick::OCRResult> regions =
        ocr->recognizeRegions(page, {Rect(40, 202, page.cols - 40, 80), Rect(0, 40, page.cols, 85)});
    ASSERT_EQ(2U, regions.size());
    EXPECT_EQ("when the boats return with their catch\n", regions[0].text);
    EXPECT_NEAR(252, regions[0].words.at(0).box.br().y, 8);
    EXPECT_EQ("The harbour master keeps the records\n", regions[1].text);
    EXPECT_TRUE(throwsWith([&] { ocr->recognizeRegions(page, {Rect(-1, 0, 5, 5)}); }, {"regions[0]", "inside"}));
    EXPECT_TRUE(throwsWith([&] { ocr->recognizeRegions(page, {Rect(0, 0, 90, 90)}, {}, [](double) { return false; }); },
                           {"cancelled"}));

    std::vector<Mat> pages{page, drawLines({"second page"}, 36), Mat1b(50, 50, uchar{255}),
                           drawLines({"fourth page"}, 36)};
    auto other = std::async(std::launch::async, [&] { return ocr->recognize(page); });
    const std::vector<nick::OCRResult> results = ocr->recognizeBatch(pages);
    EXPECT_TRUE(readsWithBoxes(other.get(), page));
    EXPECT_TRUE(readsWithBoxes(results.at(0), page));
    EXPECT_EQ("second page\n|fourth page\n", results.at(1).text + results.at(2).text + "|" + results.at(3).text);
    pages[2] = Mat();
    EXPECT_TRUE(throwsWith([&] { ocr->recognizeBatch(pages); }, {"image 2", "empty"}));
    EXPECT_TRUE(ocr->recognizeBatch(std::vector<Mat>()).empty());
}

TEST(OCR, ProgressCancellingAndTimeLimit)
{
    const auto ocr = makeOCR();
    std::vector<double> seen;
    ocr->recognize(cleanText(), {}, [&](double done) { return seen.push_back(done), true; });
    EXPECT_TRUE(std::is_sorted(seen.begin(), seen.end()));
    EXPECT_EQ(0, seen.front());
    EXPECT_EQ(1, seen.back());
    EXPECT_EQ(5U, std::set<double>(seen.begin(), seen.end()).size()) << "the start, three lines and the end";
    const auto stopHalfway = [](double done) { return done < 0.3; };
    EXPECT_TRUE(throwsWith([&] { ocr->recognize(cleanText(), {}, stopHalfway); }, {"cancelled"}));
    EXPECT_TRUE(
        throwsWith([&] { ocr->recognizeBatch(std::vector<Mat>(4, cleanText()), {}, stopHalfway); }, {"cancelled"}));
    EXPECT_THROW(ocr->recognizeBatch(std::vector<Mat>(2, cleanText()), {},
                                     [](double) -> bool { throw std::logic_error("mine"); }),
                 std::logic_error);
    EXPECT_TRUE(readsWithBoxes(ocr->recognize(cleanText()), cleanText()));
    nick::OCRParams hurried;
    hurried.timeLimit = 1e-9;
    EXPECT_TRUE(throwsWith([&] { makeOCR(nick::OCR_MODE_PAGE, nick::PREPARE_ALL, hurried)->recognize(cleanText()); },
                           {"time limit"}));
}

TEST(OCR, ErrorsNameTheirCause)
{
    const auto ocr = makeOCR();
    testing::internal::CaptureStderr();
    for (const char* languages : {"xx_y", "eng+xx_y", "xx_y+eng"})
        EXPECT_TRUE(throwsWith([&] { nick::OCR::create(languages); },
                               {"'xx_y'", "tessdata/xx_y.traineddata", "tesseract-ocr-xx-y"}));
    for (const char* languages : {"", "eng+"})
        EXPECT_TRUE(throwsWith([&] { nick::OCR::create(languages); }, {"languages", "eng+fra"}));
    const ScratchFolder folder;
    nick::OCRParams params;
    params.dataFolder = folder / "";
    EXPECT_TRUE(throwsWith([&] { nick::OCR::create("eng", params); }, {"not installed", params.dataFolder.c_str()}));
    std::ofstream(std::filesystem::u8path(folder / "eng.traineddata")) << "not a model";
    EXPECT_TRUE(throwsWith([&] { nick::OCR::create("eng", params); }, {"damaged"}));
    for (const auto& [variable, word] : {std::pair("no_such_thing=1", "no_such_thing is unknown"),
                                         {"tessedit_do_invert", "name=value"},
                                         {"user_defined_dpi=many", "whole number"},
                                         {"invert_threshold=0,5", "point"}})
    {
        nick::OCRParams bad;
        bad.variables = {variable};
        EXPECT_TRUE(throwsWith([&] { nick::OCR::create("eng", bad); }, {word}));
    }
    EXPECT_TRUE(throwsWith([] { makeOCR(6); }, {"mode is 6"}));
    EXPECT_TRUE(throwsWith([&] { ocr->recognize(Mat1b(10, 32767)); }, {"32767x10", "32766"}));
    EXPECT_TRUE(throwsWith([&] { ocr->recognize(cleanText(), {300, 0}); }, {"dpi is 300x0"}));
    EXPECT_EQ("", testing::internal::GetCapturedStderr());
}

TEST(Availability, CreateThrowsExactlyWithoutTesseract)
{
    EXPECT_EQ(!nick::OCR::isAvailable(),
              static_cast<bool>(throwsWith([] { nick::OCR::create(); }, {"without Tesseract"})));
}

} // namespace
} // namespace opencv_test
