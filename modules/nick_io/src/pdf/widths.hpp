// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <map>

#include "pdf/objects.hpp"

namespace cv::nick::pdf {

/// How far the glyphs of a font advance. It is an estimate for a font that does not say.
class Widths
{
public:
    explicit Widths(const Object& font);

    /// In the font's size.
    double of(const std::string& text) const;
    size_t bytesPerGlyph() const { return bytesPerGlyph_; }

private:
    struct Run
    {
        double last, width;
    };

    std::map<double, Run> runs_; ///< by their first code
    double usual_ = 0.6;
    size_t bytesPerGlyph_ = 1;
};

} // namespace cv::nick::pdf
