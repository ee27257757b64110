// SPDX-License-Identifier: Apache-2.0
// binarize and flatten.
#include "support/counting_allocator.hpp"
#include "support/hard_pages.hpp"
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

Mat1b binarized(InputArray src, double strokeWidth = 0, int polarity = nick::POLARITY_AUTO, double moreInk = 0)
{
    Mat1b dst;
    nick::binarize(src, dst, strokeWidth, polarity, moreInk);
    return dst;
}

double fMeasure(InputArray photo, const Mat& clean)
{
    return nick::evaluate(binarized(photo), clean).fMeasure;
}

int inkIn(const Mat& binary)
{
    return countNonZero(binary < 128);
}

Mat1b someText(int height = 48)
{
    return drawLines({"The harbour master keeps", "the records, and the tide", "comes in at seven o'clock",
                      "on 25 days of each month"},
                     height);
}

Mat1b withNoise(const Mat& image, double sigma)
{
    Mat1f noise(image.size());
    RNG(40).fill(noise, RNG::NORMAL, 0, sigma);
    Mat1b noisy;
    cv::add(image, noise, noisy, noArray(), CV_8U);
    return noisy;
}

TEST(Binarize, ShadowedPageAtAnyResolution)
{
    for (const int height : {24, 48, 96, 192})
    {
        const Mat1b clean = someText(height);
        EXPECT_GT(fMeasure(photograph(clean), clean), height < 48 ? 85 : 92) << height;
    }
}

TEST(Binarize, HeavyLettersAreNotTakenForTheGround)
{
    for (const int height : {36, 72, 144})
    {
        Mat1b heavy;
        cv::erode(drawLines({"harbour men", "see no moon"}, height), heavy, Mat(), Point(-1, -1), height / 18);
        EXPECT_GT(fMeasure(photograph(heavy, 0.6), heavy), 90) << height;
        EXPECT_GT(fMeasure(photograph(255 - heavy, 0.6), heavy), 90) << height;
    }
}

TEST(Binarize, LightTextComesOutBlack)
{
    const Mat1b clean = someText();
    const Mat negative = 255 - photograph(clean);
    EXPECT_TRUE(sameBytes(binarized(photograph(clean)), binarized(negative)));
    EXPECT_GT(nick::evaluate(binarized(negative, 0, nick::POLARITY_LIGHT_ON_DARK), binarized(negative)).fMeasure, 99.5);
    EXPECT_LT(nick::evaluate(binarized(negative, 0, nick::POLARITY_DARK_ON_LIGHT), clean).fMeasure, 20);
    EXPECT_GT(fMeasure(photograph(255 - clean, 0.4), clean), 88) << "light text in a shadow";
}

TEST(Binarize, DarkMarginsComeOutWhite)
{
    const Mat1b clean = someText();
    for (const int margin : {20, 60, 400})
    {
        Mat1b scan, truth;
        cv::copyMakeBorder(photograph(clean, 0.8), scan, margin, 0, margin, margin, BORDER_CONSTANT, 15);
        cv::copyMakeBorder(clean, truth, margin, 0, margin, margin, BORDER_CONSTANT, 255);
        const Mat1b result = binarized(withNoise(scan, 3));
        EXPECT_GT(nick::evaluate(result, truth).fMeasure, 92) << margin;
        EXPECT_EQ(0, inkIn(result.rowRange(0, margin + 20))) << margin;
    }
}

TEST(Binarize, BleedThroughIsDroppedAndPaleInkKept)
{
    const Mat1b clean = someText();
    Mat1b back;
    flip(clean, back, -1);
    GaussianBlur(back, back, Size(), 2.5);
    const Mat1b front = binarized(photograph(cv::min(clean, Mat1b(255 - (255 - back) * 0.5))));
    Mat1b awayFromText;
    erode(clean == 255, awayFromText, Mat::ones(7, 7, CV_8U));
    EXPECT_GT(nick::evaluate(front, clean).fMeasure, 91);
    EXPECT_LT(countNonZero(awayFromText & ~front), inkIn(back) / 200);

    Mat1b twoInks = clean.clone();
    const Range lowerHalf(clean.rows / 2 + 10, clean.rows);
    twoInks.rowRange(lowerHalf) = 255 - (255 - clean.rowRange(lowerHalf)) * 0.45;
    const auto pale =
        nick::evaluate(binarized(photograph(twoInks, 0.8)).rowRange(lowerHalf), clean.rowRange(lowerHalf));
    EXPECT_GT(pale.recall, 99);
    EXPECT_GT(pale.precision, 90);
}

TEST(Binarize, BoldHeadingStaysSolid)
{
    Mat1b clean = drawPage({1400, 1500});
    const Range heading(60, 480);
    clean.rowRange(heading) = 255;
    putText(clean, "NEWS", {150, 400}, FONT_HERSHEY_SIMPLEX, 13, 0, 64, LINE_AA);
    const Mat1b result = binarized(photograph(clean, 0.6));
    EXPECT_GT(nick::evaluate(result.rowRange(heading), clean.rowRange(heading)).fMeasure, 98);
    EXPECT_GT(nick::evaluate(result, clean).fMeasure, 92);
}

TEST(Binarize, EmptyPagesComeOutWhite)
{
    const Size size(700, 500);
    for (const int level : {12, 128, 230})
    {
        for (const double sigma : {0.0, 2.0, 10.0, 25.0})
            EXPECT_LE(inkIn(binarized(withNoise(Mat1b(size, static_cast<uchar>(level)), sigma))),
                      sigma >= 10 ? size.area() / 3000 : 0)
                << level << ' ' << sigma;
    }
    EXPECT_EQ(0, inkIn(binarized(photograph(Mat1b(size, uchar{255}), 0.15))));
}

TEST(Binarize, TheBlocksOfACoarseJpegAreNoInk)
{
    for (const double grain : {1.0, 1.5, 2.0, 2.5, 3.0})
    {
        RNG random(45);
        Mat1f paper = 230 + grain * clouds(random, {640, 480}, 4);
        for (int i = 0; i < paper.rows * paper.cols / 64; i++)
        {
            constexpr double QUANTUM = 14;
            Mat1f block = paper(Rect(i % (paper.cols / 8) * 8, i / (paper.cols / 8) * 8, 8, 8)), spectrum;
            dct(block / QUANTUM, spectrum);
            idct(Mat1f(Mat1i(spectrum)) * QUANTUM, block);
        }
        EXPECT_EQ(0, inkIn(binarized(Mat1b(paper)))) << grain;
    }
}

TEST(Binarize, ATightCropOfAWordKeepsItsInk)
{
    for (const int height : {8, 10, 12, 14, 20})
    {
        for (const char* word : {"42.50", "harbour", "TOTAL"})
        {
            const Mat1b line = drawLines({word}, height), clean = line(boundingRect(line < 128));
            const Mat1b crop = withNoise(clean * 0.7 + 50, 2);
            for (const Mat1b& taken : {crop, Mat1b(~crop)})
                EXPECT_LT(mean(binarized(taken), clean < 64)[0], 0.1 * 255) << word << " at " << height;
        }
    }
}

TEST(Binarize, ATightCropOfLargeLettersIsBlackOnWhite)
{
    for (const int height : {60, 120, 180, 260})
    {
        for (const char* word : {"42.50", "SALE", "TOTAL", "No", "EXIT"})
        {
            const Mat1b line = drawLines({word}, height), clean = line(boundingRect(line < 128));
            const Mat1b crop = withNoise(clean * 0.6 + 50, 2);
            for (const Mat1b& taken : {crop, Mat1b(~crop)})
                EXPECT_LT(mean(binarized(taken) != (clean > 127))[0], 0.05 * 255) << word << " at " << height;
        }
    }
}

TEST(Binarize, BlackAndWhiteIsUnchanged)
{
    RNG random(41);
    for (const Mat1b& page :
         {Mat1b(someText() > 127), Mat1b(someText() < 128), Mat1b(randomImage(random, {99, 77}) > 99)})
    {
        Mat colour, deep;
        cvtColor(page, colour, COLOR_GRAY2BGR);
        page.convertTo(deep, CV_16U, 257);
        for (const Mat& form : {Mat(page), colour, deep})
            EXPECT_TRUE(sameBytes(page, binarized(form)));
        EXPECT_TRUE(sameBytes(Mat(~page), binarized(page, 0, nick::POLARITY_LIGHT_ON_DARK)));
    }
}

TEST(Binarize, MoreInkKeepsFainterWriting)
{
    Mat1b fading = drawLines(std::vector<std::string>(12, "The harbour master"), 24);
    const auto line = [](int i) { return Range(24 + 48 * i + 12, 24 + 48 * (i + 1) + 12); };
    for (int i = 4; i < 12; i++)
        fading.rowRange(line(i)) = 255 - (255 - fading.rowRange(line(i))) * 0.3 * std::pow(0.7, i - 4);
    const Mat1b photo = photograph(fading, 0.9), usual = binarized(photo);
    const Mat1b more = binarized(photo, 0, nick::POLARITY_AUTO, 1), less = binarized(photo, 0, nick::POLARITY_AUTO, -1);
    const auto linesIn = [&](const Mat1b& result) {
        int kept = 0;
        while (kept < 12 && 2 * inkIn(result.rowRange(line(kept))) > inkIn(result.rowRange(line(0))))
            kept++;
        return kept;
    };
    EXPECT_GT(linesIn(more), linesIn(usual));
    EXPECT_LT(linesIn(less), linesIn(usual));
    EXPECT_GE(linesIn(less), 5);
    EXPECT_EQ(0, countNonZero(less < usual)) << "asking for less ink adds none";
}

TEST(Binarize, AGivenStrokeWidthSetsTheScale)
{
    Mat1b large, soft;
    cv::resize(drawLines({"tide"}, 30), large, Size(), 10, 10, INTER_CUBIC);
    GaussianBlur(large, soft, Size(), 7);
    const Mat1b page = withNoise(soft * 0.5 + 90, 12);
    EXPECT_GT(nick::evaluate(binarized(page, 40), large).fMeasure, 85);
    // Thin strokes do not outlast the reduction that suits such wide ones.
    const Mat1b small = someText(12), photo = photograph(small, 0.9);
    EXPECT_TRUE(sameBytes(binarized(photo), binarized(photo, 2)));
    EXPECT_LT(nick::evaluate(binarized(photo, 40), small).fMeasure, fMeasure(photo, small) - 15);
}

TEST(Binarize, TypesRoisInPlaceAndThreadsAgree)
{
    const Mat1b photo = photograph(drawPage({900, 700}));
    const Mat1b expected = binarized(photo);
    Mat colour, twelveBits, framed, inPlace = photo.clone();
    cvtColor(photo, colour, COLOR_GRAY2BGRA);
    EXPECT_TRUE(sameBytes(expected, binarized(colour)));
    photo.convertTo(twelveBits, CV_16U, 16);
    EXPECT_GT(nick::evaluate(binarized(twelveBits), expected).fMeasure, 99.5);
    cv::copyMakeBorder(photo, framed, 3, 3, 3, 3, BORDER_CONSTANT, 7);
    const Mat roi = framed(Rect(Point(3, 3), photo.size()));
    nick::binarize(roi, roi);
    EXPECT_TRUE(sameBytes(expected, roi));
    EXPECT_EQ(static_cast<int>(framed.total() - roi.total()), countNonZero(framed == 7));
    nick::binarize(inPlace, inPlace);
    EXPECT_TRUE(sameBytes(expected, inPlace));
    const ScopedThreads one(1);
    const ScopedBaseline baseline;
    EXPECT_TRUE(sameBytes(expected, binarized(photo)));
}

TEST(Binarize, AnySizeAndContent)
{
    RNG random(42);
    for (int i = 0; i < 200; i++)
    {
        const Mat src = randomCase(random, {120, 90}, 3).src;
        const double strokeWidth = i % 4 == 0 ? random.uniform(1.0, 128.0) : 0, moreInk = random.uniform(-1.0, 1.0);
        const Mat1b result = binarized(src, strokeWidth, i % 3, moreInk);
        ASSERT_EQ(src.size(), result.size());
        ASSERT_EQ(0, countNonZero((result != 0) & (result != 255)));
        ASSERT_TRUE(sameBytes(result, binarized(src.clone(), strokeWidth, i % 3, moreInk)))
            << "a ROI is an image of its own";
    }
}

TEST(Binarize, BadArgumentsAreNamedAndLeaveTheOutputAlone)
{
    const Mat good = Mat1b(8, 8, uchar{9});
    Mat dst = Mat1b(2, 3, uchar{77});
    EXPECT_TRUE(throwsWith([&] { nick::binarize(Mat(), dst); }, {"src", "empty"}));
    EXPECT_TRUE(throwsWith([&] { nick::flatten(Mat1d(3, 3), dst); }, {"CV_64FC1"}));
    EXPECT_TRUE(throwsWith([&] { nick::binarize(good, dst, 0.5); }, {"strokeWidth is 0.5", "128"}));
    EXPECT_TRUE(throwsWith([&] { nick::flatten(good, dst, NAN); }, {"strokeWidth is nan"}));
    EXPECT_TRUE(throwsWith([&] { nick::binarize(good, dst, 0, 3); }, {"polarity is 3"}));
    EXPECT_TRUE(throwsWith([&] { nick::binarize(good, dst, 0, 0, -2); }, {"moreInk is -2"}));
    EXPECT_TRUE(sameBytes(Mat1b(2, 3, uchar{77}), dst));
}

TEST(Flatten, EvensOutTheLight)
{
    const Mat1b clean = someText(72);
    Mat1b flat, paper, ink;
    nick::flatten(photograph(clean), flat);
    erode(clean == 255, paper, Mat::ones(7, 7, CV_8U));
    erode(clean == 0, ink, Mat::ones(3, 3, CV_8U));
    for (const Range& side : {Range(0, clean.cols / 3), Range(2 * clean.cols / 3, clean.cols)})
    {
        EXPECT_GT(mean(flat.colRange(side), paper.colRange(side))[0], 235);
        EXPECT_NEAR(255 * 50 / 225.0, mean(flat.colRange(side), ink.colRange(side))[0], 15);
    }
}

TEST(OCL_Binarize, GivesTheCpusBytes)
{
    requireOpenCL();
    EXPECT_TRUE(deviceMatchesCpu(photograph(drawPage({803, 601}))));
    EXPECT_TRUE(deviceMatchesCpu(photograph(255 - someText(96))));
    EXPECT_TRUE(deviceMatchesCpu(someText() > 127));
    RNG random(43);
    for (int i = 0; i < 40; i++)
    {
        // Blurred and clipped noise is a maze of strokes.
        Mat src = randomCase(random, {200, 150}, 3).src;
        if (i % 2 == 0)
        {
            GaussianBlur(randomImage(random, src.size()), src, Size(), 2);
            src = (src > 124) * 0.7 + 30;
        }
        ASSERT_TRUE(deviceMatchesCpu(src));
    }
}

TEST(OCL_Binarize, GivesTheCpusBytesWithEveryParameter)
{
    requireOpenCL();
    RNG random(46);
    const Mat page = illustratedPage(1, Rect(40, 40, 360, 300)).image;
    for (int i = 0; i < 12; i++)
    {
        const Mat src = page(Rect(i, i, random.uniform(200, 640), random.uniform(200, 440)));
        const double strokeWidth = 4 + i % 4 * 4, moreInk = random.uniform(-1.0, 1.0);
        UMat result;
        nick::binarize(src, result, strokeWidth, i % 3, moreInk);
        EXPECT_TRUE(kernelRan());
        EXPECT_TRUE(sameBytes(binarized(src, strokeWidth, i % 3, moreInk), result)) << i;
    }
}

TEST(OCL_Binarize, SmallCasesOfEveryStage)
{
    requireOpenCL();
    EXPECT_TRUE(deviceMatchesCpu(photograph(drawLines({"Wax"}, 12), 0.7)));
    EXPECT_TRUE(deviceMatchesCpu(Mat1b(1, 1, uchar{255})));
    Mat soft;
    cv::resize(markedHandout(1).image(Rect(28, 84, 30, 23)), soft, Size(), 3, 3, INTER_CUBIC);
    EXPECT_TRUE(deviceMatchesCpu(soft));
    cv::resize(photograph(drawLines({"Wax"}, 24), 0.7)(Rect(48, 46, 32, 24)), soft, Size(), 4, 4, INTER_CUBIC);
    EXPECT_FALSE(sameBytes(binarized(soft), binarized(soft, 1))) << "the page is not reduced";
    EXPECT_TRUE(deviceMatchesCpu(soft));
}

TEST(Binarize, AHotPixelDoesNotDarkenADeepPage)
{
    Mat1w tenBits;
    photograph(drawLines({"Harbour lights"}, 36)).convertTo(tenBits, CV_16U, 4);
    Mat expected, result;
    nick::binarize(tenBits, expected);
    tenBits(3, 3) = 65535;
    nick::binarize(tenBits, result);
    EXPECT_GT(nick::evaluate(result, expected).fMeasure, 99.7);
}

TEST(Binarize, ScratchIsAtMostFourBytesAPixel)
{
    // Colour needs memory of its own.
    Mat page, picture;
    cvtColor(illustratedPage(1, Rect(40, 40, 560, 300)).image, picture, COLOR_GRAY2BGR);
    vconcat(leaflet(1).image, picture, page);
    cv::resize(page, page, Size(), 0.5, 0.5, INTER_AREA);
    page = cv::repeat(page, 5, 5);
    Mat dst(page.size(), CV_8UC1);
    const ScopedThreads threads(2);
    const CountingAllocator memory;
    nick::binarize(page, dst);
    EXPECT_GT(memory.peak(), page.total());
    EXPECT_LE(memory.peak(), 4 * page.total());
}

TEST(Binarize, SpecksAreNoInk)
{
    const Mat1b clean = someText();
    Mat1b photo = photograph(clean, 0.7);
    RNG random(44);
    for (size_t i = 0; i < photo.total() / 500; i++)
        photo(random.uniform(0, photo.rows), random.uniform(0, photo.cols)) = i % 2 == 0 ? 0 : 255;
    EXPECT_GT(fMeasure(photo, clean), 96.5);
}

TEST(Binarize, ManyThreadsShareOneVeryLongRow)
{
    const ScopedThreads threads(512);
    Mat1b row(1, 1 << 20, uchar{200}), result;
    nick::binarize(row, result);
    EXPECT_EQ(row.cols, countNonZero(result));
}

} // namespace
} // namespace opencv_test
