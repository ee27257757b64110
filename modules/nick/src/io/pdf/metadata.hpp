// SPDX-License-Identifier: Apache-2.0
// The XMP metadata in which a document says that it is PDF/A.
#pragma once

#include "io/pdf/geometry.hpp"

namespace cv::nick::pdf {

/// Returns a warning if metadata had to go, and otherwise nothing.
std::string claimPdfa(QPDF& document);

/// For a document that has gained pages or pictures, and so may no longer be PDF/A. Warns in the same way.
std::string withdrawClaimOfPdfa(QPDF& document);

} // namespace cv::nick::pdf
