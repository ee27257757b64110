// SPDX-License-Identifier: Apache-2.0
#include "learned/unet.hpp"

#include <array>

#include <opencv2/core/hal/intrin.hpp>

namespace cv::nick::learned {
namespace {

constexpr int WEIGHT_BITS = 9, LANES = 8, TOGETHER = 4; // the last is the number of outputs that are summed at once

/// Zeros lie around it, as far as a kernel and a vector reach.
Mat padded(Size size, int channels)
{
    const Mat all = Mat::zeros(size.height + 2, size.width + 2 + LANES, CV_16SC(channels));
    return all(Rect({1, 1}, size));
}

using Sums = std::array<int, TOGETHER>;

/// Of the outputs from `first` on, for the kernels at two places.
std::array<Sums, 2> products(const UNet::Layer& layer, int first, const std::array<const short*, 2>& places,
                             size_t step)
{
    const int length = layer.weights.cols / layer.side;
    const short* weights = layer.weights[first];
    const size_t apart = layer.weights.cols;
    std::array<Sums, 2> sums{};
#if CV_SIMD128
    std::array<v_int32x4, 2 * size_t{TOGETHER}> lanes;
    lanes.fill(v_setzero_s32());
    for (int y = 0; y < layer.side; y++)
    {
        for (int i = 0; i < length; i += LANES, weights += LANES)
        {
            const v_int16x8 left = v_load(places[0] + y * step + i), right = v_load(places[1] + y * step + i);
            const auto add = [&](size_t k) {
                const v_int16x8 some = v_load(weights + k * apart);
                lanes[k] = v_dotprod(left, some, lanes[k]);
                lanes[TOGETHER + k] = v_dotprod(right, some, lanes[TOGETHER + k]);
            };
            add(0);
            add(1);
            add(2);
            add(3);
        }
    }
    for (size_t k = 0; k < lanes.size(); k++)
        sums[k / TOGETHER][k % TOGETHER] = v_reduce_sum(lanes[k]);
#else
    for (int k = 0; k < 2 * TOGETHER; k++)
    {
        for (int i = 0; i < layer.weights.cols; i++)
            sums[k / TOGETHER][k % TOGETHER] +=
                places[k / TOGETHER][i / length * step + i % length] * weights[k % TOGETHER * apart + i];
    }
#endif
    return sums;
}

/// `source` is padded(), and so is the result. No value is less than `least`.
Mat convolved(const UNet::Layer& layer, const Mat& source, int stride, int least, bool addsSource = false)
{
    CV_Assert(source.channels() == layer.inputs);
    Mat result = padded({divUp(source.cols, stride), divUp(source.rows, stride)}, layer.outputs);
    const size_t step = source.step1();
    const std::ptrdiff_t inputs = layer.inputs, corner = layer.side / 2 * (static_cast<std::ptrdiff_t>(step) + inputs);
    parallel_for_(Range(0, result.rows), [&](const Range& rows) {
        for (int y = rows.start; y < rows.end; y++)
        {
            for (int x = 0; x < result.cols; x += 2)
            {
                const short* own = source.ptr<short>(y * stride, x * stride);
                short* out = result.ptr<short>(y, x);
                for (int first = 0; first < layer.outputs; first += TOGETHER)
                {
                    const auto sums = products(layer, first, {own - corner, own + stride * inputs - corner}, step);
                    for (int i = 0; i < std::min(result.cols - x, 2); i++)
                    {
                        for (int k = 0; k < std::min(layer.outputs - first, TOGETHER); k++)
                        {
                            const int at = i * layer.outputs + first + k;
                            const int value = (sums[i][k] >> WEIGHT_BITS) + layer.biases[first + k];
                            out[at] =
                                static_cast<short>(std::clamp(value + (addsSource ? own[at] : 0), least, SHRT_MAX));
                        }
                    }
                }
            }
        }
    });
    return result;
}

void addDoubled(const Mat& lower, Mat& upper)
{
    const int channels = upper.channels();
    for (int y = 0; y < upper.rows; y++)
    {
        for (int x = 0; x < upper.cols; x++)
        {
            const short* from = lower.ptr<short>(y / 2, x / 2);
            short* to = upper.ptr<short>(y, x);
            for (int k = 0; k < channels; k++)
                to[k] = saturate_cast<short>(to[k] + from[k]);
        }
    }
}

} // namespace

UNet::UNet(const short* first, const short* end)
{
    while (first != end)
    {
        const int taps = first[0], outputs = first[1];
        const int side = !layers_.empty() && taps == layers_.back().outputs ? 1 : 3, run = taps / side,
                  length = divUp(run, LANES) * LANES;
        Layer layer{side, run / side, outputs, Mat1s::zeros(divUp(outputs, TOGETHER) * TOGETHER, side * length), {}};
        for (first += 2; static_cast<int>(layer.biases.size()) < outputs; first++)
            layer.biases.push_back(cvCeil(1.0 * *first * ONE / (1 << WEIGHT_BITS)));
        for (int i = 0; i < taps * outputs; i++)
            layer.weights(i % outputs, i / outputs / run * length + i / outputs % run) = *first++;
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

} // namespace cv::nick::learned
