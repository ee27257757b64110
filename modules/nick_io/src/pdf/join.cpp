// SPDX-License-Identifier: Apache-2.0
#include "pdf/join.hpp"

#include <qpdf/QPDFAcroFormDocumentHelper.hh>
#include <qpdf/QPDFEmbeddedFileDocumentHelper.hh>
#include <qpdf/QPDFOutlineDocumentHelper.hh>

#include "pdf/bookmarks.hpp"
#include "pdf/optional_content.hpp"
#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

/// qpdf draws only plain Latin text from the left. Readers draw the other fields, when they have no appearance.
void drawFields(QPDF& document)
{
    QPDFAcroFormDocumentHelper form(document);
    for (QPDFFormFieldObjectHelper& field : form.getFormFields())
    {
        const std::string value = field.getValueAsString();
        const bool isPlain = field.getQuadding() == 0 &&
                             std::all_of(value.begin(), value.end(), [](char c) { return c >= ' ' && c <= '~'; });
        for (QPDFAnnotationObjectHelper& widget : form.getAnnotationsForField(field))
        {
            if (field.isText() || field.isChoice())
                isPlain ? field.generateAppearance(widget) : widget.getObjectHandle().removeKey("/AP");
        }
    }
    form.setNeedAppearances(false);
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
    for (const auto& [source, pages] : pages_)
    {
        for (Page page : pages)
            page.original.replaceKey("/Annots", page.annotations);
    }
    // A form can ask readers to draw its fields anew, but that would then hold for those of the other documents too.
    const std::vector<QPDF*> forms = filtered(joined<QPDF*>({{&target_}, sources_}), [](QPDF* document) {
        return !itemsOf(entry(entry(document->getRoot(), "/AcroForm"), "/Fields")).empty();
    });
    const auto asks = [](QPDF* document) { return QPDFAcroFormDocumentHelper(*document).getNeedAppearances(); };
    if (!std::all_of(forms.begin(), forms.end(), asks))
    {
        for (QPDF* document : filtered(forms, asks))
            drawFields(*document);
    }
    QPDFAcroFormDocumentHelper form(target_);
    for (QPDF* source : sources_)
    {
        copyAnnotations(*source, form);
        copyBookmarks(*source);
        copyAttachments(*source);
        copyLayers(*source, target_);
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
    // Two documents may use one name for different places.
    QPDFOutlineDocumentHelper names(source);
    for (const Page& page : pages_[&source])
    {
        for (const Object& annotation : itemsOf(page.annotations))
            resolveDestination(annotation, names);
    }
    QPDFAcroFormDocumentHelper itsForm(source);
    for (const Page& page : pages_[&source])
        form.fixCopiedAnnotations(page.copy, page.original, itsForm);
    if (itsForm.getNeedAppearances() && form.hasAcroForm())
        form.setNeedAppearances(true);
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
        appendBookmark(root.getKey("/Outlines"), target_.copyForeignObject(original));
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

} // namespace cv::nick::pdf
