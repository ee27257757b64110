// SPDX-License-Identifier: Apache-2.0
#include "results/figures.hpp"

#include <array>
#include <sstream>

#include "support/lists.hpp"

namespace cv::nick {
namespace {

constexpr std::array<std::string_view, 4> MINUSES{"-", "\xe2\x88\x92", "\xe2\x80\x93", "\xe2\x80\x94"};
// The signs of the dollar, the pound, the yen and the euro.
constexpr std::array<std::string_view, 4> CURRENCIES{"$", "\xc2\xa3", "\xc2\xa5", "\xe2\x82\xac"};

/// Takes one of these off the front, with the spaces behind it.
template <class Some>
std::string take(std::string_view& text, const Some& some)
{
    for (const std::string_view one : some)
    {
        if (text.substr(0, one.size()) == one)
        {
            text.remove_prefix(std::min(text.find_first_not_of(' ', one.size()), text.size()));
            return std::string(one);
        }
    }
    return {};
}

struct Figure
{
    bool isNegative = false;
    std::string before, after;       ///< a currency sign or a percent sign
    std::vector<std::string> groups; ///< of digits
    std::string marks;               ///< what stands between them

    /// Whether its groups are sound with this decimal mark.
    bool allows(char point) const
    {
        const size_t whole = groups.size() - (!marks.empty() && marks.back() == point ? 1 : 0);
        for (size_t i = 1; i < whole; i++)
        {
            if (marks[i - 1] != marks[0] || marks[0] == point || groups[i].size() != 3 || groups[0].size() > 3 ||
                groups[0][0] == '0')
                return false;
        }
        return true;
    }

    /// Whether it would lose digits as a number, or has as many as an account.
    bool isCode() const
    {
        constexpr size_t MOST_BARE = 7, MOST_KEPT = 15;
        size_t digits = 0;
        for (const std::string& group : groups)
            digits += group.size();
        return (groups[0].size() > 1 && groups[0][0] == '0') || digits > (isBare() ? MOST_BARE : MOST_KEPT);
    }

    /// Spaces also part the digits of a telephone number.
    bool isBare() const
    {
        return marks.find_first_not_of(' ') == std::string::npos && before.empty() && after.empty() && !isNegative;
    }

    Number with(char point) const
    {
        const bool hasFraction = !marks.empty() && marks.back() == point, isPercent = after == "%";
        std::string digits = isNegative ? "-" : "";
        for (const std::string& group : groups)
            digits += (hasFraction && &group == &groups.back() ? "." : "") + group;
        std::istringstream stream(digits + (isPercent ? "e-2" : ""));
        stream.imbue(std::locale::classic());
        Number number{0, before.empty() ? "" : '"' + before + '"'};
        stream >> number.value;
        number.format += marks.size() > (hasFraction ? 1U : 0U) ? "#,##0" : "0";
        number.format += hasFraction ? "." + std::string(groups.back().size(), '0') : "";
        number.format += isPercent || after.empty() ? after : "\" " + after + '"';
        return number;
    }
};

std::optional<Figure> parsed(std::string_view text)
{
    Figure figure;
    figure.isNegative = !take(text, MINUSES).empty();
    figure.before = take(text, CURRENCIES);
    figure.isNegative = figure.isNegative || !take(text, MINUSES).empty();
    const auto isDigit = [&](size_t i) { return i < text.size() && text[i] >= '0' && text[i] <= '9'; };
    while (isDigit(0))
    {
        figure.groups.emplace_back(text.substr(0, text.find_first_not_of("0123456789")));
        text.remove_prefix(figure.groups.back().size());
        if (isDigit(1) && std::string_view("., '").find(text[0]) != std::string_view::npos)
        {
            figure.marks += text[0];
            text.remove_prefix(1);
        }
    }
    take(text, std::array{" "});
    figure.after = take(text, std::array{"%"});
    if (figure.before.empty() && figure.after.empty())
        figure.after = take(text, CURRENCIES);
    return text.empty() && !figure.groups.empty() && (figure.allows('.') || figure.allows(',')) ? std::optional(figure)
                                                                                                : std::nullopt;
}

} // namespace

bool isFigure(const std::string& text)
{
    return parsed(text).has_value();
}

bool isAmount(const std::string& text)
{
    return isFigure(text) && text.find_first_of(".,") != std::string::npos;
}

std::string withSignAttached(const std::string& text)
{
    std::string_view rest = text;
    return isFigure(text) && !take(rest, MINUSES).empty() ? "-" + std::string(rest) : text;
}

std::vector<std::optional<Number>> numbersOf(const std::vector<std::string>& column)
{
    const std::vector<std::optional<Figure>> figures =
        mapped(column, [](const std::string& text) { return parsed(text); });
    bool needsPoint = false, needsComma = false, hasCodes = false;
    for (const std::optional<Figure>& figure : figures)
    {
        needsPoint = needsPoint || (figure && !figure->allows(','));
        needsComma = needsComma || (figure && !figure->allows('.'));
        hasCodes = hasCodes || (figure && figure->isCode());
    }
    return mapped(figures, [&](const std::optional<Figure>& figure) -> std::optional<Number> {
        if (!figure || figure->isCode() || (hasCodes && figure->isBare()))
            return std::nullopt;
        const bool isPlain = figure->marks.find_first_of(".,") == std::string::npos;
        if (isPlain || figure->allows('.') != figure->allows(','))
            return figure->with(figure->allows('.') ? '.' : ',');
        return needsPoint == needsComma ? std::nullopt : std::optional(figure->with(needsPoint ? '.' : ','));
    });
}

} // namespace cv::nick
