// SPDX-License-Identifier: Apache-2.0
#include "layout/appearance.hpp"

#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

float contrastOf(const Shape& shape, const Mat1b& grey)
{
    uchar darkest = 255;
    for (const Run& run : shape.runs)
        darkest = std::min(darkest,
                           *std::min_element(&grey(run.y, run.columns.start), &grey(run.y, run.columns.end - 1) + 1));
    return static_cast<float>(255 - darkest);
}

} // namespace

Surroundings::Surroundings(const Page& page, const std::vector<Box>& boxes, const std::vector<Line>& lines)
    : page_(page), boxes_(boxes), inGoodLine_(boxes.size()),
      index_(boxes, filtered(page.freeShapes(), [&](int i) { return !boxes[i].empty(); })),
      halftones_(page.boxesInSource(),
                 filtered(indices(page.shapes.size()), [&](int i) { return page.shapes[i].role == Role::HALFTONE; }))
{
    constexpr float GOOD = 0.7F;
    std::vector<int> sharers(boxes.size());
    for (const Line& line : lines)
    {
        if (shapeScoreOf(line) <= GOOD)
            continue;
        for (const int i : line.ownShapes())
            inGoodLine_[i] = true;
        for (const int i : line.shared)
            inGoodLine_[i] = ++sharers[i] > 1;
    }
}

float Surroundings::shapeScoreOf(const Line& line) const
{
    constexpr float ENOUGH_LETTERS = 5;
    // Dashes, dots and dust line up as well as letters do, but have neither arms nor holes.
    const int blots = countIf(line.letters, [&](int i) {
        const Shape& shape = page_.shapes[i];
        return static_cast<float>(shape.area) > 0.6F * boxes_[i].area() && boxes_[i].height < 1.8F * boxes_[i].width &&
               shape.isSimple();
    });
    const auto letters = static_cast<float>(line.letters.size());
    // The strokes of hatching line up too. They are not solid, but none of them has arms or holes.
    const int plain = countIf(line.letters, [&](int i) { return page_.shapes[i].isSimple(); });
    const float shaped = std::min(std::clamp(2 - 2.5F * static_cast<float>(blots) / letters, 0.1F, 1.F),
                                  std::clamp(3.5F - 4 * static_cast<float>(plain) / (letters + 1), 0.3F, 1.F));
    // Letters may have run together, but so have the dots of a dither and the pieces of a ragged rule, which are lower.
    const float sized = std::clamp(std::max(3 * line.height / page_.letterSize - 1, line.height / 4 - 1.5F), 0.3F, 1.F);
    const float count = std::max(letters, std::min(0.6F * line.length(), 3 * letters));
    // A border or a pattern repeats one shape.
    const Shape& sample = page_.shapes[line.letters[line.letters.size() / 2]];
    const int copies = countIf(line.letters, [&](int i) {
        const Shape& shape = page_.shapes[i];
        return 12 * std::abs(shape.area - sample.area) < sample.area &&
               std::abs(shape.box.width - sample.box.width) + std::abs(shape.box.height - sample.box.height) <= 1;
    });
    const float varied = letters >= 12 && static_cast<float>(copies) > 0.9F * letters ? 0.3F : 1;
    return shaped * sized * varied * std::min(count / ENOUGH_LETTERS, 1.F) * (0.35F + 0.65F * line.regularity);
}

float Surroundings::clutterAround(const Line& line) const
{
    std::vector<int> own = line.ownShapes();
    std::sort(own.begin(), own.end());
    const Box around = grown(line.box, 1.5F * line.height, line.height);
    float clutter = 0, ink = 0;
    for (const int i : index_.within(around))
    {
        const auto area = static_cast<float>(page_.shapes[i].area);
        if (std::binary_search(own.begin(), own.end(), i))
            ink += area;
        else if (!inGoodLine_[i] && i != line.dropCap)
            clutter += area * (boxes_[i] & around).area() / boxes_[i].area();
    }
    // Text may stand on shading, so its dots count less.
    for (const int i : halftones_.within(line.mapping->boxInSource(around)))
        clutter += static_cast<float>(page_.shapes[i].area) / 2;
    return clutter / std::max(ink, 1.F);
}

Appearance Surroundings::appearanceOf(const Line& line) const
{
    constexpr float MIN_HEIGHT = 4.5F, CLUTTER_OF_A_PICTURE = 0.7F, HEAVY = 0.5F;
    const bool isBlot = line.letters.size() == 1 && line.marks.empty() && page_.shapes[line.letters[0]].isSolid() &&
                        line.box.height < 1.8F * line.box.width;
    if (line.height < MIN_HEIGHT || isBlot)
        return {};
    const bool inPicture = page_.cells.at(line.mapping->toSource(middleOf(line.box)), CELL_PICTURE);
    Appearance appearance;
    appearance.clutter = clutterAround(line) + (inPicture ? CLUTTER_OF_A_PICTURE : 0);
    appearance.likeness = shapeScoreOf(line) / (1 + appearance.clutter);
    appearance.contrast = median(mapped(line.letters, [&](int i) { return contrastOf(page_.shapes[i], page_.grey); }));
    float ink = 0, area = 0;
    for (const int i : line.letters)
    {
        ink += static_cast<float>(page_.shapes[i].area);
        area += boxes_[i].width * line.height;
    }
    appearance.isHeavy = ink > HEAVY * area && line.length() > 1.5F;
    return appearance;
}

} // namespace cv::nick::layout
