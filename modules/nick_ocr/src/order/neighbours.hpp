// SPDX-License-Identifier: Apache-2.0
// The nearest phrases on each side of a phrase, which are the edges that the networks work along.
#pragma once

#include "learned/model.hpp"
#include "order/phrase.hpp"

namespace cv::nick::layout {

/// A long phrase may have several above it and below it. These are the first and the last of them.
enum Neighbour
{
    BEFORE,
    AFTER,
    FIRST_ABOVE,
    LAST_ABOVE,
    FIRST_BELOW,
    LAST_BELOW,
    NEIGHBOURS
};

/// A row for each phrase, with -1 where it has no such neighbour.
Mat1i neighboursOf(const std::vector<Phrase>& phrases);

/// Adds how `other`, which may be -1, lies to the phrase `own`.
void describeNeighbour(learned::Features& features, const std::vector<Phrase>& phrases, int own, int other, int side);

} // namespace cv::nick::layout
