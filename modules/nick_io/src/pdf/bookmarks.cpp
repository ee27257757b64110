// SPDX-License-Identifier: Apache-2.0
#include "pdf/bookmarks.hpp"

#include <qpdf/QPDFOutlineDocumentHelper.hh>

namespace cv::nick::pdf {

Object resolveDestination(const Object& link, QPDFOutlineDocumentHelper& names)
{
    const bool isAction = nameOf(entry(entry(link, "/A"), "/S")) == "/GoTo";
    Object holder = isAction ? entry(link, "/A") : link;
    const char* key = isAction ? "/D" : "/Dest";
    if (Object name = entry(holder, key); name.isName() || name.isString())
    {
        Object place = names.resolveNamedDest(name);
        holder.replaceKey(key, place.isDictionary() ? place.getKey("/D") : place);
    }
    return entry(holder, key);
}

std::vector<Object> bookmarksFrom(const Object& first, bool deep)
{
    std::vector<Object> all;
    std::set<QPDFObjGen> seen;
    for (std::vector<Object> open{first}; !open.empty();)
    {
        Object item = open.back();
        open.pop_back();
        if (!item.isDictionary() || !item.isIndirect() || !seen.insert(item.getObjGen()).second)
            continue;
        all.push_back(item);
        open.push_back(item.getKey("/Next"));
        if (deep)
            open.push_back(item.getKey("/First"));
    }
    return all;
}

void appendBookmark(Object parent, Object item)
{
    Object last = parent.getKey("/Last");
    item.replaceKey("/Parent", parent);
    item.replaceKey("/Prev", last);
    item.removeKey("/Next");
    last.isDictionary() ? last.replaceKey("/Next", item) : parent.replaceKey("/First", item);
    parent.replaceKey("/Last", item);
    const double shown = numberOr(parent.getKey("/Count"), 0) + 1 + std::max(numberOr(item.getKey("/Count"), 0), 0.0);
    parent.replaceKey("/Count", Object::newInteger(static_cast<long long>(std::clamp(shown, 0.0, 1e9))));
}

} // namespace cv::nick::pdf
