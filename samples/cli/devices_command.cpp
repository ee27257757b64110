// SPDX-License-Identifier: Apache-2.0
#include <opencv2/nick.hpp>

#include "batch/processor.hpp"
#include "commands.hpp"
#include "console.hpp"

namespace cli {
namespace {

using cv::nick::DeviceInfo;

std::string label(int index)
{
    return index == cv::nick::DEVICE_CPU ? "cpu" : std::to_string(index);
}

std::string describeLimits(const DeviceInfo& device)
{
    if (device.index == cv::nick::DEVICE_CPU)
        return cv::format("threads: %d", device.computeUnits);
    return cv::format(
        "compute units: %d; work-items in a group: %zu; local memory: %zu KiB (%s); largest buffer: %zu MiB",
        device.computeUnits, device.maxWorkGroupSize, device.localMemSize >> 10,
        device.localMemIsDedicated ? "dedicated" : "ordinary", device.maxMemAllocSize >> 20);
}

std::string describeTime(const DeviceInfo& device)
{
    if (!device.problem.empty())
        return "not used: " + device.problem;
    if (device.secondsPerPixel == 0)
        return "not measured; run 'nick devices --benchmark'";
    return cv::format("time: %.3f ms + %.3f ms a megapixel", device.secondsPerCall * 1e3, device.secondsPerPixel * 1e9);
}

} // namespace

ExitStatus runDevices(const Options& options)
{
    const auto chooser = makeChooser("auto");
    if (options.benchmark)
        chooser->benchmark();
    const std::vector<DeviceInfo> devices = chooser->devices();
    bool allMeasured = true;
    for (const DeviceInfo& device : devices)
    {
        printResult(cv::format("%-4s %s (%s)\n     %s\n     %s\n", label(device.index).c_str(), device.name.c_str(),
                               device.driver.c_str(), describeLimits(device).c_str(), describeTime(device).c_str()));
        allMeasured = allMeasured && (device.secondsPerPixel > 0 || !device.problem.empty());
    }
    if (devices.size() == 1)
        printResult("There is no OpenCL device.\n");
    else if (allMeasured)
        printResult("Chosen: " + label(chooser->choose({640, 480})) + " for 640x480, " +
                    label(chooser->choose({2500, 4000})) + " for 2500x4000\n");
    return ALL_DONE;
}

} // namespace cli
