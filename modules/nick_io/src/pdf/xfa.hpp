// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "pdf/objects.hpp"

namespace cv::nick::pdf {

/** Removes the XFA copy of a form, which repeats all of its pages and values. Throws if that is the only copy.
`cause` names what has no room for it. */
void dropXfa(QPDF& document, const std::string& cause);

} // namespace cv::nick::pdf
