// SPDX-License-Identifier: Apache-2.0
// The local thresholds on the current OpenCL device.
#include <future>

#include "test_precomp.hpp"

namespace opencv_test {
namespace {

/// The parameter is a ThresholdKernel.
class OCL_Kernel : public testing::TestWithParam<int>
{
};

TEST_P(OCL_Kernel, RandomCases)
{
    requireOpenCL();
    RNG random(20);
    const bool sliding = GetParam() == nick::KERNEL_SLIDING;
    for (int i = 0; i < 150; i++)
        ASSERT_TRUE(kernelMatchesCpu(randomCase(random, sliding ? Size(3000, 90) : Size(90, 70), sliding ? 257 : 61),
                                     GetParam()));
}

TEST_P(OCL_Kernel, Ties)
{
    requireOpenCL();
    RNG random(21);
    for (int i = 0; i < 200; i++)
    {
        const ThresholdCase input{randomImage(random, {40, 40}), 3 + 2 * (i % 20), 0, THRESH_BINARY};
        ASSERT_TRUE(kernelMatchesCpu(withTieAt(input, {20, 20}), GetParam()));
    }
}

TEST_P(OCL_Kernel, FlatImages)
{
    requireOpenCL();
    for (const int level : {0, 1, 255})
    {
        for (const double k : {-0.15, -1e-30, 0.0, 1.0})
            EXPECT_TRUE(kernelMatchesCpu({Mat1b(40, 52, static_cast<uchar>(level)), 15, k, THRESH_BINARY}, GetParam()));
    }
}

TEST_P(OCL_Kernel, BrightPaperInTheWidestWindow)
{
    requireOpenCL();
    Mat1b src(258, 260, uchar{255});
    putText(src, "ink", {100, 140}, FONT_HERSHEY_SIMPLEX, 1, 216, 1);
    EXPECT_TRUE(kernelMatchesCpu(withTieAt({src, 257, 0, THRESH_BINARY}, {129, 128}), GetParam()));
}

TEST_P(OCL_Kernel, AnyGroupSize)
{
    requireOpenCL();
    RNG random(22);
    const ThresholdCase input{randomImage(random, {412, 53}), 19, -0.15, THRESH_BINARY};
    for (const Size group : {Size(1, 1), Size(7, 1), Size(3, 5), Size(48, 1), Size(24, 16), Size(1 << 30, 1 << 30)})
    {
        ASSERT_TRUE(kernelMatchesCpu(input, GetParam(), group));
        const Size used = nick::lastExecution().groupSize;
        EXPECT_LE(static_cast<size_t>(used.area()), ocl::Device::getDefault().maxWorkGroupSize());
        if (group.width <= 7)
        {
            EXPECT_EQ(GetParam() == nick::KERNEL_SLIDING ? Size(group.area(), 1) : group, used);
        }
    }
}

TEST_P(OCL_Kernel, WritesOnlyItsRoi)
{
    requireOpenCL();
    RNG random(23);
    for (int i = 0; i < 24; i++)
    {
        const ThresholdCase input{randomImage(random, {13 + 3 * i, 21}), 7, -0.15, THRESH_BINARY};
        const Rect roi(Point(i % 5, 2), input.src.size());
        Mat1b expected(25, 100, uchar{77});
        const UMat canvas = upload(expected);
        onCpu(input).copyTo(expected(roi));
        nick::nickThreshold(upload(input.src), canvas(roi), input.window, input.k, input.type, GetParam());
        ASSERT_TRUE(kernelRan());
        ASSERT_TRUE(sameBytes(expected, canvas)) << roi;
    }
}

INSTANTIATE_TEST_CASE_P(All, OCL_Kernel, ValuesIn(allKernels()));

/// The parameter is a ThresholdMethod. Each kernel and number of channels is a program to build, so few are mixed.
class OCL_Method : public testing::TestWithParam<int>
{
};

/// A random case in grey, on word boundaries.
ThresholdCase greyCase(RNG& random, Size maxSize, int maxWindow, int method)
{
    ThresholdCase input = randomCase(random, maxSize, maxWindow, method);
    const Mat padded(input.src.rows, static_cast<int>(alignSize(input.src.cols, 4)), CV_8UC1);
    Mat grey = padded.colRange(0, input.src.cols);
    extractChannel(input.src, grey, 0);
    input.src = grey;
    return input;
}

TEST_P(OCL_Method, RandomCasesAndTies)
{
    requireOpenCL();
    RNG random(29);
    for (int i = 0; i < 40; i++)
        ASSERT_TRUE(kernelMatchesCpu(greyCase(random, {1500, 60}, 41, GetParam()), nick::KERNEL_SLIDING));
    for (int i = 0; i < 200; i++)
    {
        const ThresholdCase input = greyCase(random, {50, 40}, 41, GetParam());
        const Point point(random.uniform(0, input.src.cols), random.uniform(0, input.src.rows));
        ASSERT_TRUE(kernelMatchesCpu(withTieAt(input, point), i % 4 == 0 ? nick::KERNEL_GLOBAL : nick::KERNEL_SLIDING));
    }
}

TEST_P(OCL_Method, TiesInWideWindows)
{
    requireOpenCL();
    RNG random(31);
    for (const int window : {181, 183, 257})
    {
        Mat1b src(258, 260);
        random.fill(src, RNG::UNIFORM, 240, 256);
        src(129, 129) = 244;
        EXPECT_TRUE(
            kernelMatchesCpu(withTieAt({src, window, 0, THRESH_BINARY, GetParam()}, {129, 129}), nick::KERNEL_SLIDING));
    }
}

INSTANTIATE_TEST_CASE_P(All, OCL_Method, Values(nick::METHOD_NIBLACK, nick::METHOD_SAUVOLA, nick::METHOD_WOLF));

TEST(OCL_Threshold, WolfMeasuresALoneSpeckAsTheCpuDoes)
{
    requireOpenCL();
    Mat1b src(300, 400, uchar{201});
    src(150, 200) = 0;
    EXPECT_TRUE(kernelMatchesCpu({src, 101, -0.5, THRESH_BINARY, nick::METHOD_WOLF}, nick::KERNEL_SLIDING));
}

TEST(OCL_Threshold, SlidingTakesEveryWindowUpTo257)
{
    requireOpenCL();
    Mat1b src(264, 700, uchar{245});
    putText(src, "ink on paper", {20, 150}, FONT_HERSHEY_SIMPLEX, 3, 40, 4, LINE_AA);
    for (int window = 3; window <= 257; window += 2)
        ASSERT_TRUE(kernelMatchesCpu({src, window, -0.15, THRESH_BINARY}, nick::KERNEL_SLIDING));
}

TEST(OCL_Threshold, SixteenBitsAndWideWindows)
{
    requireOpenCL();
    RNG random(32);
    // These two rules read all that a window offers, and each pair of depth and width is a program to build.
    for (const int method : {nick::METHOD_NICK, nick::METHOD_WOLF})
    {
        for (int i = 0; i < 30; i++)
        {
            const ThresholdCase input = deepened(random, greyCase(random, {90, 60}, 61, method));
            ASSERT_TRUE(kernelMatchesCpu(withTieAt(input, Point(input.src.size()) / 2), nick::KERNEL_SLIDING));
        }
        for (int i = 0; i < 8; i++)
        {
            Mat1b src(i < 6 ? 310 : 900, 1100);
            random.fill(src, RNG::UNIFORM, i % 4 < 2 ? 0 : 250, 256);
            const ThresholdCase input{src, i < 6 ? 259 + 60 * i : 1201, 0, THRESH_BINARY, method};
            ASSERT_TRUE(kernelMatchesCpu(withTieAt(i % 2 == 0 ? input : deepened(random, input), {500, 150}),
                                         nick::KERNEL_SLIDING));
        }
    }
    EXPECT_TRUE(
        kernelMatchesCpu({randomImage(random, {40, 30}, CV_16UC3), 9, -0.15, THRESH_BINARY}, nick::KERNEL_AUTO));
}

TEST(OCL_Threshold, InPlaceAndFromAMat)
{
    requireOpenCL();
    RNG random(24);
    for (const int type : {CV_8UC1, CV_8UC3})
    {
        Mat src = randomImage(random, {300, 200}, type);
        const Mat expected = onCpu({src, 51, -0.15, THRESH_BINARY});
        UMat image = upload(src), fromMat;
        nick::nickThreshold(image, image);
        EXPECT_TRUE(kernelRan());
        EXPECT_TRUE(sameBytes(expected, image));
        nick::nickThreshold(src, fromMat);
        EXPECT_TRUE(kernelRan());
        EXPECT_TRUE(sameBytes(expected, fromMat));
    }
}

TEST(OCL_Threshold, OutputThatWrapsTheInputMat)
{
    requireOpenCL();
    RNG random(25);
    const Mat image = randomImage(random, {300, 200});
    const Mat expected = onCpu({image, 51, -0.15, THRESH_BINARY});
    nick::nickThreshold(image, image.getUMat(ACCESS_RW));
    EXPECT_TRUE(kernelRan());
    EXPECT_TRUE(sameBytes(expected, image));
}

TEST(OCL_Threshold, WhatTheKernelsCannotDoFallsBackWithAReason)
{
    requireOpenCL();
    RNG random(26);
    const auto fallsBack = [](const ThresholdCase& input, const UMat& src, const char* reason) {
        const Mat expected = onCpu(input);
        UMat dst;
        nick::nickThreshold(src, dst, input.window);
        EXPECT_EQ(0, nick::lastExecution().launches);
        EXPECT_NE(std::string::npos, nick::lastExecution().fallbackReason.find(reason))
            << nick::lastExecution().fallbackReason;
        EXPECT_TRUE(sameBytes(expected, dst));
    };
    const ThresholdCase floats{randomImage(random, {30, 30}, CV_32FC1), 9, -0.15, THRESH_BINARY};
    fallsBack(floats, upload(floats.src), "float64");

    const ThresholdCase plain{randomImage(random, {300, 300}), 9, -0.15, THRESH_BINARY};
    UMat madeWhileOff;
    {
        const ScopedBaseline withoutOpenCL;
        madeWhileOff = upload(plain.src);
    }
    fallsBack(plain, madeWhileOff, "no OpenCL buffer");
    const UMat mapped = upload(plain.src);
    const Mat mapping = mapped.getMat(ACCESS_READ);
    fallsBack(plain, mapped, "mapped");
}

TEST(OCL_Threshold, EnvironmentForcesAKernel)
{
    requireOpenCL();
    RNG random(27);
    const ThresholdCase input{randomImage(random, {40, 30}), 9, -0.15, THRESH_BINARY};
    for (const char* name : {"global", "hybrid", "local", "sliding"})
    {
        const ScopedVariable variable("OPENCV_NICK_KERNEL", name);
        EXPECT_TRUE(kernelMatchesCpu(input, nick::KERNEL_AUTO));
        EXPECT_EQ(name, nick::lastExecution().implementation);
        EXPECT_TRUE(kernelMatchesCpu(input, nick::KERNEL_GLOBAL));
        EXPECT_EQ("global", nick::lastExecution().implementation);
    }
    const ScopedVariable variable("OPENCV_NICK_KERNEL", "fast");
    EXPECT_TRUE(
        throwsWith([&] { kernelMatchesCpu(input, nick::KERNEL_AUTO); }, {"OPENCV_NICK_KERNEL", "'fast'", "sliding"}));
}

TEST(OCL_Threshold, SeveralThreadsAtOnce)
{
    requireOpenCL();
    std::vector<std::future<void>> threads;
    for (const int kernel : allKernels())
    {
        threads.push_back(std::async(std::launch::async, [kernel] {
            RNG random(kernel);
            for (int i = 0; i < 40; i++)
                ASSERT_TRUE(
                    kernelMatchesCpu(randomCase(random, {120, 90}, 21), i % 2 == 0 ? kernel : nick::KERNEL_AUTO));
        }));
    }
    for (std::future<void>& thread : threads)
        thread.get();
}

/// Small enough for a simulator, and with several groups, strips, bands and tiles.
TEST(OCL_Threshold, SmallCasesOfEveryKernel)
{
    requireOpenCL();
    RNG random(28);
    for (const int kernel : allKernels())
    {
        for (const Size group : {Size(), Size(1, 1), Size(48, 1), Size(32, 32)})
            EXPECT_TRUE(kernelMatchesCpu({randomImage(random, {53, 19}), 7, -0.15, THRESH_BINARY}, kernel, group));
        for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4})
            EXPECT_TRUE(kernelMatchesCpu({randomImage(random, {36, 9}, type), 5, 0.1, THRESH_BINARY_INV}, kernel));
        EXPECT_TRUE(kernelMatchesCpu({randomImage(random, {1, 1}), 3, -0.15, THRESH_BINARY}, kernel));
    }
    for (const int method : allMethods())
        EXPECT_TRUE(kernelMatchesCpu({randomImage(random, {301, 9}, CV_8UC3), 9, 0.2, THRESH_BINARY, method},
                                     nick::KERNEL_SLIDING));
    EXPECT_TRUE(
        kernelMatchesCpu({randomImage(random, {75, 9}, CV_16UC1), 9, -0.15, THRESH_BINARY}, nick::KERNEL_SLIDING));
    EXPECT_TRUE(kernelMatchesCpu({randomImage(random, {2100, 9}), 257, -0.15, THRESH_BINARY}, nick::KERNEL_SLIDING));
}

} // namespace
} // namespace opencv_test
