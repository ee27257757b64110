// SPDX-License-Identifier: Apache-2.0
// The name under which the generated bindings look for this list.
using vector_PageMatch = std::vector<cv::nick::PageMatch>;
