// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <map>

#include <qpdf/QPDF.hh>

#include "pdf/page_move.hpp"

namespace cv::nick::pdf {

/// Has links and bookmarks follow the places on pages that are straightened or split.
class Destinations
{
public:
    /// Call it before `page` changes. It is the `original`, or a copy that gets another part of its picture.
    void noteMove(const Object& original, const Object& page, const PageWarp& warp);
    /// Call it before the documents are joined.
    void follow();

private:
    struct Side
    {
        Object page;
        PageGeometry before;
        PageWarp warp;
    };

    static void follow(Object destination, const std::vector<Side>& sides);

    std::map<QPDF*, std::map<QPDFObjGen, std::vector<Side>>> moves_;
};

} // namespace cv::nick::pdf
