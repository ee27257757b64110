// SPDX-License-Identifier: Apache-2.0
// ONNX Runtime, which is loaded when a model first needs it. Failures are cv::Exceptions that say what to do.
#pragma once

#include <memory>
#include <string>

#include <opencv2/core.hpp>

namespace Ort {
struct Session;
} // namespace Ort

namespace cv::nick {

/// A model with one input and one output. Many threads may run it at once, and each run stays on its own thread.
class OnnxModel
{
public:
    explicit OnnxModel(std::string path);

    /// The output's memory belongs to the runtime, and lasts as long as this does.
    struct Output
    {
        Mat1f values;
        std::shared_ptr<void> owner;
    };

    /// Runs on one picture of 8-bit grey or BGR, whose channels become (value / 255 - mean) / deviation.
    Output run(const Mat& picture, const Scalar& mean, const Scalar& deviation) const;
    /// Empty if the model has no such entry.
    std::string metadata(const char* key) const;
    /// Throws an exception that names the file, and says how to replace it.
    [[noreturn]] void reject(const std::string& cause) const;

private:
    std::string path_;
    std::shared_ptr<Ort::Session> session_;
    std::string input_, output_;
};

} // namespace cv::nick
