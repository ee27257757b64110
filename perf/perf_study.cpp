// SPDX-License-Identifier: Apache-2.0
// The experiments of Najafi, Murali, Lilja and Sartori (ICPADS 2015), with the sliding kernel and the CPU path added.
#include <cmath>
#include <map>

#include "perf_precomp.hpp"

namespace opencv_test {
namespace {

/// The ends are the study's. The sizes between are ours.
auto studySizes()
{
    return Values(Size(75, 80), Size(150, 160), Size(300, 320), Size(500, 500), Size(750, 800), Size(1000, 1200),
                  Size(1500, 1600), Size(2000, 2500), fullPage());
}

auto studyWindows()
{
    return Values(9, 15, 33, 75);
}

/// Predicts a call on `size` from one on a small page. The first, untimed call builds kernels.
template <class Call>
double predictSeconds(Size size, const Call& call)
{
    const Size probe = size.area() < 300 * 320 ? size : Size(300, 320);
    call(pageOf(Size(75, 80)));
    return secondsOf([&] { call(pageOf(probe)); }) * size.area() / probe.area();
}

/// The study's baseline: one thread, which sums the whole window of each pixel.
void sequentialNick(const Mat& src, Mat& dst, int window)
{
    const int radius = window / 2;
    dst.create(src.size(), CV_8UC1);
    for (int y = 0; y < src.rows; y++)
    {
        const Range rows = Range(y - radius, y + radius + 1) & Range(0, src.rows);
        for (int x = 0; x < src.cols; x++)
        {
            const Range cols = Range(x - radius, x + radius + 1) & Range(0, src.cols);
            unsigned sum = 0, squares = 0;
            for (int row = rows.start; row < rows.end; row++)
            {
                for (const uchar *p = src.ptr(row) + cols.start, *end = p + cols.size(); p != end; p++)
                {
                    sum += *p;
                    squares += *p * *p;
                }
            }
            const double n = rows.size() * cols.size(), mean = sum / n;
            dst.at<uchar>(y, x) = src.at<uchar>(y, x) > mean + K * std::sqrt((squares - mean * mean) / n) ? 255 : 0;
        }
    }
}

/// Size, window, and the program.
using Study = perf::TestBaseWithParam<testing::tuple<Size, int, std::string>>;

PERF_TEST_P(Study, cpu,
            Combine(studySizes(), studyWindows(),
                    Values("sequential", "ximgproc", "nick_one_thread", "nick_all_threads")))
{
    const Size size = testing::get<0>(GetParam());
    const int window = testing::get<1>(GetParam());
    const std::string program = testing::get<2>(GetParam());
    const ScopedThreads threads(program == "nick_one_thread" ? 1 : getNumThreads());
    Mat dst;
    const auto call = [&](const Mat& src) {
        if (program == "sequential")
            sequentialNick(src, dst, window);
        else if (program == "ximgproc")
            ximgprocThreshold(src, dst, window);
        else
            nick::nickThreshold(src, dst, window, K);
    };
    const double seconds = predictSeconds(size, call);
    declare.iterations(affordableSamples(seconds));
    const Mat& src = pageOf(size);
    dst = src.clone();
    TEST_CYCLE()
        call(src);
    SANITY_CHECK_NOTHING();
}

/// One way to have a kernel threshold pages, with or without the transfers.
class DeviceRun
{
public:
    DeviceRun(int window, const std::string& kernel, Size group, std::string memory)
        : window_(window), group_(group), memory_(std::move(memory)),
          kernel_(std::map<std::string, int>{{"global", nick::KERNEL_GLOBAL},
                                             {"hybrid", nick::KERNEL_HYBRID},
                                             {"local", nick::KERNEL_LOCAL},
                                             {"sliding", nick::KERNEL_SLIDING}}
                      .at(kernel))
    {}

    void load(const Mat& page)
    {
        page_ = page;
        page.copyTo(result_);
        page.copyTo(src_);
        page.copyTo(dst_);
    }

    void operator()()
    {
        if (memory_ == "pageable")
            page_.copyTo(src_);
        nick::nickThreshold(src_, dst_, window_, K, THRESH_BINARY, kernel_, group_);
        if (memory_ == "pageable")
            dst_.copyTo(result_);
    }

private:
    int window_;
    Size group_;
    std::string memory_;
    int kernel_;
    Mat page_, result_;
    UMat src_, dst_;
};

/// Size, window, kernel, group (0x0 is the default), and where the images are: device or pageable. The study also
/// tried pinned memory, but NVIDIA's driver keeps a UMat with USAGE_ALLOCATE_HOST_MEMORY on the device.
using DeviceCase = testing::tuple<Size, int, std::string, Size, std::string>;

class DeviceStudy : public perf::TestBaseWithParam<DeviceCase>
{
protected:
    void measure()
    {
        requireOpenCL();
        const auto& [size, window, kernel, group, memory] = GetParam();
        DeviceRun run(window, kernel, group, memory);
        const auto once = [&run](const Mat& page) {
            run.load(page);
            run();
            ocl::finish();
        };
        const double seconds = predictSeconds(size, once);
        const nick::Execution execution = nick::lastExecution();
        ASSERT_GT(execution.launches, 0) << execution.fallbackReason;
        if (!group.empty() && execution.groupSize.area() < group.area())
            throw SkipTestException(
                format("the device allows this kernel no group of %dx%d; it shrank to %d work-items", group.width,
                       group.height, execution.groupSize.area()));
        // On a small page the sliding kernel's start-up dominates, so the prediction would be far too high.
        if (kernel != "sliding")
            skipIfTooSlow(seconds);
        declare.iterations(affordableSamples(secondsOf([&, &page = pageOf(size)] { once(page); })));
        OCL_TEST_CYCLE()
            run();
        SANITY_CHECK_NOTHING();
    }
};

auto studyKernels()
{
    return Values("global", "hybrid", "local", "sliding");
}

OCL_PERF_TEST_P(DeviceStudy, groups,
                Combine(studySizes(), studyWindows(), studyKernels(), Values(Size(8, 8), Size(16, 16), Size(32, 32)),
                        Values("device")))
{
    measure();
}

OCL_PERF_TEST_P(DeviceStudy, transfers,
                Combine(studySizes(), studyWindows(), studyKernels(), Values(Size()), Values("device", "pageable")))
{
    measure();
}

} // namespace
} // namespace opencv_test
