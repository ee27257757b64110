// SPDX-License-Identifier: Apache-2.0
// The limits of a driver, and what the library asks of it, as layer/layer.cpp imposes and counts them.
#include "layer/tests.hpp"
#include "support/hard_pages.hpp"
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

TEST(Layer, ImageStaysOnTheDevice)
{
    LayerControl& layer = requireTestedLayer();
    const UMat src = upload(noiseCase({1200, 900}, 51, CV_8UC3).src);
    const UMat dst(src.size(), CV_8UC1);
    layer.transfers = layer.allocations = layer.launches = 0;
    nick::nickThreshold(src, dst);
    EXPECT_EQ(1, layer.launches);
    EXPECT_EQ(1, nick::lastExecution().launches);
    EXPECT_EQ(0, layer.transfers);
    EXPECT_EQ(0, layer.allocations);
}

TEST(Layer, KernelsAndBuffersAreKeptBetweenCalls)
{
    LayerControl& layer = requireLayer();
    const Mat page = photograph(drawPage({600, 400}));
    UMat dst, inPlace = upload(page);
    for (int round = 0; round < 2; round++)
    {
        layer.kernelsCreated = layer.allocations = layer.launches = 0;
        nick::nickThreshold(page, dst, 15 + 2 * round);
        nick::nickThreshold(inPlace, inPlace);
        nick::localThreshold(page, dst, nick::METHOD_WOLF, 15, 0.5);
        nick::binarize(page, dst);
        EXPECT_GT(layer.launches, 10);
        EXPECT_EQ(round == 1, layer.kernelsCreated == 0) << layer.kernelsCreated;
        EXPECT_EQ(round == 1, layer.allocations == 0) << layer.allocations;
    }
}

TEST(Layer, DefaultKernelSuitsTheDevice)
{
    requireLayer();
    const bool dedicated = ocl::Device::getDefault().localMemType() == ocl::Device::LOCAL_IS_LOCAL;
    EXPECT_TRUE(kernelMatchesCpu(noiseCase({90, 70}, 3), nick::KERNEL_AUTO));
    EXPECT_EQ(dedicated ? "sliding" : "global", nick::lastExecution().implementation);
    EXPECT_TRUE(kernelMatchesCpu(noiseCase({90, 70}, 15), nick::KERNEL_AUTO));
    EXPECT_EQ("sliding", nick::lastExecution().implementation);
}

TEST(Layer, DefaultKernelTakesAWindowAsWideAsItsGroup)
{
    requireLayer();
    // The halos of these fill a group of 128 or 256 work-items exactly, or exceed it.
    for (const int window : {505, 513, 1017, 1025})
        EXPECT_TRUE(kernelMatchesCpu(noiseCase({1100, 12}, window), nick::KERNEL_AUTO));
}

TEST(Layer, GroupsShrinkToTheKernelsLimit)
{
    LayerControl& layer = requireLayer();
    for (const int limit : {1, 48, 384})
    {
        layer.kernelItems = limit;
        for (const int kernel : allKernels())
        {
            EXPECT_TRUE(kernelMatchesCpu(noiseCase({412, 53}, 19), kernel, {48, 8}));
            const int allowed = std::min(limit, static_cast<int>(ocl::Device::getDefault().maxWorkGroupSize()));
            EXPECT_LE(nick::lastExecution().groupSize.area(), allowed);
            EXPECT_GT(nick::lastExecution().groupSize.area(), allowed / 2);
        }
    }
    EXPECT_EQ(0, layer.refusals);
}

TEST(Layer, TilesShrinkToLocalMemory)
{
    LayerControl& layer = requireLayer();
    layer.localBytes = 2048;
    for (const int kernel : allKernels())
        EXPECT_TRUE(kernelMatchesCpu(noiseCase({412, 140}, 101), kernel));
    EXPECT_EQ(0, layer.refusals);

    const ThresholdCase wide = noiseCase({412, 140}, 257);
    EXPECT_TRUE(sameBytes(onCpu(wide), thresholdToUMat(wide.src, wide.window)));
    thresholdToUMat(wide.src, wide.window);
    EXPECT_NE(std::string::npos, nick::lastExecution().fallbackReason.find("local memory"));
}

TEST(Layer, RefusedSizeIsRetriedSmallerAndRemembered)
{
    LayerControl& layer = requireLayer();
    layer.launchItems = 20;
    for (const int kernel : allKernels())
    {
        layer.refusals = 0;
        EXPECT_TRUE(kernelMatchesCpu(noiseCase({412, 53}, 19), kernel));
        EXPECT_EQ(16, nick::lastExecution().groupSize.area());
        EXPECT_EQ(4, layer.refusals.exchange(0)) << "groups of 64 and of 32, twice each";
        EXPECT_TRUE(kernelMatchesCpu(noiseCase({200, 90}, 9), kernel));
        EXPECT_EQ(0, layer.refusals);
    }
}

TEST(Layer, LongJobsAreSplit)
{
    LayerControl& layer = requireTestedLayer();
    for (const int kernel : {nick::KERNEL_GLOBAL, nick::KERNEL_HYBRID, nick::KERNEL_LOCAL})
    {
        layer.launches = 0;
        EXPECT_TRUE(kernelMatchesCpu(noiseCase({900, 104}, 101), kernel));
        EXPECT_EQ(9, layer.launches);
        EXPECT_EQ(layer.launches, nick::lastExecution().launches);
    }
    EXPECT_TRUE(kernelMatchesCpu(noiseCase({6000, 6000}, 33), nick::KERNEL_SLIDING));
    EXPECT_EQ(2, nick::lastExecution().launches);
    EXPECT_TRUE(kernelMatchesCpu(noiseCase({2000, 2000}, 2001), nick::KERNEL_SLIDING));
    EXPECT_EQ(2, nick::lastExecution().launches);
}

TEST(Layer, ImagesAboveTheAllocationLimitPassInBands)
{
    LayerControl& layer = requireLayer();
    layer.allocationBytes = 100000;
    for (const int type : {CV_8UC1, CV_8UC3})
    {
        const ThresholdCase input = noiseCase({500, 700}, 33, type);
        const Mat expected = onCpu(input);
        EXPECT_TRUE(sameBytes(expected, thresholdToUMat(input.src, input.window)));
        EXPECT_EQ(type == CV_8UC1 ? 5 : 22, nick::lastExecution().launches);
    }
    EXPECT_EQ(0, layer.refusals);
    EXPECT_TRUE(kernelMatchesCpu(noiseCase({500, 700}, 33), nick::KERNEL_AUTO));

    ThresholdCase wolf{Mat1b(noiseCase({500, 700}, 33).src / 8 + 150), 33, 0.5, THRESH_BINARY, nick::METHOD_WOLF};
    wolf.src(Rect(100, 600, 40, 40)) = 20; // the extremes lie in the last band
    UMat dst;
    applyCase(wolf, wolf.src, dst);
    EXPECT_EQ(10, nick::lastExecution().launches);
    EXPECT_TRUE(sameBytes(onCpu(wolf), dst));
}

TEST(Layer, BinarizeDownloadsOnlySamples)
{
    LayerControl& layer = requireLayer();
    const UMat src = upload(photograph(drawPage({2000, 2000})));
    UMat dst;
    layer.bytesRead = 0;
    layer.mappings = 0;
    nick::binarize(src, dst);
    EXPECT_TRUE(kernelRan());
    EXPECT_EQ(0, layer.mappings);
    EXPECT_LE(layer.bytesRead, src.total() / 6);
}

TEST(Layer, BinarizeKeepsItsBudget)
{
    LayerControl& layer = requireLayer();
    const ScopedVariable forced("OPENCV_NICK_KERNEL", "no such kernel");
    const Mat grey = photograph(drawPage({1000, 1400}));
    Mat soft;
    cv::resize(grey(Rect(100, 100, 350, 450)), soft, Size(), 3, 3, INTER_CUBIC);
    for (const auto& [page, launches, waits] :
         {std::tuple{grey, 9, 2}, {cv::repeat(leaflet(1).image, 2, 1), 12, 2}, {soft, 12, 3}})
    {
        const UMat src = upload(page), dst(page.size(), CV_8UC1);
        layer.launches = layer.waits = 0;
        layer.bytesAllocated = 0;
        nick::binarize(src, dst);
        EXPECT_TRUE(kernelRan());
        EXPECT_EQ(launches, layer.launches);
        EXPECT_EQ(waits, layer.waits) << "the last is for the upload to an idle device";
        EXPECT_LE(layer.bytesAllocated, 9 * page.total());
    }
}

TEST(Layer, ASmallGpuCleansALargePageInBands)
{
    requireLayer();
    const Mat page = cv::repeat(photograph(drawPage({1000, 1400})), 2, 2);
    UMat dst;
    nick::binarize(page, dst);
    EXPECT_EQ(ocl::Device::getDefault().maxComputeUnits() <= 8, nick::lastExecution().launches > 9);
    EXPECT_TRUE(deviceMatchesCpu(page));
}

/// CTest runs this twice with one cache folder, and looks at what the second run prints.
TEST(Layer, CountsBuildsFromSource)
{
    LayerControl& layer = requireLayer();
    EXPECT_TRUE(kernelMatchesCpu(noiseCase({90, 70}, 15), nick::KERNEL_AUTO));
    EXPECT_TRUE(kernelMatchesCpu(noiseCase({50, 20}, 101), nick::KERNEL_AUTO));
    EXPECT_LE(layer.sourceBuilds, 1) << "another window or size needs no other program";
    std::cout << "programs built from source: " << layer.sourceBuilds << '\n';
}

} // namespace
} // namespace opencv_test
