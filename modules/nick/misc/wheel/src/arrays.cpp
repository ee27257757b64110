// SPDX-License-Identifier: Apache-2.0
#include "arrays.hpp"

#include <array>

namespace cv::nick::python {
namespace {

struct Depth
{
    const char* name;
    int code;
    nb::dlpack::dtype type;
};

/// Those that some function takes.
constexpr std::array<Depth, 3> DEPTHS{{{"uint8", CV_8U, nb::dtype<uint8_t>()},
                                       {"uint16", CV_16U, nb::dtype<uint16_t>()},
                                       {"float32", CV_32F, nb::dtype<float>()}}};

/// A Mat can skip bytes between its rows, but not within them, and cannot run backwards.
bool fitsMat(const nb::ndarray<nb::ro, nb::device::cpu>& array)
{
    int64_t packed = 1;
    for (size_t axis = array.ndim() - 1; axis > 0; axis--)
    {
        if (array.shape(axis) > 1 && array.stride(axis) != packed)
            return false;
        packed *= static_cast<int64_t>(array.shape(axis));
    }
    return array.shape(0) == 1 || array.stride(0) >= packed;
}

} // namespace

Image::Image(const ArrayLike& given, const char* argument)
{
    const auto complaint = [&](const std::string& text) { return argument + (" " + text); };
    if (given.is_none() || nb::isinstance<nb::str>(given) || nb::hasattr(given, "__fspath__"))
        throw nb::type_error(complaint(given.is_none() ? "is None, but must be an image"
                                                       : "is a file's name, but must be an image; readPage() reads one")
                                 .c_str());
    const nb::module_ numpy = nb::module_::import_("numpy");
    nb::object array = numpy.attr("asarray")(given);
    const nb::object type = array.attr("dtype");
    const auto name = nb::cast<std::string>(type.attr("type").attr("__name__"));
    const auto* depth = std::find_if(DEPTHS.begin(), DEPTHS.end(), [&](const Depth& one) { return name == one.name; });
    if (depth == DEPTHS.end())
        throw nb::type_error(
            complaint("holds " + name + ", but must be an array of uint8 or uint16; the thresholds also take float32")
                .c_str());

    const auto shape = nb::cast<std::vector<int64_t>>(array.attr("shape"));
    const bool isImage =
        (shape.size() == 2 || (shape.size() == 3 && shape[2] <= 4)) &&
        std::all_of(shape.begin(), shape.end(), [](int64_t size) { return size > 0 && size <= INT_MAX; });
    if (!isImage)
        throw nb::value_error(complaint("has the shape " + std::string(nb::repr(array.attr("shape")).c_str()) +
                                        ", but must be rows x columns, or rows x columns x channels, and not empty")
                                  .c_str());
    const bool isPlain = nb::cast<bool>(type.attr("isnative")) && nb::cast<bool>(array.attr("flags").attr("aligned"));
    if (!isPlain || !nb::try_cast(array, array_, false) || !fitsMat(array_))
        array_ = nb::cast<decltype(array_)>(array.attr("astype")(depth->name, "order"_a = "C"));
    // The functions only read it.
    pixels = Mat(static_cast<int>(shape[0]), static_cast<int>(shape[1]),
                 CV_MAKETYPE(depth->code, shape.size() == 3 ? static_cast<int>(shape[2]) : 1),
                 const_cast<void*>(array_.data()),
                 shape[0] == 1 ? size_t{Mat::AUTO_STEP} : array_.stride(0) * array_.itemsize());
}

Images::Images(const std::vector<ArrayLike>& given, const char* argument)
{
    for (const ArrayLike& one : given)
        pixels.push_back(owners.emplace_back(one, format("%s[%zu]", argument, owners.size()).c_str()).pixels);
}

Array arrayOf(const Mat& image)
{
    // A Mat that owns no memory is a view of an argument.
    auto kept = std::make_unique<Mat>(image.u != nullptr || image.empty() ? image : image.clone());
    const Mat& mat = *kept;
    const nb::capsule owner(kept.release(), [](void* one) noexcept { delete static_cast<Mat*>(one); });
    const auto* depth =
        std::find_if(DEPTHS.begin(), DEPTHS.end(), [&](const Depth& one) { return mat.depth() == one.code; });
    CV_Assert(depth != DEPTHS.end());
    const std::array<size_t, 3> shape{static_cast<size_t>(mat.rows), static_cast<size_t>(mat.cols),
                                      static_cast<size_t>(mat.channels())};
    const std::array<int64_t, 3> strides{static_cast<int64_t>(mat.step1()), mat.channels(), 1};
    return nb::borrow<Array>(nb::cast(nb::ndarray<nb::numpy>(mat.data, mat.channels() == 1 ? 2 : 3, shape.data(), owner,
                                                             strides.data(), depth->type)));
}

} // namespace cv::nick::python
