// SPDX-License-Identifier: Apache-2.0
// Rows with margins, so that vector loops need no special case at their ends.
#pragma once

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <functional>
#include <tuple>
#include <vector>

#include <opencv2/core.hpp>

#include "flatten/page_rows.hpp"

namespace cv::nick {

/// An image with ROW_MARGIN on either side of its rows.
template <class T>
Mat_<T> withMargins(Size size)
{
    return Mat_<T>(size + Size(2 * ROW_MARGIN, 0)).colRange(ROW_MARGIN, ROW_MARGIN + size.width);
}

/// The same, cleared.
template <class T>
Mat_<T> scratchRows(int count, int width)
{
    Mat_<T> rows = withMargins<T>(Size(width, count));
    std::memset(rows[0] - ROW_MARGIN, 0, count * (width + size_t{2} * ROW_MARGIN) * sizeof(T));
    return rows;
}

/// Repeats the row's first and last pixel as far as any filter reaches.
template <class T>
void repeatEnds(T* row, int width)
{
    row[-2] = row[-1] = row[0];
    row[width + 1] = row[width] = row[width - 1];
}

template <class T>
RowTriple<T> rowsAround(const Mat_<T>& image, int y)
{
    return {image[std::max(y - 1, 0)], image[y], image[std::min(y + 1, image.rows - 1)]};
}

/// The latest rows of an image that is never whole in memory. A row is computed when it is first asked for.
template <class T>
class Ring
{
public:
    using Fill = std::function<void(int y, T* row)>;

    /// Any `count` consecutive rows can be in use at once.
    Ring(Size size, int count, Fill fill)
        : height_(size.height), rows_(scratchRows<T>(count, size.width)), held_(count, INT_MIN), fill_(std::move(fill))
    {}

    /// The image's first and last row repeat beyond it.
    const T* operator[](int y)
    {
        y = std::clamp(y, 0, height_ - 1);
        const int slot = y % rows_.rows;
        if (held_[slot] != y)
        {
            fill_(y, rows_[slot]);
            repeatEnds(rows_[slot], rows_.cols);
            held_[slot] = y;
        }
        return rows_[slot];
    }

    RowTriple<T> around(int y) { return {(*this)[y - 1], (*this)[y], (*this)[y + 1]}; }

private:
    int height_;
    Mat_<T> rows_;
    std::vector<int> held_;
    Fill fill_;
};

/// Repeats each of `count` values `times` times.
inline void repeatEach(const uchar* values, int count, int times, uchar* row, int width)
{
    for (int i = 0, x = 0; i < count; i++, x += times)
    {
        // Whole words may run over into the next value's place, or into the margin.
        const uint64 word = values[i] * 0x0101010101010101ULL;
        for (int at = x; at < std::min(x + times, width); at += sizeof word)
            std::memcpy(row + at, &word, sizeof word);
    }
}

/// Grids of cells as rows of pixels. `Row` is a struct with a pointer for each.
template <class Row, int GRIDS>
class GridRows
{
public:
    GridRows(std::array<Mat1b, GRIDS> grids, int cell, int width)
        : grids_(std::move(grids)), cell_(cell), rows_(scratchRows<uchar>(2 * GRIDS, width))
    {}

    /// The rows of two neighbouring cells can be in use at once.
    Row operator[](int y)
    {
        const int line = y / cell_, first = line % 2 * GRIDS;
        std::array<const uchar*, GRIDS> rows{};
        for (int i = 0; i < GRIDS; i++)
        {
            if (held_[line % 2] != line)
                repeatEach(grids_[i][line], grids_[i].cols, cell_, rows_[first + i], rows_.cols);
            rows[i] = rows_[first + i];
        }
        held_[line % 2] = line;
        return std::apply([](auto... each) { return Row{each...}; }, rows);
    }

private:
    std::array<Mat1b, GRIDS> grids_;
    int cell_;
    Mat1b rows_;
    std::array<int, 2> held_{-1, -1};
};

} // namespace cv::nick
