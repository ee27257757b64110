// SPDX-License-Identifier: Apache-2.0
#include "pdf/follower.hpp"

#include <array>

#include "codecs/failure.hpp"
#include "support/lists.hpp"

namespace cv::nick::pdf {
Follower::Follower(const Content& content, const std::vector<bool>& taken, const PageMove& move)
    : content_(content), move_(move), taken_(taken), covers_(content.geometry.box), lines_(content.marks.size()),
      isAbsent_(content.marks.size())
{
    constexpr double ASTRAY = 2; // in the page's units
    Rect2d shapes;
    for (const int i : indices(taken.size()))
    {
        const Mark& mark = content.marks[i];
        keepsEdge_ = keepsEdge_ || (mark.runsOff && mark.kind <= Mark::IMAGE && !mark.isHidden && !taken[i]);
        if (mark.paints() && mark.kind != Mark::TEXT && !taken[i])
        {
            shapes |= mark.box;
            covers_.add(mark.box);
        }
    }
    whole_ = move.over(shapes.empty() ? content.geometry.box : shapes);
    if (!shapes.empty() && move.errorOver(shapes, whole_) > ASTRAY)
        refuse("it has layers that can be switched on and off, and they cannot follow a page that is bent straight");
    for (const Object& annotation : content.annotations)
        covers_.add(rectangleOf(entry(annotation, "/Rect")));
    for (const Range& line : linesOf(content))
    {
        place(line);
        dropWhatIsCutAway(line);
    }
}

std::string Follower::setUp() const
{
    constexpr int STEPS = 16; // along each side, which may bend
    std::string clip;
    const Rect2d& box = content_.geometry.box;
    const std::array<Point2d, 5> corners{{box.tl(), {box.br().x, box.y}, box.br(), {box.x, box.br().y}, box.tl()}};
    for (int i = 0; keepsEdge_ && i < 4 * STEPS; i++)
    {
        const Point2d from = corners.at(i / STEPS),
                      point = move_(from + (corners.at(i / STEPS + 1) - from) * (i % STEPS) / STEPS);
        clip +=
            Object::newReal(point.x).unparse() + ' ' + Object::newReal(point.y).unparse() + (i == 0 ? " m " : " l ");
    }
    return (keepsEdge_ ? clip + "W n " : "") + operatorOf(whole_);
}

std::string Follower::moved(int index, const std::string& bytes) const
{
    const Mark& mark = content_.marks[index];
    const Matx33d start = mark.startOfLine(whole_.inv() * lines_[index]);
    return (mark.startsLine ? operatorOf(start, "Tm") : "") + (isAbsent_[index] ? mark.blank : bytes);
}

void Follower::place(const Range& line)
{
    Rect2d box;
    bool isFree = !keepsEdge_, isClipped = false, isShown = false;
    for (int i = line.start; i < line.end; i++)
    {
        const Mark& mark = content_.marks[i];
        if (mark.kind != Mark::TEXT)
            continue;
        box |= mark.box;
        isShown = isShown || !(mark.isHidden || taken_[i]);
        isFree = isFree && mark.isLevel() && (mark.isHidden || !covers_.touches(mark.box));
        isClipped = isClipped || (mark.isClipped && !mark.isHidden);
    }
    // Text that was put level on a skewed scan stays level, unless it has to stay in step with what covers it.
    const Matx33d matrix = box.empty() || isClipped ? whole_ : isFree ? move_.uprightOver(box) : move_.over(box);
    const bool isAbsent = box.empty() ? content_.marks[line.start].runsOff : !move_.owns(box);
    for (int i = line.start; i < line.end; i++)
        std::tie(lines_[i], isAbsent_[i]) = std::pair(matrix, isAbsent);
    if (!isAbsent && !box.empty() && isShown)
        text_ |= transformed(matrix, box);
}

/// Invisible text stands for a part of the picture, and goes when that does.
void Follower::dropWhatIsCutAway(const Range& line)
{
    bool isFollowed = false; // by a piece that stays, and whose place depends on this one
    for (int i = line.end; i-- > line.start;)
    {
        const Mark& mark = content_.marks[i];
        if (mark.kind != Mark::TEXT)
            continue;
        const bool goes = !isFollowed && (mark.isHidden || taken_[i]) && !mark.box.empty() &&
                          !move_.after().box.contains(move_((mark.box.tl() + mark.box.br()) / 2));
        isAbsent_[i] = static_cast<char>(isAbsent_[i] != 0 || goes);
        isFollowed = !mark.startsLine && !goes;
    }
}

} // namespace cv::nick::pdf
