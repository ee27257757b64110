// SPDX-License-Identifier: Apache-2.0
// The rows and columns that a table's cells stand in.
#pragma once

#include "tables/tables.hpp"

namespace cv::nick::layout {

/// The span between `edges` that holds `place`.
inline int spanOf(const std::vector<float>& edges, float place)
{
    return static_cast<int>(std::upper_bound(edges.begin() + 1, edges.end() - 1, place) - edges.begin()) - 1;
}

/// The edges of a table's columns and rows, and which of the fields between them form one cell.
struct Grid
{
    Grid(std::vector<float> xs_, std::vector<float> ys_)
        : xs(std::move(xs_)), ys(std::move(ys_)),
          size(static_cast<int>(xs.size()) - 1, static_cast<int>(ys.size()) - 1), spans(size.area())
    {}

    Box boxOf(const Rect& place) const
    {
        return {Point2f(xs[place.x], ys[place.y]), Point2f(xs[place.br().x], ys[place.br().y])};
    }
    int fieldAt(Point2f point) const { return spanOf(ys, point.y) * size.width + spanOf(xs, point.x); }
    /// Puts each of the phrases `inside` into the cell that holds its middle.
    Table filledWith(const std::vector<Phrase>& phrases, const std::vector<int>& inside);

    std::vector<float> xs, ys;
    Size size;
    DisjointSets spans;
};

/// The table with the fewest rows and columns that keep these `cells`, which are lists of phrases, apart.
Table tableOf(const std::vector<Phrase>& phrases, const std::vector<std::vector<int>>& cells, const Ruling& ruling);

} // namespace cv::nick::layout
