// SPDX-License-Identifier: Apache-2.0
#include "device/device_list.hpp"

#include <opencv2/core/utils/logger.hpp>

#include "device/execution.hpp"

namespace cv::nick {
namespace {

DeviceInfo describe(int index, const ocl::PlatformInfo& platform, const ocl::Device& device)
{
    DeviceInfo info;
    info.index = index;
    info.name = device.name();
    info.driver = platform.name() + " " + device.driverVersion();
    info.computeUnits = device.maxComputeUnits();
    info.maxWorkGroupSize = device.maxWorkGroupSize();
    info.localMemSize = device.localMemSize();
    info.localMemIsDedicated = device.localMemType() == ocl::Device::LOCAL_IS_LOCAL;
    info.maxMemAllocSize = device.maxMemAllocSize();
    return info;
}

} // namespace

std::vector<OpenCLDevice> listOpenCLDevices()
{
    std::vector<OpenCLDevice> devices;
    if (!ocl::haveOpenCL())
        return devices;
    try
    {
        std::vector<ocl::PlatformInfo> platforms;
        ocl::getPlatfomsInfo(platforms);
        for (const ocl::PlatformInfo& platform : platforms)
        {
            for (int i = 0; i < platform.deviceNumber(); i++)
            {
                ocl::Device device;
                platform.getDevice(device, i);
                if (device.available())
                    devices.push_back({describe(static_cast<int>(devices.size()), platform, device), device});
            }
        }
    }
    catch (const Exception& failure)
    {
        CV_LOG_WARNING(nullptr, "cv::nick could not list all OpenCL devices: " << describeFailure(failure));
    }
    return devices;
}

ocl::OpenCLExecutionContext openDevice(const ocl::Device& device)
{
    const ocl::OpenCLExecutionContext& current = ocl::OpenCLExecutionContext::getCurrent();
    const bool isCurrent = !current.empty() && current.getDevice().ptr() == device.ptr();
    const ocl::Context context = isCurrent ? current.getContext() : ocl::Context::fromDevice(device);
    const ocl::Queue queue(context, context.device(0));
    if (queue.ptr() == nullptr)
        throw std::runtime_error("the OpenCL device gave no command queue");
    return ocl::OpenCLExecutionContext::create(context, context.device(0), queue);
}

} // namespace cv::nick
