// SPDX-License-Identifier: Apache-2.0
// The network that reads one line, and the decoding of its output by connectionist temporal classification (CTC).
#pragma once

#include "engines/engine.hpp"
#include "engines/neural/runtime.hpp"

namespace cv::nick {

/// Many threads may share one.
class Recogniser
{
public:
    static constexpr int LINE_ROWS = 48;

    explicit Recogniser(const std::string& path);

    /// What each class stands for. The first is CTC's blank, and the last is the space.
    const std::vector<std::string>& classes() const { return classes_; }

    /** Reads a level line from pictures of it that have one width and LINE_ROWS rows, in grey or BGR. The likelihood of
    each class is the mean over them, times its `prior`. */
    std::vector<TextBox> read(const std::vector<Mat>& views, const Mat1f& prior) const;

private:
    /// A row for each step, and a column for each class.
    Mat1f likelihoodsOf(const std::vector<Mat>& views, int columns) const;
    std::vector<TextBox> readPiece(const std::vector<Mat>& views, const Mat1f& prior) const;

    OnnxModel model_;
    std::vector<std::string> classes_;
};

} // namespace cv::nick
