// SPDX-License-Identifier: Apache-2.0
// Memory that a Binarizer keeps from frame to frame.
#pragma once

#include <opencv2/core.hpp>

namespace cv::nick {

/// Only ever grows, and is not initialised.
template <class T>
class Buffer
{
public:
    /// Makes room for `count` items. What it held is lost if it has to grow.
    T* hold(size_t count)
    {
        constexpr unsigned ROW_BYTES = 256;
        if (bytes_.total() < count * sizeof(T))
            bytes_.create(static_cast<int>(divUp(count * sizeof(T), ROW_BYTES)), ROW_BYTES, CV_8UC1);
        return data();
    }

    T* data() const { return reinterpret_cast<T*>(bytes_.data); }

private:
    Mat bytes_;
};

inline size_t areaOf(Size size)
{
    return static_cast<size_t>(size.width) * size.height;
}

/// The number of squares with this side that cover `size`.
inline Size squaresIn(Size size, int side)
{
    return {(size.width - 1) / side + 1, (size.height - 1) / side + 1};
}

} // namespace cv::nick
