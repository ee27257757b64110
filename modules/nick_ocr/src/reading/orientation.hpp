// SPDX-License-Identifier: Apache-2.0
// Finds the plane in which most of a page's text is upright.
#pragma once

#include "reading/line_reader.hpp"

namespace cv::nick {

/// As a fax has.
inline bool hasOblongPixels(Size2f dpi)
{
    return !dpi.empty() && std::abs(dpi.aspectRatio() - 1) > 0.05;
}

/// With square pixels and level lines, as far as the PrepareFlags `steps` allow. The text may lie any way up in it.
layout::SharedMapping levelPlane(const layout::Page& page, Size2f dpi, int steps);

/// Tries the quarter turns of that plane, the likeliest first, until a few lines read well. Returns the degrees.
int findTurn(const layout::Page& page, const layout::SharedMapping& level, LineReader& reader);

} // namespace cv::nick
