// SPDX-License-Identifier: Apache-2.0
// libtiff and qpdf both pass over the checksum at the end of Deflate data, so damage in it can go unnoticed.
#pragma once

#include <cstdint>
#include <string>

namespace cv::nick {

/** Throws unless `data` inflates to at most `limit` bytes and to its checksum. Some programs write no checksum, or a
wrong one, so data that gives exactly `expected` bytes and has not been zeroed may do without. Returns the size. */
uint64_t checkDeflate(const std::string& data, uint64_t limit, uint64_t expected = UINT64_MAX);

} // namespace cv::nick
