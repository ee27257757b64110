// SPDX-License-Identifier: Apache-2.0
// PDF/A-2b: a file that holds all that is needed to show it, and says so.
#pragma once

#include "pdf/content.hpp"
#include "pdf/source.hpp"
#include "pdf/spool.hpp"

namespace cv::nick::pdf {

class Archiver
{
public:
    explicit Archiver(const Spool& spool) : spool_(spool) {}

    /** For a page of another PDF. One whose fonts are not embedded, or whose colours are CMYK, is drawn anew by
    Poppler. */
    void prepare(Object page, const Content& content);

    /// Returns a warning, or nothing. Throws if the document holds what PDF/A forbids and nobody would want to lose.
    static std::string declare(QPDF& document);

private:
    void redraw(Object page, const Content& content, const std::vector<Object>& annotations);

    const Spool& spool_;
    std::vector<std::shared_ptr<Source>> redrawn_; ///< qpdf reads their streams when it writes
};

} // namespace cv::nick::pdf
