// SPDX-License-Identifier: Apache-2.0
// The neural reader, with its real models. The NeuralPages tests are too slow to run under the sanitizers.
#include <array>
#include <thread>

#include "support/hard_pages.hpp"
#include "support/ocr.hpp"

namespace opencv_test {
namespace {

const std::array<NeuralFactory, 2> ENGINES{nick::OCR::createNeural, nick::OCR::createBest};

/// A plate with a frame, in one row or two.
void drawPlate(Mat& picture, Point corner, const std::vector<std::string>& rows, int height)
{
    int width = 0;
    for (const std::string& row : rows)
        width = std::max(width, Sheet::widthOf(row, height));
    Sheet plate({width + height, height * (3 * static_cast<int>(rows.size()) + 1) / 2}, 0);
    rectangle(plate.image, Rect(Point(), plate.image.size()), {}, 3);
    for (int i = 0; i < static_cast<int>(rows.size()); i++)
        plate.draw(rows[i], {(plate.image.cols - Sheet::widthOf(rows[i], height)) / 2, height * 3 * (i + 1) / 2},
                   height);
    plate.image.copyTo(picture(Rect(corner, plate.image.size())));
}

Sheet street(Size size)
{
    Sheet sheet(size, 3);
    Mat1b grey;
    clouds(sheet.random, size, 60).convertTo(grey, CV_8U, 30, 110);
    cvtColor(grey, sheet.image, COLOR_GRAY2BGR);
    return sheet;
}

TEST(Neural, GivesWordsWithTheirBoxesInEveryKindOfImage)
{
    const Mat1b page = drawLines({"Harbour dues", "paid 1874"}, 30);
    const Rect first = boundingRect(~drawLines({"Harbour"}, 30));
    Mat colour, deep;
    cvtColor(photograph(page), colour, COLOR_GRAY2BGRA);
    page.convertTo(deep, CV_16U, 257);
    for (const NeuralFactory create : ENGINES)
    {
        const auto ocr = makeNeural(create);
        for (const nick::OCRResult& result :
             {ocr->recognize(colour), ocr->recognize(deep), ocr->recognize(upload(~page))})
        {
            ASSERT_EQ("Harbour dues\npaid 1874\n", result.text);
            EXPECT_GT((result.words[0].box & first).area(), 0.8 * (result.words[0].box | first).area());
            EXPECT_GT(result.confidence, 85);
            EXPECT_EQ("eng", result.words[0].language);
        }
    }
}

TEST(Neural, ReadsALineThatIsCutCloseOrLoose)
{
    const auto ocr = makeNeural(nick::OCR::createNeural, nick::OCR_MODE_LINE);
    const Mat1b line = drawLines({"Tide table 12"}, 24);
    Mat1b loose;
    cv::copyMakeBorder(line, loose, 150, 60, 40, 90, BORDER_REPLICATE);
    EXPECT_EQ("Tide table 12\n", ocr->recognize(line(boundingRect(~line))).text);
    EXPECT_EQ("Tide table 12\n", ocr->recognize(loose).text);
}

TEST(Neural, KeepsToTheWhitelist)
{
    nick::OCRParams params;
    params.whitelist = "0123456789";
    EXPECT_EQ("1874\n", makeNeural(nick::OCR::createNeural, nick::OCR_MODE_LINE, params)
                            ->recognize(drawLines({"Wharf 1874"}, 24))
                            .text);
}

TEST(Neural, BlankTinyAndThinImagesGiveNothing)
{
    makeNeural(); // a skip must come before the capture, which it would leave open
    RNG random(4);
    testing::internal::CaptureStderr();
    for (const int mode : {nick::OCR_MODE_PAGE, nick::OCR_MODE_LINE, nick::OCR_MODE_PLATE})
    {
        const auto ocr = makeNeural(nick::OCR::createNeural, mode);
        for (const Mat& image :
             {Mat(Mat1b(1, 1, uchar{0})), Mat(Mat1b(6, 300, uchar{200})), Mat(Mat1b(300, 6, uchar{0})),
              Mat(photograph(Mat1b(90, 200, uchar{255}))), randomImage(random, {120, 60})})
            EXPECT_EQ("", ocr->recognize(image).text) << mode << image.size();
    }
    EXPECT_EQ("", testing::internal::GetCapturedStderr());
}

TEST(Neural, ThreadsShareTheModels)
{
    const auto ocr = makeNeural();
    const std::vector<Mat> pages{drawLines({"north quay"}, 24), drawLines({"south basin"}, 24)};
    std::string other;
    std::thread thread([&] { other = ocr->recognize(pages[1]).text; });
    const std::vector<nick::OCRResult> results = ocr->recognizeBatch(pages);
    thread.join();
    EXPECT_EQ("north quay\nsouth basin\nsouth basin\n", results[0].text + results[1].text + other);
}

TEST(Neural, NamesWhatIsWrong)
{
    const ScratchFolder empty;
    EXPECT_TRUE(
        throwsWith([&] { nick::OCR::createNeural(empty / "here"); },
                   {"not in", "hf download PaddlePaddle/PP-OCRv6_small_det_onnx --local-dir", "small_rec_onnx"}));
    nick::OCRParams params;
    params.timeLimit = 1e-6;
    const auto hurried = makeNeural(nick::OCR::createNeural, nick::OCR_MODE_PLATE, params);
    EXPECT_TRUE(throwsWith([&] { hurried->recognize(drawLines({"AB 123"}, 30)); }, {"time limit"}));
    params.variables = {"preserve_interword_spaces=1"};
    EXPECT_TRUE(throwsWith([&] { nick::OCR::createNeural("", "eng", params); },
                           {"preserve_interword_spaces", "only Tesseract"}));
    EXPECT_TRUE(throwsWith([] { nick::OCR::createNeural("", "eng+"); }, {"languages", "eng+fra"}));
    EXPECT_TRUE(throwsWith([] { nick::OCR::createNeural("", "klingon"); }, {"klingon"}));
}

TEST(Neural, ReadsAPlateOfTwoRows)
{
    Mat crop = street({190, 130}).image;
    drawPlate(crop, {10, 10}, {"KT5", "9284"}, 30);
    const nick::OCRResult result = makeNeural(nick::OCR::createNeural, nick::OCR_MODE_PLATE)->recognize(crop);
    ASSERT_EQ("KT5 9284\n", result.text);
    EXPECT_LT(result.words[0].box.y + 20, result.words[1].box.y);
}

TEST(NeuralPages, FindsThePlatesAndNotTheStickers)
{
    Sheet scene = street({900, 560});
    scene.draw("HARBOUR MOTORS", {60, 80}, 44, Scalar::all(255));
    scene.draw("555-204-7788", {80, 170}, 40, Scalar::all(255));
    scene.draw("cars4u.net", {560, 500}, 30, Scalar::all(255));
    drawPlate(scene.image, {150, 380}, {"KT59 XHB"}, 30);
    drawPlate(scene.image, {660, 260}, {"RWD 4827"}, 15);
    const nick::OCRResult result = makeNeural(nick::OCR::createBest, nick::OCR_MODE_PLATE)->recognize(scene.image);
    EXPECT_EQ("KT59 XHB\n", result.text);
    ASSERT_EQ(2U, result.lines.size());
    EXPECT_EQ("RWD 4827", result.lines[1].text);
    EXPECT_LT(cv::norm(result.lines[0].box.tl() - Point(165, 395)), 12);
    EXPECT_LT(cv::norm(result.lines[1].box.tl() - Point(667, 267)), 8);
}

TEST(NeuralPages, TurnsPages)
{
    Sheet sheet({700, 300}, 5);
    sheet.paragraph({40, 70}, 620, 4);
    const auto ocr = makeNeural();
    for (const int turn : {ROTATE_90_CLOCKWISE, ROTATE_180, ROTATE_90_COUNTERCLOCKWISE})
    {
        Mat turned;
        rotate(sheet.image, turned, turn);
        EXPECT_TRUE(hasEveryLine(ocr->recognize(turned), sheet)) << turn;
    }
}

TEST(NeuralPages, ReadsWhatTesseractMisreads)
{
    Sheet sheet({900, 330}, 6);
    sheet.paragraph({40, 70}, 820, 5);
    std::string truth;
    for (const std::string& line : sheet.lines)
        truth += line + '\n';
    Mat small;
    resize(sheet.image, small, Size(), 0.45, 0.45, INTER_AREA);
    small.convertTo(small, CV_32F, 0.5, 90);
    small = scanned(sheet.random, small, 0.7, 45);
    // Without mending, Tesseract has 15% error here.
    const double mended = characterError(makeOCR()->recognize(small).text, truth);
    EXPECT_LT(mended, 7);
    for (const NeuralFactory create : ENGINES)
        EXPECT_LT(characterError(makeNeural(create)->recognize(small).text, truth), std::min(mended, 3.0));
}

TEST(NeuralPages, FindsLinesAcrossTheSeamsOfItsTiles)
{
    Sheet sheet({1900, 1000}, 7);
    for (const int y : {60, 505, 960})
        sheet.paragraph({600, y}, 700, 1, 20);
    nick::OCRParams params;
    params.prepare = nick::PREPARE_NONE;
    EXPECT_TRUE(
        hasEveryLine(makeNeural(nick::OCR::createNeural, nick::OCR_MODE_PAGE, params)->recognize(sheet.image), sheet));
}

TEST(NeuralPages, CutsAVeryLongLineBetweenItsWords)
{
    Sheet sheet({5200, 120}, 8);
    sheet.paragraph({40, 70}, 5100, 1);
    EXPECT_TRUE(hasEveryLine(makeNeural()->recognize(sheet.image), sheet, 0.5));
}

} // namespace
} // namespace opencv_test
