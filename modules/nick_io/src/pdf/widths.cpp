// SPDX-License-Identifier: Apache-2.0
#include "pdf/widths.hpp"

namespace cv::nick::pdf {

Widths::Widths(const Object& font)
{
    const std::vector<Object> matrix = itemsOf(entry(font, "/FontMatrix"));
    const double unit = matrix.empty() ? 0.001 : numberOr(matrix.front(), 0);
    const auto addEach = [&](double code, const Object& widths) {
        for (const Object& width : itemsOf(widths))
        {
            runs_[code] = {code, unit * numberOr(width, 0)};
            code++;
        }
    };
    addEach(numberOr(entry(font, "/FirstChar"), 0), entry(font, "/Widths"));
    for (const Object& descendant : itemsOf(entry(font, "/DescendantFonts")))
    {
        bytesPerGlyph_ = 2;
        usual_ = unit * numberOr(entry(descendant, "/DW"), 1000);
        std::vector<Object> items = itemsOf(entry(descendant, "/W"));
        for (size_t i = 0; i + 1 < items.size(); i += items[i + 1].isArray() ? 2 : 3)
        {
            if (items[i + 1].isArray())
                addEach(numberOr(items[i], 0), items[i + 1]);
            else if (i + 2 < items.size())
                runs_[numberOr(items[i], 0)] = {numberOr(items[i + 1], 0), unit * numberOr(items[i + 2], 0)};
        }
    }
}

double Widths::of(const std::string& text) const
{
    double sum = 0;
    for (size_t at = 0; at + bytesPerGlyph_ <= text.size(); at += bytesPerGlyph_)
    {
        double code = 0;
        for (size_t i = 0; i < bytesPerGlyph_; i++)
            code = 256 * code + static_cast<unsigned char>(text[at + i]);
        const auto after = runs_.upper_bound(code);
        sum +=
            after != runs_.begin() && std::prev(after)->second.last >= code ? std::prev(after)->second.width : usual_;
    }
    return sum;
}

} // namespace cv::nick::pdf
