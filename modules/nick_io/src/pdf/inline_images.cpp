// SPDX-License-Identifier: Apache-2.0
#include "pdf/inline_images.hpp"

#include <qpdf/QPDF.hh>
#include <qpdf/QPDFPageObjectHelper.hh>
#include <qpdf/QUtil.hh>

#include "support/lists.hpp"

namespace cv::nick::pdf {

std::string withoutFalseEnds(const std::string& operators)
{
    constexpr size_t LONGEST_HEADER = 512;
    const std::string_view all = operators;
    std::string mended;
    size_t copied = 0;
    for (size_t at = all.find("BI"); at != std::string::npos; at = all.find("BI", std::max(at + 1, copied)))
    {
        const std::string_view header = all.substr(at, all.substr(at, LONGEST_HEADER).find("ID"));
        if (header.size() > LONGEST_HEADER || (at > 0 && !QUtil::is_space(all[at - 1])) ||
            std::min(header.find("/A85"), header.find("/ASCII85Decode")) == std::string::npos)
            continue;
        const size_t end = all.find("~>", at + header.size());
        if (end == std::string::npos)
            break;
        for (size_t i = all.find("EI", at + header.size()); i < end; i = all.find("EI", i + 1))
        {
            mended.append(all.substr(copied, i + 1 - copied)) += ' ';
            copied = i + 1;
        }
        mended.append(all.substr(copied, end - copied));
        copied = end;
    }
    return mended.append(all.substr(copied));
}

void externalizeImages(Object page, const Content& content)
{
    // A page that lacks one of its streams stays as it is, so that the loss is noticed.
    if (countIf(itemsOf(entry(page, "/Contents")), [](Object one) { return !one.isStream(); }) == 0)
        page.replaceKey("/Contents", page.getOwningQPDF()->newStream(*content.streams.front().data));
    QPDFPageObjectHelper(page).externalizeInlineImages();
}

} // namespace cv::nick::pdf
