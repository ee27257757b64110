// SPDX-License-Identifier: Apache-2.0
// Gives tests and benchmarks an OpenCL device.
#pragma once

namespace opencv_test {

/// OpenCV picks only a GPU by default. Where there is none and the user named no device, this takes any other.
void selectAnyOpenCLDevice();

/// Skips the test if there is no device; or fails it, if OPENCV_NICK_TEST_REQUIRE_OPENCL is set.
void requireOpenCL();

} // namespace opencv_test
