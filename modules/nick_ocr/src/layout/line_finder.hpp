// SPDX-License-Identifier: Apache-2.0
// Groups shapes into lines of text. It assumes no letter height: each line has its own.
#pragma once

#include "layout/line.hpp"

namespace cv::nick::layout {

/// The page's shapes in the plane of one mapping.
struct View
{
    View(const Page& page, SharedMapping plane) : mapping(std::move(plane)), boxes(page.boxesIn(*mapping)) {}
    /// Only the `chosen` shapes get a box.
    View(const Page& page, SharedMapping plane, const std::vector<int>& chosen)
        : mapping(std::move(plane)), boxes(page.shapes.size())
    {
        for (const int i : chosen)
            boxes[i] = boxOf(page.shapes[i], *mapping);
    }

    SharedMapping mapping;
    std::vector<Box> boxes;
};

/// The rows of `chosen` shapes that are as close and as alike as the letters of a word. Each is sorted from the left.
std::vector<std::vector<int>> findWords(const std::vector<Box>& boxes, const std::vector<int>& chosen);

/// How many of the free shapes follow each other across the `plane` like the letters of words.
int lettersInWords(const Page& page, const SharedMapping& plane);

inline bool runsDown(const Page& page, const SharedMapping& plane)
{
    return lettersInWords(page, rotated(plane, 90)) > lettersInWords(page, plane);
}

/// The lines that run roughly across the view, also bent ones. None crosses a gutter, or one of the `barriers`.
std::vector<Line> findLines(const Page& page, const View& view, const std::vector<int>& chosen,
                            const std::vector<Box>& barriers = {});

} // namespace cv::nick::layout
