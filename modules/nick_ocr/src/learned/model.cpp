// SPDX-License-Identifier: Apache-2.0
#include "learned/model.hpp"

#include <algorithm>
#include <array>

namespace cv::nick::learned {
namespace {

/// It adds in a fixed order, so that a page reads the same whichever BLAS OpenCV was built with.
Mat1f applied(const Mat1f& layer, const Mat1f& inputs)
{
    CV_Assert(inputs.cols + 1 == layer.rows);
    const int count = layer.cols;
    Mat1f outputs;
    repeat(layer.row(0), inputs.rows, 1, outputs); // the other overload would not copy a single row
    for (int row = 0; row < inputs.rows; row++)
    {
        float* const sums = outputs[row];
        for (int i = 0; i < inputs.cols; i++)
        {
            const float input = inputs(row, i), *const weights = layer[i + 1];
            for (int k = 0; k < count; k++)
                sums[k] += input * weights[k];
        }
    }
    return outputs;
}

Mat1f rectified(const Mat1f& values)
{
    return cv::max(values, 0);
}

/// Each state, followed by those of its neighbours and by the mean of all.
Mat1f gathered(const Mat1f& states, const Mat1i& neighbours)
{
    if (neighbours.empty())
        return states;
    Mat1f mean, all = Mat1f::zeros(states.rows, states.cols * (neighbours.cols + 2));
    reduce(states, mean, 0, REDUCE_AVG);
    for (int row = 0; row < states.rows; row++)
    {
        float* next = std::copy_n(states[row], states.cols, all[row]);
        for (int slot = 0; slot < neighbours.cols; slot++, next += states.cols)
        {
            if (neighbours(row, slot) >= 0)
                std::copy_n(states[neighbours(row, slot)], states.cols, next);
        }
        std::copy_n(mean[0], states.cols, next);
    }
    return all;
}

/// The neighbours' neighbours in the same direction, or the neighbours themselves where the way ends.
Mat1i twiceAsFar(const Mat1i& neighbours)
{
    Mat1i further = neighbours.clone();
    for (int row = 0; row < further.rows; row++)
    {
        for (int slot = 0; slot < further.cols; slot++)
        {
            if (const int next = neighbours(row, slot); next >= 0 && neighbours(next, slot) >= 0)
                further(row, slot) = neighbours(next, slot);
        }
    }
    return further;
}

} // namespace

Model::Model(const short* first, const short* end)
{
    constexpr double ONE = 512;
    for (; first != end; first += 2 + layers_.back().total())
        Mat(first[0] + 1, first[1], CV_16S, const_cast<short*>(first + 2))
            .convertTo(layers_.emplace_back(), CV_32F, 1 / ONE);
}

Mat1f Model::run(const Mat1f& features, const Mat1i& neighbours) const
{
    if (features.empty())
        return {};
    const Mat1i second = twiceAsFar(neighbours);
    const std::array reaches{neighbours, second, twiceAsFar(second)};
    Mat1f states = rectified(applied(layers_[0], features));
    const auto round = [&](size_t layer, const Mat1i& around) {
        return applied(layers_[layer + 1], rectified(applied(layers_[layer], gathered(states, around))));
    };
    const size_t last = layers_.size() - 2;
    for (size_t layer = 1; layer < last; layer += 2)
        states += round(layer, reaches[layer / 2 % reaches.size()]);
    return round(last, neighbours);
}

} // namespace cv::nick::learned
