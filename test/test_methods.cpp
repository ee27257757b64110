// SPDX-License-Identifier: Apache-2.0
// localThreshold on the CPU: what holds for every method.
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

/// The parameter is a ThresholdMethod.
class Method : public testing::TestWithParam<int>
{
};

/// Checks with the threshold on the pixel at `point`, and just beyond the tolerance on both sides of it.
void expectExactAround(const ThresholdCase& input, Point point)
{
    for (const double side : {-1.01, 0.0, 1.01})
        expectExact(withTieAt(input, point, side * promisedTolerance(input)));
}

TEST_P(Method, RandomCases)
{
    RNG random(40);
    for (int i = 0; i < 150; i++)
    {
        const ThresholdCase input = randomCase(random, {500, 50}, i % 10 == 0 ? 4095 : 101, GetParam());
        expectExact(input);
        expectExact(deepened(random, input));
    }
}

TEST_P(Method, EveryWidthAroundTheVectorSizes)
{
    RNG random(41);
    for (int width = 1; width <= 140; width++)
    {
        for (const int type : {CV_8UC1, CV_8UC3, CV_16UC1})
            expectExact({randomImage(random, {width, 4}, type), 3 + 2 * (width % 23), 0.2, THRESH_BINARY, GetParam()});
    }
}

TEST_P(Method, PixelsNextToTheirThreshold)
{
    RNG random(42);
    for (int i = 0; i < 150; i++)
    {
        ThresholdCase input = randomCase(random, {70, 40}, 61, GetParam());
        extractChannel(input.src, input.src, 0);
        const Point point(random.uniform(0, input.src.cols), random.uniform(0, input.src.rows));
        expectExactAround(i % 2 == 0 ? input : deepened(random, input), point);
    }
}

TEST_P(Method, BoundsNeverMisjudgeAPixelThatLiesNearItsThreshold)
{
    // So few lie near it that each row is screened, and its doubtful pixels are decided one by one.
    RNG random(40);
    for (int i = 0; i < 60; i++)
    {
        const int paper = i % 5 == 0 ? 255 : random.uniform(40, 255);
        Mat1b src(random.uniform(1, 140), random.uniform(260, 600), static_cast<uchar>(paper));
        for (size_t mark = 0; mark < src.total() / 12; mark++)
            src(random.uniform(0, src.rows), random.uniform(0, src.cols)) =
                saturate_cast<uchar>(random.uniform(0, paper));
        const double k = std::pow(random.uniform(0.15, 1.0), 2) * (GetParam() == nick::METHOD_NICK ? -1 : 1);
        ThresholdCase input{src, 3 + 2 * random.uniform(0, i % 4 == 0 ? 127 : 30), k, i % 2, GetParam()};
        input.range = i % 3 == 0 ? random.uniform(20, 200) : 0;
        expectExact(input);
        src.convertTo(input.src, CV_16U, 257);
        input.src -= randomImage(random, src.size(), CV_16UC1) / 257;
        input.range *= 256;
        expectExact(input);
    }
}

TEST_P(Method, LoneMarkOnPlainPaperAtEachWidthOfTheSums)
{
    // The variance is smallest beside the sums here, so a float formula would lose it.
    for (const int window : {127, 129, 181, 183, 257, 259})
    {
        Mat1b src(window, window + 2, uchar{255});
        const Point middle(window / 2, window / 2);
        src(middle) = window % 4 == 1 ? 254 : 60;
        src(0, window + 1) = 0;
        const ThresholdCase input{src, window, 0, THRESH_BINARY, GetParam()};
        expectExact(withTieAt(input, middle, 1.01 * promisedTolerance(input)));
        ThresholdCase deep = input;
        src.convertTo(deep.src, CV_16U, 257);
        expectExact(withTieAt(deep, middle, -1.01 * promisedTolerance(deep)));
    }
}

TEST_P(Method, WidestWindowsOnLargeImages)
{
    // The float64 path, which the other tests check, stands in for the plain reference.
    Mat1w deep(1300, 1400);
    RNG random(43);
    random.fill(deep, RNG::UNIFORM, 65000, 65536);
    random.fill(deep.colRange(0, 30), RNG::UNIFORM, 0, 65536);
    Mat bytes;
    deep.convertTo(bytes, CV_8U, 1 / 257.0);
    for (const auto& [src, window] : {std::pair<Mat, int>{deep, 1279}, {deep, 1281}, {bytes, 4095}})
    {
        const double level = src.depth() == CV_8U ? 1 : 256;
        ThresholdCase input{src, window, 0.003, THRESH_BINARY, GetParam(), 128 * level};
        const Mat result = onCpu(input);
        src.convertTo(input.src, CV_32F);
        const Mat expected = onCpu(input);
        EXPECT_LE(cv::norm(expected, result, NORM_L1) / 255, src.total() / 5000) << input;
        EXPECT_GT(countNonZero(result), 10000);
        EXPECT_GT(countNonZero(~result), 10000);
    }
}

TEST_P(Method, Floats)
{
    RNG random(44);
    for (int i = 0; i < 40; i++)
    {
        ThresholdCase input = randomCase(random, {100, 200}, i % 4 == 0 ? 401 : 41, GetParam());
        input.src = randomImage(random, input.src.size(), CV_32FC1);
        if (i % 2 == 1)
            input.src = input.src / 255 - 0.3;
        EXPECT_TRUE(followsFormula(input, onCpu(input), GetParam() == nick::METHOD_NICK ? 1e-9 : 1e-6)) << input;
    }
}

TEST_P(Method, AnyNumberOfThreadsGivesTheSameBytes)
{
    RNG random(6);
    const Mat page = photograph(drawPage({803, 701}));
    for (const Mat& src : {page, randomImage(random, page.size(), CV_8UC3), randomImage(random, page.size(), CV_16UC1)})
    {
        for (const int window : {3, 33, 301, 1501})
        {
            const ThresholdCase input{src, window, -0.15, THRESH_BINARY, GetParam()};
            const ScopedThreads one(1);
            const Mat expected = onCpu(input);
            for (const int threads : {2, 3, 8})
            {
                const ScopedThreads many(threads);
                EXPECT_TRUE(sameBytes(expected, onCpu(input))) << input << ", threads " << threads;
            }
        }
    }
}

TEST_P(Method, InPlace)
{
    RNG random(45);
    for (const int type : {CV_8UC1, CV_8UC4, CV_16UC3})
    {
        ThresholdCase input{randomImage(random, {300, 200}, type), 21, 0.1, THRESH_BINARY, GetParam()};
        const Mat expected = onCpu(input);
        nick::localThreshold(input.src, input.src, input.method, input.window, input.k);
        EXPECT_TRUE(sameBytes(expected, input.src)) << type;
    }
}

INSTANTIATE_TEST_CASE_P(Threshold, Method, ValuesIn(allMethods()));

TEST(Threshold, WorkedExampleOfEachMethod)
{
    // The windows have the means 70, 80, 120 and 130, and the deviations 30, sqrt(800), sqrt(800) and 30.
    const Mat1b src({1, 4}, {40, 100, 100, 160});
    const auto second = [&](int method, double k, double range) {
        return referenceThresholds({src, 3, k, THRESH_BINARY, method, range})(1);
    };
    const double s = std::sqrt(800.0);
    EXPECT_NEAR(80 + 0.5 * s, second(nick::METHOD_NIBLACK, 0.5, 0), 1e-12);
    EXPECT_NEAR(80 * (1 + 0.5 * (s / 128 - 1)), second(nick::METHOD_SAUVOLA, 0.5, 0), 1e-12);
    EXPECT_NEAR(80 - 0.5 * 40 * (1 - s / 30), second(nick::METHOD_WOLF, 0.5, 0), 1e-12);

    const auto result = [&](int method, double k, double range) {
        return onCpu({src, 3, k, THRESH_BINARY, method, range});
    };
    EXPECT_TRUE(sameBytes(Mat1b({1, 4}, {0, 255, 0, 255}), result(nick::METHOD_NIBLACK, 0.7, 0)));
    EXPECT_TRUE(sameBytes(Mat1b({1, 4}, {0, 0, 0, 255}), result(nick::METHOD_NIBLACK, 0.71, 0)));
    EXPECT_TRUE(sameBytes(Mat1b({1, 4}, {0, 255, 255, 255}), result(nick::METHOD_SAUVOLA, 0.5, 0)));
    EXPECT_TRUE(sameBytes(Mat1b({1, 4}, {0, 0, 0, 0}), result(nick::METHOD_SAUVOLA, 0.5, 16)));
    EXPECT_TRUE(sameBytes(Mat1b({1, 4}, {0, 255, 0, 255}), result(nick::METHOD_WOLF, 0.5, 0)));
}

TEST(Threshold, BlankPageStaysWhiteUnderSauvolaAndWolf)
{
    for (const int depth : {CV_8U, CV_16U, CV_32F})
    {
        const Mat blank(30, 70, depth, Scalar(200));
        EXPECT_EQ(30 * 70, countNonZero(onCpu({blank, 15, 0.2, THRESH_BINARY, nick::METHOD_SAUVOLA})));
        EXPECT_EQ(30 * 70, countNonZero(onCpu({blank, 15, 0.5, THRESH_BINARY, nick::METHOD_WOLF})));
        EXPECT_EQ(0, countNonZero(onCpu({blank, 15, -0.2, THRESH_BINARY, nick::METHOD_NIBLACK})));
    }
}

TEST(Threshold, BadMethodsAndRangesAreNamed)
{
    const Mat1b src(8, 8, uchar{9});
    Mat dst;
    for (const int method : {-1, 4})
        EXPECT_TRUE(throwsWith([&] { nick::localThreshold(src, dst, method, 3, 0); }, {"method is", "METHOD_WOLF"}));
    for (const double r : {-128.0, 1e-4, 1e7, std::nan("")})
        EXPECT_TRUE(throwsWith([&] { nick::localThreshold(src, dst, nick::METHOD_SAUVOLA, 3, 0, THRESH_BINARY, r); },
                               {"r is", "0.001"}));
    EXPECT_TRUE(dst.empty());
}

} // namespace
} // namespace opencv_test
