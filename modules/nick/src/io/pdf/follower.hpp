// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "io/pdf/content.hpp"
#include "io/pdf/footprint.hpp"
#include "io/pdf/page_move.hpp"

namespace cv::nick::pdf {

/// Has the marks that are not in a page's picture follow it when it is straightened.
class Follower
{
public:
    /// `taken` are the marks of the picture. Throws if the others cannot follow.
    Follower(const Content& content, const std::vector<bool>& taken, const PageMove& move);

    /// The transform for the whole content. It puts all but the text in its place.
    const Matx33d& whole() const { return whole_; }
    /// What puts a mark of text in its place under that transform.
    std::string moved(int index, const std::string& bytes) const;
    /// Where the text then lies.
    const Rect2d& text() const { return text_; }

private:
    void place(const Range& line);

    const Content& content_;
    const PageMove& move_;
    Footprint covers_;
    Matx33d whole_;
    Rect2d text_;
    std::vector<Matx33d> lines_;
    std::vector<char> isAbsent_; ///< it is on the other side of a spread
};

} // namespace cv::nick::pdf
