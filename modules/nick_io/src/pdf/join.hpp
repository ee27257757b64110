// SPDX-License-Identifier: Apache-2.0
// Takes pages of other documents into one, with their links, annotations, form fields, bookmarks and attachments.
#pragma once

#include <map>

#include "pdf/geometry.hpp"

class QPDFAcroFormDocumentHelper;

namespace cv::nick::pdf {

class Joiner
{
public:
    explicit Joiner(QPDF& target) : target_(target) {}

    /// The page itself if it is the target's own. The caller puts it into the list of pages.
    Object copyPage(Object page);

    /// qpdf can copy a reference to a page only when it has copied that page, so this comes last.
    void copyWhatLeadsToPages();
    /// Each page keeps the label that its own document gave it. One whose label is null gets its number.
    void labelPages(const std::vector<Object>& labels);

private:
    struct Page
    {
        Object original, copy, annotations;
    };

    void copyAnnotations(QPDF& source, QPDFAcroFormDocumentHelper& form);
    void copyBookmarks(QPDF& source);
    void copyAttachments(QPDF& source);

    QPDF& target_;
    std::vector<QPDF*> sources_; ///< in the order of their first pages
    std::map<QPDF*, std::vector<Page>> pages_;
};

} // namespace cv::nick::pdf
