// SPDX-License-Identifier: Apache-2.0
#include "layout/deskew.hpp"

#include <cmath>

#include "layout/line_finder.hpp"
#include "support/images/geometry.hpp"

namespace cv::nick::layout {
namespace {

/// Lines slope by `angle` in the middle of the text, and by `fan` more for each standard deviation further down.
struct Skew
{
    double angle = 0; ///< in degrees, as is the fan
    double fan = 0;
    double sharpness = 0;
};

/// A sample of a page's ink, which is projected along trial slopes.
class InkProjector
{
public:
    InkProjector(std::vector<Point2f> points, double bin) : points_(std::move(points)), bin_(std::max(bin, 1.0))
    {
        Scalar middle, deviation;
        if (!points_.empty())
            meanStdDev(points_, middle, deviation);
        centre_ = Point2d(middle[0], middle[1]);
        spread_ = std::max(deviation[1], 1.0);
        for (Point2f& point : points_)
        {
            point -= Point2f(centre_);
            reach_ = std::max(reach_, 1.5 * norm(point));
        }
    }

    Point2d centre() const { return centre_; }
    double taperOf(const Skew& skew) const { return skew.fan * CV_PI / 180 / spread_; }

    /// The best slope on a grid of `step` degrees, up to `angles` and `fans` steps either way from `from`.
    Skew search(const Skew& from, double step, int angles, int fans) const
    {
        Skew best = tried(from);
        for (int a = -angles; a <= angles; a++)
        {
            for (int f = -fans; f <= fans; f++)
            {
                const Skew trial = tried({from.angle + a * step, from.fan + f * step});
                best = trial.sharpness > best.sharpness ? trial : best;
            }
        }
        return best;
    }

private:
    /// Scores a trial by its projection profile, which has steep flanks if the lines are level.
    Skew tried(Skew skew) const
    {
        const Matx33f turn = rotation(skew.angle);
        const auto taper = static_cast<float>(taperOf(skew)), perBin = static_cast<float>(1 / bin_);
        const float middle = std::floor(static_cast<float>(reach_) * perBin), lastBin = 2 * middle;
        std::vector<int> profile(static_cast<size_t>(lastBin) + 1);
        for (const Point2f& point : points_)
        {
            const float x = turn(0, 0) * point.x + turn(0, 1) * point.y;
            const float level = (turn(1, 0) * point.x + turn(1, 1) * point.y) / (1 + x * taper);
            // At the vanishing point, `level` is infinite or NaN. This order of min and max keeps both in range.
            profile[static_cast<int>(std::min(lastBin, std::max(0.F, level * perBin + middle)))]++;
        }
        int64 sharpness = 0;
        for (size_t i = 1; i < profile.size(); i++)
            sharpness += int64{profile[i] - profile[i - 1]} * (profile[i] - profile[i - 1]);
        skew.sharpness = static_cast<double>(sharpness);
        return skew;
    }

    std::vector<Point2f> points_;
    double bin_;
    Point2d centre_;
    double spread_;
    double reach_ = 0;
};

Skew sharper(const Skew& a, const Skew& b)
{
    return b.sharpness > a.sharpness ? b : a;
}

std::vector<Point2f> transformed(std::vector<Point2f> points, const Matx33d& transform)
{
    if (!points.empty())
        perspectiveTransform(points, points, transform);
    return points;
}

/// For lines that run nearly across the `page`.
Matx33d refineDeskew(const std::vector<Point2f>& ink, float letterSize, const Rect2f& page)
{
    // A smaller angle, in degrees, is within the error of the search. A perspective must sharpen the profile by
    // MIN_GAIN.
    constexpr double MIN_ANGLE = 0.15;
    constexpr double MIN_GAIN = 1.25;
    // A larger taper would stretch one side of the page to several times the other.
    constexpr double MAX_TAPER = 0.4;

    const InkProjector projector(ink, letterSize / 6);
    const Skew level = projector.search({}, 0, 0, 0);
    // On a short line, the first search may be two degrees off.
    Skew skew = projector.search(projector.search(level, 0.5, 6, 0), 0.1, 6, 0);
    const Skew fanned = projector.search(projector.search(skew, 0.5, 6, 6), 0.125, 2, 2);
    const double reach = std::max(projector.centre().x - page.x, rightOf(page) - projector.centre().x);
    if (fanned.sharpness > MIN_GAIN * skew.sharpness && std::abs(projector.taperOf(fanned)) * reach < MAX_TAPER)
        skew = fanned;
    if (skew.fan == 0 && (std::abs(skew.angle) < MIN_ANGLE || skew.sharpness < 1.05 * level.sharpness))
        return Matx33d::eye();
    const Matx33d perspective(1, 0, 0, 0, 1, 0, projector.taperOf(skew), 0, 1);
    return translation(projector.centre()) * perspective * rotation(skew.angle) * translation(-projector.centre());
}

/// To within the pixel that no search can resolve. The second search may just have undone an error of the first.
bool isOnlyShifted(const std::vector<Point2f>& before, const std::vector<Point2f>& after)
{
    if (before.empty())
        return true;
    const Mat moves = Mat(after) - Mat(before);
    return norm(moves - mean(moves), NORM_INF) < 1;
}

} // namespace

double findSkew(const std::vector<Point2f>& ink, float letterSize)
{
    // The strokes of a few letters line up along their slant, so a steep angle has to be clearly better.
    constexpr double STEEP_GAIN = 1.3, MIN_GAIN = 1.05;
    const InkProjector projector(ink, letterSize / 3);
    const auto around = [&](double angle, int steps) {
        return sharper(projector.search({angle}, 0.5, steps, 0), projector.search({angle + 90}, 0.5, steps, 0));
    };
    const Skew level = around(0, 0), gentle = around(0, 16), steep = around(45, 74);
    const Skew best = steep.sharpness > STEEP_GAIN * gentle.sharpness ? steep : gentle;
    return best.sharpness > MIN_GAIN * level.sharpness ? std::remainder(best.angle, 90) : 0;
}

Matx33d deskewed(const Page& page, Matx33d plane, bool mayRunDown)
{
    constexpr int SAMPLE = 6000;
    const std::vector<Point2f> ink = page.sampleLetters(SAMPLE);
    // The strokes of two or three letters line up at any angle.
    constexpr float FEWEST_LETTERS = 4;
    if (longerSide(boundingRect(ink)) < FEWEST_LETTERS * page.letterSize)
        return plane;
    const Matx33d given = plane;
    plane = rotation(findSkew(transformed(ink, plane), page.letterSize)) * plane;
    const Matx33d turn = rotation(mayRunDown && runsDown(page, homography(plane)) ? 90 : 0), across = turn * plane;
    const Box bounds = homography(across)->boxFromSource(Box(Point2f(), Size2f(page.grey.size())));
    plane = turn.t() * refineDeskew(transformed(ink, across), page.letterSize, bounds) * across;
    return isOnlyShifted(transformed(ink, given), transformed(ink, plane)) ? given : plane;
}

} // namespace cv::nick::layout
