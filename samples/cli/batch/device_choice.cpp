// SPDX-License-Identifier: Apache-2.0
#include "batch/device_choice.hpp"

#include "batch/errors.hpp"
#include "batch/worker.hpp"
#include "support/lists.hpp"

namespace cv::nick::batch {
namespace {

/// What it takes to load a driver and its kernels, and to compile them and time them. A device has to save this many
/// seconds, and the CPU's time has to be twice as long to make that likely.
constexpr double START_UP = 1, TIMING = 30;
/// The first pages are slowed by cold caches, and say little of the others.
constexpr double FEWEST_PAGES = 3;

bool isTimed(const DeviceTime& device)
{
    return device.secondsPerPixel > 0;
}

} // namespace

void DeviceChoice::notePage(const PageResult& result)
{
    pages_++;
    pixels_ += result.pixels;
    seconds_ += result.seconds;
}

/// The workers use the CPU side by side, but would take turns on a device.
double DeviceChoice::secondsOnCpu(double pages) const
{
    return pages * seconds_ / pages_ / jobs_;
}

bool DeviceChoice::isDue(double pages) const
{
    return isOpen_ && pages_ >= FEWEST_PAGES && secondsOnCpu(pages) > 2 * (hasLooked_ ? TIMING : START_UP);
}

void DeviceChoice::choose(double pages, const Say& say)
{
    isOpen_ = false;
    std::vector<DeviceTime> devices;
    try
    {
        // A driver that has never run a kernel may end the process that tries: PoCL does, if it finds no linker.
        const auto worker = makeWorker(settings_, 0);
        devices = worker->deviceTimes(false);
        hasLooked_ = !std::all_of(devices.begin(), devices.end(), isTimed);
        isOpen_ = hasLooked_ && secondsOnCpu(pages) <= 2 * TIMING;
        if (hasLooked_ && !isOpen_)
        {
            say("this job is long, so the OpenCL devices are timed once; that may take a minute");
            devices = worker->deviceTimes(true);
        }
    }
    catch (const std::runtime_error& error)
    {
        say("the CPU does the work, since OpenCL could not be measured: " + describe(error));
    }
    double least = secondsOnCpu(pages);
    for (const DeviceTime& one : filtered(devices, isTimed))
    {
        if (const double seconds = START_UP + pages * (one.secondsPerCall + one.secondsPerPixel * pixels_ / pages_);
            seconds < least)
        {
            least = seconds;
            device_ = std::to_string(one.index);
            isOpen_ = false;
        }
    }
}

} // namespace cv::nick::batch
