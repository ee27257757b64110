// SPDX-License-Identifier: Apache-2.0
#include "device/benchmark.hpp"

#include <algorithm>
#include <limits>

#include "device/execution.hpp"
#include "device/workloads.hpp"

namespace cv::nick {
namespace {

/// Lines of marks on noisy paper. The CPU path skips plain paper, so pure noise would misjudge it.
Mat1b benchmarkPage(int side)
{
    constexpr int LINE_PITCH = 48;
    constexpr int LINE_HEIGHT = 20;
    Mat1b page(side, side);
    RNG random(side);
    random.fill(page, RNG::UNIFORM, 190, 210);
    for (int y = LINE_HEIGHT; y + LINE_HEIGHT < side; y += LINE_PITCH)
        random.fill(page(Rect(side / 8, y, side * 3 / 4, LINE_HEIGHT)), RNG::UNIFORM, 40, 210);
    return page;
}

} // namespace

TimeModel benchmarkWorkload(int workload, const std::function<void(const Mat& page, Mat& result)>& run)
{
    constexpr int RUNS = 5;
    constexpr double ENOUGH_SECONDS = 0.2; // for one size; a device that takes as long is not tried on larger ones

    std::vector<Timing> timings;
    try
    {
        for (const int side : {128, 512, 1024, 2048, 3072})
        {
            const Mat page = benchmarkPage(side);
            Mat expected, result;
            runWorkload(workload, page, expected);
            run(page, result); // untimed: builds the kernel and touches the memory
            if (norm(result, expected, NORM_INF) != 0)
                return {0, 0, "its result differs from the CPU's"};

            double best = std::numeric_limits<double>::max(), spent = 0;
            for (int i = 0; i < RUNS && spent < ENOUGH_SECONDS; i++)
            {
                const int64 start = getTickCount();
                run(page, result);
                const double seconds =
                    static_cast<double>(std::max<int64>(getTickCount() - start, 1)) / getTickFrequency();
                best = std::min(best, seconds);
                spent += seconds;
            }
            timings.push_back({static_cast<double>(page.total()), best});
            if (spent >= ENOUGH_SECONDS && timings.size() > 1)
                break;
        }
    }
    catch (const std::exception& failure)
    {
        return {0, 0, describeFailure(failure)};
    }
    return fitTimeModel(timings);
}

} // namespace cv::nick
