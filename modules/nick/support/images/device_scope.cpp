// SPDX-License-Identifier: Apache-2.0
#include "support/images/device_scope.hpp"

namespace cv::nick {

DeviceScope::DeviceScope(const ocl::OpenCLExecutionContext& context)
    : previous_(ocl::OpenCLExecutionContext::getCurrent()), wasOn_(ocl::useOpenCL())
{
    context.bind();
}

DeviceScope::~DeviceScope()
{
    // While no context is bound, setUseOpenCL() changes this thread alone.
    ocl::OpenCLExecutionContext::getCurrentRef().release();
    ocl::setUseOpenCL(wasOn_);
    ocl::OpenCLExecutionContext::getCurrentRef() = previous_;
}

} // namespace cv::nick
