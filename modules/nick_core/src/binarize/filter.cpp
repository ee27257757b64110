// SPDX-License-Identifier: Apache-2.0
#include "binarize/ink_rows.hpp"

namespace cv::nick {

Filter::Filter(int layer, int inputChannels)
    : taps(), biases(model::WEIGHTS + layer * model::CHANNELS), channels(inputChannels)
{
    const int ofSquare = channels * model::CHANNELS;
    for (int row = 0; row < 3; row++)
    {
        const short* const weights = biases + model::CHANNELS + 3 * row * ofSquare;
        for (int i = 0; i < ofSquare; i++)
        {
            const short u = weights[i], v = weights[ofSquare + i], w = weights[2 * ofSquare + i];
            taps[0][row * ofSquare + i] = static_cast<short>(u + v + w);
            taps[1][row * ofSquare + i] = static_cast<short>(u - v + w);
            taps[2][row * ofSquare + i] = u;
            taps[3][row * ofSquare + i] = w;
        }
    }
}

} // namespace cv::nick
