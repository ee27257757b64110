// SPDX-License-Identifier: Apache-2.0
// PDF counts zero bytes as white space, so a dictionary that a failed disk has wiped in part may parse without a fault.
#pragma once

#include <map>

#include <qpdf/QPDF.hh>

#include "pdf/objects.hpp"
#include "read/bytes.hpp"

namespace cv::nick::pdf {

using ObjectTable = std::map<QPDFObjGen, QPDFXRefEntry>;

struct ZeroedObjects
{
    /// Those that zeros have damaged. The data of images is left to their codecs.
    std::set<QPDFObjGen> damaged;
    /// Whether there are zeros between the objects, where others may have stood.
    bool hasGaps = false;
};

/// Parses only the objects in which a run of zeros lies.
ZeroedObjects findZeroedObjects(QPDF& document, const Bytes& file, const ObjectTable& table);

} // namespace cv::nick::pdf
