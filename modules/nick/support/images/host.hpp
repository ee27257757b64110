// SPDX-License-Identifier: Apache-2.0
// The CPU's access to images that may be on a device, even one that is full or lost.
//
// UMat::getMat() is no way to that: it writes even an input back to the device, from a destructor.
#pragma once

#include <functional>

#include <opencv2/core.hpp>

namespace cv::nick {

/// Whether it is OpenCL that failed, and not the arguments or the host.
inline bool isDeviceFailure(const Exception& failure)
{
    return failure.code == Error::OpenCLApiCallError;
}

/// What went wrong, in one line, without the source position that OpenCV adds.
std::string describeFailure(const std::exception& failure);

/// A copy in host memory, in that of `copy` if it has the right size and type.
Mat download(InputArray image, Mat copy = Mat());

/// The pixels in host memory, for reading. Unless they were on a device, `image` must outlive them.
Mat onHost(InputArray image);

/// Copies `result` to `dst`. A UMat whose device takes no data is given host memory.
void deliver(const Mat& result, OutputArray dst);

/// Calls `write` with `dst`, which has its size already; or if that is on a device, with a Mat that is then delivered.
void writeOnHost(OutputArray dst, const std::function<void(OutputArray)>& write);

/// Replaces `image` with a new one in host memory.
void createOnHost(UMat& image, Size size, int type);

/// Whether `dst` is a UMat that can be given other memory without any other header missing the result.
bool ownsItsMemory(OutputArray dst);

} // namespace cv::nick
