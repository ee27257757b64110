// SPDX-License-Identifier: Apache-2.0
// --device auto. A batch starts on the CPU, and looks at the devices only once it is clear that one could repay that.
#pragma once

#include <functional>

#include "batch/processor.hpp"

namespace cv::nick::batch {

class DeviceChoice
{
public:
    using Say = std::function<void(const std::string&)>;

    DeviceChoice(const PageSettings& settings, int jobs)
        : settings_(settings), jobs_(jobs), isOpen_(leavesDeviceOpen(settings))
    {}

    /// For PageTask::device.
    const std::string& device() const { return device_; }

    void notePage(const PageResult& result);

    /// Whether choose() should be called, with so many pages still to do.
    bool isDue(double pages) const;
    /// Nothing else should run meanwhile, since it may time the devices.
    void choose(double pages, const Say& say);

private:
    double secondsOnCpu(double pages) const;

    const PageSettings& settings_;
    int jobs_;
    bool isOpen_;
    bool hasLooked_ = false; ///< and found devices that were not worth timing yet
    std::string device_;
    double pages_ = 0, pixels_ = 0, seconds_ = 0;
};

} // namespace cv::nick::batch
