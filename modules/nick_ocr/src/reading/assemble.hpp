// SPDX-License-Identifier: Apache-2.0
// From the lines that have been read to the result.
#pragma once

#include "reading/transcript.hpp"

namespace cv::nick {

enum class Flow
{
    COLUMNS,    ///< columns are read down, and tables cell by cell
    ROWS,       ///< everything is read across
    FIXED_WIDTH ///< the same, with as many spaces as the page shows
};

OCRResult assemble(const layout::Page& page, const Transcript& transcript, Flow flow);

} // namespace cv::nick
