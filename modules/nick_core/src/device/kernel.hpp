// SPDX-License-Identifier: Apache-2.0
// OpenCL kernels that are built once for each context, and launched without waiting. Failures are exceptions.
#pragma once

#include <atomic>
#include <initializer_list>
#include <mutex>
#include <stdexcept>
#include <string>

#include <opencv2/core/ocl.hpp>

namespace cv::nick {

/// One kernel, with its build options.
struct KernelRecipe
{
    const ocl::ProgramSource& source;
    std::string name;
    std::string options; ///< with the name, they must tell this kernel from all others
};

class LaunchRefused : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

/// Many threads may share one.
class Kernel
{
public:
    /// The kernel for the current device. It lives as long as the current context.
    static Kernel& get(const KernelRecipe& recipe);

    explicit Kernel(const KernelRecipe& recipe);

    /// The local memory that it takes without its arguments.
    size_t ownLocalBytes() const { return ownLocalBytes_; }
    /// The most work-items in a group, as the driver reports or as limitGroups() has set.
    size_t maxGroupItems() const;
    void limitGroups(size_t items) { learnedGroupItems_ = items; }

    /** Enqueues `groups` work-groups of the shape `group`. The arguments are those of ocl::Kernel::args(). Throws
    LaunchRefused if the driver refuses twice. */
    template <class... Arguments>
    void launch(Size groups, Size group, const Arguments&... arguments)
    {
        launchWith(groups, group, {asArgument(arguments)...});
    }

private:
    static ocl::KernelArg asArgument(const ocl::KernelArg& argument) { return argument; }

    template <class Value>
    static ocl::KernelArg asArgument(const Value& value)
    {
        return {ocl::KernelArg::CONSTANT, nullptr, 1, 1, &value, sizeof value};
    }

    void launchWith(Size groups, Size group, std::initializer_list<ocl::KernelArg> arguments);

    ocl::Kernel kernel_;
    size_t ownLocalBytes_ = 0;
    std::atomic<size_t> learnedGroupItems_ = SIZE_MAX;
    std::mutex mutex_;
};

} // namespace cv::nick
