// SPDX-License-Identifier: Apache-2.0
#include "pdf/tilted_text.hpp"

#include "pdf/poppler.hpp"
#include "support/lists.hpp"

namespace cv::nick::pdf {

TiltedText::TiltedText(const Object& page, const Content& content)
{
    constexpr double PITCH = 4; // of the rows, in the size of their type
    constexpr double LARGEST_SHEET = 1e8;
    const Edit shown = typeView(content, true).edit;
    const double reach = norm(Point2d(content.geometry.box.size()));
    std::map<int, Matx33d> moves;
    double top = 0;
    Rect2d previous;
    for (const Range& line : linesOf(content))
    {
        const Mark& first = content.marks[line.start];
        Rect2d box;
        double size = 0;
        for (int i = line.start; i < line.end; i++)
        {
            const Mark& mark = content.marks[i];
            box |= mark.kind == Mark::TEXT && mark.paints() ? mark.box : Rect2d();
            size = std::max(size, std::min(mark.size, reach));
        }
        if (first.isLevel() || box.empty() || !(top + PITCH * size < LARGEST_SHEET))
            continue;
        const Matx33d text = first.matrix * first.line;
        const Point2d along = Point2d(text(0, 0), text(1, 0)) / std::hypot(text(0, 0), text(1, 0));
        const Matx33d toPage = Matx33d(along.x, -along.y, text(0, 2), along.y, along.x, text(1, 2), 0, 0, 1) *
                               scaling(1, 1, -reach, -top - PITCH * size / 2);
        for (int i = line.start; i < line.end; i++)
            moves[i] = toPage.inv();
        const bool isNear =
            !(Rect2d(box.tl() - Point2d(size, size), box.br() + Point2d(size, size)) & previous).empty();
        top += PITCH * size;
        rows_.push_back({top, toPage, rows_.empty() ? 0 : rows_.back().block + (isNear ? 0 : 1)});
        previous = box;
    }
    if (rows_.empty())
        return;
    size_ = {cvCeil(std::min(3 * reach, LARGEST_SHEET)), cvCeil(top) + 1};
    Content level = content;
    level.geometry.box = {Point2d(), Size2d(size_)};
    level.geometry.rotation = 0;
    const Edit edit = [&](int index, const std::string& bytes) -> std::optional<std::string> {
        const Mark& mark = content.marks[index];
        const auto move = moves.find(index);
        if (mark.kind != Mark::TEXT || move == moves.end())
            return mark.blank;
        return (mark.startsLine ? operatorOf(mark.startOfLine(move->second), "Tm") : "") +
               shown(index, bytes).value_or(bytes);
    };
    sheet_ = isolatePage(page, level, {edit});
}

std::vector<TypedWord> TiltedText::words(const Matx33d& toPixels) const
{
    std::vector<TypedWord> words = sheet_ ? wordsOfPage(*sheet_, size_, size_) : std::vector<TypedWord>();
    for (TypedWord& word : words)
    {
        word.box.y = size_.height - word.box.br().y;
        const auto isBelow = [&](const Row& row) { return row.top < word.box.y + word.box.height / 2; };
        word.line = static_cast<int>(std::partition_point(rows_.begin(), rows_.end() - 1, isBelow) - rows_.begin());
    }
    sortBy(words, [](const TypedWord& word) { return std::pair(word.line, word.box.x); });
    for (TypedWord& word : words)
    {
        word.block = rows_[word.line].block;
        word.box = transformed(toPixels * rows_[word.line].toPage, word.box);
    }
    return words;
}

} // namespace cv::nick::pdf
