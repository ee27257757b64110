// SPDX-License-Identifier: Apache-2.0
// The 8-connected blobs of ink of a page, as runs. A label image would take four bytes for each pixel, paper included.
#pragma once

#include <algorithm>
#include <vector>

#include <opencv2/core.hpp>

namespace cv::nick {

class Blobs
{
public:
    /// Ink is 0 and paper 255.
    explicit Blobs(const Mat& binary);

    int count() const { return count_; }

    /// Calls `visit(y, Range columns, int blob)` for each run, from the top. Blobs are numbered from 0.
    template <class Visit>
    void forEachRun(const Visit& visit) const
    {
        for (size_t y = 0; y + 1 < rowStarts_.size(); y++)
        {
            for (int i = rowStarts_[y]; i < rowStarts_[y + 1]; i++)
                visit(static_cast<int>(y), runs_[i].columns, runs_[i].set);
        }
    }

    /// Sets the pixels of `image` to 255 in each blob that `wanted(int blob)` holds for.
    template <class Wanted>
    void paint(Mat1b& image, const Wanted& wanted) const
    {
        forEachRun([&](int y, Range columns, int blob) {
            if (wanted(blob))
                std::fill(image[y] + columns.start, image[y] + columns.end, 255);
        });
    }

private:
    struct Run
    {
        Range columns;
        int set; ///< an earlier run of the same blob, or the run itself; in the end, the blob's number
    };

    int rootOf(int run);

    std::vector<Run> runs_;
    std::vector<int> rowStarts_;
    int count_ = 0;
};

} // namespace cv::nick
