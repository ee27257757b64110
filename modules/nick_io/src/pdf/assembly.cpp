// SPDX-License-Identifier: Apache-2.0
#include "pdf/assembly.hpp"

#include <qpdf/QPDFPageObjectHelper.hh>
#include <qpdf/QPDFWriter.hh>

#include "codecs/failure.hpp"
#include "pdf/encryption.hpp"
#include "pdf/font.hpp"
#include "pdf/join.hpp"
#include "pdf/omitted_pages.hpp"
#include "pdf/signatures.hpp"
#include "pdf/xfa.hpp"
#include "support/lists.hpp"
#include "support/text/text.hpp"

namespace cv::nick::pdf {

Object Assembly::addBlank(Size2d inches)
{
    if (document_ == nullptr)
    {
        fresh_ = newDocument();
        document_ = fresh_.get();
        Object info = Object::parse("<< /Producer (cv::nick) >>");
        if (!title_.empty())
            info.replaceKey("/Title", Object::parse(textStringOf(decodeUtf8(title_))));
        document_->getTrailer().replaceKey("/Info", document_->makeIndirectObject(info));
    }
    Size2d units = inches * POINTS_PER_INCH;
    const double unit = std::ceil(std::max(units.width, units.height) / LONGEST_SIDE);
    units *= std::max(1 / unit, std::min(SHORTEST_SIDE / std::min(units.width, units.height),
                                         LONGEST_SIDE / std::max(units.width, units.height)));
    Object page = Object::parse("<< /Type /Page /Resources << >> >>");
    page.replaceKey("/MediaBox", Object::newArray(Object::Rectangle(0, 0, units.width, units.height)));
    if (unit > 1)
        page.replaceKey("/UserUnit", Object::newInteger(static_cast<long long>(unit)));
    followsOriginal_ = false;
    labels_.push_back(Object::newNull());
    return pages_.emplace_back(document_->makeIndirectObject(page));
}

void Assembly::open(const Ptr<FileReader>& reader)
{
    // Thousands of files cannot stay open until the end.
    const Bytes bytes = document_ == nullptr ? reader->bytes() : spool_.keep(reader->bytes());
    latest_ = &parts_.emplace_back(Part{reader, std::make_unique<Source>(bytes, reader->password())});
    latest_->labels = std::make_shared<QPDFPageLabelDocumentHelper>(source().document());
    source().document().pushInheritedAttributesToPage();
    document_ = document_ == nullptr ? &source().document() : document_;
    isSigned_ = isSigned_ || pdf::isSigned(source().document());
}

Object Assembly::take(const Ptr<FileReader>& reader, int index)
{
    const auto canGive = [&](const Part& part) { return part.reader.lock() == reader && part.taken.count(index) == 0; };
    if (latest_ == nullptr || !canGive(*latest_))
    {
        const auto known = std::find_if(parts_.begin(), parts_.end(), canGive);
        known == parts_.end() ? open(reader) : void(latest_ = &*known);
    }
    latest_->taken.insert(index);
    followsOriginal_ = followsOriginal_ && parts_.size() == 1 && static_cast<size_t>(index) == pages_.size();
    labels_.push_back(latest_->labels->getLabelForPage(index));
    return pages_.emplace_back(source().pages().at(index));
}

Object Assembly::repeatLast()
{
    Object page = source().document().makeIndirectObject(pages_.back().shallowCopy());
    for (const char* key : {"/StructParents", "/B"})
        page.removeKey(key);
    followsOriginal_ = false;
    labels_.push_back(labels_.back());
    return pages_.emplace_back(page);
}

Source* Assembly::wholeOriginal() const
{
    return followsOriginal_ && pages_.size() == source().pages().size() ? &source() : nullptr;
}

/// Pages often share one list of images, which would keep those in the file that have been replaced or left out.
void Assembly::dropWhatIsUnused(Part& part)
{
    const bool lacksPages = part.taken.size() < part.source->pages().size();
    for (const int index : part.taken)
    {
        const Object& page = part.source->pages()[index];
        if ((lacksPages || !part.pruned.empty()) && part.pruned.count(page.getObjGen()) == 0 &&
            !entriesOf(entry(entry(page, "/Resources"), "/XObject")).empty())
            QPDFPageObjectHelper(page).removeUnreferencedResources();
    }
    if (lacksPages)
        forgetOtherPages(*part.source, part.taken);
}

void Assembly::replacePages(const std::vector<Object>& pages)
{
    Object tree = document_->makeIndirectObject(Object::parse("<< /Type /Pages >>"));
    tree.replaceKey("/Kids", Object::newArray(pages));
    tree.replaceKey("/Count", Object::newInteger(static_cast<long long>(pages.size())));
    for (Object page : pages)
        page.replaceKey("/Parent", tree);
    document_->getRoot().replaceKey("/Pages", tree);
    document_->updateAllPagesCache();
}

QPDF& Assembly::join()
{
    for (Part& part : parts_)
    {
        if (wholeOriginal() == nullptr)
            dropXfa(part.source->document(), "a PDF with other pages");
        dropWhatIsUnused(part);
        removeSignatures(part.source->document());
    }
    if (wholeOriginal() == nullptr || !source().damage.empty())
    {
        Joiner joiner(*document_);
        replacePages(mapped(pages_, [&](const Object& page) { return joiner.copyPage(page); }));
        joiner.copyWhatLeadsToPages();
        joiner.labelPages(labels_);
    }
    return *document_;
}

std::string Assembly::write(Storage& file, bool pdfa)
{
    const std::vector<Source*> encrypted = filtered(mapped(parts_, [](const Part& part) { return part.source.get(); }),
                                                    [](Source* source) { return source->document().isEncrypted(); });
    if (pdfa && !encrypted.empty())
        refuse("PDF/A forbids encryption, which the original has; remove it first, as with qpdf --decrypt");
    std::string warning;
    pdf::write(*document_, file, [&](QPDFWriter& writer) {
        writer.setMinimumPDFVersion(fresh_ ? "1.6" : "1.5");
        for (const Part& part : parts_)
            writer.setMinimumPDFVersion(part.source->document().getVersionAsPDFVersion());
        if (pdfa)
            writer.forcePDFVersion("1.7");
        if (encrypted.empty())
            writer.setDeterministicID(true);
        else
            warning = encryptLike(encrypted, *document_, writer);
    });
    return warning;
}

} // namespace cv::nick::pdf
