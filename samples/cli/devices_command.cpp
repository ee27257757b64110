// SPDX-License-Identifier: Apache-2.0
#include <algorithm>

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

/// What a chooser knows of one workload.
struct Timings
{
    std::string workload;
    cv::Ptr<DeviceChooser> chooser;
    std::vector<DeviceInfo> devices;
};

std::vector<Timings> collectTimings(bool benchmark)
{
    std::vector<Timings> all;
    const auto add = [&](int workload, const std::string& name) {
        const auto chooser = makeChooser(workload, "auto");
        if (benchmark)
            chooser->benchmark();
        all.push_back({name, chooser, chooser->devices()});
    };
    for (size_t method = 0; method < METHODS_AND_K.size(); method++)
        add(static_cast<int>(method), std::string("threshold --method ") + METHODS_AND_K[method].first);
    add(WORKLOAD_BINARIZE, "binarize");
    add(WORKLOAD_OCR, "preparing ocr");
    return all;
}

bool isMeasured(const DeviceInfo& device)
{
    return device.secondsPerPixel > 0 || !device.problem.empty();
}

std::string describeTimes(const std::vector<Timings>& all, size_t place)
{
    std::string lines;
    for (const Timings& timings : all)
    {
        const DeviceInfo& device = timings.devices.at(place);
        if (!device.problem.empty())
            lines += "     not used: " + device.problem + " (" + timings.workload + ")\n";
        else if (isMeasured(device))
            lines += cv::format("     time: %.3f ms + %.3f ms a megapixel (%s)\n", device.secondsPerCall * 1e3,
                                device.secondsPerPixel * 1e9, timings.workload.c_str());
    }
    return lines.empty() ? "     not measured; run 'nick devices --benchmark'\n" : lines;
}

} // namespace

ExitStatus runDevices(const Options& options)
{
    const std::vector<Timings> all = collectTimings(options.benchmark);
    const std::vector<DeviceInfo>& devices = all.front().devices;
    for (size_t place = 0; place < devices.size(); place++)
    {
        const DeviceInfo& device = devices[place];
        printResult(cv::format("%-4s %s (%s)\n     %s\n", label(device.index).c_str(), device.name.c_str(),
                               device.driver.c_str(), describeLimits(device).c_str()) +
                    describeTimes(all, place));
    }
    if (devices.size() == 1)
        printResult("There is no OpenCL device.\n");
    for (const Timings& timings : all)
    {
        if (devices.size() > 1 && std::all_of(timings.devices.begin(), timings.devices.end(), isMeasured))
            printResult("Chosen: " + label(timings.chooser->choose({640, 480})) + " for 640x480, " +
                        label(timings.chooser->choose({2500, 4000})) + " for 2500x4000 (" + timings.workload + ")\n");
    }
    return ALL_DONE;
}

} // namespace cli
