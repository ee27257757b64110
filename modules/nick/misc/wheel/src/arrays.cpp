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

using View = nb::ndarray<nb::ro, nb::device::cpu>;

/// Null if none matches.
template <class Matches>
const Depth* findDepth(const Matches& matches)
{
    const auto found = std::find_if(DEPTHS.begin(), DEPTHS.end(), matches);
    return found != DEPTHS.end() ? &*found : nullptr;
}

const Depth* depthOf(const View& view)
{
    return findDepth([&](const Depth& one) { return one.type == view.dtype(); });
}

bool isShapeOfImage(const int64_t* shape, size_t count)
{
    return (count == 2 || (count == 3 && shape[2] <= 4)) &&
           std::all_of(shape, shape + count, [](int64_t size) { return size > 0 && size <= INT_MAX; });
}

/// A Mat can skip bytes between its rows, but not within them, and cannot run backwards.
bool fitsMat(const View& view)
{
    if (depthOf(view) == nullptr || !isShapeOfImage(view.shape_ptr(), view.ndim()) ||
        reinterpret_cast<uintptr_t>(view.data()) % view.itemsize() != 0)
        return false;
    int64_t packed = 1;
    for (size_t axis = view.ndim() - 1; axis > 0; axis--)
    {
        if (view.shape(axis) > 1 && view.stride(axis) != packed)
            return false;
        packed *= static_cast<int64_t>(view.shape(axis));
    }
    return view.shape(0) == 1 || view.stride(0) >= packed;
}

/// Throws if no copy can make an image of it.
View packedCopy(const ArrayLike& given, const std::string& argument)
{
    if (given.is_none())
        throw nb::type_error((argument + " is None, but must be an image").c_str());
    if (nb::isinstance<nb::str>(given) || nb::hasattr(given, "__fspath__"))
        throw nb::type_error((argument + " is a file's name, but must be an image; readPage() reads one").c_str());
    const nb::object array = nb::module_::import_("numpy").attr("asarray")(given), shape = array.attr("shape");
    const auto name = nb::cast<std::string>(array.attr("dtype").attr("name"));
    if (findDepth([&](const Depth& one) { return name == one.name; }) == nullptr)
        throw nb::type_error((argument + " holds " + name +
                              ", but must be an array of uint8 or uint16; the thresholds also take float32")
                                 .c_str());
    if (const auto sizes = nb::cast<std::vector<int64_t>>(shape); !isShapeOfImage(sizes.data(), sizes.size()))
        throw nb::value_error((argument + " has the shape " + nb::repr(shape).c_str() +
                               ", but must be rows x columns, or rows x columns x channels, and not empty")
                                  .c_str());
    return nb::cast<View>(array.attr("astype")(name, "order"_a = "C"));
}

} // namespace

Image::Image(const ArrayLike& given, const char* argument)
{
    if (given.is_none() || !nb::try_cast(given, array_, false) || !fitsMat(array_))
        array_ = packedCopy(given, argument);
    const auto size = [&](size_t axis) { return axis < array_.ndim() ? static_cast<int>(array_.shape(axis)) : 1; };
    const size_t step = size(0) == 1 ? size_t{Mat::AUTO_STEP} : array_.stride(0) * array_.itemsize();
    // The functions only read it.
    pixels = Mat(size(0), size(1), CV_MAKETYPE(depthOf(array_)->code, size(2)), const_cast<void*>(array_.data()), step);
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
    const Depth* depth = findDepth([&](const Depth& one) { return mat.depth() == one.code; });
    CV_Assert(depth != nullptr);
    const std::array<size_t, 3> shape{static_cast<size_t>(mat.rows), static_cast<size_t>(mat.cols),
                                      static_cast<size_t>(mat.channels())};
    const std::array<int64_t, 3> strides{static_cast<int64_t>(mat.step1()), mat.channels(), 1};
    return nb::borrow<Array>(nb::cast(nb::ndarray<nb::numpy>(mat.data, mat.channels() == 1 ? 2 : 3, shape.data(), owner,
                                                             strides.data(), depth->type)));
}

} // namespace cv::nick::python
