// SPDX-License-Identifier: Apache-2.0
#include "reading/strip_styles.hpp"

#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

// A letter's width over its height. Condensed type is stretched to the second, and if that reads badly, to the first.
constexpr float USUAL_ASPECT = 0.7F, MIN_ASPECT = 0.45F;

float stretchTo(float aspect, const Line& line, const Page& page)
{
    const std::vector<double> aspects =
        mapped(line.letters, [&](int i) { return boxOf(page.shapes[i], *line.mapping).size().aspectRatio(); });
    return std::clamp(aspect / static_cast<float>(quantileOf(aspects, 0.6)), 1.F, 2.F);
}

} // namespace

StripStyle tesseractStyle(const Line& line, const Page& page, int rows)
{
    // With less margin, Tesseract reads more slowly, and sees quotation marks and stops at the ends of a line.
    constexpr float MARGIN = 0.3F;
    // A slight blur joins the dots of thermal print and of worn ribbons.
    constexpr float SMOOTHING = 0.02F;
    StripStyle style;
    style.rows = rows;
    style.margin = MARGIN;
    style.smoothing = SMOOTHING;
    style.stretch = line.letters.size() >= 6 ? stretchTo(MIN_ASPECT, line, page) : 1;
    return style;
}

StripStyle networkStyle(const Line& line, const Page& page, int rows)
{
    // Letters are brought to this pitch, in ascents. A wider one takes more time and loses spaces, and a narrower one
    // loses letters.
    constexpr float MARGIN = 0.4F, PITCH = 0.65F, MIN_STRETCH = 0.7F, MAX_STRETCH = 1.5F;
    // Letters that touch pass for fewer and wider ones, so a line with shapes this wide is never squeezed.
    constexpr float TOUCHING = 1.15F, STRETCH_IF_TOUCHING = 1.1F;
    StripStyle style;
    style.rows = rows;
    style.margin = MARGIN;
    if (line.letters.size() < 5)
        return style;
    const std::vector<Box> boxes = mapped(line.letters, [&](int i) { return boxOf(page.shapes[i], *line.mapping); });
    std::vector<float> steps = mapped(boxes, [](const Box& box) { return middleOf(box).x; });
    std::sort(steps.begin(), steps.end());
    std::adjacent_difference(steps.begin(), steps.end(), steps.begin());
    const float pitch = quantileOf(std::vector(steps.begin() + 1, steps.end()), 0.4) / line.ascent;
    const bool touch =
        quantileOf(mapped(boxes, [](const Box& box) { return box.width; }), 0.85) > TOUCHING * line.ascent;
    style.stretch = std::clamp(PITCH / std::max(pitch, 0.1F), touch ? STRETCH_IF_TOUCHING : MIN_STRETCH, MAX_STRETCH);
    return style;
}

std::vector<StripStyle> otherTesseractStyles(const StripStyle& usual, const Line& line, const Page& page)
{
    StripStyle bold = usual, resized = usual, ruled = usual;
    bold.gamma = 2;
    bold.smoothing *= 2;
    bold.stretch = std::max(bold.stretch, stretchTo(USUAL_ASPECT, line, page));
    // Mended letters gain by more room, and others by less.
    if (usual.mending > 0)
    {
        resized.stretch *= 1.3F;
        resized.mending = 0.7F;
    }
    else
        resized.margin *= 1.6F;
    // Cutting a rule away also cuts into the letters that stand on it.
    ruled.keepsOthers = true;
    ruled.margin *= 0.6F;
    // These do not share the mending's mistakes.
    bold.mending = ruled.mending = 0;
    if (countIf(line.letters, [&](int i) { return page.shapes[i].onRule; }) > 0)
        return {ruled, bold, resized};
    return {bold, resized};
}

StripStyle otherNetworkStyle(StripStyle usual)
{
    usual.stretch *= 1.25F;
    usual.gamma = 1.5F;
    return usual;
}

} // namespace cv::nick
