// SPDX-License-Identifier: Apache-2.0
// Corridors: the vertical strips of white space between phrases, which may be the gutters between columns.
#pragma once

#include "layout/phrase.hpp"

namespace cv::nick::layout {

enum class Side
{
    LEFT,
    RIGHT,
    ACROSS ///< a picture or an inset that the corridor leads past
};

/// A phrase or a picture along a corridor.
struct Neighbour
{
    int phrase;
    Side side;
    float distance; ///< from the corridor
    float white;    ///< the rows above it that are empty on both sides
};

/// What lies along a corridor, from the top.
using Corridor = std::vector<Neighbour>;

/** Follows the white at the left of `part[seed]` up and down, until text or a rule crosses it, or a new section begins.
`part` is sorted by the phrases' middles. */
Corridor traceCorridor(const std::vector<Phrase>& phrases, const std::vector<int>& part, int seed);

} // namespace cv::nick::layout
