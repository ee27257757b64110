// SPDX-License-Identifier: Apache-2.0
#include "photo/paper.hpp"

#include "photo/camera.hpp"
#include "photo/roll.hpp"
#include "support/lists.hpp"
#include "support/parallel.hpp"

namespace cv::nick::photo {
namespace {

/// If it `isWanted`, it swaps x and y.
Matx33d transposition(bool isWanted)
{
    return isWanted ? Matx33d(0, 1, 0, 1, 0, 0, 0, 0, 1) : Matx33d::eye();
}

/// Finds the likeliest Roll by the method of Levenberg and Marquardt.
class RollFit
{
public:
    /// If it `isTransposed`, the paper bends from its top to its bottom.
    RollFit(const Outline& outline, bool isTransposed)
        : fromSquare_(fromSquareTo(outline.corners) * transposition(isTransposed)), frame_(outline.photo),
          noise_(std::max(frame_.width, frame_.height) / Scene::SIDE / 2)
    {
        constexpr double HIDDEN = 0.01, CORNER = 2; // weights; a clear point has 1
        for (int i = 0; i < 4; i++)
        {
            const int side = isTransposed ? 3 - i : i;
            const std::vector<EdgePoint>& points = outline.sides[i].points;
            // A straight side is told well enough by some of its points.
            const int step = side % 2 == 1 ? static_cast<int>(points.size()) / Roll::SLICES + 1 : 1;
            for (size_t k = 0; k < points.size(); k += step)
                sightings_.push_back({points[k], side, (std::pow(points[k].evidence, 6) + HIDDEN) * step});
            for (const int end : {i, (i + 1) % 4})
                sightings_.push_back({{outline.corners[end], 0}, side, CORNER});
        }
    }

    /// Changes the first so many unknowns. Returns the cost that remains.
    double refine(int count)
    {
        double cost = 0, damping = 1;
        // At first it is far off, and no point counts as a stray.
        for (const double tolerance : {16, 8, 4, 2, 1, 1, 1})
        {
            const Mat1d misses = missesOf(unknowns_);
            Mat1d roots(misses.size());
            cost = costOf(misses, tolerance, roots);
            const Mat1d slopes = slopesOf(misses, roots, count);
            const Mat1d normal = slopes * slopes.t(), descent = slopes * misses.mul(roots).t();
            for (int attempt = 0; attempt < 4; attempt++, damping *= 10)
            {
                Mat1d step;
                solve(normal + damping * Mat1d::eye(count, count), descent, step, DECOMP_CHOLESKY);
                Roll::Unknowns moved = unknowns_;
                std::transform(moved.val, moved.val + count, step.begin(), moved.val, std::minus());
                if (const double less = costOf(missesOf(moved), tolerance, roots); less < cost)
                {
                    std::tie(unknowns_, cost, damping) = std::tuple(moved, less, std::max(damping / 10, 1.0));
                    break;
                }
            }
        }
        return cost;
    }

    Roll roll() const { return {fromSquare_, frame_, unknowns_}; }

    bool fitsEdges() const
    {
        // So many of each side's clear points lie within so many deviations. A finger may hide the others.
        constexpr double SHARE = 0.93, CLOSE = 2.5;
        const Roll paper = roll();
        std::array<std::vector<double>, 4> misses;
        for (const Sighting& each : sightings_)
        {
            if (each.point.evidence >= Side::CLEAR)
                misses[each.side].push_back(std::abs(paper.missOf(each.point.place, each.side)));
        }
        return countIf(misses, [&](const auto& own) { return quantileOf(own, SHARE) < CLOSE * noise_; }) == 4;
    }

private:
    struct Sighting
    {
        EdgePoint point;
        int side;
        double weight;
    };

    /// In deviations: those of the points, of the bends between the slices, and then of the rest that is expected.
    Mat1d missesOf(const Roll::Unknowns& x) const
    {
        // The errors along an edge are not independent, so the lens is held more tightly than lenses vary.
        constexpr double BEND = 0.2, SLOPE = 0.5, LENS = 0.1;
        const Roll paper(fromSquare_, frame_, x);
        Mat1d misses(1, static_cast<int>(sightings_.size()) + 2 * Roll::SLICES + 1);
        double* next = misses[0];
        for (const Sighting& each : sightings_)
            *next++ = paper.missOf(each.point.place, each.side) / noise_;
        for (int i = Roll::SLOPES + 1; i < Roll::UNKNOWNS; i++)
            *next++ = (x[i] - x[i - 1]) / BEND;
        for (int i = Roll::SLOPES; i < Roll::UNKNOWNS; i++)
            *next++ = x[i] / SLOPE;
        *next++ = x[Roll::ZOOM] / LENS;
        *next = std::accumulate(x.val + Roll::SLOPES, x.val + Roll::UNKNOWNS, 0.0); // the turn takes over their mean
        return misses;
    }

    /// A stray point or a crease costs only the logarithm of its miss. It sets the `roots` of the weights that follow.
    double costOf(const Mat1d& misses, double tolerance, Mat1d& roots) const
    {
        const int points = static_cast<int>(sightings_.size());
        double cost = 0;
        for (int i = 0; i < misses.cols; i++)
        {
            const double weight = i < points ? sightings_[i].weight : 1;
            const double usual = i < points ? tolerance : i < points + Roll::SLICES - 1 ? 2 : 10;
            const double excess = misses(i) * misses(i) / (usual * usual);
            roots(i) = std::sqrt(weight / (1 + excess));
            cost += weight * usual * usual * std::log1p(excess);
        }
        return cost;
    }

    /// How each of the first unknowns changes the weighted misses.
    Mat1d slopesOf(const Mat1d& misses, const Mat1d& roots, int count) const
    {
        constexpr double STEP = 1e-6;
        Mat1d slopes(count, misses.cols);
        for (int k = 0; k < count; k++)
        {
            Roll::Unknowns moved = unknowns_;
            moved[k] += STEP;
            multiply(missesOf(moved) - misses, roots, slopes.row(k), 1 / STEP);
        }
        return slopes;
    }

    Matx33d fromSquare_;
    Rect2f frame_;
    double noise_; ///< the deviation of a traced point, in pixels
    std::vector<Sighting> sightings_;
    Roll::Unknowns unknowns_;
};

} // namespace

Paper paperWithin(const Outline& outline)
{
    // A bend must leave at most this share of the cost, since it also explains a little of any crumpling or noise.
    constexpr double LEFT = 0.7, BY_CHANCE = 6;
    std::array fits{RollFit(outline, false), RollFit(outline, true)};
    const double limit = LEFT * fits[0].refine(Roll::SLOPES) - BY_CHANCE;
    const bool isExact = fits[0].fitsEdges();
    const PagePlane plane = planeThrough(outline.corners, outline.photo, isExact);
    std::array costs{limit, limit};
    inParallel(limit > 0 ? 2 : 0, [&](int i) { costs[i] = fits[i].refine(Roll::UNKNOWNS); });
    const bool isTransposed = costs[1] < costs[0];
    if (!(costs[isTransposed] < limit))
        return {{layout::homography(plane.fromSource), plane.size}, isExact};
    const auto roll = std::make_shared<Roll>(fits[isTransposed].roll());
    const double unit = isTransposed ? plane.size.width : plane.size.height, length = unit * roll->length();
    return {{layout::followedBy(roll, Matx33d::diag({unit, unit, 1}) * transposition(isTransposed)),
             isTransposed ? Size2d(unit, length) : Size2d(length, unit), true},
            fits[isTransposed].fitsEdges()};
}

} // namespace cv::nick::photo
