// SPDX-License-Identifier: Apache-2.0
#include "support/text/scripts.hpp"

#include <opencv2/core.hpp>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>

namespace cv::nick {

bool isLetter(char32_t point)
{
    return (U_GET_GC_MASK(static_cast<UChar32>(point)) & (U_GC_L_MASK | U_GC_M_MASK)) != 0;
}

bool isLowerCase(char32_t point)
{
    return u_islower(static_cast<UChar32>(point)) != 0;
}

bool isRightToLeft(char32_t point)
{
    const UCharDirection direction = u_charDirection(static_cast<UChar32>(point));
    return direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC;
}

bool readsFromRight(const std::string& text)
{
    int balance = 0;
    for (const char32_t point : decodeUtf8(text))
        balance += isRightToLeft(point) ? 1 : u_charDirection(static_cast<UChar32>(point)) == U_LEFT_TO_RIGHT ? -1 : 0;
    return balance > 0;
}

bool isHanOrKana(char32_t point)
{
    const int width = u_getIntPropertyValue(static_cast<UChar32>(point), UCHAR_EAST_ASIAN_WIDTH);
    const auto isIn = [&](UScriptCode script) { return uscript_hasScript(static_cast<UChar32>(point), script) != 0; };
    return width == U_EA_FULLWIDTH || ((width == U_EA_WIDE || width == U_EA_HALFWIDTH) &&
                                       (isIn(USCRIPT_HAN) || isIn(USCRIPT_HIRAGANA) || isIn(USCRIPT_KATAKANA)));
}

bool areUnspaced(const std::string& first, const std::string& second)
{
    return isHanOrKana(decodeUtf8(first).back()) && isHanOrKana(decodeUtf8(second).front());
}

std::u32string inVisualOrder(const std::u32string& word)
{
    const icu::UnicodeString logical = icu::UnicodeString::fromUTF8(encodeUtf8(word));
    std::u16string visual(logical.length(), u'\0');
    const icu::LocalUBiDiPointer bidi(ubidi_open());
    UErrorCode status = U_ZERO_ERROR;
    ubidi_setPara(bidi.getAlias(), logical.getBuffer(), logical.length(), UBIDI_RTL, nullptr, &status);
    ubidi_writeReordered(bidi.getAlias(), visual.data(), logical.length(), 0, &status);
    CV_Assert(U_SUCCESS(status));
    std::string bytes;
    return decodeUtf8(icu::UnicodeString(visual.data(), logical.length()).toUTF8String(bytes));
}

} // namespace cv::nick
