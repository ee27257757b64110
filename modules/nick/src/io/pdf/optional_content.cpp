// SPDX-License-Identifier: Apache-2.0
#include "io/pdf/optional_content.hpp"

#include <opencv2/core.hpp>

#include "base/lists.hpp"
#include "io/pdf/objects.hpp"

namespace cv::nick::pdf {
namespace {

std::set<QPDFObjGen> numbersOf(const Object& list)
{
    std::set<QPDFObjGen> numbers;
    reaches(list, [&](const Object& one) {
        numbers.insert(one.getObjGen());
        return false;
    });
    return numbers;
}

void append(Object settings, const char* key, const std::vector<Object>& items)
{
    if (!items.empty())
        settings.replaceKey(key, Object::newArray(joined<Object>({itemsOf(settings.getKey(key)), items})));
}

/// The default settings, and the others that a reader can choose.
std::vector<Object> settingsOf(const Object& properties)
{
    return filtered(joined<Object>({{dictionaryAt(properties, "/D")}, itemsOf(entry(properties, "/Configs"))}),
                    [](Object one) { return one.isDictionary(); });
}

} // namespace

void copyLayers(QPDF& source, QPDF& target)
{
    Object given = entry(source.getRoot(), "/OCProperties"), root = target.getRoot();
    if (!given.isDictionary())
        return;
    const Object copy = target.copyForeignObject(source.makeIndirectObject(given.shallowCopy()));
    if (!root.getKey("/OCProperties").isDictionary())
        return root.replaceKey("/OCProperties", copy);

    // The two documents may differ in the state of the layers that they do not list, so every new one is listed.
    const Object its = entry(copy, "/D");
    const std::set<QPDFObjGen> on = numbersOf(entry(its, "/ON")), off = numbersOf(entry(its, "/OFF"));
    const auto isOff = [&](const Object& layer) {
        return off.count(layer.getObjGen()) != 0 ||
               (nameOf(entry(its, "/BaseState")) == "/OFF" && on.count(layer.getObjGen()) == 0);
    };
    const std::vector<Object> layers = itemsOf(entry(copy, "/OCGs"));
    append(root.getKey("/OCProperties"), "/OCGs", layers);
    for (const Object& settings : settingsOf(root.getKey("/OCProperties")))
    {
        append(settings, "/OFF", filtered(layers, isOff));
        append(settings, "/ON", filtered(layers, std::not_fn(isOff)));
        for (const char* key : {"/Order", "/AS", "/RBGroups", "/Locked"})
            append(settings, key, itemsOf(entry(its, key)));
    }
}

void prepareLayersForPdfa(QPDF& document)
{
    const Object properties = entry(document.getRoot(), "/OCProperties");
    std::set<std::string> names;
    for (Object settings : Object(properties).isDictionary() ? settingsOf(properties) : std::vector<Object>())
    {
        settings.removeKey("/AS");
        std::string name = settings.getKey("/Name").isString() ? settings.getKey("/Name").getUTF8Value() : "";
        while (name.empty() || !names.insert(name).second)
            name += name.empty() ? "Default" : format(" %zu", names.size());
        settings.replaceKey("/Name", Object::newUnicodeString(name));
        const std::set<QPDFObjGen> ordered = numbersOf(settings.getKey("/Order"));
        if (settings.hasKey("/Order"))
            append(settings, "/Order", filtered(itemsOf(entry(properties, "/OCGs")), [&](const Object& layer) {
                       return ordered.count(layer.getObjGen()) == 0;
                   }));
    }
}

} // namespace cv::nick::pdf
