// SPDX-License-Identifier: Apache-2.0
// Limits and failures of the driver, imposed by layer/layer.cpp. CTest runs each test in a process of its own, because
// OpenCV and the library remember what failed.
#include <dlfcn.h>

#include "layer/control.hpp"
#include "support/hard_pages.hpp"
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

LayerControl& requireLayer()
{
    const char* path = std::getenv("OPENCL_LAYERS");
    if (path == nullptr || std::getenv("NICK_LAYER_DEVICE") == nullptr)
        throw SkipTestException("this test needs the OpenCL layer, which CTest sets up");
    requireOpenCL();
    void* library = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    if (library == nullptr)
        throw SkipTestException("this OpenCL loader does not load layers");
    return *reinterpret_cast<decltype(&nickLayerControl)>(dlsym(library, "nickLayerControl"))();
}

ThresholdCase noiseCase(Size size, int window, int type = CV_8UC1)
{
    RNG random(30);
    return {randomImage(random, size, type), window, -0.15, THRESH_BINARY};
}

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

UMat thresholdToUMat(InputArray src, int window)
{
    UMat dst;
    nick::nickThreshold(src, dst, window);
    return dst;
}

TEST(Layer, ImageStaysOnTheDevice)
{
    LayerControl& layer = requireLayer();
    const UMat src = upload(noiseCase({1200, 900}, 51, CV_8UC3).src);
    const UMat dst(src.size(), CV_8UC1);
    layer.transfers = layer.allocations = layer.launches = 0;
    nick::nickThreshold(src, dst);
    EXPECT_EQ(1, layer.launches);
    EXPECT_EQ(1, nick::lastExecution().launches);
    EXPECT_EQ(0, layer.transfers);
    EXPECT_EQ(0, layer.allocations);
}

TEST(Layer, DefaultKernelSuitsTheDevice)
{
    requireLayer();
    const bool dedicated = ocl::Device::getDefault().localMemType() == ocl::Device::LOCAL_IS_LOCAL;
    EXPECT_TRUE(kernelMatchesCpu(noiseCase({90, 70}, 3), nick::KERNEL_AUTO));
    EXPECT_EQ(dedicated ? "local" : "global", nick::lastExecution().implementation);
    EXPECT_TRUE(kernelMatchesCpu(noiseCase({90, 70}, 15), nick::KERNEL_AUTO));
    EXPECT_EQ("sliding", nick::lastExecution().implementation);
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
        EXPECT_EQ(2, layer.refusals.exchange(0)) << "groups of 64 and of 32";
        EXPECT_TRUE(kernelMatchesCpu(noiseCase({200, 90}, 9), kernel));
        EXPECT_EQ(0, layer.refusals);
    }
}

TEST(Layer, LongJobsAreSplit)
{
    LayerControl& layer = requireLayer();
    for (const int kernel : {nick::KERNEL_GLOBAL, nick::KERNEL_HYBRID, nick::KERNEL_LOCAL})
    {
        layer.launches = 0;
        EXPECT_TRUE(kernelMatchesCpu(noiseCase({900, 104}, 101), kernel));
        EXPECT_EQ(9, layer.launches);
        EXPECT_EQ(layer.launches, nick::lastExecution().launches);
    }
    EXPECT_TRUE(kernelMatchesCpu(noiseCase({6000, 6000}, 33), nick::KERNEL_SLIDING));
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
    // Small print has the most cells, and a large colour page with panels and a picture the most launches.
    Mat smallPrint, large, picture;
    cv::resize(leaflet(1).image, smallPrint, Size(), 0.5, 0.5, INTER_AREA);
    cv::cvtColor(illustratedPage(1, Rect(40, 40, 560, 300)).image, picture, COLOR_GRAY2BGR);
    cv::vconcat(leaflet(1).image, picture, large);
    cv::resize(large, large, Size(), 2.5, 2.5, INTER_CUBIC);
    int mostLaunches = 0;
    for (const Mat& page : {Mat(photograph(drawPage({1000, 1400}))), cv::repeat(smallPrint, 4, 2), large})
    {
        const UMat src = upload(page), dst(page.size(), CV_8UC1);
        layer.launches = layer.kernelsCreated = layer.waits = 0;
        layer.bytesAllocated = 0;
        layer.fewestItems = SIZE_MAX;
        nick::binarize(src, dst);
        EXPECT_TRUE(kernelRan());
        EXPECT_EQ(3, layer.waits);
        EXPECT_EQ(layer.launches, layer.kernelsCreated);
        EXPECT_LE(layer.bytesAllocated, 8 * page.total());
        EXPECT_GT(layer.fewestItems, page.total() / 1000);
        std::cout << layer.launches << " launches, " << layer.waits << " waits, "
                  << layer.bytesAllocated * 100 / page.total() << " bytes for 100 pixels\n";
        mostLaunches = std::max<int>(mostLaunches, layer.launches);
    }
    EXPECT_EQ(16, mostLaunches);
    EXPECT_EQ(1, layer.sourceBuilds) << "one program serves grey and colour";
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
