// SPDX-License-Identifier: Apache-2.0
// A fingerprint, and its bytes. doc/formats.md has the format.
#pragma once

#include "match/landmarks.hpp"

namespace cv::nick::match {

struct Fingerprint
{
    Mat1b ink;        ///< empty for a blank page
    Mat1b unreliable; ///< as in InkMap
    std::vector<Landmark> landmarks;
};

/// The size of `unreliable` for ink of this size.
inline Size coarse(Size ink)
{
    return {divUp(ink.width, 8), divUp(ink.height, 8)};
}

/// One row of bytes.
Mat1b encode(const Fingerprint& print);

/// Throws for what is no fingerprint, in the name of the `function` and its `argument`. Without `withInk`, it is
/// quicker.
Fingerprint decode(const char* function, const std::string& argument, InputArray bytes, bool withInk = true);

} // namespace cv::nick::match
