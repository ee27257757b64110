// SPDX-License-Identifier: Apache-2.0
#include "pdf/xfa.hpp"

#include <qpdf/QPDF.hh>

#include "codecs/failure.hpp"

namespace cv::nick::pdf {

void dropXfa(QPDF& document, const std::string& cause)
{
    Object root = document.getRoot(), form = entry(root, "/AcroForm");
    if (entry(form, "/XFA").isNull())
        return;
    if (isTrue(entry(root, "/NeedsRendering")) || itemsOf(entry(form, "/Fields")).empty())
        refuse("its form exists only as XFA, which " + cause + " cannot keep; print it to a PDF first");
    form.removeKey("/XFA");
}

} // namespace cv::nick::pdf
