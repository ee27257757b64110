// SPDX-License-Identifier: Apache-2.0
// The one answer to whether something is text. The text network gives it, from what a word looks like, from what it
// was read as, and from its neighbours. A change to its features needs it to be trained again.
#pragma once

#include "layout/appearance.hpp"
#include "reading/line_reader.hpp"

namespace cv::nick {

/// A word of a reading, or a whole line in which nothing has been read.
struct Candidate
{
    int reading;
    int word; ///< -1 for a whole line
    layout::Box box;
    std::vector<int> shapes;
    float isText = 0; ///< a probability
    float isRead = 0; ///< the probability that it is text, and that enough of its reading is right
};

class Judge
{
public:
    /// The readings that it is asked about are those of these lines, which were found in these `boxes`.
    Judge(const layout::Page& page, const std::vector<layout::Box>& boxes, const std::vector<layout::Line>& lines);

    /// The candidates, line by line, with the inputs of the network.
    std::vector<Candidate> describe(const std::vector<Reading>& readings, Mat1f& features, Mat1i& neighbours) const;
    /// The same with their probabilities.
    std::vector<Candidate> judge(const std::vector<Reading>& readings) const;

private:
    const std::vector<layout::Box>& boxes_;
    layout::Appearance appearance_;
    Mat1f ofLines_;
    bool isCrop_; ///< the picture holds a few words, and little else
};

} // namespace cv::nick
