// SPDX-License-Identifier: Apache-2.0
// ocl::Kernel::run() uses its object up unless it waits for the device, and prints its failures on standard output. So
// launches go straight to the OpenCL library that OpenCV has loaded. A build without OpenCL's headers waits instead.
#include "device/kernel.hpp"

#include <algorithm>
#include <array>
#include <map>

#if __has_include(<opencv2/cvconfig.h>) && __has_include(<CL/cl.h>)
#include <opencv2/cvconfig.h>
#if defined(HAVE_OPENCL) && !defined(HAVE_OPENCL_STATIC)
#define NICK_ENQUEUES_DIRECTLY
#define CL_TARGET_OPENCL_VERSION 120
#include <opencv2/core/opencl/runtime/opencl_core.hpp>
#endif
#endif

namespace cv::nick {
namespace {

using ocl::KernelArg;
using WorkSize = std::array<size_t, 2>;

struct KernelsOfContext : ocl::Context::UserContext
{
    std::map<std::pair<const void*, std::string>, Kernel> byDeviceAndName;
};

/// Returns the next index, or -1. Given an image itself, ocl::Kernel would hold on to its buffer.
int setArgument(ocl::Kernel& kernel, int index, const KernelArg& argument)
{
    if (argument.m == nullptr)
        return kernel.set(index, argument.obj, argument.sz);
    const UMat& image = *argument.m;
    index = kernel.set(index, image.handle((argument.flags & KernelArg::WRITE_ONLY) != 0 ? ACCESS_RW : ACCESS_READ));
    if ((argument.flags & KernelArg::PTR_ONLY) != 0)
        return index;
    index = kernel.set(kernel.set(index, static_cast<int>(image.step[0])), static_cast<int>(image.offset));
    return (argument.flags & KernelArg::NO_SIZE) != 0 ? index : kernel.set(kernel.set(index, image.rows), image.cols);
}

/// Returns the driver's complaint, or nothing.
std::string enqueue(ocl::Kernel& kernel, WorkSize global, WorkSize local)
{
#ifdef NICK_ENQUEUES_DIRECTLY
    auto* queue = static_cast<cl_command_queue>(ocl::Queue::getDefault().ptr());
    const cl_int status = clEnqueueNDRangeKernel(queue, static_cast<cl_kernel>(kernel.ptr()), 2, nullptr, global.data(),
                                                 local.data(), 0, nullptr, nullptr);
    return status == CL_SUCCESS ? "" : ocl::getOpenCLErrorString(status);
#else
    return kernel.run(2, global.data(), local.data(), true) ? "" : "no reason is known";
#endif
}

} // namespace

Kernel& Kernel::get(const KernelRecipe& recipe)
{
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    ocl::Context& context = ocl::Context::getDefault();
    if (!context.getUserContext<KernelsOfContext>())
        context.setUserContext(std::make_shared<KernelsOfContext>());
    auto& kernels = context.getUserContext<KernelsOfContext>()->byDeviceAndName;
    return kernels.try_emplace({ocl::Device::getDefault().ptr(), recipe.name + recipe.options}, recipe).first->second;
}

// Some drivers print their warnings, and PoCL has one for each wide vector that a function returns.
Kernel::Kernel(const KernelRecipe& recipe) : kernel_(recipe.name.c_str(), recipe.source, recipe.options + " -w")
{
    if (kernel_.empty())
        throw std::runtime_error("the OpenCL kernel " + recipe.name + " could not be built");
    ownLocalBytes_ = kernel_.localMemSize();
}

size_t Kernel::maxGroupItems() const
{
    return std::min<size_t>(kernel_.workGroupSize(), learnedGroupItems_);
}

void Kernel::launchWith(Size groups, Size group, std::initializer_list<KernelArg> arguments)
{
    const std::lock_guard lock(mutex_);
    int index = 0;
    for (const KernelArg& argument : arguments)
        index = setArgument(kernel_, index, argument);
    if (index < 0)
        throw std::runtime_error("the OpenCL driver refused a kernel's argument");

    const WorkSize local{static_cast<size_t>(group.width), static_cast<size_t>(group.height)};
    const WorkSize global{local[0] * groups.width, local[1] * groups.height};
    if (!enqueue(kernel_, global, local).empty())
    {
        ocl::finish(); // earlier launches may hold what this one lacked
        if (const std::string complaint = enqueue(kernel_, global, local); !complaint.empty())
            throw LaunchRefused("the OpenCL driver refused to launch a kernel at any group size: " + complaint);
    }
    // The memory of a UMat that wraps a Mat may be read or freed as soon as the call returns.
    if (std::any_of(arguments.begin(), arguments.end(),
                    [](const KernelArg& one) { return one.m != nullptr && one.m->u->tempUMat(); }))
        ocl::finish();
}

} // namespace cv::nick
