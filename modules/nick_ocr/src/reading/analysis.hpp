// SPDX-License-Identifier: Apache-2.0
// All that is known of a page before it is read. Nothing changes it afterwards.
#pragma once

#include "engines/engine.hpp"
#include "layout/signs.hpp"
#include "photo/page_finder.hpp"
#include "tables/ruling.hpp"

namespace cv::nick {

struct SourcePicture
{
    Mat pixels;         ///< 8-bit grey or BGR
    UMat onDevice = {}; ///< the caller's, if it gave one
};

struct PageAnalysis
{
    layout::Page page;
    layout::SharedMapping plane; ///< in which most of its text is level and upright
    layout::Ruling ruling;       ///< in that plane
    Mat1b sheet;                 ///< 255 on the page of a photograph; empty if the whole picture is read
    std::vector<Rect> leftOut;   ///< stamps, and what looks like text around that page
    std::vector<layout::Sign> signs;
};

/// Whether sheets are looked for, and bent pages are straightened. `steps` are PrepareFlags.
bool straightensPages(Size2f dpi, int steps);

/// `sheets` has one at most. The engines only try which way up the text reads. It lacks the signs, which
/// analysePage() adds.
PageAnalysis findPlane(const SourcePicture& image, const photo::FoundPages& sheets, Size2f dpi, int steps,
                       const Engines& engines, ProgressMonitor& monitor);

PageAnalysis analysePage(const SourcePicture& image, const photo::FoundPages& sheets, Size2f dpi, int steps,
                         const Engines& engines, ProgressMonitor& monitor);

} // namespace cv::nick
