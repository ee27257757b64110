// SPDX-License-Identifier: Apache-2.0
#include "support/images/boxes.hpp"

#include "support/lists.hpp"

namespace cv::nick::layout {

BoxIndex::BoxIndex(std::vector<Box> boxes, const std::vector<int>& chosen)
    : boxes_(std::move(boxes)), bounds_(unionOf(boxes_, chosen)),
      side_(std::max(std::sqrt(2 * bounds_.area() / static_cast<float>(chosen.size() + 1)), 8.F)),
      size_(cvFloor(bounds_.width / side_) + 1, cvFloor(bounds_.height / side_) + 1), cells_(size_.area())
{
    for (const int i : chosen)
    {
        const Rect cells = cellsOf(boxes_[i]);
        for (int y = cells.y; y < cells.br().y; y++)
        {
            for (int x = cells.x; x < cells.br().x; x++)
                cells_[y * size_.width + x].push_back(i);
        }
    }
}

BoxIndex::BoxIndex(const std::vector<Box>& boxes) : BoxIndex(boxes, indices(boxes.size())) {}

Rect BoxIndex::cellsOf(const Box& box) const
{
    const auto cellOf = [&](Point2f point) {
        const Point2f place = (point - bounds_.tl()) / side_;
        return Point(std::clamp(cvFloor(place.x), 0, size_.width - 1),
                     std::clamp(cvFloor(place.y), 0, size_.height - 1));
    };
    return {cellOf(box.tl()), cellOf(box.br()) + Point(1, 1)};
}

std::vector<int> BoxIndex::within(const Box& area) const
{
    std::vector<int> found;
    const Rect cells = cellsOf(area);
    for (int y = cells.y; y < cells.br().y; y++)
    {
        for (int x = cells.x; x < cells.br().x; x++)
        {
            for (const int i : cells_[y * size_.width + x])
            {
                if (overlapX(boxes_[i], area) > 0 && overlapY(boxes_[i], area) > 0)
                    found.push_back(i);
            }
        }
    }
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

std::vector<std::vector<int>> clustersOf(const std::vector<Box>& boxes)
{
    const BoxIndex index(boxes);
    DisjointSets sets(boxes.size());
    for (const int i : indices(boxes.size()))
    {
        for (const int other : index.within(boxes[i]))
            sets.join(i, other);
    }
    return sets.sets();
}

std::vector<Rect> mergeOverlapping(const std::vector<Box>& boxes)
{
    return mapped(clustersOf(boxes), [&](const std::vector<int>& parts) { return Rect(unionOf(boxes, parts)); });
}

} // namespace cv::nick::layout
