// SPDX-License-Identifier: Apache-2.0
// Where the files of the PP-OCRv6 models are.
#pragma once

#include <string>
#include <vector>

#include <opencv2/core/cvdef.h>

namespace cv::nick {

struct ModelFile
{
    std::string role;    ///< "detector" or "recogniser"
    std::string path;    ///< empty if it was not found
    std::string command; ///< for a shell; it puts the model where it was looked for
};

struct ModelFiles
{
    std::string folder; ///< where they were looked for
    ModelFile detector, recogniser;
};

/// Looks in `folder`; or if that is empty in OPENCV_NICK_MODELS; or else in the cache of Hugging Face's `hf download`.
CV_EXPORTS ModelFiles findModels(const std::string& folder);

/// The characters in the `inference.yml` of a recogniser. Throws std::runtime_error.
std::vector<std::string> readAlphabet(const std::string& path);

} // namespace cv::nick
