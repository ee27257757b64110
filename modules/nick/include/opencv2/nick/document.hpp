// SPDX-License-Identifier: Apache-2.0
#ifndef OPENCV_NICK_DOCUMENT_HPP
#define OPENCV_NICK_DOCUMENT_HPP

#include "opencv2/core.hpp"

namespace cv {
namespace nick {

//! @addtogroup nick
//! @{

/** @brief Divides shadows and stains out of a page, and leaves dark ink on white paper, in grey.

@param src CV_8UC1, CV_8UC3 (BGR), CV_8UC4 (BGRA) or CV_16UC1.
@param dst CV_8UC1, the size of src. It may be src itself.
*/
CV_EXPORTS_W void flatten(InputArray src, OutputArray dst);

//! @}

} // namespace nick
} // namespace cv

#endif
