// SPDX-License-Identifier: Apache-2.0
#include "learned/model.hpp"

namespace cv::nick::learned {

const Model& signModel()
{
    static constexpr short WEIGHTS[] = {
#include "learned/sign.inc"
    };
    static const Model model(std::begin(WEIGHTS), std::end(WEIGHTS));
    return model;
}

const Model& textModel()
{
    static constexpr short WEIGHTS[] = {
#include "learned/text.inc"
    };
    static const Model model(std::begin(WEIGHTS), std::end(WEIGHTS));
    return model;
}

const Model& layoutModel()
{
    static constexpr short WEIGHTS[] = {
#include "learned/layout.inc"
    };
    static const Model model(std::begin(WEIGHTS), std::end(WEIGHTS));
    return model;
}

const Model& orderModel()
{
    static constexpr short WEIGHTS[] = {
#include "learned/order.inc"
    };
    static const Model model(std::begin(WEIGHTS), std::end(WEIGHTS));
    return model;
}

} // namespace cv::nick::learned
