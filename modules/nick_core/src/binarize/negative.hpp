// SPDX-License-Identifier: Apache-2.0
// Whether most of an image's text is light. A network of one hidden layer decides it from a few sums over the cells.
// modules/nick/misc/training/negatives.py has the same measures, and train_negative.py writes negative.inc.
#pragma once

#include <array>

#include <opencv2/core.hpp>

#include "binarize/model.hpp"

namespace cv::nick {

/// What speaks for dark ink, or for light ink if it is given inverted cells. The sums are integers, so their order does
/// not matter.
class InkEvidence
{
public:
    /// `leastMean` and `leastHigh` are those of the 3 x 3 cells around it.
    void add(const model::Cell& cell, int leastMean, int leastHigh, bool isOnRim);
    void merge(const InkEvidence& other);

    int64 scoreAgainst(const InkEvidence& other) const;

private:
    enum Sum
    {
        // Cubes of how far a cell's darkest grey lies below something: its lightest, the least mean around it, its own
        // mean, and the least of the lightest greys around it. The last three see strokes of different widths.
        EXTENTS,
        THIN,
        OWN,
        BROAD,
        // The darkest and the lightest grey of each cell, weighted by the cube of its extent.
        LOWS,
        HIGHS,
        GREYS,
        CELLS,
        RIM_GREYS,
        RIM_CELLS,
        SUMS
    };

    std::array<int64, SUMS> sums_{};
};

bool isNegative(const InkEvidence& dark, const InkEvidence& light);

} // namespace cv::nick
