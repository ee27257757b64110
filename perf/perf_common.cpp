// SPDX-License-Identifier: Apache-2.0
#include <array>
#include <map>

#include "perf_precomp.hpp"

#ifdef NICK_HAVE_XIMGPROC
#include <opencv2/ximgproc.hpp>
#endif

namespace opencv_test {
namespace {

struct Budget
{
    double seconds = 0;
    /// Room for the samples that the user has asked for, or 0. OpenCV's ts reserves memory for all that are allowed.
    unsigned samplesAllowed = 0;
};

Budget& budget()
{
    static Budget value;
    return value;
}

std::string& pageFolder()
{
    static std::string value;
    return value;
}

/// Bands from the middles of a folder's pages, one under the other. Each repeats as far as the full page is wide.
Mat tiledPages([[maybe_unused]] const std::string& folder)
{
#if __has_include(<opencv2/nick_io.hpp>)
    constexpr int BAND = 400;
    std::vector<String> names;
    glob(folder, names);
    CV_Assert(!names.empty());
    Mat bands;
    for (size_t i = 0; bands.rows < fullPage().height; i++)
    {
        Mat page;
        nick::readPage(names[i % names.size()], page);
        const int top = std::max(page.rows - BAND, 0) / 2;
        bands.push_back(repeat(page.rowRange(top, page.rows - top), 1, divUp(fullPage().width, page.cols))
                            .colRange(0, fullPage().width));
    }
    return bands.rowRange(0, fullPage().height);
#else
    CV_Error(Error::StsNotImplemented, "--perf_pages needs the module nick_io, which this build lacks");
#endif
}

} // namespace

void setUpPerf(int argc, char** argv)
{
    const CommandLineParser flags(argc, argv,
                                  "{perf_time_limit|0.5|}{perf_min_samples|0|}{perf_force_samples|0|}{perf_pages||}");
    pageFolder() = flags.get<std::string>("perf_pages");
    const unsigned asked = std::max(flags.get<unsigned>("perf_min_samples"), flags.get<unsigned>("perf_force_samples"));
    budget() = {flags.get<double>("perf_time_limit"), asked > 0 ? std::max(asked, 1000U) : 0};
    selectAnyOpenCLDevice();
    const nick::DeviceInfo cpu = nick::DeviceChooser::create("cpu")->devices().front();
    const std::string cpuText = format("%s, %s, %d threads", cpu.name.c_str(), cpu.driver.c_str(), cpu.computeUnits);
    std::string deviceText = "none";
    if (ocl::useOpenCL())
    {
        const ocl::Device& device = ocl::Device::getDefault();
        const bool isGpu = (device.type() & ocl::Device::TYPE_GPU) != 0;
        deviceText = device.name() + (isGpu ? ", a GPU; " : ", not a GPU; ") + device.version();
    }
    testing::Test::RecordProperty("nick_cpu", cpuText);
    testing::Test::RecordProperty("nick_page", pageFolder().empty() ? "synthetic" : "tiled from real scans");
    testing::Test::RecordProperty("nick_opencl", deviceText);
    std::cout << "CPU: " << cpuText << "\nOpenCL: " << deviceText << '\n';
}

const Mat& pageOf(Size size)
{
    static const Mat full = pageFolder().empty() ? photograph(drawPage(fullPage())) : tiledPages(pageFolder());
    static std::map<std::pair<int, int>, Mat> pages;
    Mat& page = pages[{size.width, size.height}];
    if (page.empty())
        full(Rect(Point(full.size() - size) / 2, size)).copyTo(page);
    return page;
}

void skipIfTooSlow(double predictedSeconds)
{
    if (predictedSeconds > budget().seconds)
        throw SkipTestException(
            format("one call would take %.1f s; raise --perf_time_limit to run it", predictedSeconds));
}

unsigned affordableSamples(double seconds)
{
    return budget().samplesAllowed > 0 ? budget().samplesAllowed
                                       : saturate_cast<unsigned>(std::clamp(budget().seconds / 5 / seconds, 1.0, 1e3));
}

unsigned samplesWithinLimit(const std::function<void()>& call)
{
    const auto finished = [&] {
        call();
        if (ocl::useOpenCL())
            ocl::finish();
    };
    finished();
    return budget().samplesAllowed > 0
               ? budget().samplesAllowed
               : saturate_cast<unsigned>(std::clamp(budget().seconds / secondsOf(finished), 3.0, 100.0));
}

void ximgprocThreshold([[maybe_unused]] const Mat& src, [[maybe_unused]] Mat& dst, [[maybe_unused]] int window,
                       [[maybe_unused]] int method)
{
#ifdef NICK_HAVE_XIMGPROC
    using namespace ximgproc;
    constexpr std::array THEIRS{BINARIZATION_NICK, BINARIZATION_NIBLACK, BINARIZATION_SAUVOLA, BINARIZATION_WOLF};
    niBlackThreshold(src, dst, 255, THRESH_BINARY, window, USUAL_K.at(method), THEIRS.at(method));
#else
    throw SkipTestException("this build has no ximgproc");
#endif
}

} // namespace opencv_test
