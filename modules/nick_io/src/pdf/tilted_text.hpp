// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <optional>

#include "pdf/content.hpp"
#include "read/bytes.hpp"
#include "results/typed_text.hpp"

namespace cv::nick::pdf {

/** Poppler cuts the words of a line that is not level into pieces. So those lines are set level, one above the other,
on a page of their own, and their words are taken back from there. */
class TiltedText
{
public:
    TiltedText(const Object& page, const Content& content);

    bool empty() const { return rows_.empty(); }
    /// It needs nothing of qpdf's. `toPixels` leads from the page's units to those of the boxes.
    std::vector<TypedWord> words(const Matx33d& toPixels) const;

private:
    struct Row
    {
        double top;
        Matx33d toPage;
        int block;
    };

    std::vector<Row> rows_;
    Size size_;
    std::optional<Bytes> sheet_;
};

} // namespace cv::nick::pdf
