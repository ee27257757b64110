// SPDX-License-Identifier: Apache-2.0
#include "reading/placing.hpp"

#include "support/lists.hpp"

namespace cv::nick {
namespace {

/// The column between two words: the middle of the widest blank near the place where the engine has parted them. The
/// box of a short word reaches into the blank on its other side, so that one is ruled out. The left word starts at
/// `start`.
int borderBetween(const Rect& left, const Rect& right, const Mat1b& inked, int start, int reach)
{
    const auto inkIn = [&](int from, int to) {
        const Rect box = Rect(from, 0, to - from, 1) & Rect(start, 0, inked.cols - start, 1);
        return box.empty() ? box : boundingRect(inked(box)) + box.tl();
    };
    const Rect ofLeft = inkIn(left.x, left.br().x), ofRight = inkIn(right.x, right.br().x);
    const int guess = (left.br().x + right.x) / 2;
    const int first =
        std::max({std::min(left.br().x, guess - reach), left.x + left.width / 2, ofLeft.empty() ? 0 : ofLeft.x, 0});
    const int end = std::min({std::max(right.x, guess + reach), right.x + right.width / 2 + 1,
                              ofRight.empty() ? inked.cols : ofRight.br().x});
    int border = guess, widest = 0;
    for (int x = first; x < end; x++)
    {
        if (inked(x) != 0)
            continue;
        int from = x;
        while (from > 0 && inked(from - 1) == 0)
            from--;
        while (x < inked.cols && inked(x) == 0)
            x++;
        if (x - from > widest)
        {
            widest = x - from;
            border = (from + x) / 2;
        }
    }
    return std::clamp(border, 0, inked.cols);
}

/// Tesseract takes an I without serifs for a vertical bar, but a bar reaches below the baseline.
bool isCapitalI(const std::string& text, const Rect& box, const layout::Strip& strip)
{
    constexpr double SLACK = 0.1, SHORTEST = 0.75; // of a capital
    if (text != "|" || box.empty())
        return false;
    // The box may take in the edge of a neighbour.
    Mat1i heights;
    reduce(strip.ink(box), heights, 0, REDUCE_SUM, CV_32S);
    const Rect stem = boundingRect(
        strip.ink.col(box.x + static_cast<int>(std::max_element(heights.begin(), heights.end()) - heights.begin())));
    return std::abs(stem.br().y - strip.capitals.end) <= SLACK * strip.capitals.size() &&
           stem.height > SHORTEST * strip.capitals.size();
}

/// The border beyond the mark that comes first on the way from `border` to `limit`, if it is narrow and a space parts
/// it from more ink. Otherwise the `border` stays.
int beyondMark(const Mat1b& inked, int border, int limit, int capital)
{
    constexpr double SPACE = 0.25, WIDEST = 0.8; // of a capital
    const auto skip = [&](int x, bool ink) {
        while (x != limit && (inked(limit < x ? x - 1 : x) != 0) == ink)
            x += limit < x ? -1 : 1;
        return x;
    };
    const int start = skip(border, false), end = skip(start, true), rest = skip(end, false);
    const bool isApart = rest != limit && std::abs(rest - end) > SPACE * capital;
    return isApart && std::abs(end - start) < WIDEST * capital ? (end + rest) / 2 : border;
}

/// The columns at which the words begin, and at which the last one ends.
std::vector<int> bordersOf(const std::vector<Rect>& words, const layout::Strip& strip)
{
    Mat1b inked;
    reduce(strip.ink, inked, 0, REDUCE_MAX);
    std::vector<int> borders{0};
    for (size_t i = 1; i < words.size(); i++)
        borders.push_back(
            std::max(borderBetween(words[i - 1], words[i], inked, borders.back(), strip.ink.rows / 2), borders.back()));
    borders.push_back(inked.cols);
    // An engine may see a narrow word beside its ink, which then has gone to a neighbour.
    for (size_t i = 0; i < words.size(); i++)
    {
        int &from = borders[i], &to = borders[i + 1];
        if (to > from && countNonZero(inked.colRange(from, to)) > 0)
            continue;
        if (i + 1 < words.size())
            to = beyondMark(inked, to, borders[i + 2], strip.capitals.size());
        if (i > 0 && (to == from || countNonZero(inked.colRange(from, to)) == 0))
            from = beyondMark(inked, from, borders[i - 1], strip.capitals.size());
    }
    return borders;
}

} // namespace

Words placeWords(std::vector<TextBox> words, const layout::Strip& strip, bool isLatin)
{
    std::vector<int> order = indices(words.size());
    sortBy(order, [&](int i) { return words[i].box.x + words[i].box.br().x; });
    const std::vector<int> borders = bordersOf(mapped(order, [&](int i) { return words[i].box; }), strip);
    Words placed(words.size());
    for (const int i : indices(order.size()))
    {
        TextBox& word = words[order[i]];
        const int from = borders[i], to = borders[i + 1];
        Rect box = to > from ? boundingRect(strip.ink.colRange(from, to)) + Point(from, 0) : Rect();
        if (isLatin && words.size() > 1 && isCapitalI(word.text, box, strip))
            word.text = "I";
        // A faded word may be in the grey alone.
        if (box.empty())
            box = Rect(std::clamp(word.box.x, 0, strip.ink.cols - 1), strip.ink.rows / 5, std::max(word.box.width, 1),
                       strip.ink.rows * 3 / 5);
        word.box = strip.boxInSource(box);
        placed[order[i]] = {word, strip.xInPlane(box.x), strip.xInPlane(box.br().x)};
    }
    return placed;
}

} // namespace cv::nick
