// SPDX-License-Identifier: Apache-2.0
#include "layout/appearance.hpp"

#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// The largest step between neighbours in the middle row of a shape.
float edgeOf(const Shape& shape, const Mat1b& grey)
{
    const uchar* const row = grey[shape.box.y + shape.box.height / 2];
    int edge = 0;
    for (int x = std::max(shape.box.x - 1, 1); x < std::min(shape.box.br().x + 2, grey.cols); x++)
        edge = std::max(edge, std::abs(row[x] - row[x - 1]));
    return static_cast<float>(edge);
}

} // namespace

Appearance::Appearance(const Page& page, const std::vector<Box>& boxes, const std::vector<Line>& lines)
    : page_(page), boxes_(boxes), index_(page.boxesInSource()), inWord_(boxes.size()), contrasts_(boxes.size())
{
    std::vector<float> usual;
    for (const Line& line : lines)
    {
        for (const int i : line.shapes())
            inWord_[i] = line.letters.size() > 3;
        for (const int i : line.letters)
        {
            contrasts_[i] = contrastIn(page.shapes[i].box, page.grey);
            if (inWord_[i])
                usual.push_back(contrasts_[i]);
        }
    }
    // Up to half of the lines may be those of the other side.
    usualContrast_ = quantileOf(usual, 0.75);
}

void Appearance::describeLine(learned::Features& features, const Line& line) const
{
    std::vector<int> own = line.ownShapes();
    std::sort(own.begin(), own.end());
    const Rect around = line.mapping->boxInSource(grown(line.box, 1.5F * line.height, line.height));
    float ink = 1, loose = 0, words = 0, rules = 0, halftone = 0;
    for (const int i : index_.within(around))
    {
        const Shape& shape = page_.shapes[i];
        (std::binary_search(own.begin(), own.end(), i) ? ink
         : shape.role == Role::HALFTONE                ? halftone
         : shape.role != Role::FREE                    ? rules
         : inWord_[i]                                  ? words
                      : loose) += static_cast<float>(1.0 * shape.area * (shape.box & around).area() / shape.box.area());
    }
    const auto letters = static_cast<float>(line.letters.size());
    const Point2f middle = line.mapping->toSource(middleOf(line.box)),
                  rest = Point2f(Point(page_.grey.size())) - middle;
    features.addWide(loose / ink, words / ink, rules / ink, halftone / ink, letters / 5, line.length() / 5,
                     static_cast<float>(line.marks.size()) / letters, static_cast<float>(line.shared.size()) / letters,
                     std::min({middle.x, middle.y, rest.x, rest.y}) / page_.letterSize / 3, 10 * std::abs(line.trend));
    features.add(line.regularity, page_.cells.at(middle, CELL_PICTURE), page_.cells.at(middle, CELL_LIGHT_TEXT),
                 std::min(line.height / 12, 1.F), std::min(line.descent / line.height, 2.F));
    features.addRatio(line.height, page_.letterSize);
    features.addRatio(line.ascent, line.height);
    describeLetters(features, line, line.letters);
}

void Appearance::describeLetters(learned::Features& features, const Line& line, const std::vector<int>& letters) const
{
    const auto usual = [&](const auto& measure) {
        return median(mapped(letters, [&](int i) { return static_cast<float>(measure(page_.shapes[i], i)); }));
    };
    const auto share = [&](const auto& test) {
        return countIf(letters, [&](int i) { return test(page_.shapes[i]); }) / std::max<double>(letters.size(), 1);
    };
    const Shape& sample = page_.shapes[letters.empty() ? line.letters[0] : letters[letters.size() / 2]];
    const float contrast = usual([&](const Shape&, int i) { return contrasts_[i]; });
    // Dashes, dots and hatching line up as well as letters do, but have neither arms nor holes. A border repeats one
    // shape.
    features.add(share([](const Shape& shape) { return shape.isSimple(); }),
                 share([](const Shape& shape) { return shape.isSolid(); }),
                 share([](const Shape& shape) { return shape.onRule; }), share([&](const Shape& shape) {
                     return &shape != &sample && 10 * std::abs(shape.area - sample.area) < sample.area;
                 }),
                 usual([](const Shape& shape, int) { return 1.0 * shape.area / shape.box.area(); }), contrast / 128,
                 std::min(contrast / (usualContrast_ + 1), 2.F),
                 usual([&](const Shape& shape, int i) { return edgeOf(shape, page_.grey) / (contrasts_[i] + 1); }));
    features.addWide(
        static_cast<double>(letters.size()) / 3,
        usual([&](const Shape&, int i) { return boxes_[i].width / line.height; }),
        usual([&](const Shape&, int i) { return boxes_[i].height / line.height; }),
        usual([&](const Shape& shape, int) { return shape.meanRun() / line.height; }),
        usual([](const Shape& shape, int) { return static_cast<double>(shape.runs.size()) / shape.box.height - 1; }));
}

} // namespace cv::nick::layout
