// SPDX-License-Identifier: Apache-2.0
#include "reading/numbers.hpp"

#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

bool isFigure(char byte)
{
    return byte >= '0' && byte <= '9';
}

bool isNumber(const std::string& word)
{
    return std::all_of(word.begin(), word.end(), isFigure);
}

/// The boxes of the line's characters, from the left. Those in the boxes of a form have no pitch of their own.
std::vector<Box> marksOf(const Line& line, const Page& page)
{
    constexpr float DUST = 0.08F; // of the ascent
    std::vector<Box> boxes = mapped(filtered(line.shapes(), [&](int i) { return !page.shapes[i].boxed; }),
                                    [&](int i) { return boxOf(page.shapes[i], *line.mapping); }),
                     marks;
    sortBy(boxes, [](const Box& box) { return box.x; });
    for (const Box& box : boxes)
    {
        if (!marks.empty() && overlapX(marks.back(), box) > std::min(marks.back().width, box.width) / 2)
            marks.back() |= box;
        else if (longerSide(box) > DUST * line.ascent)
            marks.push_back(box);
    }
    return marks;
}

/// A place before a figure, at which a row of them could be parted.
struct Joint
{
    size_t byte, mark; ///< the first after it
    float pitch, gap;  ///< between the middles and between the edges, in heights of a figure
};

/** Pairs the figures that end the `text` with the `marks`, from the right, since a letter's marks cannot be counted.
The first joint is that before the first of these figures. There are none unless the marks agree. */
std::vector<Joint> jointsOf(const std::string& text, const std::vector<Box>& marks, float height)
{
    constexpr float LOW = 0.55F, PITCH = 0.76F; // in heights
    const auto widthOf = [&](size_t i) { return marks[i].width / height; };
    // Figures may touch.
    const auto figuresIn = [&](size_t i) {
        return static_cast<size_t>(std::max(cvFloor(widthOf(i) / PITCH + 0.4F), 1));
    };
    const auto halfOf = [&](size_t i) { return widthOf(i) / static_cast<float>(2 * figuresIn(i)); };
    std::vector<Joint> joints;
    for (size_t byte = text.size(), mark = marks.size(); byte > 0 && isFigure(text[byte - 1]);)
    {
        if (mark == 0)
            return {};
        const size_t count = figuresIn(--mark);
        if (marks[mark].height < LOW * height || count > byte ||
            !std::all_of(&text[byte - count], &text[byte], isFigure))
            return {};
        byte -= count;
        const float gap = mark == 0 ? HUGE_VALF : (marks[mark].x - rightOf(marks[mark - 1])) / height;
        joints.insert(joints.begin(), {byte, mark, (mark == 0 ? 0 : halfOf(mark - 1)) + gap + halfOf(mark), gap});
    }
    return joints;
}

/// Those of the joints that are spaces, if they include all that the engine has `seen`; or else none.
std::vector<Joint> spacesAmong(const std::vector<Joint>& joints, const std::vector<size_t>& seen)
{
    // In heights. Without a space, only a typewriter's figures and spaced type have this pitch and gap. So the row has
    // to show as well that its figures can stand much closer, or that its spaces are no wider.
    constexpr float SPACED = 0.98F, NARROWEST = 0.34F, CLOSER = 1.3F, LIKE_SPACE = 0.72F;
    const auto isSeen = [&](const Joint& joint) { return std::count(seen.begin(), seen.end(), joint.byte) > 0; };
    float closest = HUGE_VALF, space = HUGE_VALF;
    for (const Joint& joint : joints)
    {
        closest = &joint == joints.data() ? closest : std::min(closest, joint.pitch);
        space = isSeen(joint) ? std::min(space, joint.gap) : space;
    }
    const std::vector<Joint> spaces = filtered(joints, [&](const Joint& joint) {
        return joint.pitch > SPACED && joint.gap > NARROWEST &&
               (joint.pitch > CLOSER * closest || joint.gap >= LIKE_SPACE * space);
    });
    return countIf(spaces, isSeen) == static_cast<int>(seen.size()) ? spaces : std::vector<Joint>();
}

/// The words of a `row` after the first are whole numbers. The engine may have misplaced them too.
Words parted(const Words& row, std::vector<Box> marks, const Mapping& plane)
{
    marks = filtered(marks, [&](const Box& mark) { return middleOf(mark).x <= row.back().right; });
    std::string text;
    std::vector<size_t> seen;
    std::vector<const PlacedWord*> owners;
    for (const PlacedWord& placed : row)
    {
        if (isNumber(placed.word.text))
            seen.push_back(text.size());
        text += placed.word.text;
        owners.resize(text.size(), &placed);
    }
    const auto isInRow = [&](const Box& mark) { return middleOf(mark).x >= row.front().left; };
    const float height = quantileOf(mapped(filtered(marks, isInRow), [](const Box& mark) { return mark.height; }), 0.7);
    std::vector<Joint> spaces = spacesAmong(jointsOf(text, marks, std::max(height, 1.F)), seen);
    // A sign or a stop before a figure may have as much room as a space.
    if (!spaces.empty() && spaces[0].byte > 0 && std::isalnum(static_cast<uchar>(text[spaces[0].byte - 1])) == 0 &&
        std::count(seen.begin(), seen.end(), spaces[0].byte) == 0)
        spaces.erase(spaces.begin());
    if (spaces.size() <= seen.size())
        return row;
    const auto first = static_cast<size_t>(std::find_if(marks.begin(), marks.end(), isInRow) - marks.begin());
    if (spaces[0].byte > 0 && spaces[0].mark <= first)
        return row;
    if (spaces[0].byte > 0)
        spaces.insert(spaces.begin(), {0, first, 0, 0});
    spaces.push_back({text.size(), marks.size(), 0, 0});
    return mapped(indices(spaces.size() - 1), [&](int i) {
        const Joint &from = spaces[i], &to = spaces[i + 1];
        const Box box = std::accumulate(&marks[from.mark], marks.data() + to.mark, Box(), std::bit_or<>());
        PlacedWord part{owners[from.byte]->word, box.x, rightOf(box)};
        part.word.text = text.substr(from.byte, to.byte - from.byte);
        part.word.box = plane.boxInSource(box);
        return part;
    });
}

} // namespace

Words withNumbersParted(const Words& words, const Line& line, const Page& page)
{
    std::vector<Box> marks;
    Words all;
    for (size_t first = 0, end = 1; first < words.size(); first = end++)
    {
        while (end < words.size() && isNumber(words[end].word.text) && words[end].left >= words[end - 1].left)
            end++;
        Words row(&words[first], words.data() + end);
        if (const std::string& last = row.back().word.text; !last.empty() && isFigure(last.back()))
        {
            marks = marks.empty() ? marksOf(line, page) : marks;
            row = parted(row, marks, *line.mapping);
        }
        all.insert(all.end(), row.begin(), row.end());
    }
    return all;
}

} // namespace cv::nick
