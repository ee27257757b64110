// SPDX-License-Identifier: Apache-2.0
#include "match/registration.hpp"

#include <bitset>

#include "opencv2/nick/stages.hpp"
#include "support/images/geometry.hpp"
#include "support/lists.hpp"

namespace cv::nick::match {
namespace {

using photo::Field;
using photo::FieldFit;

constexpr int BLOCK = 24; // the side of what is matched, in the pixels of a reduced map

struct Correspondence
{
    const Landmark *fixed, *moving;
    int distance;

    int quarterTurns() const { return (moving->quarterTurns - fixed->quarterTurns + 4) % 4; }

    /// Where this pair alone would put a point of the fixed map.
    Point2f predict(Point2f point) const
    {
        Point2f way = (point - fixed->place) * (moving->size / fixed->size);
        for (int turn = 0; turn < quarterTurns(); turn++)
            way = {-way.y, way.x};
        return moving->place + way;
    }
};

std::vector<Correspondence> matchLandmarks(const Fingerprint& moving, const Fingerprint& fixed)
{
    constexpr int FURTHEST = 13; // bits of 64
    constexpr size_t MOST = 500;
    std::vector<Correspondence> pairs;
    for (const Landmark& one : fixed.landmarks)
    {
        Correspondence best{&one, nullptr, FURTHEST + 1};
        for (const Landmark& other : moving.landmarks)
        {
            if (const auto distance = static_cast<int>(std::bitset<64>(one.descriptor ^ other.descriptor).count());
                distance < best.distance)
                best = {&one, &other, distance};
        }
        if (best.moving != nullptr)
            pairs.push_back(best);
    }
    sortBy(pairs, [](const Correspondence& pair) { return pair.distance; });
    pairs.resize(std::min(pairs.size(), MOST));
    return pairs;
}

/// By least squares. Where the pairs lie in one row, the `seed` decides the rest.
Matx23f affineThrough(const std::vector<Correspondence>& pairs, const Correspondence& seed)
{
    constexpr float ARM = 12;
    Matx33d normal;
    Matx23d right;
    const auto add = [&](Point2f from, Point2f to) {
        const Matx31d point(from.x, from.y, 1);
        normal += point * point.t();
        right += Matx21d(to.x, to.y) * point.t();
    };
    for (const Correspondence& pair : pairs)
        add(pair.fixed->place, pair.moving->place);
    for (const Point2f& arm : {Point2f(ARM, 0), Point2f(0, ARM), Point2f(-ARM, -ARM)})
        add(seed.fixed->place + arm, seed.predict(seed.fixed->place + arm));
    return right * normal.inv();
}

/// Finds the affine transform with the most inliers, as RANSAC does. One pair gives a rotation and a rough scale, so it
/// is enough for a hypothesis.
std::pair<Matx23f, std::vector<Correspondence>> consensusOf(const std::vector<Correspondence>& pairs)
{
    constexpr size_t SEEDS = 40;
    std::pair<Matx23f, std::vector<Correspondence>> best;
    for (size_t i = 0; i < std::min(pairs.size(), SEEDS); i++)
    {
        const Correspondence& seed = pairs[i];
        const std::vector<Correspondence> alike = filtered(pairs, [&](const Correspondence& pair) {
            const float scales = pair.moving->size / pair.fixed->size * seed.fixed->size / seed.moving->size;
            return pair.quarterTurns() == seed.quarterTurns() && scales > 0.75F && scales < 1.33F;
        });
        std::vector<Correspondence> agreeing = filtered(alike, [&](const Correspondence& pair) {
            return norm(seed.predict(pair.fixed->place) - pair.moving->place) <
                   6 + 0.13 * norm(pair.fixed->place - seed.fixed->place);
        });
        Matx23f affine;
        for (const float reach : {45.F, 24.F, 16.F})
        {
            affine = affineThrough(agreeing, seed);
            agreeing = filtered(alike, [&](const Correspondence& pair) {
                return norm(Point2f(affine * Vec3f(pair.fixed->place.x, pair.fixed->place.y, 1)) - pair.moving->place) <
                       reach;
            });
        }
        if (agreeing.size() > best.second.size())
            best = {affine, agreeing};
    }
    return best;
}

struct Shift
{
    Point2f place, by;
    float weight;
};

void fitShifts(Registration& registration, const std::vector<Shift>& shifts, Size size, int cells, double stiffness)
{
    const Field shape(Rect2f(Point2f(), Size2f(size)), cells);
    FieldFit across(shape), down(shape);
    for (const Shift& shift : shifts)
    {
        across.addValue(shift.place, shift.by.x, shift.weight);
        down.addValue(shift.place, shift.by.y, shift.weight);
    }
    registration.across = across.solve(stiffness, {1, 0});
    registration.down = down.solve(stiffness, {0, 1});
}

/// The shift, of at most `reach`, under which a block of `fixed` best fits `moved`, which is padded by that much.
std::optional<Shift> bestShift(const Mat1s& fixed, const Mat1s& moved, const Mat1d& movedSquares, Point corner,
                               int reach)
{
    constexpr double MIN_SIMILARITY = 0.55;
    const Rect block(corner, Size(BLOCK, BLOCK));
    const double energy = fixed(block).dot(fixed(block));
    Mat1f similarity(2 * reach + 1, 2 * reach + 1);
    for (int i = 0; i < static_cast<int>(similarity.total()); i++)
    {
        const Point first = corner + Point(i % similarity.cols, i / similarity.cols);
        int products = 0;
        for (int y = 0; y < BLOCK; y++)
        {
            const short *a = &fixed(corner.y + y, corner.x), *b = &moved(first.y + y, first.x);
            for (int x = 0; x < BLOCK; x++)
                products += a[x] * b[x];
        }
        const double other = movedSquares(first) + movedSquares(first + Point(BLOCK, BLOCK)) -
                             movedSquares(first + Point(BLOCK, 0)) - movedSquares(first + Point(0, BLOCK));
        similarity[0][i] = static_cast<float>(products / std::sqrt(energy * (other + block.area())));
    }
    double most = 0;
    Point peak;
    minMaxLoc(similarity, nullptr, &most, nullptr, &peak);
    if (most < MIN_SIMILARITY || !Rect(1, 1, 2 * reach - 1, 2 * reach - 1).contains(peak))
        return {};
    const auto bend = [&](Point step) {
        return 2 * similarity(peak) - similarity(peak - step) - similarity(peak + step) + 1e-6F;
    };
    const auto offset = [&](Point step) {
        return (similarity(peak + step) - similarity(peak - step)) / (2 * bend(step));
    };
    // The shift is that of the block's ink, which may lie to one side of it.
    const Moments mass = moments(Mat(abs(fixed(block))));
    return Shift{Point2f(corner) + Point2f(Point2d(mass.m10, mass.m01) / mass.m00) + Point2f(0.5F, 0.5F),
                 Point2f(peak - Point(reach, reach)) + Point2f(offset({1, 0}), offset({0, 1})),
                 static_cast<float>(std::pow(most, 6))};
}

/// Reduced by `pixel`, and with a blank border.
Mat1s detailOf(const Mat1b& map, int pixel, int border)
{
    Mat1b reduced;
    copyMakeBorder(map, reduced, 0, pixel - 1, 0, pixel - 1, BORDER_CONSTANT);
    resize(reduced(Rect(Point(), reduced.size() / pixel * pixel)), reduced, reduced.size() / pixel, 0, 0, INTER_AREA);
    GaussianBlur(reduced, reduced, Size(3, 3), 0);
    Mat1s detail = withoutStripes(reduced, 13);
    copyMakeBorder(detail, detail, border, border, border, border, BORDER_CONSTANT);
    return detail;
}

/// The shifts of the blocks that have ink. The list is empty unless a good share of them is matched.
std::vector<Shift> blockShifts(const Registration& registration, const Mat1b& moving, const Mat1b& fixed, int pixel,
                               int reach)
{
    constexpr double MIN_DEVIATION = 3, MIN_SHARE = 0.25;
    const int pitch = pixel > 1 ? BLOCK / 2 : BLOCK * 3 / 4;
    const Mat1s still = detailOf(fixed, pixel, BLOCK / 2),
                moved = detailOf(registration.warp(moving, Rect(Point(), fixed.size())), pixel, BLOCK / 2 + reach);
    Mat1d sums, squares;
    integral(moved, sums, squares, CV_64F, CV_64F);
    std::vector<Shift> shifts;
    double inked = 0;
    for (int y = 0; y + BLOCK <= still.rows; y += pitch)
    {
        for (int x = 0; x + BLOCK <= still.cols; x += pitch)
        {
            if (norm(still(Rect(x, y, BLOCK, BLOCK))) < MIN_DEVIATION * BLOCK)
                continue;
            inked++;
            if (const auto shift = bestShift(still, moved, squares, {x, y}, reach))
            {
                const Point2f place = (shift->place - Point2f(BLOCK, BLOCK) / 2) * pixel,
                              there = place + shift->by * pixel;
                shifts.push_back({place,
                                  there - place + Point2f(registration.across.at(there), registration.down.at(there)),
                                  shift->weight});
            }
        }
    }
    return static_cast<double>(shifts.size()) >= MIN_SHARE * inked ? shifts : std::vector<Shift>();
}

/// Bends the registration to the `agreeing` pairs, and then to those that are about where it expects them.
std::vector<Shift> followPairs(Registration& registration, std::vector<Correspondence> agreeing,
                               const std::vector<Correspondence>& all, Size size)
{
    // In pixels, and as a share of the way to the nearest pair that agrees.
    constexpr double REACH = 7, DRIFT = 0.2;
    const Matx22f back = registration.affine.get_minor<2, 2>(0, 0).inv();
    const auto shiftOf = [&](const Correspondence& pair) {
        const Point2f straight = registration.affine * Vec3f(pair.fixed->place.x, pair.fixed->place.y, 1);
        return Shift{pair.fixed->place, back * (pair.moving->place - straight), 0.3F};
    };
    const int quarterTurns = agreeing.front().quarterTurns();
    for (int round = 0;; round++)
    {
        fitShifts(registration, mapped(agreeing, shiftOf), size, 12, 0.15);
        if (round == 3)
            return mapped(agreeing, shiftOf);
        agreeing = filtered(all, [&](const Correspondence& pair) {
            double nearest = HUGE_VAL;
            for (const Correspondence& other : agreeing)
                nearest = other.fixed == pair.fixed ? nearest
                                                    : std::min(nearest, norm(other.fixed->place - pair.fixed->place));
            return pair.quarterTurns() == quarterTurns &&
                   norm(registration.toMoving(pair.fixed->place) - pair.moving->place) <
                       REACH + DRIFT * std::min(nearest, 300.0);
        });
    }
}

} // namespace

Mat1b Registration::warp(const Mat1b& moving, const Rect& area) const
{
    Mat moved;
    resamplePage(moving, moved, area.size(), [&](Point2f point) { return toMoving(point + Point2f(area.tl())); }, {});
    return moved;
}

std::optional<Registration> registerPages(const Fingerprint& moving, const Fingerprint& fixed)
{
    constexpr size_t MIN_PAIRS = 8;
    constexpr double MAX_STRETCH = 1.5;
    const std::vector<Correspondence> all = matchLandmarks(moving, fixed);
    const auto [affine, pairs] = consensusOf(all);
    const Matx22f linear = affine.get_minor<2, 2>(0, 0);
    Vec2f stretches;
    SVD::compute(linear, stretches);
    if (pairs.size() < MIN_PAIRS || determinant(linear) <= 0 || stretches[0] > MAX_STRETCH * stretches[1])
        return {};
    const Size size = fixed.ink.size();
    Registration registration{affine, Field(Rect2f(Point2f(), Size2f(size)), 1),
                              Field(Rect2f(Point2f(), Size2f(size)), 1)};
    const std::vector<Shift> anchors = followPairs(registration, pairs, all, size);

    // Each pass carries the fit a little further into the parts that are still too far off to match.
    const auto refine = [&](int pixel, int reach, int cells, double stiffness) {
        for (int pass = 0; pass < (pixel > 1 ? 5 : 1); pass++)
        {
            const std::vector<Shift> shifts = blockShifts(registration, moving.ink, fixed.ink, pixel, reach);
            if (shifts.size() < 3)
                return false;
            const Registration before = registration;
            fitShifts(registration, pixel > 2 ? joined(std::vector{shifts, anchors}) : shifts, size, cells, stiffness);
            const auto hasMoved = [&](const Shift& shift) {
                return norm(registration.toMoving(shift.place) - before.toMoving(shift.place)) > pixel;
            };
            if (countIf(shifts, hasMoved) < 2)
                break;
        }
        return true;
    };
    if (!refine(3, 5, 20, 0.05) || !refine(2, 3, 30, 0.02) || !refine(1, 2, 44, 0.02))
        return {};
    return registration;
}

} // namespace cv::nick::match
