// SPDX-License-Identifier: Apache-2.0
// OpenCV's imgcodecs, for the formats that scans seldom come in.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick {

struct Imgcodecs
{
    /// The pixels as they are stored, or an empty Mat.
    Mat (*decode)(const std::string& bytes);
    bool (*canWrite)(const std::string& extension);
    /// The file's bytes, or none.
    std::vector<uchar> (*encode)(const std::string& extension, const Mat& image);
};

/// Throws if they cannot be loaded.
const Imgcodecs& imgcodecs();

} // namespace cv::nick

/// The entry of imgcodecs_plugin.cpp.
extern "C" const cv::nick::Imgcodecs* nickImgcodecs();
