// SPDX-License-Identifier: Apache-2.0
// Pages that the tests and benchmarks draw themselves.
#pragma once

#include <string>
#include <vector>

#include <opencv2/core.hpp>

namespace opencv_test {

/// Black lines of `text` on white, with capitals of about `height` pixels and a margin of twice that.
cv::Mat1b drawLines(const std::vector<std::string>& text, int height);

/// Black paragraphs on white, laid out like a book page at 300 dpi. The same size always gives the same page.
cv::Mat1b drawPage(cv::Size size);

/// What a camera makes of `clean`: grey ink, blur, sensor noise, and light that falls to `darkest` across the page.
cv::Mat1b photograph(const cv::Mat1b& clean, double darkest = 0.25);

} // namespace opencv_test
