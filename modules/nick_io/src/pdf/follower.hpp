// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "pdf/content.hpp"
#include "pdf/footprint.hpp"
#include "pdf/page_move.hpp"

namespace cv::nick::pdf {

/// Has the marks that are not in a page's picture follow it when it is straightened.
class Follower
{
public:
    /// `taken` are the marks of the picture. Throws if the others cannot follow.
    Follower(const Content& content, const std::vector<bool>& taken, const PageMove& move);

    /// The operators in front of the whole content. They put all but the text in its place.
    std::string setUp() const;
    /// What puts a mark of text in its place after those.
    std::string moved(int index, const std::string& bytes) const;
    /// Where the text then lies.
    const Rect2d& text() const { return text_; }

private:
    void place(const Range& line);
    void dropWhatIsCutAway(const Range& line);

    const Content& content_;
    const PageMove& move_;
    const std::vector<bool>& taken_;
    Footprint covers_;
    bool keepsEdge_ = false; ///< the old edge of the page hides something, and so has to go on clipping
    Matx33d whole_;
    Rect2d text_;
    std::vector<Matx33d> lines_;
    std::vector<char> isAbsent_; ///< it is on the other side of a spread, or not on the page
};

} // namespace cv::nick::pdf
