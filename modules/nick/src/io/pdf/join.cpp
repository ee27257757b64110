// SPDX-License-Identifier: Apache-2.0
#include "io/pdf/join.hpp"

#include <qpdf/QPDFAcroFormDocumentHelper.hh>
#include <qpdf/QPDFEmbeddedFileDocumentHelper.hh>
#include <qpdf/QPDFOutlineDocumentHelper.hh>

#include "base/lists.hpp"

namespace cv::nick::pdf {
namespace {

/// Two documents may use one name for different places, so a link or a bookmark gets the place itself.
void resolveDestination(const Object& link, QPDFOutlineDocumentHelper& names)
{
    const bool isAction = nameOf(entry(entry(link, "/A"), "/S")) == "/GoTo";
    Object holder = isAction ? entry(link, "/A") : link;
    const char* key = isAction ? "/D" : "/Dest";
    if (Object name = entry(holder, key); name.isName() || name.isString())
    {
        Object place = names.resolveNamedDest(name);
        holder.replaceKey(key, place.isDictionary() ? place.getKey("/D") : place);
    }
}

/// The bookmarks of a chain, and with `deep` those below them.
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

} // namespace

Object Joiner::copyPage(Object page)
{
    QPDF* source = page.getOwningQPDF();
    if (source == &target_)
        return page;
    const Object annotations = page.getKey("/Annots");
    for (const char* key : {"/Annots", "/B", "/StructParents"})
        page.removeKey(key);
    if (pages_.count(source) == 0)
        sources_.push_back(source);
    return pages_[source].emplace_back(Page{page, target_.copyForeignObject(page), annotations}).copy;
}

void Joiner::copyWhatLeadsToPages()
{
    if (sources_.empty())
        return;
    QPDFAcroFormDocumentHelper form(target_);
    for (QPDF* source : sources_)
    {
        copyAnnotations(*source, form);
        copyBookmarks(*source);
        copyAttachments(*source);
        copyLayers(*source);
    }
}

void Joiner::labelPages(const std::vector<Object>& labels)
{
    target_.getRoot().removeKey("/PageLabels");
    if (countIf(labels, [](Object label) { return label.isDictionary(); }) == 0)
        return;
    Object ranges = Object::newArray();
    for (size_t i = 0; i < labels.size(); i++)
    {
        Object label = labels[i];
        ranges.appendItem(Object::newInteger(static_cast<long long>(i)));
        Object own = Object::parse(label.isDictionary() ? "<< >>" : format("<< /S /D /St %zu >>", i + 1));
        for (const char* key : {"/S", "/P", "/St"})
        {
            if (Object value = entry(label, key); value.isScalar() && !value.isNull())
                own.replaceKey(key, Object::parse(value.unparseResolved()));
        }
        ranges.appendItem(own);
    }
    target_.getRoot().replaceKey("/PageLabels", Object::newDictionary({{"/Nums", ranges}}));
}

void Joiner::copyAnnotations(QPDF& source, QPDFAcroFormDocumentHelper& form)
{
    QPDFOutlineDocumentHelper names(source);
    for (Page& page : pages_[&source])
    {
        page.original.replaceKey("/Annots", page.annotations);
        for (const Object& annotation : itemsOf(page.annotations))
            resolveDestination(annotation, names);
    }
    QPDFAcroFormDocumentHelper itsForm(source);
    for (const Page& page : pages_[&source])
        form.fixCopiedAnnotations(page.copy, page.original, itsForm);
}

void Joiner::copyBookmarks(QPDF& source)
{
    const Object first = entry(entry(source.getRoot(), "/Outlines"), "/First");
    QPDFOutlineDocumentHelper names(source);
    for (Object item : bookmarksFrom(first, true))
    {
        resolveDestination(item, names);
        item.removeKey("/SE");
    }
    Object root = target_.getRoot();
    for (const Object& original : bookmarksFrom(first, false))
    {
        if (!root.getKey("/Outlines").isDictionary() || !root.getKey("/Outlines").isIndirect())
            root.replaceKey("/Outlines", target_.makeIndirectObject(Object::parse("<< /Type /Outlines >>")));
        Object outlines = root.getKey("/Outlines"), last = outlines.getKey("/Last");
        Object item = target_.copyForeignObject(original);
        item.replaceKey("/Parent", outlines);
        item.replaceKey("/Prev", last);
        last.isDictionary() ? last.replaceKey("/Next", item) : outlines.replaceKey("/First", item);
        outlines.replaceKey("/Last", item);
        const double shown =
            numberOr(outlines.getKey("/Count"), 0) + 1 + std::max(numberOr(item.getKey("/Count"), 0), 0.0);
        outlines.replaceKey("/Count", Object::newInteger(saturate_cast<int>(shown)));
    }
}

void Joiner::copyAttachments(QPDF& source)
{
    for (const auto& [given, file] : QPDFEmbeddedFileDocumentHelper(source).getEmbeddedFiles())
    {
        QPDFEmbeddedFileDocumentHelper files(target_);
        std::string name = given;
        for (int i = 2; files.getEmbeddedFile(name); i++)
            name = format("%d-%s", i, given.c_str());
        files.replaceEmbeddedFile(
            name, target_.copyForeignObject(source.makeIndirectObject(file->getObjectHandle().shallowCopy())));
    }
}

/// Without its entry here, a layer that was switched off would show.
void Joiner::copyLayers(QPDF& source)
{
    Object given = entry(source.getRoot(), "/OCProperties"), root = target_.getRoot();
    if (!given.isDictionary())
        return;
    Object copy = target_.copyForeignObject(source.makeIndirectObject(given.shallowCopy()));
    if (!entry(root.getKey("/OCProperties"), "/D").isDictionary())
        return root.replaceKey("/OCProperties", copy);
    const auto append = [](Object to, const Object& from, const char* key) {
        to.replaceKey(key, Object::newArray(joined<Object>({itemsOf(to.getKey(key)), itemsOf(entry(from, key))})));
    };
    append(root.getKey("/OCProperties"), copy, "/OCGs");
    for (const char* key : {"/OFF", "/Order"})
        append(root.getKey("/OCProperties").getKey("/D"), entry(copy, "/D"), key);
}

} // namespace cv::nick::pdf
