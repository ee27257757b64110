// SPDX-License-Identifier: Apache-2.0
// The text of each .cl file in this folder. cmake/embed_kernels.cmake generates the definitions.
#pragma once

#include <initializer_list>
#include <string>

namespace cv::nick {

/// The named files, without their extension, joined in order.
std::string kernelSource(std::initializer_list<const char*> files);

} // namespace cv::nick
