// SPDX-License-Identifier: Apache-2.0
// The two networks of binarize, as integers. modules/nick/misc/training/ trains them and writes weights.inc.
//
// A layer gives CHANNELS values for each square of a grid. Each is a bias plus a weighted sum of the inputs, rounded
// and clamped. Negative values become 0, except in gates and in the last layer of a network. Values outside the page
// are 0. The inputs go by row, by column and by channel. The weights of two inputs are interleaved, for the CPU's
// multiply-add.
//
// The region network works on the features of the cells. In a sweep, a 1 x 1 layer gives values and their gates, eight
// of each at a time. Each value is carried both ways until a gate lets another in, and a 1 x 1 layer merges the cell
// with what reaches it. So a cell learns of the paper, the text and the edges that lie far from it. A round is a sweep
// along the rows, one along the columns, and a 3 x 3 layer.
//   FIRST, SECOND   3 x 3. FIRST also takes the cell's extras.
//   DOWN, COARSE    3 x 3 at every second cell, and two rounds there. They have COARSE_CHANNELS.
//   UP, FINE        1 x 1, and a round on SECOND plus UP.
//   OPINIONS        1 x 1. The log-odds of light text, of solid ink, of a picture and of any ink; the shift of the
//                   window's mean in deviations, which is a learned k, as in Niblack's rule; and the logarithm of the
//                   ink's scale, which says how many times finer than needed it was taken.
//   CONTEXT         1 x 1, of the features for the polarity of the cell's text, and of FINE.
//
// The pixel network runs only in the cells that may hold ink or a picture. Its values are 0 in the others.
//   PATCHES         The 8 x 8 normalised pixels around each block.
//   BLOCKS          3 x 3.
//   HALVES, CELLS   3 x 3 at every second square. CELLS also takes CONTEXT.
//   WIDE            3 x 3.
//   HALVES_UP       3 x 3, of HALVES plus WIDE.
//   BLOCKS_UP       3 x 3, of BLOCKS plus HALVES_UP.
//   QUARTERS        For each quarter of a block, the 6 x 6 pixels around it, and BLOCKS_UP.
//   INK, PICTURE    The log-odds for the 16 pixels of a block, from its quarters and from BLOCKS_UP.
//   ANY_INK         The log-odds of any ink in a block, from BLOCKS_UP, and the same in each channel. In a block that
//                   it finds bare, it stands in for QUARTERS and INK.
#pragma once

namespace cv::nick::model {

#include "opencl/ink_types.cl"

extern const short WEIGHTS[WEIGHT_ROWS * CHANNELS];

} // namespace cv::nick::model
