// SPDX-License-Identifier: Apache-2.0
#include "photo/field.hpp"

#include <array>
#include <numeric>

namespace cv::nick::photo {
namespace {

struct Term
{
    int node;
    double factor;
};

std::array<Term, 4> termsAt(const Field& field, Point2f point)
{
    const auto within = [](float place, int count) {
        return std::min(static_cast<float>(count) - 1.001F, std::max(0.F, place)); // this order also clamps NaN
    };
    const Point2f place = (point - field.origin) / field.cell;
    const double x = within(place.x, field.nodes.cols), y = within(place.y, field.nodes.rows);
    const int column = static_cast<int>(x), row = static_cast<int>(y), first = row * field.nodes.cols + column;
    const double right = x - column, lower = y - row;
    return {{{first, (1 - right) * (1 - lower)},
             {first + 1, right * (1 - lower)},
             {first + field.nodes.cols, (1 - right) * lower},
             {first + field.nodes.cols + 1, right * lower}}};
}

/// The normal equations of a least-squares fit in which each unknown meets only near ones. OpenCV's solver is dense,
/// and would take a hundred times as long.
class BandSystem
{
public:
    BandSystem(int unknowns, int reach) : reach_(reach), lower_(unknowns * (reach + 1)), right_(unknowns) {}

    template <size_t COUNT>
    void add(const std::array<Term, COUNT>& terms, double target, double weight)
    {
        for (const Term& a : terms)
        {
            right_[a.node] += weight * a.factor * target;
            for (const Term& b : terms)
            {
                if (b.node <= a.node)
                    row(a.node)[b.node] += weight * a.factor * b.factor;
            }
        }
    }

    /// Solves by Cholesky's method, in place, so it can be called only once.
    std::vector<double> solve()
    {
        const int count = static_cast<int>(right_.size());
        for (int i = 0; i < count; i++)
        {
            const int first = std::max(i - reach_, 0);
            double* own = row(i);
            for (int j = first; j <= i; j++)
            {
                const double rest = own[j] - std::transform_reduce(own + first, own + j, row(j) + first, 0.0);
                own[j] = j < i ? rest / row(j)[j] : std::sqrt(rest);
            }
            right_[i] = (right_[i] - std::transform_reduce(own + first, own + i, &right_[first], 0.0)) / own[i];
        }
        for (int i = count - 1; i >= 0; i--)
        {
            right_[i] /= row(i)[i];
            for (int j = std::max(i - reach_, 0); j < i; j++)
                right_[j] -= row(i)[j] * right_[i];
        }
        return right_;
    }

private:
    /// Only the columns from `i - reach_` to `i` exist.
    double* row(int i) { return &lower_[(i + 1) * reach_]; }

    int reach_;
    std::vector<double> lower_, right_;
};

BandSystem thinPlate(Size size, double stiffness, Point slack)
{
    // Weak priors, towards a level field and towards zero, keep the system solvable where there are no observations.
    constexpr double LEVEL = 1e-3, ANCHOR = 1e-7;
    const int down = size.width;
    BandSystem system(size.area(), 2 * down + 2);
    for (int i = 0; i < size.area(); i++)
    {
        const Point room(size.width - 1 - i % down, size.height - 1 - i / down);
        if (room.x >= 2)
            system.add<3>({{{i, 1}, {i + 1, -2}, {i + 2, 1}}}, 0, stiffness);
        if (room.y >= 2)
            system.add<3>({{{i, 1}, {i + down, -2}, {i + 2 * down, 1}}}, 0, stiffness);
        if (room.x >= 1 && room.y >= 1)
            system.add<4>({{{i, 1}, {i + 1, -1}, {i + down, -1}, {i + down + 1, 1}}}, 0, 2 * stiffness);
        if (room.dot(slack) >= 1)
            system.add<2>({{{i, 1}, {i + slack.x + slack.y * down, -1}}}, 0, LEVEL);
        system.add<1>({{{i, 1}}}, 0, ANCHOR);
    }
    return system;
}

} // namespace

Field::Field(const Rect2f& area, int cells)
    : origin(area.tl()), cell(std::max(area.width, area.height) / static_cast<float>(cells)),
      nodes(Mat1f::zeros(std::max(cvCeil(area.height / cell), 1) + 1, std::max(cvCeil(area.width / cell), 1) + 1))
{}

float Field::at(Point2f point) const
{
    double sum = 0;
    for (const Term& term : termsAt(*this, point))
        sum += nodes[0][term.node] * term.factor;
    return static_cast<float>(sum);
}

void FieldFit::addValue(Point2f point, float value, float weight)
{
    observations_.push_back({point, point, value, weight});
}

void FieldFit::addDifference(Point2f from, Point2f to, float rise, float weight)
{
    // The pieces are shorter than a cell, which keeps the system's band narrow.
    const auto length = static_cast<float>(norm(to - from)) / field_.cell;
    const int pieces = length < static_cast<float>(field_.nodes.total()) ? cvCeil(length / 0.99F) : 0;
    for (int i = 0; i < pieces; i++)
        observations_.push_back({from + (to - from) * i / pieces, from + (to - from) * (i + 1) / pieces,
                                 rise / static_cast<float>(pieces), weight * static_cast<float>(pieces) / length});
}

Field FieldFit::solve(double stiffness, Point slack) const
{
    // The misfits at which an observation keeps half of its weight: a slope, and a share of a cell.
    constexpr double ODD_SLOPE = 0.12, ODD_VALUE = 0.08;
    const BandSystem plate = thinPlate(field_.nodes.size(), stiffness, slack);
    Field field = field_;
    field.nodes = field.nodes.clone();
    for (const double tolerance : {HUGE_VAL, 2.0, 1.0})
    {
        BandSystem system = plate;
        for (const auto& [from, to, target, weight] : observations_)
        {
            const bool isValue = from == to;
            const double misfit = isValue ? (field.at(to) - target) / (ODD_VALUE * field.cell)
                                          : (field.at(to) - field.at(from) - target) / (ODD_SLOPE * norm(to - from));
            std::array<Term, 8> terms{};
            const std::array<Term, 4> end = termsAt(field, to), start = termsAt(field, from);
            for (size_t i = 0; i < 4; i++)
            {
                terms[i] = end[i];
                terms[i + 4] = {start[i].node, isValue ? 0 : -start[i].factor};
            }
            system.add(terms, target, weight / (1 + misfit * misfit / (tolerance * tolerance)));
        }
        field.nodes = Mat(system.solve(), true).reshape(1, field.nodes.rows);
    }
    return field;
}

} // namespace cv::nick::photo
