// SPDX-License-Identifier: Apache-2.0
// The document that is being written: pages of other PDFs and new ones, in any order.
#pragma once

#include <list>

#include <qpdf/QPDFPageLabelDocumentHelper.hh>

#include "pdf/source.hpp"
#include "pdf/spool.hpp"
#include "read/file_reader.hpp"

namespace cv::nick::pdf {

/** If the first page comes from a PDF, that document is changed in place, so all that it has stays. Every page remains
in the document that it came from until join(). */
class Assembly
{
public:
    Assembly(const Spool& spool, std::string title) : spool_(spool), title_(std::move(title)) {}

    /// Each adds a page at the end, and returns it to be changed.
    Object addBlank(Size2d inches);
    Object take(const Ptr<FileReader>& reader, int index);

    /// Adds a second page with all that the last one has now, for the right side of a spread.
    Object repeatLast();

    /// The document of the page that was taken last.
    Source& source() const { return *latest_->source; }
    /// Notes that this page of that document lists only the images that it draws, and has lost some.
    void noteDroppedImages(const Object& page) { latest_->pruned.insert(page.getObjGen()); }

    /// Whether the pages so far are the first of one PDF, in their order.
    bool followsOriginal() const { return followsOriginal_; }
    /// That PDF, if the pages are all of its own. Otherwise null.
    Source* wholeOriginal() const;
    bool isSigned() const { return isSigned_; }

    /// Brings the pages into one document. It is called once, after the last page.
    QPDF& join();
    /// Protects it as well as the originals are. Returns a warning, or nothing.
    std::string write(Storage& file, bool pdfa);

private:
    struct Part
    {
        std::weak_ptr<FileReader> reader;
        std::unique_ptr<Source> source;
        std::shared_ptr<QPDFPageLabelDocumentHelper> labels = {};
        std::set<int> taken = {};
        std::set<QPDFObjGen> pruned = {};
    };

    void open(const Ptr<FileReader>& reader);
    static void dropWhatIsUnused(Part& part);
    void replacePages(const std::vector<Object>& pages);

    const Spool& spool_;
    std::string title_;
    std::list<Part> parts_;
    Part* latest_ = nullptr;
    std::shared_ptr<QPDF> fresh_;
    QPDF* document_ = nullptr;
    std::vector<Object> pages_, labels_;
    bool followsOriginal_ = true, isSigned_ = false;
};

} // namespace cv::nick::pdf
