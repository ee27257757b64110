// SPDX-License-Identifier: Apache-2.0
#include "layout/signs.hpp"

#include <array>

#include "learned/model.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// In letters. With less room than this, a mark may be a hyphen, a stop or a letter of the word beside it.
constexpr float WIDE = 0.9F;

struct Kind
{
    const char* text;
    bool isInWords; ///< the engines read it where it is close to a word
};

/// The outputs of the sign network, after the one for any other mark.
constexpr std::array<Kind, 10> KINDS{{{"-", true},
                                      {"+", false},
                                      {"\xe2\x80\xa2", false},
                                      {"\xe2\x98\x90", false},
                                      {"\xe2\x98\x92", false},
                                      {"", false},
                                      {":", true},
                                      {"=", true},
                                      {"*", true},
                                      {";", true}}};

/// No letter and no dash is so high, so long and so full.
bool isBar(const Shape& shape, float letterSize)
{
    return static_cast<float>(shape.box.height) > letterSize && shape.box.width > 3 * shape.box.height &&
           shape.area > 0.95 * shape.box.area();
}

/// A bold letter of a headline is as black as a word that has been blacked out, but is short, and has notches or holes.
bool mayHideWord(const Shape& shape)
{
    constexpr double FULL = 0.85, LONG = 2.5;
    const Size2f size = minAreaRect(shape.hull()).size + Size2f(1, 1);
    return shape.area > FULL * size.area() || ratioOf(size.width, size.height) > LONG;
}

} // namespace

std::vector<Sign> labelSigns(Page& page, const SharedMapping& plane)
{
    Mat1f features;
    const std::vector<LoneMark> marks = findLoneMarks(page, plane, features);
    const Mat1f outputs = learned::signModel().run(features);
    std::vector<Sign> signs = mapped(indices(marks.size()), [&](int i) {
        if (isBar(page.shapes[marks[i].shapes[0]], page.letterSize))
            return Sign{marks[i], "", 1, true};
        const float* const best = std::max_element(outputs[i] + 1, outputs[i] + outputs.cols);
        const Kind& kind = KINDS.at(best - outputs[i] - 1);
        Sign sign{marks[i], kind.text, learned::probabilityOf(*best - outputs(i, 0))};
        if (sign.text.empty() && !mayHideWord(page.shapes[sign.shapes[0]]))
            sign.probability = 0;
        sign.isApart = sign.text.empty() || (sign.isSure() && (sign.room >= WIDE || !kind.isInWords));
        return sign;
    });
    // A frame comes before the shapes in it, and takes them with it.
    sortBy(signs, [](const Sign& sign) { return -sign.box.area(); });
    std::vector<bool> isTaken(page.shapes.size());
    return filtered(signs, [&](const Sign& sign) {
        if (sign.probability < 0.5F || isTaken[sign.shapes[0]])
            return false;
        for (const int i : sign.shapes)
            isTaken[i] = true;
        if (sign.isApart)
            page.setRole(sign.shapes, Role::SIGN);
        return true;
    });
}

} // namespace cv::nick::layout
