// SPDX-License-Identifier: Apache-2.0
// The names under which the generated bindings look for our lists.
using vector_OCRResult = std::vector<cv::nick::OCRResult>;
using vector_PageRegion = std::vector<cv::nick::PageRegion>;
using vector_TableCell = std::vector<cv::nick::TableCell>;
using vector_TextBox = std::vector<cv::nick::TextBox>;
