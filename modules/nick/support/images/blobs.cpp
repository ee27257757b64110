// SPDX-License-Identifier: Apache-2.0
#include "support/images/blobs.hpp"

#include <algorithm>
#include <cstring>

namespace cv::nick {
namespace {

int nextWith(const uchar* row, int from, int end, int value)
{
    const void* found = std::memchr(row + from, value, end - from);
    return found == nullptr ? end : static_cast<int>(static_cast<const uchar*>(found) - row);
}

} // namespace

Blobs::Blobs(const Mat& binary) : rowStarts_{0}
{
    for (int y = 0; y < binary.rows; y++)
    {
        const uchar* row = binary.ptr(y);
        const int aboveEnd = rowStarts_[y];
        int above = rowStarts_[std::max(y - 1, 0)];
        for (int x = nextWith(row, 0, binary.cols, 0); x < binary.cols;)
        {
            const Range columns(x, nextWith(row, x, binary.cols, 255));
            const int run = static_cast<int>(runs_.size());
            runs_.push_back({columns, run});
            while (above < aboveEnd && runs_[above].columns.end < columns.start)
                above++;
            for (int other = above; other < aboveEnd && runs_[other].columns.start <= columns.end; other++)
            {
                const int a = rootOf(run), b = rootOf(other);
                runs_[std::max(a, b)].set = std::min(a, b);
            }
            x = nextWith(row, columns.end, binary.cols, 0);
        }
        rowStarts_.push_back(static_cast<int>(runs_.size()));
    }
    for (size_t i = 0; i < runs_.size(); i++)
        runs_[i].set = runs_[i].set == static_cast<int>(i) ? count_++ : runs_[runs_[i].set].set;
}

int Blobs::rootOf(int run)
{
    while (runs_[run].set != run)
    {
        runs_[run].set = runs_[runs_[run].set].set;
        run = runs_[run].set;
    }
    return run;
}

} // namespace cv::nick
