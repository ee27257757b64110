// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <map>
#include <optional>

#include <qpdf/QPDF.hh>

#include "pdf/page_move.hpp"

namespace cv::nick::pdf {

/// Has links and bookmarks follow the places on pages that are straightened or split.
class Destinations
{
public:
    /// Call it before `page` changes. `right` is the page that gets the other side of a spread, if there is one.
    void noteMove(const Object& page, const PageWarp& warp, const std::optional<Object>& right);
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
