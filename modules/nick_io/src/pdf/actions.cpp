// SPDX-License-Identifier: Apache-2.0
#include "pdf/actions.hpp"

#include "pdf/objects.hpp"

namespace cv::nick::pdf {
namespace {

bool isAllowed(const Object& action)
{
    const std::string kind = nameOf(entry(action, "/S"));
    return kind == "/Named"
               ? isAmong(nameOf(entry(action, "/N")), {"/NextPage", "/PrevPage", "/FirstPage", "/LastPage"})
               : isAmong(kind, {"/GoTo", "/GoToR", "/GoToE", "/Thread", "/URI", "/SubmitForm"});
}

/// An action may name others to follow it. This gives the allowed ones among all those, in their order, or null.
Object allowedPartOf(const Object& first)
{
    std::vector<Object> allowed;
    std::set<QPDFObjGen> seen;
    for (std::vector<Object> open{first}; !open.empty();)
    {
        Object action = open.back();
        open.pop_back();
        if (action.isIndirect() && !seen.insert(action.getObjGen()).second)
            continue;
        const std::vector<Object> next = itemsOf(entry(action, "/Next"));
        open.insert(open.end(), next.rbegin(), next.rend());
        if (action.isDictionary() && isAllowed(action))
            allowed.emplace_back(action.shallowCopy()).removeKey("/Next");
    }
    if (allowed.size() > 1)
        allowed.front().replaceKey("/Next", Object::newArray({allowed.begin() + 1, allowed.end()}));
    return allowed.empty() ? Object::newNull() : allowed.front();
}

} // namespace

void removeForbiddenActions(QPDF& document)
{
    const auto clean = [](Object holder) {
        if (!holder.isDictionary())
            return false;
        // In a list of resources, these keys could be the names of anything.
        if (const std::map<std::string, Object> events = entriesOf(holder.getKey("/AA"));
            holder.getKey("/AA").isDictionary() && events.count("/Type") + events.count("/Subtype") == 0)
            holder.removeKey("/AA");
        for (const char* key : {"/A", "/OpenAction", "/PA", "/NA"})
        {
            if (Object action = holder.getKey(key); action.isDictionary() && action.getKey("/S").isName())
                holder.replaceKey(key, allowedPartOf(action));
        }
        return false;
    };
    std::vector<Object> all{document.getRoot()};
    for (const Object& page : document.getAllPages())
    {
        clean(page);
        for (const auto& [key, value] : entriesOf(page))
        {
            if (key != "/Parent" && key != "/Resources")
                all.push_back(value);
        }
    }
    reaches(Object::newArray(all), clean);
}

} // namespace cv::nick::pdf
