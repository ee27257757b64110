// SPDX-License-Identifier: Apache-2.0
#include "learned/model.hpp"
#include "learned/unet.hpp"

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

const Model& choiceModel()
{
    static constexpr short WEIGHTS[] = {
#include "learned/choice.inc"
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

const Model& tableModel()
{
    static constexpr short WEIGHTS[] = {
#include "learned/table.inc"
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

const UNet& sheetNetwork()
{
    static constexpr short WEIGHTS[] = {
#include "learned/sheets.inc"
    };
    static const UNet network(std::begin(WEIGHTS), std::end(WEIGHTS));
    return network;
}

const UNet& tangleNetwork()
{
    static constexpr short WEIGHTS[] = {
#include "learned/tangles.inc"
    };
    static const UNet network(std::begin(WEIGHTS), std::end(WEIGHTS));
    return network;
}

const UNet& mendingNetwork()
{
    static constexpr short WEIGHTS[] = {
#include "learned/mending.inc"
    };
    static const UNet network(std::begin(WEIGHTS), std::end(WEIGHTS));
    return network;
}

const UNet& minusNetwork()
{
    static constexpr short WEIGHTS[] = {
#include "learned/minus.inc"
    };
    static const UNet network(std::begin(WEIGHTS), std::end(WEIGHTS));
    return network;
}

const UNet& shiftNetwork()
{
    static constexpr short WEIGHTS[] = {
#include "learned/shifts.inc"
    };
    static const UNet network(std::begin(WEIGHTS), std::end(WEIGHTS));
    return network;
}

const UNet& changeNetwork()
{
    static constexpr short WEIGHTS[] = {
#include "learned/changes.inc"
    };
    static const UNet network(std::begin(WEIGHTS), std::end(WEIGHTS));
    return network;
}

const UNet& tintNetwork()
{
    static constexpr short WEIGHTS[] = {
#include "learned/tints.inc"
    };
    static const UNet network(std::begin(WEIGHTS), std::end(WEIGHTS));
    return network;
}

} // namespace cv::nick::learned
