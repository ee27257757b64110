// SPDX-License-Identifier: Apache-2.0
// NumPy's arrays as Mats, and back.
#pragma once

#include <nanobind/ndarray.h>

#include "casters.hpp"

namespace cv::nick::python {

inline bool isAnything(nb::handle /*object*/)
{
    return true;
}

/// An argument that is checked later, so that the message can say what is wrong with it.
class ArrayLike : public nb::object
{
    NB_OBJECT_DEFAULT(ArrayLike, nb::object, "numpy.typing.ArrayLike", isAnything)
};

class Array : public nb::object
{
    NB_OBJECT_DEFAULT(Array, nb::object, "numpy.typing.NDArray[typing.Any]", isAnything)
};

/// A Mat on the array's own memory, or on a copy if its rows are not packed. It must be destroyed under the GIL.
class Image
{
public:
    Image(const ArrayLike& given, const char* argument);

    Mat pixels;

private:
    nb::ndarray<nb::ro, nb::device::cpu> array_;
};

/// The array takes over the Mat's memory.
Array arrayOf(const Mat& image);

/// Calls `work(source, result)` without the GIL.
template <class Work>
Array transform(const ArrayLike& given, const char* argument, const Work& work)
{
    const Image image(given, argument);
    Mat result;
    withoutGil([&] { work(image.pixels, result); });
    return arrayOf(result);
}

/// Keeps the arrays alive for as long as `pixels` is used.
struct Images
{
    Images(const std::vector<ArrayLike>& given, const char* argument);

    std::vector<Image> owners;
    std::vector<Mat> pixels;
};

} // namespace cv::nick::python
