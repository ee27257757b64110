// SPDX-License-Identifier: Apache-2.0
// Devices that fail, as layer/layer.cpp makes them.
#include "layer/tests.hpp"

namespace opencv_test {
namespace {

/// Calls `threshold` twice, and expects the CPU's bytes, a reason, and one warning for both.
template <class Threshold>
void expectFallback(const ThresholdCase& input, const char* reason, const Threshold& threshold)
{
    const Mat expected = onCpu(input);
    testing::internal::CaptureStderr();
    for (int call = 0; call < 2; call++)
    {
        const UMat dst = threshold();
        EXPECT_EQ(0, nick::lastExecution().launches);
        EXPECT_NE(std::string::npos, nick::lastExecution().fallbackReason.find(reason))
            << nick::lastExecution().fallbackReason;
        EXPECT_TRUE(sameBytes(expected, dst));
    }
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_NE(std::string::npos, log.find("falls back to the CPU")) << log;
    EXPECT_EQ(log.find("falls back"), log.rfind("falls back")) << log;
}

/// Nothing can be allocated, written, mapped or launched any more. What the device holds can still be read.
void fillUp(LayerControl& layer, bool full = true)
{
    layer.failAllocations = layer.failUploads = layer.failMappings = full;
    layer.launchesUntilFailure = full ? 0 : -1;
}

std::vector<nick::DeviceChooser::Operation> everyOperation()
{
    return {[](InputArray src, OutputArray dst) { nick::nickThreshold(src, dst); },
            [](InputArray src, OutputArray dst) { nick::localThreshold(src, dst, nick::METHOD_WOLF, 15, 0.5); },
            [](InputArray src, OutputArray dst) { nick::binarize(src, dst); },
            [](InputArray src, OutputArray dst) { nick::flatten(src, dst); }};
}

/// Calls `check(operation, page, expected)` for each operation, with a device that works at the start.
template <class Check>
void forEveryOperation(LayerControl& layer, const Check& check)
{
    const Mat page = photograph(drawLines({"Harbour"}, 30));
    for (const auto& operation : everyOperation())
    {
        Mat expected;
        operation(page, expected);
        layer.failDownloads = false;
        fillUp(layer, false);
        check(operation, page, expected);
    }
}

TEST(Layer, FullDeviceGivesTheCpusBytes)
{
    LayerControl& layer = requireLayer();
    forEveryOperation(layer, [&](const auto& operation, const Mat& page, const Mat& expected) {
        const UMat src = upload(page), fixed = upload(page);
        UMat fresh, used = upload(page), inPlace = upload(page), shared = upload(page);
        const UMat otherHeader = shared;
        const Rect roi(Point(3, 2), page.size());
        Mat1b framed(page.size() + Size(9, 5), uchar{77});
        const UMat canvas = upload(framed);
        expected.copyTo(framed(roi));
        Mat host;

        fillUp(layer);
        operation(src, host);
        operation(page, fresh);
        operation(src, used);
        operation(inPlace, inPlace);
        EXPECT_EQ(0, nick::lastExecution().launches);
        EXPECT_NE("", nick::lastExecution().fallbackReason);
        EXPECT_TRUE(sameBytes(expected, host));
        for (const UMat& result : {fresh, used, inPlace})
            EXPECT_TRUE(sameBytes(expected, result));
        if (ocl::Device::getDefault().hostUnifiedMemory())
        {
            EXPECT_TRUE(throwsWith([&] { operation(src, shared); }, {"shares its memory", "cannot be written"}));
            EXPECT_TRUE(sameBytes(page, otherHeader));
        }
        else
        {
            operation(src, fixed);
            operation(src, shared);
            operation(src, canvas(roi));
            EXPECT_TRUE(sameBytes(expected, fixed) && sameBytes(expected, otherHeader) && sameBytes(framed, canvas));
        }

        fillUp(layer, false);
        operation(src, used);
        EXPECT_TRUE(kernelRan()) << "once the device has room again";
        operation(src, canvas(roi));
        EXPECT_TRUE(sameBytes(framed, canvas));
    });
}

TEST(Layer, LostDeviceGivesTheCpusBytesForAnInputOnTheHost)
{
    LayerControl& layer = requireLayer();
    forEveryOperation(layer, [&](const auto& operation, const Mat& page, const Mat& expected) {
        const auto chooser = nick::DeviceChooser::create("0");
        const UMat lost = upload(page);
        UMat fresh, used = upload(page);
        Mat chosen;
        fillUp(layer);
        layer.failDownloads = true;
        operation(page, fresh);
        operation(page, used);
        chooser->run(page, chosen, operation);
        EXPECT_TRUE(sameBytes(expected, fresh));
        EXPECT_TRUE(sameBytes(expected, used));
        EXPECT_TRUE(sameBytes(expected, chosen));
        EXPECT_TRUE(throwsWith([&] { operation(lost, fresh); }, {"cannot be read back", "CL_OUT_OF_RESOURCES"}));
    });
}

TEST(Layer, ResultThatCannotBeFetchedIsMadeAgainOnTheCpu)
{
    LayerControl& layer = requireLayer();
    forEveryOperation(layer, [&](const auto& operation, const Mat& page, const Mat& expected) {
        Mat image = page.clone();
        layer.failDownloads = layer.failMappings = true;
        nick::DeviceChooser::create("0")->run(image, image, operation);
        EXPECT_TRUE(sameBytes(expected, image));
    });
}

TEST(Layer, BinarizerBuildsAndAllocatesNothingAfterItsFirstFrame)
{
    const LayerControl& layer = requireLayer();
    const Mat first = photograph(drawLines({"Harbour", "master"}, 30)), second = first * 0.7;
    const auto binarizer = nick::Binarizer::create();
    UMat dst;
    binarizer->apply(first, dst);
    const int builds = layer.sourceBuilds, allocations = layer.allocations;
    for (const Mat& frame : {first, second, second, first})
    {
        binarizer->apply(frame, dst);
        EXPECT_TRUE(kernelRan());
    }
    EXPECT_EQ(builds, layer.sourceBuilds);
    EXPECT_EQ(allocations, layer.allocations);
}

TEST(Layer, PassingRefusalLeavesTheGroupAlone)
{
    LayerControl& layer = requireLayer();
    const ThresholdCase input = noiseCase({412, 53}, 19);
    for (const int kernel : allKernels())
    {
        ASSERT_TRUE(kernelMatchesCpu(input, kernel));
        const Size usual = nick::lastExecution().groupSize;
        for (const int refusals : {1, 0})
        {
            layer.launchesToRefuse = refusals;
            EXPECT_TRUE(kernelMatchesCpu(input, kernel));
            EXPECT_EQ(usual, nick::lastExecution().groupSize);
        }
    }
    EXPECT_EQ(4, layer.refusals);
}

TEST(Layer, DriverThatFusesFloatsIsNotUsed)
{
    requireLayer().fusesFloats = true;
    if (!checkHardwareSupport(CV_CPU_FMA3) && !checkHardwareSupport(CV_CPU_NEON))
        throw SkipTestException("this processor cannot fuse them");
    const ThresholdCase input = noiseCase({90, 70}, 15);
    expectFallback(input, "fuses", [&] { return thresholdToUMat(upload(input.src), input.window); });
}

TEST(Layer, FailedBuildFallsBack)
{
    requireLayer().failBuilds = true;
    const ThresholdCase input = noiseCase({90, 70}, 15);
    expectFallback(input, "could not be built", [&] { return thresholdToUMat(upload(input.src), input.window); });
}

TEST(Layer, FailedAllocationFallsBack)
{
    LayerControl& layer = requireLayer();
    const ThresholdCase input = noiseCase({90, 70}, 15);
    const UMat src = upload(input.src);
    layer.failAllocations = true;
    expectFallback(input, "allocating", [&] { return thresholdToUMat(src, input.window); });
}

TEST(Layer, FailedAllocationInPlaceFallsBack)
{
    LayerControl& layer = requireLayer();
    const ThresholdCase input = noiseCase({90, 70}, 15);
    expectFallback(input, "allocating", [&] {
        UMat image = upload(input.src);
        layer.failAllocations = true;
        nick::nickThreshold(image, image, input.window);
        layer.failAllocations = false;
        return image;
    });
}

TEST(Layer, FailedUploadFallsBack)
{
    requireLayer().failUploads = true;
    const ThresholdCase input = noiseCase({90, 70}, 15);
    expectFallback(input, "CL_OUT_OF_RESOURCES", [&] { return thresholdToUMat(input.src, input.window); });
}

TEST(Layer, LaunchThatFailsHalfwayInPlaceFallsBack)
{
    LayerControl& layer = requireLayer();
    const ThresholdCase input = noiseCase({900, 104}, 101);
    expectFallback(input, "launch", [&] {
        layer.launchesUntilFailure = 1;
        UMat image = upload(input.src);
        nick::nickThreshold(image, image, input.window, input.k, input.type, nick::KERNEL_GLOBAL);
        return image;
    });
    layer.launchesUntilFailure = -1;
    EXPECT_TRUE(kernelMatchesCpu(noiseCase({90, 70}, 15), nick::KERNEL_GLOBAL));
    EXPECT_EQ(64, nick::lastExecution().groupSize.area()) << "a failure at every size says nothing about sizes";
}

TEST(Layer, BinarizeSurvivesAFailureAtAnyLaunch)
{
    LayerControl& layer = requireLayer();
    layer.launchItems = 12;
    const Mat page = photograph(drawLines({"Harbour"}, 30));
    Mat expected;
    nick::binarize(page, expected);
    for (int launches = 0; nick::lastExecution().launches == 0; launches++)
    {
        ASSERT_LT(launches, 100);
        layer.launchesUntilFailure = launches;
        UMat image = upload(page);
        nick::binarize(image, image);
        ASSERT_TRUE(sameBytes(expected, image)) << launches;
    }
    EXPECT_EQ(8, nick::lastExecution().groupSize.area());
}

TEST(Layer, ChooserLeavesOutADeviceThatFails)
{
    requireLayer().failBuilds = true;
    const ScratchFolder folder;
    const auto chooser = nick::DeviceChooser::create("auto", folder / "devices.json");
    EXPECT_EQ(nick::DEVICE_CPU, chooser->choose({5000, 5000}));
    EXPECT_NE(std::string::npos, chooser->devices().at(1).problem.find("could not be built"));
}

} // namespace
} // namespace opencv_test
