// SPDX-License-Identifier: Apache-2.0
// The label phase on the CPU: a union-find over blocks of 2 x 2 pixels.
#include <utility>

#include <opencv2/core.hpp>
#include <opencv2/core/hal/intrin.hpp>

#include "flatten/cpu_phases.hpp"
#include "flatten/rules.hpp"
#include "simd/stripes.hpp"

namespace cv::nick::cpu {
namespace {

using namespace rules;

/// The members of a row of blocks, with room for an empty block at either end, and their votes.
class BlockRow
{
public:
    explicit BlockRow(int count) : members_(scratchRows<uchar>(1, count)), votes_(scratchRows<short>(1, count)) {}

    void read(const Mat1b& marks, int y)
    {
        const uchar* top = marks[2 * y];
        pageRowOperations().blocks(top, 2 * y + 1 < marks.rows ? marks[2 * y + 1] : nullptr, members_[0], votes_[0],
                                   members_.cols);
        std::memset(members_[0] + members_.cols, 0, sizeof(uint64));
    }

    const uchar* members() const { return members_[0]; }
    const short* votes() const { return votes_[0]; }

    /// Calls `visit(Range)` for each run of blocks that touch one another.
    template <class Visit>
    void forEachRun(const Visit& visit) const
    {
        const uchar* const members = members_[0];
        for (int x = 0, count = members_.cols; x < count;)
        {
            uint64 eight = 0;
            std::memcpy(&eight, members + x, sizeof eight);
            if (eight == 0)
            {
                x += sizeof eight;
                continue;
            }
            const auto low = static_cast<unsigned>(eight);
            x += (low != 0 ? trailingZeros32(low) : 32 + trailingZeros32(static_cast<unsigned>(eight >> 32))) / 8;
            const int start = x++;
            while (touches(members[x], members[x - 1], -1, 0))
                x++;
            visit(Range(start, x));
        }
    }

private:
    Mat1b members_;
    Mat1s votes_;
};

/// An entry for each block, as NO_VOTES describes. Those of empty blocks are never touched.
class BlockSets
{
public:
    explicit BlockSets(const Mat1i& sets) : entries_(reinterpret_cast<int*>(sets.data)), width_(sets.cols) {}

    /// Adds a run as a set of its own.
    void addRun(const BlockRow& row, int y, Range run)
    {
        const int first = y * width_ + run.start;
        int votes = 0;
        for (int x = run.start; x < run.end; x++)
        {
            votes += row.votes()[x];
            entries_[y * width_ + x] = first;
        }
        entries_[first] = NO_VOTES + votes;
    }

    void joinUpwards(const BlockRow& row, const BlockRow& above, int y, Range run)
    {
        int joined = -1; // the blocks of a run above share their entry, so most of them need no search
        for (int x = run.start; x < run.end; x++)
        {
            for (int dx = -1; dx <= 1; dx++)
            {
                const int other = (y - 1) * width_ + x + dx;
                if (touches(row.members()[x], above.members()[x + dx], dx, -1) &&
                    (joined < 0 || entries_[other] != joined))
                    joined = unite(y * width_ + run.start, other);
            }
        }
    }

    int votesOf(int x, int y) const
    {
        int entry = entries_[y * width_ + x];
        while (entry >= 0)
            entry = entries_[entry];
        return entry - NO_VOTES;
    }

private:
    int rootOf(int block)
    {
        int root = block;
        while (entries_[root] >= 0)
            root = entries_[root];
        while (block != root)
            block = std::exchange(entries_[block], root);
        return root;
    }

    /// Returns the root.
    int unite(int a, int b)
    {
        const auto [first, second] = std::minmax({rootOf(a), rootOf(b)});
        if (first != second)
        {
            // Only a blob of more pixels than any device is given could reach these limits.
            const int64 both = int64{entries_[first]} + entries_[second] - NO_VOTES;
            entries_[first] = static_cast<int>(std::clamp<int64>(both, INT_MIN, -1));
            entries_[second] = first;
        }
        return first;
    }

    int* entries_;
    int width_;
};

} // namespace

void keepBlobs(const Mat1b& marks, int votesNeeded, const Mat1b& spare, Mat1b dst)
{
    // Page faults on fresh memory cost as much as the labelling itself, so `spare` is reused if it is large enough.
    const Size blocks(divUp(marks.cols, 2), divUp(marks.rows, 2));
    const bool fits = spare.u->size >= sizeof(int) * blocks.width * blocks.height;
    const Mat1i sets = fits ? Mat1i(blocks.height, blocks.width, reinterpret_cast<int*>(spare.u->data)) : Mat1i(blocks);
    BlockSets blockSets(sets);
    const Size work(4 * blocks.width, blocks.height);
    std::vector<uchar> startsStripe(blocks.height);
    forEachStripe(work, 0, [&](Range stripe) {
        startsStripe[stripe.start] = 1;
        BlockRow row(blocks.width), above(blocks.width);
        for (int y = stripe.start; y < stripe.end; y++, std::swap(row, above))
        {
            row.read(marks, y);
            row.forEachRun([&](Range run) {
                blockSets.addRun(row, y, run);
                blockSets.joinUpwards(row, above, y, run);
            });
        }
    });
    BlockRow row(blocks.width), above(blocks.width);
    for (int y = 1; y < blocks.height; y++)
    {
        if (startsStripe[y] == 0)
            continue;
        above.read(marks, y - 1);
        row.read(marks, y);
        row.forEachRun([&](Range run) { blockSets.joinUpwards(row, above, y, run); });
    }
    forEachStripe(work, 0, [&, width = marks.cols](Range stripe) {
        BlockRow here(blocks.width);
        for (int y = stripe.start; y < stripe.end; y++)
        {
            here.read(marks, y);
            const Range rows(2 * y, std::min(2 * y + 2, marks.rows));
            for (int v = rows.start; v < rows.end; v++)
                std::transform(marks[v], marks[v] + width, dst[v],
                               [](uchar mark) { return static_cast<uchar>(black_or_white(mark)); });
            here.forEachRun([&](Range run) {
                const bool stays = blockSets.votesOf(run.start, y) >= votesNeeded;
                for (int v = rows.start; v < rows.end && !stays; v++)
                    std::fill(dst[v] + 2 * run.start, dst[v] + std::min(2 * run.end, width), 255);
            });
        }
    });
}

void enlarge(const Mat1b& binary, const Mat1b& reduced, const Mat1b& grey, const Plan& plan, const Scale& scale,
             Mat1b dst)
{
    const auto pixelsOf = [&](int quad, int length) {
        return Range(std::clamp(quad_start(quad, scale.reduction), 0, length),
                     std::min(quad_start(quad + 1, scale.reduction), length));
    };
    const auto placeContour = [&](int x, int y) {
        const int flip =
            flip_of(plan.flags(std::min(y, binary.rows - 1) / scale.cell, std::min(x, binary.cols - 1) / scale.cell));
        std::array<int, 16> colours{}, greys{};
        for (int i = 0; i < 16; i++)
        {
            const Point from(std::clamp(x + i % 4 - 2, 0, binary.cols - 1),
                             std::clamp(y + i / 4 - 2, 0, binary.rows - 1));
            colours[i] = binary(from);
            greys[i] = reduced(from) ^ flip;
        }
        const int contour = contour_grey(colours.data(), greys.data());
        const Range rows = pixelsOf(y, dst.rows), columns = pixelsOf(x, dst.cols);
        for (int v = rows.start; v < rows.end; v++)
        {
            for (int u = columns.start; u < columns.end; u++)
                dst(v, u) = (grey(v, u) ^ flip) <= contour ? 0 : 255;
        }
    };
    forEachStripe(Size(dst.cols * scale.reduction, binary.rows + 1), 0, [&](Range stripe) {
        Ring<uchar> colours = ringOf(binary, 2);
        Mat1b plain = scratchRows<uchar>(1, dst.cols + scale.reduction);
        for (int y = stripe.start; y < stripe.end; y++)
        {
            const uchar *above = colours[y - 1], *below = colours[y];
            repeatEach(below, binary.cols + 1, scale.reduction, plain[0], plain.cols);
            const Range rows = pixelsOf(y, dst.rows);
            for (int v = rows.start; v < rows.end; v++)
                std::memcpy(dst[v], plain[0] - quad_start(0, scale.reduction), dst.cols);
            for (int x = 0; x <= binary.cols; x++)
            {
                if ((above[x - 1] ^ below[x]) | (above[x] ^ below[x]) | (below[x - 1] ^ below[x]))
                    placeContour(x, y);
            }
        }
    });
}

} // namespace cv::nick::cpu
