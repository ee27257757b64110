// SPDX-License-Identifier: Apache-2.0
#include "pdf/content.hpp"

#include "support/lists.hpp"

namespace cv::nick::pdf {

bool Mark::isLevel() const
{
    constexpr double SLOPE = 0.002; // Poppler cuts a word whose ends differ by half a point in height
    const Matx33d toPage = matrix * line;
    const double across = std::abs(toPage(0, 0)), up = std::abs(toPage(1, 0));
    return std::min(across, up) <= SLOPE * std::max(across, up);
}

double Content::coverage() const
{
    double area = 0;
    for (const PlacedImage& placed : images)
        area += (transformed(placed.placement, UNIT_SQUARE) & geometry.box).area();
    for (const Mark& mark : marks)
        area += mark.kind == Mark::IMAGE && mark.name.empty() ? mark.box.area() : 0;
    return area / geometry.box.area();
}

bool Content::isScan() const
{
    constexpr size_t FEW_LINES = 500; // in bytes
    constexpr double LITTLE = 0.1;    // of the page
    double typed = 0;
    for (const Mark& mark : marks)
        typed += mark.kind == Mark::TEXT && !mark.isHidden ? mark.box.area() : 0;
    return visibleBytes == 0 ? coverage() > 0
                             : coverage() > 0.5 && (visibleBytes <= FEW_LINES || typed <= LITTLE * geometry.box.area());
}

bool Content::mayShowUntypedWords() const
{
    constexpr size_t OF_A_SHORT_WORD = 10;
    return !isComplete || coverage() > 0 || letterSegments >= OF_A_SHORT_WORD;
}

std::vector<Range> linesOf(const Content& content)
{
    constexpr double OFF_THE_LINE = 0.1, FAR_APART = 4; // in the size of the type
    std::vector<Range> lines;
    const Mark* last = nullptr;
    for (const int i : indices(content.marks.size()))
    {
        const Mark& mark = content.marks[i];
        if (mark.kind != Mark::TEXT)
            continue;
        bool goesOn = last != nullptr && !mark.startsLine;
        if (last != nullptr && mark.startsLine)
        {
            const Matx33d before = last->matrix * last->line;
            const Point2d along(before(0, 0), before(1, 0));
            const Point2d step = transformed(mark.matrix * mark.line, Point2d()) - transformed(before, Point2d());
            goesOn = mark.isHidden == last->isHidden &&
                     std::abs(along.cross(step)) <= OFF_THE_LINE * mark.size * norm(along) &&
                     norm(step) <= std::max(last->box.width, last->box.height) + FAR_APART * mark.size;
        }
        goesOn ? void(lines.back().end = i + 1) : lines.push_back({i, i + 1});
        last = &mark;
    }
    return lines;
}

Matx33d Mark::startOfLine(const Matx33d& move) const
{
    return matrix.inv() * move * matrix * line * scaling(1, 1, 0, drop);
}

int flagsOf(const Object& annotation)
{
    return saturate_cast<int>(numberOr(entry(annotation, "/F"), 0));
}

} // namespace cv::nick::pdf
