// SPDX-License-Identifier: Apache-2.0
// OpenCV's small types as tuples, and what every part of the extension includes.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>
#include <opencv2/nick.hpp>

namespace nanobind::detail {

/// Any sequence of the right numbers converts to `Value`.
template <class Value, class Tuple>
struct TupleCaster
{
    static bool load(Value& value, handle source) noexcept
    {
        Tuple numbers;
        if (!try_cast(source, numbers))
            return false;
        value = std::make_from_tuple<Value>(numbers);
        return true;
    }
};

template <class Number>
struct type_caster<cv::Size_<Number>>
{
    using Tuple = std::tuple<Number, Number>;
    NB_TYPE_CASTER(cv::Size_<Number>, make_caster<Tuple>::Name)

    bool from_python(handle source, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept
    {
        return TupleCaster<Value, Tuple>::load(value, source);
    }
    static handle from_cpp(const Value& size, rv_policy policy, cleanup_list* cleanup) noexcept
    {
        return make_caster<Tuple>::from_cpp(Tuple(size.width, size.height), policy, cleanup);
    }
};

template <>
struct type_caster<cv::Rect>
{
    using Tuple = std::tuple<int, int, int, int>;
    NB_TYPE_CASTER(cv::Rect, make_caster<Tuple>::Name)

    bool from_python(handle source, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept
    {
        return TupleCaster<Value, Tuple>::load(value, source);
    }
    static handle from_cpp(const Value& box, rv_policy policy, cleanup_list* cleanup) noexcept
    {
        return make_caster<Tuple>::from_cpp(Tuple(box.x, box.y, box.width, box.height), policy, cleanup);
    }
};

} // namespace nanobind::detail

namespace cv::nick::python {

namespace nb = nanobind;
using namespace nb::literals;

using ReleasesGil = nb::call_guard<nb::gil_scoped_release>;

template <class Work>
auto withoutGil(const Work& work)
{
    const nb::gil_scoped_release released;
    return work();
}

/// Adds each constant to the module under its C++ name.
inline void addConstants(nb::module_& module, std::initializer_list<std::pair<const char*, int>> constants)
{
    for (const auto& [name, value] : constants)
        module.attr(name) = value;
}
#define NICK_NAMED(constant) std::pair<const char*, int>(#constant, constant)

void addImageFunctions(nb::module_& module);
void addOcr(nb::module_& module);
void addFiles(nb::module_& module);

} // namespace cv::nick::python
