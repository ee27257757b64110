// SPDX-License-Identifier: Apache-2.0
// A digital signature vouches for the bytes of a file, so it lasts only as long as they do.
#pragma once

#include "pdf/source.hpp"

namespace cv::nick::pdf {

bool isSigned(QPDF& document);

/// Leaves their fields empty. It also removes the rights that Adobe's signature grants, which any change voids.
void removeSignatures(QPDF& document);

/** Writes the original's own bytes, and behind them the objects that have changed since it was opened. It must be
sound, and not encrypted. */
void writeAsUpdate(Source& original, Storage& file);

} // namespace cv::nick::pdf
