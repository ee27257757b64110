// SPDX-License-Identifier: Apache-2.0
#include "layout/drop_caps.hpp"

#include "support/lists.hpp"

namespace cv::nick::layout {

int lineOpenedBy(const Box& box, const std::vector<int>& around, const std::vector<Line>& lines)
{
    // In letter heights. Something lower is a letter of its line.
    constexpr float LOWEST = 2, HIGHEST = 24, SHORTEST_LINE = 4;
    constexpr float WIDEST = 1.8F, TAIL = 0.3F; // in its own height; the tail of a Q or a J hangs below the baseline
    std::vector<int> beside = filtered(around, [&](int i) {
        const Line& line = lines[i];
        const float y = line.middleAt(line.box.x);
        return line.length() > SHORTEST_LINE && box.height > LOWEST * line.height &&
               box.height < HIGHEST * line.height && line.box.x > middleOf(box).x && y > box.y && y < bottomOf(box);
    });
    if (beside.empty() || box.width > WIDEST * box.height)
        return -1;
    sortBy(beside, [&](int i) { return lines[i].box.y; });
    const Line& last = lines[beside.back()];
    return beside.size() > 1 || bottomOf(box) - last.baseline.at(last.box.x) < TAIL * box.height ? beside[0] : -1;
}

Box roomOfCapital(const Page& page, int shape, const Box& box)
{
    constexpr float PADDING = 0.2F; // of its height
    const float padding = page.cells.at(middleOf(page.shapes[shape].box), CELL_LIGHT_TEXT) ? PADDING * box.height : 0;
    return grown(box, padding, padding);
}

} // namespace cv::nick::layout
