// SPDX-License-Identifier: Apache-2.0
// binarize keeps whatever a person can read. These pages are not drawn by the generator that the networks learn from.
#include "support/hard_pages.hpp"
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

/// A page with a paragraph of black print, and room below it.
class BinarizeMarks : public testing::TestWithParam<int>
{
protected:
    BinarizeMarks() { paint(page_, words(Rect(40, 30, 820, 170), 22, 3.2), 25); }

    Mat1b words(Rect area, double height, double strokeWidth)
    {
        return drawWords(random_, page_.size(), area, height, strokeWidth);
    }

    Mat1b box(Rect area) const
    {
        Mat1b cover = Mat1b::zeros(page_.size());
        cover(area) = 255;
        return cover;
    }

    Mat1b binarized(double blur = 0.7, double noise = 2)
    {
        Mat1b dst;
        nick::binarize(scanned(random_, page_, blur, noise), dst);
        return dst;
    }

    /// The percentage of the well covered pixels that are black.
    static double kept(const Mat1b& binary, const Mat& cover) { return 100 - mean(binary, cover > 160)[0] / 2.55; }

    RNG random_{static_cast<uint64>(GetParam())};
    Mat page_{600, 900, CV_32F, Scalar(240)};
};

TEST_P(BinarizeMarks, PencilBesidePrint)
{
    const Mat1b pencil = words(Rect(300, 260, 500, 200), 36, 3);
    Mat1b grainy;
    cv::multiply(pencil, 0.85 + 0.15 * clouds(random_, page_.size(), 3), grainy, 1, CV_8U);
    paint(page_, grainy, 180);
    EXPECT_GT(kept(binarized(), pencil), 95);
}

TEST_P(BinarizeMarks, PrintThatFadesTowardsTheEdge)
{
    const Mat1b lines = words(Rect(40, 220, 820, 340), 22, 3.2);
    for (int x = 0; x < page_.cols; x++)
    {
        Mat column = page_.col(x);
        column = 240;
        paint(column, lines.col(x), 60 + 165.0 * x / page_.cols);
    }
    EXPECT_GT(kept(binarized(), lines & box(Rect(740, 0, 160, 600))), 95);
}

TEST_P(BinarizeMarks, AFaintBlurredPage)
{
    const Mat1b lines = words(Rect(40, 30, 820, 540), 28, 3.6);
    page_ = 238;
    paint(page_, lines, 195);
    EXPECT_GT(inkScore(binarized(1.7), ~lines), 80);
    EXPECT_GT(kept(binarized(1.7), lines), 95);
}

TEST_P(BinarizeMarks, FaintWritingInAVeryFineScan)
{
    // The sharpest edges of such a page are those of its grain.
    const Mat1b lines = words(Rect(20, 20, 860, 560), 50, 5);
    page_ = 110 + 2 * clouds(random_, page_.size(), 90);
    paint(page_, lines, 92);
    const Mat coarse = scanned(random_, page_, 1, 2);
    for (const auto& [zoom, grain] : {std::pair(3, 0.0), {3, 3.0}, {5, 2.0}})
    {
        Mat1b fine;
        cv::resize(lines, fine, Size(), zoom, zoom, INTER_CUBIC);
        cv::resize(Mat1f(coarse), page_, fine.size(), 0, 0, INTER_CUBIC);
        const Mat1b result = binarized(0.3, grain);
        EXPECT_GT(kept(result, fine), 95) << zoom << " " << grain;
        EXPECT_GT(inkScore(result, ~fine), 85) << zoom << " " << grain;
    }
}

TEST_P(BinarizeMarks, PrintThatGoesOutOfFocus)
{
    const Mat1b lines = words(Rect(40, 220, 820, 340), 22, 2.4);
    paint(page_, lines, 25);
    for (int top = 220; top <= 440; top += 20)
    {
        Mat softer;
        GaussianBlur(page_, softer, Size(), 0.85);
        softer.rowRange(top, page_.rows).copyTo(page_.rowRange(top, page_.rows));
    }
    EXPECT_GT(kept(binarized(), lines & box(Rect(0, 440, 900, 160))), 90);
}

TEST_P(BinarizeMarks, AColumnThatIsFarOutOfFocus)
{
    const Mat1b lines = words(Rect(40, 220, 820, 340), 22, 2.4);
    paint(page_, lines, 70);
    for (int left = 300; left <= 560; left += 20)
    {
        Mat softer;
        GaussianBlur(page_, softer, Size(), 1);
        softer.colRange(left, page_.cols).copyTo(page_.colRange(left, page_.cols));
    }
    EXPECT_GT(kept(binarized(), lines & box(Rect(580, 0, 320, 600))), 65);
}

TEST_P(BinarizeMarks, DecimalPointsInSmallType)
{
    Mat1b points = Mat1b::zeros(page_.size());
    for (int i = 0; i < 60; i++)
    {
        const Point at(100 + i % 6 * 130 + random_.uniform(0, 16), 250 + i / 6 * 31);
        paint(page_, words(Rect(at + Point(-50, -13), Size(46, 18)), 10, 1.3), 40);
        paint(page_, words(Rect(at + Point(6, -13), Size(40, 18)), 10, 1.3), 40);
        points(Rect(at, Size(2, 2))) = 255;
    }
    paint(page_, points, 60);
    EXPECT_GT(kept(binarized(0.6), points), 95);
}

TEST_P(BinarizeMarks, ACrispCaptionOnASoftPage)
{
    page_ = 240;
    paint(page_, words(Rect(40, 30, 820, 470), 60, 10), 0);
    GaussianBlur(page_, page_, Size(), 3);
    const Mat1b caption = words(Rect(40, 550, 300, 20), 11, 1.3);
    paint(page_, caption, 150);
    EXPECT_GT(inkScore(binarized(0.5, 0.5).rowRange(540, 600), ~caption.rowRange(540, 600)), 85);
}

TEST_P(BinarizeMarks, TheBarsOfAChart)
{
    std::vector<Mat1b> bars;
    for (const int grey : {30, 90, 140, 60})
    {
        const int height = random_.uniform(90, 300);
        bars.push_back(
            box(Rect(100 + 180 * static_cast<int>(bars.size()), 550 - height, random_.uniform(40, 130), height)));
        paint(page_, bars.back(), grey);
    }
    const Mat1b result = binarized();
    for (const Mat1b& bar : bars)
        EXPECT_GT(kept(result, bar), 95) << boundingRect(bar);
}

TEST_P(BinarizeMarks, ASolidBarAtTheBorder)
{
    const Mat text = page_.clone();
    for (int i = 0; i < 12; i++)
    {
        const int height = random_.uniform(30, 80), width = random_.uniform(200, 500), top = random_.uniform(260, 400);
        const Mat1b bar = box(Rect(i % 2 * (page_.cols - width), top, width, height));
        text.copyTo(page_);
        paint(page_, bar, 25);
        EXPECT_GT(kept(binarized(), bar), 95) << boundingRect(bar);
    }
}

TEST_P(BinarizeMarks, LightWordsOnABandOfAnyHeight)
{
    const Mat text = page_.clone();
    for (int height = 20; height < 80; height += 3)
    {
        const int top = random_.uniform(280, 296), size = height / 2;
        const auto row = [&](int number, int left, int width) {
            return words(Rect(left, top + number * height + height / 7, width, height * 4 / 5), size, size / 7.0);
        };
        const std::array entries{row(0, 60, 200), row(0, 420, 130), row(0, 700, 130)};
        const Mat1b light = entries[0] | entries[1] | entries[2], dark = row(1, 60, 770);
        const Rect band(40, top, 820, height);
        text.copyTo(page_);
        paint(page_, box(band), random_.uniform(20, 110));
        paint(page_, light, 240);
        paint(page_, dark, 25);
        Mat1b near, rim;
        dilate(light, near, Mat::ones(7, 7, CV_8U));
        dilate(light, rim, Mat::ones(3, 3, CV_8U));
        const Mat1b result = binarized(), ground = near & (rim == 0) & box(band + Point(0, 1) - Size(0, 2));
        // An entry may be black on white or white on black, as long as all of it is.
        for (const Mat1b& entry : entries)
            EXPECT_GT(std::abs(kept(result, entry) - kept(result, ground & box(boundingRect(entry)))), 85) << band;
        EXPECT_GT(kept(result, dark), 95) << band;
    }
}

TEST_P(BinarizeMarks, ASmallPhotograph)
{
    const Rect place(random_.uniform(60, 600), 280, 120, 150);
    Mat1f scene = 120 + 45 * clouds(random_, place.size(), 40) + 9 * clouds(random_, place.size(), 8);
    scene.copyTo(page_(place));
    Mat1f seen;
    cv::blur(Mat1f(binarized()(place)), seen, Size(16, 16));
    cv::blur(scene, scene, Size(16, 16));
    EXPECT_LT(cv::mean(abs(seen - scene))[0], 40);
}

TEST_P(BinarizeMarks, ALargePhotographKeepsItsSmoothAndLetteredParts)
{
    const Rect place(60, 220, 780, 350), sign(250, 290, 400, 210);
    Mat(110 + 35 * clouds(random_, place.size(), 60) + 8 * clouds(random_, place.size(), 10)).copyTo(page_(place));
    page_(sign) = 70;
    paint(page_, words(sign + Point(30, 30) - Size(60, 60), 24, 4), 170);
    EXPECT_GT(kept(binarized(), box(sign)), 55);
}

TEST_P(BinarizeMarks, APhotographThatFillsThePage)
{
    // Hills lie one before the other, under a smooth sky.
    page_ = 190 + 12 * clouds(random_, page_.size(), 250);
    for (int hill = 0; hill < 4; hill++)
    {
        const Mat1f ridge = 150 + 110 * hill + 45 * clouds(random_, {page_.cols, 1}, 150);
        const Mat1f ground = 150 - 32 * hill + 14 * clouds(random_, page_.size(), 50) +
                             (3 + 3 * hill) * clouds(random_, page_.size(), 3 + 2 * hill);
        for (int y = 0; y < page_.rows; y++)
            ground.row(y).copyTo(page_.row(y), ridge < y);
    }
    Mat1b seen;
    cv::blur(binarized(), seen, Size(16, 16));
    EXPECT_GT(kept(seen > 245, page_ < 140), 90) << "the hills have white holes";
}

TEST_P(BinarizeMarks, PaleRulesOfATable)
{
    Mat1b rules = Mat1b::zeros(page_.size());
    for (int y = 240; y <= 540; y += 30)
        rules(Rect(60, y, 751, 1)) = 255;
    for (int x = 60; x <= 810; x += 150)
        rules(Rect(x, 240, 1, 301)) = 255;
    paint(page_, rules, 190);
    for (int cell = 0; cell < 50; cell++)
        paint(page_, words(Rect(68 + cell % 5 * 150, 246 + cell / 5 * 30, random_.uniform(40, 130), 20), 13, 1.6), 25);
    EXPECT_GT(kept(binarized(0.5, 1.5), rules), 95);
}

TEST_P(BinarizeMarks, APalerInkOnAStainedLetter)
{
    const KnownPage letter = oldLetter(GetParam());
    letter.image.convertTo(page_, CV_32F);
    cv::copyMakeBorder(page_.clone(), page_, 0, 110, 0, 0, BORDER_CONSTANT, cv::mean(page_, letter.truth == 255));
    page_ += 3 * clouds(random_, page_.size(), 40) + 1.5 * clouds(random_, page_.size(), 4);
    const Mat1b note = words(Rect(200, page_.rows - 85, 380, 60), 34, 3);
    paint(page_, note, 0.78 * cv::mean(page_, note)[0]);
    EXPECT_GT(kept(binarized(0.6), note), 95);
}

TEST_P(BinarizeMarks, FaintBroadWritingBesideACrispCaption)
{
    // The caption keeps the page from being reduced.
    const Mat1b lines = words(Rect(30, 30, 840, 470), 110, 14), caption = words(Rect(40, 545, 820, 24), 14, 1.8);
    page_ = 170 + 2 * clouds(random_, page_.size(), 6);
    paint(page_, lines, 150);
    GaussianBlur(page_, page_, Size(), 3);
    paint(page_, caption, 60);
    const Mat1b result = binarized(0.5);
    EXPECT_GT(kept(result, lines), 95);
    EXPECT_GT(inkScore(result.rowRange(530, 600), ~caption.rowRange(530, 600)), 85);
}

TEST_P(BinarizeMarks, BroadGreyLettersOnOldPaper)
{
    const Mat1b title = words(Rect(40, 215, 840, 380), 230, 70);
    ASSERT_GT(countNonZero(title), 20000);
    Mat1b rim;
    erode(title, rim, Mat::ones(9, 9, CV_8U));
    paint(page_, title, 110);
    paint(page_, rim, 145);
    page_ += 3 * clouds(random_, page_.size(), 40) + 5 * clouds(random_, page_.size(), 4) - 35;
    EXPECT_GT(kept(binarized(1.2), title), 95);
}

TEST_P(BinarizeMarks, OutlinedLettersKeepTheirOutlineAndMostOfTheirInside)
{
    const Mat1b inside = words(Rect(40, 280, 820, 200), 80, 12);
    Mat1b whole;
    dilate(inside, whole, getStructuringElement(MORPH_ELLIPSE, Size(7, 7)));
    paint(page_, whole, 25);
    paint(page_, inside, 170);
    const Mat1b result = binarized();
    EXPECT_GT(kept(result, whole - inside), 95);
    EXPECT_GT(kept(result, inside), 55);
}

TEST_P(BinarizeMarks, TheWavesOfACardAreNoInk)
{
    Mat1b waves = Mat1b::zeros(page_.size());
    for (int y = -40; y < 640; y += 14)
    {
        std::vector<Point> wave;
        for (int x = 0; x <= page_.cols; x += 4)
            wave.emplace_back(16 * x, cvRound(16 * (y + 25 * std::sin(x / 60.0 + y / 80.0 + GetParam()))));
        polylines(waves, wave, false, 255, 1, LINE_AA, 4);
    }
    const Mat1b lines = words(Rect(140, 100, 500, 160), 30, 5);
    page_ = 230;
    paint(page_, waves, 150);
    paint(page_, lines, 25);
    EXPECT_GT(inkScore(binarized(), ~lines), 93);
}

INSTANTIATE_TEST_CASE_P(Seeds, BinarizeMarks, testing::Values(1, 2, 3));

} // namespace
} // namespace opencv_test
