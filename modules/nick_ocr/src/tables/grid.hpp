// SPDX-License-Identifier: Apache-2.0
// The rows and columns that a table's cells stand in.
#pragma once

#include <map>

#include "tables/tables.hpp"

namespace cv::nick::layout {

/// The span between `edges` that holds `place`.
inline int spanOf(const std::vector<float>& edges, float place)
{
    return static_cast<int>(std::upper_bound(edges.begin() + 1, edges.end() - 1, place) - edges.begin()) - 1;
}

/// The edges of a table's columns and rows, and which of the fields between them form one cell.
class Grid
{
public:
    /** Starts from the given edges, which include the outer ones. Between them, it adds an edge wherever the links
    across it, taken together, speak for other cells by more than `leastEvidence` in log-odds. So one wrong link neither
    makes a column nor joins two. */
    Grid(const std::vector<Phrase>& phrases, std::vector<int> inside, const CellLinks& links, const Ruling& ruling,
         const std::vector<float>& xs, const std::vector<float>& ys, float leastEvidence);

    const std::vector<float>& xs() const { return xs_; }
    const std::vector<float>& ys() const { return ys_; }
    Size size() const { return {static_cast<int>(xs_.size()) - 1, static_cast<int>(ys_.size()) - 1}; }
    Box boxOf(const Rect& place) const
    {
        return {Point2f(xs_[place.x], ys_[place.y]), Point2f(xs_[place.br().x], ys_[place.br().y])};
    }
    /// Makes one cell of two fields, unless the links between their texts speak against that.
    void join(Point first, Point second);
    Table table();

private:
    int numberOf(Point field) const { return field.y * size().width + field.x; }
    Point fieldAt(Point2f point) const { return {spanOf(xs_, point.x), spanOf(ys_, point.y)}; }
    int fieldOf(int phrase) const { return numberOf(fieldAt(middleOf(phrases_[phrase].box))); }
    /// Lets each cell take the fields that its text covers, if no other text is there and no given edge between them.
    void spreadCells(std::vector<Link> links, const std::vector<float>& xs, const std::vector<float>& ys);

    const std::vector<Phrase>& phrases_;
    std::vector<int> inside_; ///< sorted
    std::vector<float> xs_, ys_;
    DisjointSets spans_;
    std::map<std::pair<int, int>, float> oddsBetween_; ///< by the numbers of two fields, the lower one first
};

/// The table of these phrases, whose rules need not form a grid.
Table tableOf(const std::vector<Phrase>& phrases, const std::vector<int>& inside, const CellLinks& links,
              const Ruling& ruling);

} // namespace cv::nick::layout
