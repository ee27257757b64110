// SPDX-License-Identifier: Apache-2.0
#include "document/deskew.hpp"

#include <cmath>
#include <vector>

#include "document/geometry.hpp"

namespace cv::nick {
namespace {

constexpr double DEGREE = CV_PI / 180;

/// Lines slope by `angle` in the middle of the text, and by `fan` more for each standard deviation further down.
struct Slope
{
    double angle = 0;
    double fan = 0;
    double sharpness = 0;
};

/// A sample of a page's ink, which is projected along trial slopes.
class InkCloud
{
public:
    InkCloud(const Mat1b& binary, int letterHeight) : bin_(std::max(letterHeight / 10.0, 1.0))
    {
        constexpr double MOST_POINTS = 20000;
        const double share = MOST_POINTS / static_cast<double>(binary.total() - countNonZero(binary) + 1);
        RNG random(1);
        for (int y = 0; y < binary.rows; y++)
        {
            const uchar *row = binary[y], *end = row + binary.cols;
            for (const uchar* ink = row; (ink = std::find(ink, end, 0)) != end; ink++)
            {
                // Spread over the pixel's height, or the pixel grid itself would favour a slope of zero.
                if (random.uniform(0.0, 1.0) < share)
                    points_.emplace_back(static_cast<float>(ink - row),
                                         static_cast<float>(y) + random.uniform(0.F, 1.F));
            }
        }
        Scalar middle, deviation;
        if (!points_.empty())
            meanStdDev(points_, middle, deviation);
        centre_ = Point2d(middle[0], middle[1]);
        spread_ = std::max(deviation[1], 1.0);
        reach_ = binary.rows + binary.cols;
    }

    Point2d centre() const { return centre_; }
    double spread() const { return spread_; }

    /// The best slope on a grid of `step` degrees, up to `angles` and `fans` steps either way from `from`.
    Slope search(const Slope& from, double step, int angles, int fans) const
    {
        Slope best = tried(from.angle, from.fan);
        for (int a = -angles; a <= angles; a++)
        {
            for (int f = -fans; f <= fans; f++)
            {
                const Slope trial = tried(from.angle + a * step * DEGREE, from.fan + f * step * DEGREE);
                best = trial.sharpness > best.sharpness ? trial : best;
            }
        }
        return best;
    }

private:
    /// Level lines give a profile with steep flanks.
    Slope tried(double angle, double fan) const
    {
        const double slope = std::tan(angle), change = fan / spread_, perBin = 1 / bin_;
        const double lastBin = std::floor(2 * reach_ * perBin);
        std::vector<int> profile(static_cast<size_t>(lastBin) + 1);
        for (const Point2f& point : points_)
        {
            const double x = point.x - centre_.x, y = point.y - centre_.y;
            const double level = (y - x * slope) / (1 + x * change);
            // At the vanishing point it is infinite or NaN, both of which this form holds in range.
            profile[static_cast<size_t>(std::min(lastBin, std::max(0.0, (level + reach_) * perBin)))]++;
        }
        double sharpness = 0;
        for (size_t i = 1; i < profile.size(); i++)
            sharpness += std::pow(profile[i] - profile[i - 1], 2);
        return {angle, fan, sharpness};
    }

    std::vector<Point2f> points_;
    double bin_;
    Point2d centre_;
    double spread_;
    double reach_;
};

} // namespace

Matx33d levelLines(const Mat1b& binary, int letterHeight)
{
    // Resampling blurs, so each correction has to earn it.
    constexpr double LEAST_ANGLE = 0.25 * DEGREE;
    constexpr double LEAST_GAIN = 1.15;
    // Any more would stretch one side of the page to several times the other.
    constexpr double MOST_TAPER = 0.4;

    const InkCloud ink(binary, letterHeight);
    const Slope level = ink.search({}, 0, 0, 0);
    Slope slope = ink.search(ink.search(level, 0.5, 30, 0), 0.1, 4, 0);
    const Slope fanned = ink.search(ink.search(slope, 0.5, 6, 6), 0.125, 2, 2);
    const double taper = std::abs(fanned.fan) / ink.spread() * std::max(ink.centre().x, binary.cols - ink.centre().x);
    if (fanned.sharpness > LEAST_GAIN * slope.sharpness && taper < MOST_TAPER)
        slope = fanned;
    if (slope.fan == 0 && (std::abs(slope.angle) < LEAST_ANGLE || slope.sharpness < 1.05 * level.sharpness))
        return Matx33d::eye();

    const double c = std::cos(slope.angle), s = std::sin(slope.angle);
    const Matx33d turn(c, s, 0, -s, c, 0, 0, 0, 1), perspective(1, 0, 0, 0, 1, 0, slope.fan / ink.spread(), 0, 1);
    return translation(ink.centre()) * perspective * turn * translation(-ink.centre());
}

} // namespace cv::nick
