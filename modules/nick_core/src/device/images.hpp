// SPDX-License-Identifier: Apache-2.0
// The images of a call: keeping input and output apart, and having them in device memory. Failures are exceptions.
#pragma once

#include "device/launch.hpp"

namespace cv::nick {

/** Allocates a call's output and holds on to its input. Where the two share memory, it holds a copy, so that
every path, and the CPU after a failed one, reads the original pixels. */
class SeparateInput
{
public:
    SeparateInput(InputArray src, OutputArray dst, Size size, int type);
    SeparateInput(InputArray src, OutputArray dst) : SeparateInput(src, dst, src.size(), CV_8UC1) {}

    _InputArray get() const { return umat_.empty() ? _InputArray(mat_) : _InputArray(umat_); }

private:
    Mat mat_;
    UMat umat_;
};

/// Whether one buffer can hold the image, and a kernel address it.
bool fitsOneBuffer(InputArray image, const DeviceTraits& device);

/// Throws unless a kernel can use `image`: it is in device memory, and not mapped to a Mat.
void requireOnDevice(const UMat& image, const char* name);

/// `src` itself if it is a UMat, or else an uploaded copy.
UMat onDevice(InputArray src);

} // namespace cv::nick
