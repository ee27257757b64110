// SPDX-License-Identifier: Apache-2.0
// A plain struct as a Python class that takes its fields as keywords, and can be printed, compared and pickled.
#pragma once

#include <functional>

#include "casters.hpp"

namespace cv::nick::python {

template <class Struct>
class Record
{
public:
    Record(nb::module_& module, const char* name, const char* description) : type_(module, name, description)
    {
        fields().clear();
        type_.def(
            "__init__", [](Struct* self, const nb::kwargs& values) { construct(self, values); },
            nb::sig("def __init__(self, **fields: object) -> None"));
        type_.def("__getstate__", valuesOf).def("__setstate__", construct);
        type_.def(
            "__eq__", [](const Struct& one, const Struct& other) { return valuesOf(one).equal(valuesOf(other)); },
            nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"));
        type_.def("__repr__", [name](const Struct& self) {
            nb::list parts;
            for (const auto& [key, value] : valuesOf(self))
                parts.append(nb::str("{}={!r}").format(key, value));
            return nb::str("{}({})").format(name, nb::str(", ").attr("join")(parts));
        });
    }

    template <class Value>
    Record& field(const char* name, Value Struct::*member, const char* description)
    {
        type_.def_rw(name, member, description);
        return remember(name, member);
    }

    /// Its elements can be changed, and refer to the struct's own. So the list cannot be replaced.
    template <class Value>
    Record& list(const char* name, std::vector<Value> Struct::*member, const char* description)
    {
        type_.def_ro(name, member, description);
        return remember(name, member);
    }

private:
    struct Field
    {
        std::string name;
        std::function<nb::object(const Struct&)> get;
        std::function<bool(Struct&, nb::handle)> set;
    };

    static std::vector<Field>& fields()
    {
        static std::vector<Field> all;
        return all;
    }

    template <class Value>
    Record& remember(const char* name, Value Struct::*member)
    {
        fields().push_back({name, [member](const Struct& self) { return nb::cast(self.*member, nb::rv_policy::copy); },
                            [member](Struct& self, nb::handle value) { return nb::try_cast(value, self.*member); }});
        return *this;
    }

    static nb::dict valuesOf(const Struct& self)
    {
        nb::dict values;
        for (const Field& one : fields())
            values[one.name.c_str()] = one.get(self);
        return values;
    }

    static void construct(Struct* self, const nb::dict& values)
    {
        Struct made;
        for (const auto& [key, value] : values)
        {
            const auto name = nb::cast<std::string>(key);
            const auto found =
                std::find_if(fields().begin(), fields().end(), [&](const Field& one) { return one.name == name; });
            if (found == fields().end())
                throw nb::type_error(("there is no field '" + name + "'").c_str());
            if (!found->set(made, value))
                throw nb::type_error(("the field '" + name + "' cannot be " + nb::repr(value).c_str()).c_str());
        }
        new (self) Struct(std::move(made));
    }

    nb::class_<Struct> type_;
};

} // namespace cv::nick::python
