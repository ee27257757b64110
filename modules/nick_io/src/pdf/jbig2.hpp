// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <string>

namespace cv::nick::pdf {

/// A JBIG2 stream without the segments that end its page and its file. PDF forbids them, but many scanners write them.
std::string withoutEndSegments(const std::string& jbig2);

} // namespace cv::nick::pdf
