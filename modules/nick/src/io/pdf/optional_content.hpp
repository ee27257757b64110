// SPDX-License-Identifier: Apache-2.0
// The layers of a document that a reader can switch on and off.
#pragma once

#include <qpdf/QPDF.hh>

namespace cv::nick::pdf {

/// Lists the layers of `source` in `target`, each in the state that it had.
void copyLayers(QPDF& source, QPDF& target);

/// Gives the settings of the layers the form that PDF/A demands.
void prepareLayersForPdfa(QPDF& document);

} // namespace cv::nick::pdf
