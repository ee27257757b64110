// SPDX-License-Identifier: Apache-2.0
// The layers of a document that a reader can switch on and off.
#pragma once

#include <qpdf/QPDF.hh>

#include "pdf/content.hpp"

namespace cv::nick::pdf {

/// Sets Content::layerOfPictures, for a scan that is itself in a layer.
void adoptLayerOfPictures(Content& content, QPDF* document);

/// Lists the layers of `source` in `target`, each in the state that it had.
void copyLayers(QPDF& source, QPDF& target);

/// Gives the settings of the layers the form that PDF/A demands.
void prepareLayersForPdfa(QPDF& document);

} // namespace cv::nick::pdf
