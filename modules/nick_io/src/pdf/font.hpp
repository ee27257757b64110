// SPDX-License-Identifier: Apache-2.0
// The font of the invisible text. It has a code for every character, and draws none of them.
#pragma once

#include <map>
#include <set>

#include "pdf/geometry.hpp"

namespace cv::nick::pdf {

class InvisibleFont
{
public:
    /// In the font's size. Every character but the space has the same width.
    static constexpr double WIDTH = 0.5, DESCENT = 0.25;
    /// A space that is as wide as a letter.
    static constexpr char32_t BLANK = 1;

    static bool isOurs(const Object& font) { return nameOf(entry(font, "/BaseFont")) == "/Invisible"; }

    /// The operand of Tj, with its brackets.
    std::string literalOf(const std::u32string& text);

    /// The font's dictionary in that document.
    Object objectIn(QPDF& document);

    /// Tells each dictionary which characters its codes stand for. It is called after the last text.
    void finish();

private:
    unsigned codeOf(char32_t point);
    std::string unicodeMap() const;

    std::set<unsigned> blocks_;           ///< the high bytes in use
    std::map<char32_t, unsigned> beyond_; ///< the characters beyond 16 bits borrow the codes of the surrogates
    std::map<QPDF*, Object> objects_;
};

/// A text string of PDF, with its brackets.
std::string textStringOf(const std::u32string& text);

} // namespace cv::nick::pdf
