// SPDX-License-Identifier: Apache-2.0
#include "pdf/optional_content.hpp"

#include <opencv2/core.hpp>

#include "pdf/objects.hpp"
#include "support/lists.hpp"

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

/// Returns whether a layer is off under these settings.
auto offIn(const Object& settings)
{
    return [on = numbersOf(entry(settings, "/ON")), off = numbersOf(entry(settings, "/OFF")),
            base = nameOf(entry(settings, "/BaseState"))](const Object& layer) {
        return off.count(layer.getObjGen()) != 0 || (base == "/OFF" && on.count(layer.getObjGen()) == 0);
    };
}

} // namespace

void adoptLayerOfPictures(Content& content, QPDF* document)
{
    const auto isPicture = [](const Mark& mark) { return mark.isPicture && !mark.box.empty(); };
    const auto first = std::find_if(content.marks.begin(), content.marks.end(), isPicture);
    if (document == nullptr || first == content.marks.end() || itemsOf(first->layer).size() != 1)
        return;
    const Object layer = itemsOf(first->layer).front();
    const auto isInside = [&](const Mark& mark) {
        return itemsOf(mark.layer).size() == 1 && itemsOf(mark.layer).front().isSameObjectAs(layer);
    };
    const auto isOutside = [&](const Mark& mark) { return isPicture(mark) && !mark.isOptional; };
    if (nameOf(entry(layer, "/Type")) != "/OCG" || countIf(content.marks, isOutside) > 0 ||
        offIn(entry(entry(document->getRoot(), "/OCProperties"), "/D"))(layer))
        return;
    content.layerOfPictures = layer;
    for (Mark& mark : content.marks)
        mark.isOptional = mark.isOptional && !isInside(mark);
}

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
    const auto isOff = offIn(its);
    const std::vector<Object> layers = itemsOf(entry(copy, "/OCGs"));
    append(root.getKey("/OCProperties"), "/OCGs", layers);
    // MuPDF takes two layers that have equal dictionaries for one.
    int number = 0;
    for (Object layer : itemsOf(entry(root.getKey("/OCProperties"), "/OCGs")))
    {
        if (layer.isDictionary())
            layer.replaceKey("/XXNumber", Object::newInteger(++number));
    }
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
