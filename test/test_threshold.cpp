// SPDX-License-Identifier: Apache-2.0
// nickThreshold on the CPU.
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

TEST(Threshold, WorkedExample)
{
    const Mat1b src({1, 3}, {110, 80, 110});
    const Mat1d thresholds = referenceThresholds({src, 3, -0.2, THRESH_BINARY});
    EXPECT_NEAR(95 - 0.2 * std::sqrt((18500 - 9025) / 2.0), thresholds(0), 1e-12);
    EXPECT_NEAR(100 - 0.2 * std::sqrt((30600 - 10000) / 3.0), thresholds(1), 1e-12);
    EXPECT_TRUE(sameBytes(Mat1b({1, 3}, {255, 0, 255}), onCpu({src, 3, -0.2, THRESH_BINARY})));
    EXPECT_TRUE(sameBytes(Mat1b({1, 3}, {255, 255, 255}), onCpu({src, 3, -0.25, THRESH_BINARY})));
    EXPECT_TRUE(sameBytes(Mat1b({1, 3}, {0, 255, 0}), onCpu({src, 3, -0.2, THRESH_BINARY_INV})));
}

TEST(Threshold, DefaultsAreWindow51AndKMinus015)
{
    const Mat src = photograph(drawPage({500, 300}));
    Mat dst;
    nick::nickThreshold(src, dst);
    EXPECT_TRUE(followsFormula({src, 51, -0.15, THRESH_BINARY}, dst));
}

TEST(Threshold, RandomCases)
{
    RNG random(1);
    for (int i = 0; i < 600; i++)
        expectExact(randomCase(random, {700, 60}, i % 10 == 0 ? 4095 : 201));
}

TEST(Threshold, EveryWidthAroundTheVectorSizes)
{
    RNG random(2);
    for (int width = 1; width <= 300; width++)
        expectExact({randomImage(random, {width, 5}), 3 + 2 * (width % 23), -0.15, THRESH_BINARY});
}

TEST(Threshold, EveryOddWindow)
{
    // Ink on one pixel in 97 makes the search for paper start and stop at ever different places.
    RNG random(3);
    Mat1b src(2, 2200);
    random.fill(src, RNG::UNIFORM, 200, 210);
    for (int x = 0; x < src.cols; x += 97 * random.uniform(1, 9))
        src(x % 2, x) = static_cast<uchar>(random.uniform(170, 180));
    for (int window = 3; window <= 4095; window += window < 301 ? 2 : 62)
        expectExact({src, window, -0.15, THRESH_BINARY});
}

TEST(Threshold, FlatImagesAreDecidedByTheSignOfK)
{
    for (const int level : {0, 1, 128, 255})
    {
        for (const int window : {3, 181, 257, 301, 4095})
        {
            for (const double k : {-1.0, -0.15, -1e-30, 0.0, 1e-30, 0.15, 1.0})
            {
                const Mat dst = onCpu({Mat1b(310, 330, static_cast<uchar>(level)), window, k, THRESH_BINARY});
                EXPECT_EQ(k < 0 && level > 0 ? 310 * 330 : 0, countNonZero(dst)) << level << ' ' << window << ' ' << k;
            }
        }
    }
}

TEST(Threshold, OnePixelIsItsOwnThreshold)
{
    EXPECT_EQ(0, onCpu({Mat1b(1, 1, uchar{200}), 51, -0.15, THRESH_BINARY}).at<uchar>(0));
}

TEST(Threshold, BrightPaperDoesNotOverflow)
{
    Mat1b src(340, 420, uchar{245});
    putText(src, "ink", {120, 200}, FONT_HERSHEY_SIMPLEX, 3, 40, 4);
    src.setTo(40, src != 245); // OpenCV 5 always smooths its letters
    for (const int window : {181, 183, 201, 255, 257, 259, 301})
    {
        expectExact({src, window, -0.15, THRESH_BINARY});
        EXPECT_TRUE(sameBytes(src == 245, onCpu({src, window, -0.15, THRESH_BINARY}))) << window;
    }
}

TEST(Threshold, LargestWindowsOnALargeBrightImage)
{
    // The plain reference would take minutes here, so marks whose threshold follows from their own window are checked.
    constexpr int SIDE = 4200;
    Mat1b src(SIDE, SIDE, uchar{255});
    std::vector<Point> marks;
    for (int i = 0; i < 16; i++)
    {
        marks.emplace_back(100 + 262 * i, i < 8 ? SIDE / 2 : 300 * i - 2000);
        src(marks.back()) = static_cast<uchar>(216 + i % 2); // T is 216.75, or up to 0.1 less
    }
    for (const int window : {2901, 2903, 4095})
    {
        const Mat1b dst = onCpu({src, window, -0.15, THRESH_BINARY});
        EXPECT_TRUE(sameBytes(src != 216, dst)) << window;
        EXPECT_EQ(0, countNonZero(onCpu({src, window, 0.001, THRESH_BINARY}))) << window;
    }
}

TEST(Threshold, DarkAfterBrightInWideWindows)
{
    RNG random(4);
    Mat1b src(300, 1500, uchar{255});
    random.fill(src.colRange(400, 1000), RNG::UNIFORM, 0, 3);
    src.colRange(1000, 1500) = 0;
    for (const int window : {201, 299, 401})
        expectExact({src, window, -0.5, THRESH_BINARY});
}

TEST(Threshold, TiesAreDecidedAsReleasedByEveryInstructionSet)
{
    RNG random(5);
    for (int i = 0; i < 200; i++)
    {
        const int side = i % 20 == 0 ? 200 + i : 40;
        const ThresholdCase input{randomImage(random, {side, side}), side == 40 ? 3 + 2 * (i % 20) : side + 1, 0,
                                  THRESH_BINARY};
        const ThresholdCase tied = withTieAt(input, {side / 2, side / 2});
        expectExact(tied);
        EXPECT_TRUE(sameBytes(releasedNick(tied), onCpu(tied))) << tied;
    }
}

TEST(Threshold, UsesTheBestInstructionSet)
{
    const ThresholdCase input{Mat1b(4, 4, uchar{9}), 3, -0.15, THRESH_BINARY};
    onCpu(input);
    const std::string used = nick::lastExecution().implementation;
    EXPECT_EQ(checkHardwareSupport(CV_CPU_AVX2), used == "AVX2" || used == "AVX512") << used;
    EXPECT_TRUE(used != "AVX512" || checkHardwareSupport(CV_CPU_AVX512_SKX));
#ifndef __OPENCV_BUILD // OpenCV's own build compiles the sets that CPU_DISPATCH names
    EXPECT_EQ(checkHardwareSupport(CV_CPU_AVX2) && checkHardwareSupport(CV_CPU_AVX512_SKX), used == "AVX512");
#endif
    EXPECT_EQ(0, nick::lastExecution().launches);
    EXPECT_EQ("", nick::lastExecution().fallbackReason);
#ifndef __AVX2__
    const ScopedBaseline baseline;
    onCpu(input);
    EXPECT_NE("AVX", nick::lastExecution().implementation.substr(0, 3));
#endif
}

TEST(Threshold, RoiIsAnImageOfItsOwn)
{
    RNG random(7);
    for (int i = 0; i < 100; i++)
    {
        ThresholdCase input = randomCase(random, {400, 40}, 101);
        const Rect roi(Point(1 + i % 7, 2), input.src.size());
        Mat1b canvas(roi.br().y + 2, roi.br().x + 40, uchar{77});
        Mat1b expected = canvas.clone();
        nick::nickThreshold(input.src, canvas(roi), input.window, input.k, input.type);
        input.src = input.src.clone();
        onCpu(input).copyTo(expected(roi));
        ASSERT_TRUE(sameBytes(expected, canvas)) << input;
    }
}

TEST(Threshold, InPlaceAndOverlapping)
{
    RNG random(8);
    for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC1, CV_32FC1})
    {
        Mat image = randomImage(random, {500, 400}, type);
        const Mat expected = onCpu({image, 21, -0.15, THRESH_BINARY});
        nick::nickThreshold(image, image, 21);
        EXPECT_TRUE(sameBytes(expected, image)) << type;
    }
    for (const Point shift : {Point(3, 0), Point(0, 5), Point(-2, -9)})
    {
        const Mat canvas = randomImage(random, {200, 150});
        const Rect roi(10, 10, 170, 120);
        const Mat expected = onCpu({canvas(roi), 15, -0.15, THRESH_BINARY});
        nick::nickThreshold(canvas(roi), canvas(roi + shift), 15);
        EXPECT_TRUE(sameBytes(expected, canvas(roi + shift))) << shift;
    }
}

TEST(Threshold, ColourIsWeightedAsByCvtColor)
{
    const Mat colour = Mat3b({1, 4}, {Vec3b(255, 0, 0), Vec3b(0, 255, 0), Vec3b(0, 0, 255), Vec3b(70, 70, 70)});
    // The greys are 29, 150, 76 and 70, and T is 73.2. Swapping blue and red would swap the first and the third.
    EXPECT_TRUE(sameBytes(Mat1b({1, 4}, {0, 255, 255, 0}), onCpu({colour, 9, -0.1, THRESH_BINARY})));
}

TEST(Threshold, HugeFloatLeavesNoTraceOutsideItsWindows)
{
    RNG random(10);
    Mat1f src(90, 90, 0.F);
    random.fill(src.rowRange(0, 50), RNG::UNIFORM, 0, 1e-3);
    src(5, 5) = 3e38F;
    const ThresholdCase input{src, 7, -0.15, THRESH_BINARY};
    EXPECT_TRUE(followsFormula(input, onCpu(input), 0));
}

TEST(Threshold, DeepColourIsItsGrey)
{
    Mat colour(40, 30, CV_16UC3), grey, expected, result;
    RNG(11).fill(colour, RNG::UNIFORM, 0, 65536);
    cvtColor(colour, grey, COLOR_BGR2GRAY);
    nick::nickThreshold(grey, expected, 7);
    nick::nickThreshold(colour, result, 7);
    EXPECT_TRUE(sameBytes(expected, result));
}

TEST(Threshold, OutputsThatCannotBeAPageAreNamed)
{
    const Mat1b column(5000, 1, uchar{9});
    std::vector<uchar> list;
    Mat1f floats;
    EXPECT_TRUE(throwsWith([&] { nick::nickThreshold(column, list); }, {"dst", "a Mat or a UMat"}));
    EXPECT_TRUE(throwsWith([&] { nick::binarize(column, list); }, {"dst", "a Mat or a UMat"}));
    EXPECT_TRUE(throwsWith([&] { nick::evaluate(column, column, list); }, {"difference", "a Mat or a UMat"}));
    EXPECT_TRUE(throwsWith([&] { nick::nickThreshold(column, noArray()); }, {"dst is noArray()"}));
    EXPECT_TRUE(throwsWith([&] { nick::flatten(column, floats); }, {"dst is fixed to CV_32FC1"}));
}

TEST(Threshold, BadArgumentsAreNamedAndLeaveTheOutputAlone)
{
    const Mat good = Mat1b(8, 8, uchar{9});
    Mat dst = Mat1b(2, 3, uchar{77});
    const auto rejects = [&](const Mat& src, int window, double k, int type, std::initializer_list<const char*> words) {
        EXPECT_TRUE(throwsWith([&] { nick::nickThreshold(src, dst, window, k, type); }, words));
    };
    rejects(Mat(), 3, 0, THRESH_BINARY, {"src", "empty"});
    rejects(Mat(std::vector<int>{3, 3, 3}, CV_8UC1), 3, 0, THRESH_BINARY, {"src", "3 dimensions"});
    rejects(Mat(8, 8, CV_8UC2), 3, 0, THRESH_BINARY, {"src", "CV_8UC2", "CV_8UC1"});
    rejects(Mat(8, 8, CV_32FC3), 3, 0, THRESH_BINARY, {"CV_32FC3"});
    rejects(Mat(8, 8, CV_64FC1), 3, 0, THRESH_BINARY, {"CV_64FC1"});
    rejects(Mat1f({2, 2}, {0, 0, NAN, 0}), 3, 0, THRESH_BINARY, {"x=0, y=1", "finite"});
    for (const int window : {-3, 0, 1, 50, 4097})
        rejects(good, window, 0, THRESH_BINARY, {"blockSize", std::to_string(window).c_str(), "odd", "4095"});
    rejects(good, 3, 1.0000001, THRESH_BINARY, {"k is 1.0000001", "-1 to 1"});
    rejects(good, 3, NAN, THRESH_BINARY, {"k is nan"});
    rejects(good, 3, -HUGE_VAL, THRESH_BINARY, {"k is -inf"});
    rejects(good, 3, 0, THRESH_BINARY | THRESH_OTSU, {"type is 8", "THRESH_BINARY_INV"});
    EXPECT_TRUE(throwsWith([&] { nick::nickThreshold(good, dst, 3, 0, THRESH_BINARY, 5); }, {"kernel is 5"}));
    EXPECT_TRUE(throwsWith(
        [&] {
            nick::nickThreshold(good, dst, 3, 0, THRESH_BINARY, 0, {8, 0});
        },
        {"groupSize", "8x0"}));
    EXPECT_TRUE(sameBytes(Mat1b(2, 3, uchar{77}), dst));
}

TEST(Threshold, UMatWithoutOpenCL)
{
    const ScopedBaseline withoutOpenCL;
    RNG random(11);
    const ThresholdCase input{randomImage(random, {70, 50}), 9, -0.15, THRESH_BINARY};
    const Mat expected = onCpu(input);
    UMat image = upload(input.src);
    nick::nickThreshold(image, image, input.window);
    EXPECT_TRUE(sameBytes(expected, image));
    EXPECT_EQ(0, nick::lastExecution().launches);
    EXPECT_NE(std::string::npos, nick::lastExecution().fallbackReason.find("OpenCL is off"));
}

} // namespace
} // namespace opencv_test
