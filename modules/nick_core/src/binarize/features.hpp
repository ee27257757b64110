// SPDX-License-Identifier: Apache-2.0
// What the networks are told of a page's cells. modules/nick/misc/training/cells.py does the same in floating point.
#pragma once

#include <array>

#include <opencv2/core.hpp>

#include "binarize/model.hpp"

namespace cv::nick {

/// The cells of a page, row by row.
struct CellGrid
{
    const model::Cell* cells;
    Size size;

    const model::Cell& at(int x, int y) const { return cells[static_cast<size_t>(y) * size.width + x]; }
};

/// The typical greys around marks of one polarity. Those of light marks are inverted.
struct Marks
{
    int ink, paper;
    int white; ///< the grey of the lighter parts of the page
};

/// What holds for a whole page. Greys and lengths have eight bits of fraction.
struct Tones
{
    bool isBlackAndWhite;
    bool isNegative;            ///< most of its text is light
    std::array<Marks, 2> marks; ///< dark and light
    int contrast;               ///< of the strong marks
    int clutter;                ///< the same with more say for the weak ones
    int edgeWidth;              ///< the marks' contrast over their steepest step
};

Tones tonesOf(const CellGrid& grid);

/// The 3 x 3 cells around one.
struct Surroundings
{
    int mean, deviation;
    int leastMean, mostMean, leastHigh, mostLow;
};

/// Describes the cells of a page as they are, or inverted. Most features are relative to the page's own ink and paper.
class Describer
{
public:
    Describer(const CellGrid& grid, const Tones& tones, bool isInverted);

    /// Writes CHANNELS features and EXTRAS more.
    Surroundings describe(int x, int y, short* features, short* extras) const;

private:
    Surroundings surroundingsOf(int x, int y) const;

    CellGrid grid_;
    Tones tones_;
    bool isInverted_;
};

} // namespace cv::nick
