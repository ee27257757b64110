// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <qpdf/QPDF.hh>

namespace cv::nick::pdf {

/// Takes out scripts, launches and the other actions that PDF/A forbids, wherever they are. Links stay.
void removeForbiddenActions(QPDF& document);

} // namespace cv::nick::pdf
