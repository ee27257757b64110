// SPDX-License-Identifier: Apache-2.0
// Looks into qpdf's objects, which may be of any type in a faulty file.
#pragma once

#include <algorithm>
#include <functional>
#include <set>

#include <qpdf/QPDFObjectHandle.hh>

namespace cv::nick::pdf {

using Object = QPDFObjectHandle;

/// Null if `dictionary` is none. qpdf's own getKey() would count that as a fault of the file.
inline Object entry(Object dictionary, const std::string& key)
{
    dictionary = dictionary.isStream() ? dictionary.getDict() : dictionary;
    return dictionary.isDictionary() ? dictionary.getKey(key) : Object::newNull();
}

/// The items of an array, or else the object itself, unless it is null.
inline std::vector<Object> itemsOf(Object object)
{
    return object.isArray() ? object.getArrayAsVector() : std::vector<Object>(object.isNull() ? 0 : 1, object);
}

inline double numberOr(Object object, double otherwise)
{
    return object.isNumber() ? object.getNumericValue() : otherwise;
}

inline std::string nameOf(Object object)
{
    return object.isName() ? object.getName() : "";
}

inline std::string subtypeOf(const Object& object)
{
    return nameOf(entry(object, "/Subtype"));
}

inline bool isTrue(Object object)
{
    return object.isBool() && object.getBoolValue();
}

inline bool isAmong(const std::string& word, std::initializer_list<std::string_view> words)
{
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// Makes the entry if there is none.
inline Object dictionaryAt(Object parent, const std::string& key)
{
    if (!parent.getKey(key).isDictionary())
        parent.replaceKey(key, Object::newDictionary());
    return parent.getKey(key);
}

/// Empty for anything but a dictionary or a stream.
inline std::map<std::string, Object> entriesOf(Object dictionary)
{
    dictionary = dictionary.isStream() ? dictionary.getDict() : dictionary;
    return dictionary.isDictionary() ? dictionary.getDictAsMap() : std::map<std::string, Object>();
}

/// Whether `test` holds for the object or for any that it refers to. It passes over pages, and over what `skip` picks.
inline bool reaches(const Object& start, const std::function<bool(const Object&)>& test,
                    const std::function<bool(const Object&)>& skip = {})
{
    std::set<QPDFObjGen> seen;
    for (std::vector<Object> open{start}; !open.empty();)
    {
        Object object = open.back();
        open.pop_back();
        if ((object.isIndirect() && !seen.insert(object.getObjGen()).second) ||
            nameOf(entry(object, "/Type")) == "/Page" || (skip && skip(object)))
            continue;
        if (test(object))
            return true;
        for (const auto& item : entriesOf(object))
            open.push_back(item.second);
        for (const Object& item : object.isArray() ? object.getArrayAsVector() : std::vector<Object>())
            open.push_back(item);
    }
    return false;
}

} // namespace cv::nick::pdf
