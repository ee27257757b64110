// SPDX-License-Identifier: Apache-2.0
#include "learned/unet.hpp"

#include "learned/convolution.hpp"
#include "learned/model.hpp"

namespace cv::nick::learned {
namespace {

/// Zeros lie around it, as far as a kernel and a group of places reach.
Mat padded(Size size, int channels)
{
    const Mat all = Mat::zeros(size.height + 2, size.width + 2 + 2 * MOST_PLACES, CV_16SC(channels));
    return all(Rect({1, 1}, size));
}

/// `source` is padded(), and so is the result. No value is less than `least`.
Mat convolved(const UNet::Layer& layer, const Mat& source, int stride, short least, bool addsSource = false)
{
    CV_Assert(source.channels() == layer.inputs);
    Mat result = padded({divUp(source.cols, stride), divUp(source.rows, stride)}, layer.outputs);
    const Convolution convolution{layer.weights[0], layer.biases.data(), layer.side, layer.inputs, layer.outputs,
                                  stride,           source.step1(),      least,      addsSource};
    const RowConvolver convolveRow = rowConvolver();
    parallel_for_(Range(0, result.rows), [&](const Range& rows) {
        for (int y = rows.start; y < rows.end; y++)
            convolveRow(convolution, source.ptr<short>(y * stride), result.ptr<short>(y), result.cols);
    });
    return result;
}

void addDoubled(const Mat& lower, Mat& upper)
{
    const int channels = upper.channels();
    Mat row(1, 2 * lower.cols, lower.type());
    for (int y = 0; y < upper.rows; y++)
    {
        for (int x = 0; y % 2 == 0 && x < upper.cols; x++)
            std::copy_n(lower.ptr<short>(y / 2, x / 2), channels, row.ptr<short>(0, x));
        upper.row(y) += row.colRange(0, upper.cols);
    }
}

} // namespace

UNet::UNet(const short* first, const short* end)
{
    while (first != end)
    {
        const int taps = first[0], outputs = first[1];
        const int side = !layers_.empty() && taps == layers_.back().outputs ? 1 : 3, run = taps / side,
                  pairs = divUp(run, 2), groups = divUp(outputs, GROUP);
        Layer layer{side, run / side, outputs, Mat1s::zeros(groups * side * pairs, 2 * GROUP), {}};
        for (first += 2; static_cast<int>(layer.biases.size()) < outputs; first++)
            layer.biases.push_back(cvCeil(1.0 * *first * ONE / (1 << WEIGHT_BITS)));
        layer.biases.resize(groups * GROUP);
        for (int tap = 0; tap < taps; tap++)
        {
            for (int k = 0; k < outputs; k++)
                layer.weights((k / GROUP * side + tap / run) * pairs + tap % run / 2, k % GROUP * 2 + tap % run % 2) =
                    *first++;
        }
        down_ += down_ == layers_.size() && side > 1 ? 1 : 0;
        layers_.push_back(layer);
    }
}

Mat UNet::run(const Mat& inputs) const
{
    Mat values = padded(inputs.size(), inputs.channels());
    inputs.copyTo(values);
    auto layer = layers_.begin();
    std::vector<Mat> above;
    values = convolved(*layer++, values, 2, 0);
    for (; 2 * above.size() + 1 < down_; layer += 2)
    {
        above.push_back(values);
        values = convolved(layer[1], convolved(layer[0], values, 2, 0), 1, 0, true);
    }
    for (; layer + 1 != layers_.end(); layer += 2, above.pop_back())
    {
        addDoubled(convolved(layer[0], values, 1, SHRT_MIN), above.back());
        values = convolved(layer[1], above.back(), 1, 0);
    }
    return convolved(*layer, values, 1, SHRT_MIN).clone();
}

Mat1b coverOf(const Mat_<Vec4s>& odds)
{
    Mat1b cover(odds.size() * 2);
    for (int y = 0; y < cover.rows; y++)
    {
        for (int x = 0; x < cover.cols; x++)
            cover(y, x) = saturate_cast<uchar>(
                255 * probabilityOf(static_cast<float>(odds(y / 2, x / 2)[y % 2 * 2 + x % 2]) / UNet::ONE));
    }
    return cover;
}

} // namespace cv::nick::learned
