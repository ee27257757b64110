// SPDX-License-Identifier: Apache-2.0
#include "support/opencl.hpp"

#include <cstdlib>
#include <stdexcept>

#include <opencv2/core/ocl.hpp>
#include <opencv2/ts.hpp>

#include "support/scopes.hpp"

namespace opencv_test {

void selectAnyOpenCLDevice()
{
    if (std::getenv("OPENCV_OPENCL_DEVICE") == nullptr && cv::ocl::haveOpenCL() && cv::ocl::Context::create("").empty())
        setVariable("OPENCV_OPENCL_DEVICE", ":ALL:");
}

void requireOpenCL()
{
    if (cv::ocl::useOpenCL())
        return;
    if (std::getenv("OPENCV_NICK_TEST_REQUIRE_OPENCL") != nullptr)
        throw std::runtime_error("there is no OpenCL device, but OPENCV_NICK_TEST_REQUIRE_OPENCL is set");
    throw SkipTestException("there is no OpenCL device");
}

} // namespace opencv_test
