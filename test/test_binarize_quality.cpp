// SPDX-License-Identifier: Apache-2.0
// binarize keeps the ink of pages of every kind, and adds none. The pages are drawn from seeds, so their ink is known.
#include "support/hard_pages.hpp"
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

constexpr int SEEDS = 3;

Mat1b binarized(const Mat& src)
{
    Mat1b dst;
    nick::binarize(src, dst);
    return dst;
}

double scoreOf(const KnownPage& page)
{
    return inkScore(binarized(page.image), page.truth);
}

/// The least share of the ink that is found in any of the lines of a page, in percent.
double worstLine(const Mat1b& binary, const Mat1b& truth)
{
    double worst = 100;
    for (int top = 0, y = 0; y < truth.rows; y++)
    {
        if (countNonZero(truth.row(y) < 96) > 0)
            continue;
        if (y > top)
            worst = std::min(worst, nick::evaluate(binary.rowRange(top, y), Mat(truth.rowRange(top, y) >= 96)).recall);
        top = y + 1;
    }
    return worst;
}

KnownPage framed(const KnownPage& page, int grey, int seed)
{
    RNG random(seed);
    const Vec4i sides(random.uniform(20, 160), random.uniform(20, 160), random.uniform(30, 300),
                      random.uniform(30, 300));
    KnownPage result;
    cv::copyMakeBorder(page.image, result.image, sides[0], sides[1], sides[2], sides[3], BORDER_CONSTANT, grey);
    cv::copyMakeBorder(page.truth, result.truth, sides[0], sides[1], sides[2], sides[3], BORDER_CONSTANT, 255);
    // Inside a frame, the dark edge of the book looks like a rule, and counts neither way.
    result.truth(Rect(sides[2], sides[0], 14, page.truth.rows)) = 128;
    return result;
}

KnownPage resized(const KnownPage& page, double factor)
{
    KnownPage result;
    cv::resize(page.image, result.image, Size(), factor, factor, factor < 1 ? INTER_AREA : INTER_CUBIC);
    cv::resize(page.truth, result.truth, Size(), factor, factor, factor < 1 ? INTER_AREA : INTER_CUBIC);
    return result;
}

KnownPage paled(const KnownPage& page, double contrast)
{
    return {250 - (255 - page.image) * contrast, page.truth};
}

KnownPage withNegative(const KnownPage& page)
{
    KnownPage result;
    vconcat(page.image, Mat(255 - page.image), result.image);
    vconcat(page.truth, page.truth, result.truth);
    return result;
}

/// Expects that `change(page, seed)` costs at most `mostLoss` of the F-measure.
template <class Change>
void expectNoLoss(double mostLoss, const Change& change)
{
    for (int seed = 1; seed <= SEEDS; seed++)
    {
        const KnownPage page = oldLetter(seed);
        EXPECT_GT(scoreOf(change(page, seed)), scoreOf(page) - mostLoss) << "seed " << seed;
    }
}

TEST(BinarizeQuality, OldLetters)
{
    for (int seed = 1; seed <= SEEDS; seed++)
        EXPECT_GT(scoreOf(oldLetter(seed)), 95) << seed;
}

TEST(BinarizeQuality, AFrameChangesNothing)
{
    for (const int grey : {0, 110, 255})
    {
        SCOPED_TRACE(grey);
        expectNoLoss(1.5, [=](const KnownPage& page, int seed) { return framed(page, grey, seed); });
    }
}

TEST(BinarizeQuality, AStainedEdgeInsideAWhiteFrameIsNoPicture)
{
    expectNoLoss(3, [](const KnownPage& page, int seed) {
        RNG random(seed);
        Mat1f grey = page.image, depth = 30 * clouds(random, grey.size(), 90);
        for (int y = 0; y < grey.rows; y++)
            depth.row(y) += 110 - y;
        grey = grey.mul(1 - 0.4 * min(max(depth / 40, 0), 1));
        return framed({Mat1b(grey), page.truth}, 255, seed);
    });
}

TEST(BinarizeQuality, HalfSize)
{
    expectNoLoss(7, [](const KnownPage& page, int) { return resized(page, 0.5); });
}

TEST(BinarizeQuality, TripleSizeAndMore)
{
    const KnownPage letter = oldLetter(1), part{letter.image(Rect(0, 0, 400, 240)), letter.truth(Rect(0, 0, 400, 240))};
    EXPECT_GT(scoreOf(resized(part, 7)), scoreOf(part) - 1.5);
    expectNoLoss(1.5, [](const KnownPage& page, int) { return resized(page, 3); });
}

TEST(BinarizeQuality, NegativePanel)
{
    expectNoLoss(2, [](const KnownPage& page, int) { return withNegative(page); });
    // The ground is the same on both sides, so only the text tells where the polarity changes.
    expectNoLoss(2, [](const KnownPage& page, int) {
        return withNegative({(page.image - mean(page.image)[0]) * 0.7 + 140, page.truth});
    });
}

TEST(BinarizeQuality, PalePagesStay)
{
    expectNoLoss(4, [](const KnownPage& page, int) { return paled(page, 0.25); });
    for (int seed = 1; seed <= SEEDS; seed++)
    {
        RNG random(seed);
        const Size size(640, 400);
        const Mat1b words = drawWords(random, size, Rect(30, 30, 580, 340), 28, 3.6);
        Mat pale(size, CV_32F, 238);
        paint(pale, words, 212);
        EXPECT_GT(scoreOf({scanned(random, pale, 0.7, 1.5), Mat1b(~words)}), 92) << seed;
    }
}

TEST(BinarizeQuality, ThinStrokesStayThin)
{
    for (int seed = 1; seed <= SEEDS; seed++)
    {
        RNG random(seed);
        const Mat1b words = drawWords(random, {500, 300}, Rect(20, 20, 460, 260), 11, 1.3);
        Mat page(words.size(), CV_32F, 220);
        paint(page, words, 40);
        const Mat1b result = binarized(scanned(random, page, 0.5, 2));
        EXPECT_GT(inkScore(result, ~words), 90) << seed;
        EXPECT_LT(countNonZero(result == 0), 1.3 * sum(words)[0] / 255) << seed;
    }
}

TEST(BinarizeQuality, OneWordOnAForm)
{
    for (int seed = 1; seed <= SEEDS; seed++)
    {
        RNG random(seed);
        const Size size(1200, 1500);
        const Mat1b word =
            drawWords(random, size, Rect(random.uniform(50, 1000), random.uniform(50, 1400), 110, 36), 26, 3.5);
        Mat page = 225 + 2 * clouds(random, size, 3);
        paint(page, word, 120);
        EXPECT_GT(scoreOf({scanned(random, page), Mat1b(~word)}), 90) << seed;
    }
}

TEST(BinarizeQuality, PaleLinesAmongBlackOnes)
{
    for (const int blackLines : {1, 7})
    {
        RNG random(blackLines);
        Mat page(460, 700, CV_32F, Scalar(245));
        Mat1b truth(page.size(), 255);
        for (int row = 0; row < 10; row++)
        {
            const Mat1b words = drawWords(random, page.size(), Rect(20, 20 + 42 * row, 660, 32), 22, 3.2);
            paint(page, words, row * 3 % 10 < blackLines ? 20 : 180);
            truth -= words;
        }
        const Mat1b result = binarized(scanned(random, page, 0.6, 1.5));
        EXPECT_GT(worstLine(result, truth), 90) << blackLines;
        EXPECT_GT(inkScore(result, truth), 93) << blackLines;
    }
}

TEST(BinarizeQuality, SmallPrintBesideLargeType)
{
    for (const int grey : {20, 160})
    {
        RNG random(grey);
        Mat page(520, 900, CV_32F, Scalar(240));
        const Mat1b heading = drawWords(random, page.size(), Rect(30, 20, 840, 200), 130, 26);
        const Mat1b body = drawWords(random, page.size(), Rect(30, 240, 840, 260), 16, 2.4);
        paint(page, heading, grey);
        paint(page, body, 20);
        const Mat1b result = binarized(scanned(random, page, 0.6));
        EXPECT_GT(inkScore(result.rowRange(0, 230), ~heading.rowRange(0, 230)), 97) << grey;
        EXPECT_GT(inkScore(result.rowRange(230, 520), ~body.rowRange(230, 520)), 92) << grey;
    }
}

TEST(BinarizeQuality, LightTextInHeadersSidebarsAndBubbles)
{
    for (int seed = 1; seed <= SEEDS; seed++)
    {
        const KnownPage page = leaflet(seed);
        const Mat1b result = binarized(page.image);
        for (const Rect& part :
             {Rect(0, 0, 620, 100), Rect(610, 0, 290, 560), Rect(235, 355, 250, 45), Rect(0, 100, 620, 220)})
            EXPECT_GT(inkScore(result(part), page.truth(part)), 90) << seed << part;
    }
}

TEST(BinarizeQuality, ALargeTitleAndALightBoxOnOnePanel)
{
    RNG random(5);
    const Size size(900, 700);
    Mat page(size, CV_32F, Scalar(240));
    page(Rect(0, 0, 900, 330)) = 50;
    page(Rect(500, 200, 300, 70)) = 240;
    const Mat1b title = drawWords(random, size, Rect(40, 30, 820, 100), 64, 12);
    const Mat1b light = title | drawWords(random, size, Rect(40, 180, 420, 120), 22, 3.2);
    const Mat1b dark = drawWords(random, size, Rect(520, 220, 260, 32), 22, 3.2) |
                       drawWords(random, size, Rect(40, 370, 820, 300), 22, 3.2);
    paint(page, light, 245);
    paint(page, dark, 25);
    const Mat1b result = binarized(scanned(random, page)), truth = ~(light | dark);
    for (const Rect& part : {Rect(0, 0, 900, 160), Rect(0, 160, 470, 170), Rect(518, 216, 250, 40)})
        EXPECT_GT(inkScore(result(part), truth(part)), 93) << part;
}

TEST(BinarizeQuality, ColouredInkAndHighlighters)
{
    for (int seed = 1; seed <= SEEDS; seed++)
    {
        const KnownPage page = markedHandout(seed);
        const Mat1b result = binarized(page.image);
        EXPECT_GT(worstLine(result, page.truth), 95) << seed;
        EXPECT_GT(inkScore(result, page.truth), 93) << seed;
    }
}

TEST(BinarizeQuality, APictureKeepsItsTones)
{
    const Rect place(40, 40, 360, 300);
    for (int seed = 1; seed <= SEEDS; seed++)
    {
        const KnownPage page = illustratedPage(seed, place);
        Mat1b result = binarized(page.image), seen, original;
        cv::resize(result(place), seen, place.size() / 20, 0, 0, INTER_AREA);
        cv::resize(page.image(place), original, seen.size(), 0, 0, INTER_AREA);
        EXPECT_LT(cv::norm(seen, original, NORM_L1) / seen.total(), 15) << seed;
        result(place + Size(4, 4) - Point(2, 2)) = 255;
        EXPECT_GT(inkScore(result, page.truth), 93) << seed;
    }
}

TEST(Flatten, InvertsThePanelsOfABlackAndWhitePage)
{
    const KnownPage page = leaflet(1);
    Mat grey, flat;
    cvtColor(page.image, grey, COLOR_BGR2GRAY);
    const Mat1b scan = grey > 150;
    EXPECT_TRUE(sameBytes(scan, binarized(scan)));
    nick::flatten(scan, flat);
    EXPECT_GT(inkScore(flat, page.truth), 95);
    const Rect darkText(0, 110, 600, 200);
    EXPECT_TRUE(sameBytes(scan(darkText), flat(darkText)));
}

TEST(OCL_Binarize, GivesTheCpusBytesOnEveryKindOfPage)
{
    requireOpenCL();
    const KnownPage letter = oldLetter(4);
    Mat bgra, blackAndWhite;
    cvtColor(resized(markedHandout(4), 2.5).image(Rect(0, 0, 701, 803)), bgra, COLOR_BGR2BGRA);
    cvtColor(leaflet(4).image, blackAndWhite, COLOR_BGR2GRAY);
    for (const Mat& page :
         {framed(letter, 255, 4).image, resized(withNegative(letter), 2.1).image(Rect(3, 500, 801, 700)),
          leaflet(4).image, bgra, illustratedPage(4, Rect(40, 40, 360, 300)).image, Mat(blackAndWhite > 150)})
        EXPECT_TRUE(deviceMatchesCpu(page));
}

} // namespace
} // namespace opencv_test
