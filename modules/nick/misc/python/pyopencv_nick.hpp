// SPDX-License-Identifier: Apache-2.0
// The names under which the generated bindings look for our lists.
#ifdef HAVE_OPENCV_NICK
using vector_OCRResult = std::vector<cv::nick::OCRResult>;
using vector_TextBox = std::vector<cv::nick::TextBox>;
#endif
