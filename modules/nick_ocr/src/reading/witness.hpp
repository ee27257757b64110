// SPDX-License-Identifier: Apache-2.0
// The witness looks at the source, and shares nothing with the black-and-white page that the lines were found in.
// Whatever text it sees and no word covers is read, or is listed as unread.
//
// With the models, it is PP-OCRv6's text detector. Otherwise it is Tesseract's own layout, which gets the parts of the
// source where a plain threshold still finds something like words.
#pragma once

#include "reading/transcript.hpp"

namespace cv::nick {

void callWitness(const PageAnalysis& analysis, const Engines& engines, int steps, ProgressMonitor& monitor,
                 Transcript& transcript);

/// A line that Tesseract has found and read.
struct Sighting
{
    TextArea area;
    Words words;
};

/// What Tesseract sees in the source when the words in these boxes are painted over.
std::vector<Sighting> sightLeftovers(const PageAnalysis& analysis, const std::vector<Rect>& known,
                                     const std::vector<Rect>& pictures, PageEngine& tesseract,
                                     ProgressMonitor& monitor);

} // namespace cv::nick
