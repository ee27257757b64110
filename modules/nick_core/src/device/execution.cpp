// SPDX-License-Identifier: Apache-2.0
#include "device/execution.hpp"

#include <mutex>
#include <set>

#include <opencv2/core/bufferpool.hpp>
#include <opencv2/core/ocl.hpp>
#include <opencv2/core/utils/logger.hpp>

#include "device/scratch.hpp"

namespace cv::nick {
namespace {

Execution& threadExecution()
{
    thread_local Execution execution;
    return execution;
}

} // namespace

Execution lastExecution()
{
    return threadExecution();
}

void warnOfFallback(const std::string& reason)
{
    static std::mutex mutex;
    static std::set<std::string> reported;
    const std::lock_guard lock(mutex);
    if (reported.insert(reason).second)
        CV_LOG_WARNING(nullptr, "cv::nick falls back to the CPU: " << reason);
}

void execute(OutputArray dst, const std::function<Execution()>& onDevice, const std::function<std::string()>& onCpu)
{
    Execution execution;
    if (dst.isUMat())
    {
        try
        {
            if (!ocl::useOpenCL())
                throw Declined("OpenCL is off, or OpenCV has no device selected");
            const Execution done = onDevice();
            // Where OpenCV recycles buffers, another queue could be given the caller's while a launch still needs them.
            if (ocl::getOpenCLAllocator()->getBufferPoolController()->getMaxReservedSize() > 0)
                ocl::finish();
            threadExecution() = done;
            return;
        }
        catch (const Declined& declined)
        {
            execution.fallbackReason = declined.what();
        }
        catch (const std::exception& failure)
        {
            execution.fallbackReason = describeFailure(failure);
            warnOfFallback(execution.fallbackReason);
            releaseDeviceScratch();
        }
    }
    execution.implementation = onCpu();
    threadExecution() = execution;
}

} // namespace cv::nick
