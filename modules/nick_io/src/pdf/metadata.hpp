// SPDX-License-Identifier: Apache-2.0
// The XMP metadata in which a document says that it is PDF/A.
#pragma once

#include "pdf/geometry.hpp"

namespace cv::nick::pdf {

/// Returns a warning if metadata had to go, and otherwise nothing.
std::string claimPdfa(QPDF& document);

/** For a document that has changed. It loses its claim to be PDF/UA, since nothing that is added has tags, and with
`ofPdfa` the other one too. Warns in the same way. */
std::string withdrawClaims(QPDF& document, bool ofPdfa);

} // namespace cv::nick::pdf
