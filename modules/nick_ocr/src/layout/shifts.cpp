// SPDX-License-Identifier: Apache-2.0
#include "layout/shifts.hpp"

#include "learned/model.hpp"
#include "learned/unet.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

using learned::UNet;

// As in reader/shifts.py. The outputs are for a shift, for no character, and for each of these.
constexpr std::string_view ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyz+-,()[]/";
constexpr int CHARACTERS = ALPHABET.size() + 1, ROWS = 36, CELL = 2;
using Odds = Mat_<Vec<short, CHARACTERS + 1>>;

/// Whether a shape is worth the network's time. Dots, accents and most commas are too low for that.
bool mayBeShifted(const Box& box, const Line& line)
{
    // In ascents over the baseline.
    constexpr float LOWEST = 0.33F, RAISED_FOOT = 0.2F, RAISED_TOP = 0.7F, LOWERED_FOOT = -0.07F, LOWERED_TOP = 0.6F,
                    COMMA_TOP = 0.22F;
    const float top = (line.baseline.at(middleOf(box).x) - box.y) / line.ascent, foot = top - box.height / line.ascent;
    return top - foot > LOWEST &&
           ((foot > RAISED_FOOT && top > RAISED_TOP) || (foot < LOWERED_FOOT && top > COMMA_TOP && top < LOWERED_TOP));
}

/// Gives the shift the likeliest characters of these columns, and the probability of the least sure one.
void read(const Odds& odds, Shift& shift)
{
    std::vector<float> sureness;
    for (int x = 0, last = 0; x < odds.cols; x++)
    {
        Mat1s column;
        reduce(Mat(odds.col(x).clone()).reshape(1), column, 0, REDUCE_MAX);
        const short *own = column[0] + 1, *best = std::max_element(own, own + CHARACTERS);
        float sum = 0;
        for (int i = 0; i < CHARACTERS; i++)
            sum += std::exp(static_cast<float>(own[i] - *best) / UNet::ONE);
        // A character may be spread over two columns, and then neither is sure that it has one.
        const float blank = std::exp(static_cast<float>(own[0] - *best) / UNet::ONE);
        const auto character = static_cast<int>(best - own);
        if (character > 0 && character != last)
        {
            shift.text += ALPHABET[character - 1];
            sureness.push_back(0);
        }
        if (character > 0)
            sureness.back() = std::max(sureness.back(), 1 / (sum - blank));
        last = character;
    }
    shift.probability *= quantileOf(sureness, 0);
}

/// `boxes` are those of the line's shapes.
std::vector<Shift> shiftsIn(const Strip& strip, const Line& line, const std::vector<Box>& boxes)
{
    Mat1s darkness, isShift;
    strip.grey.convertTo(darkness, CV_16S, -UNet::ONE / 255.0, UNet::ONE);
    const Odds odds = learned::shiftNetwork().run(darkness);
    extractChannel(odds, isShift, 0);
    std::vector<Shift> shifts;
    for (const Shape& blob : shapesOf(Blobs(Mat1b(isShift <= 0))))
    {
        const auto inPlane = [&](Point cell) { return strip.inPlane(line, CELL * cell); };
        const Box seen(inPlane(blob.box.tl()), inPlane(blob.box.br()));
        Shift shift{seen};
        double best = 0;
        minMaxLoc(isShift(blob.box), nullptr, &best);
        shift.probability = learned::probabilityOf(static_cast<float>(best / UNet::ONE));
        for (const Box& box : boxes)
            shift.box |= 2 * (box & seen).area() > box.area() ? box : seen;
        shift.isRaised = middleOf(seen).y < line.baseline.at(middleOf(seen).x) - line.ascent / 2;
        read(odds.colRange(std::max(blob.box.x - 1, 0), std::min(blob.box.br().x + 1, odds.cols)), shift);
        shifts.push_back(shift);
    }
    return shifts;
}

} // namespace

std::vector<Shift> findShifts(const Page& page, Line line, StripStyle style, const std::vector<Box>& hints)
{
    // The network sees this many ascents on each side of a shape.
    constexpr float CONTEXT = 3;
    // A mark that is less sure is left to the engine, which may know it for a sign or for a broken letter.
    constexpr float SURE = 0.9F;
    style.rows = ROWS;
    line.shifts.clear();
    const std::vector<Box> boxes =
        mapped(line.ownShapes(), [&](int i) { return boxOf(page.shapes[i], *line.mapping); });
    const std::vector<Box> suspects = filtered(boxes, [&](const Box& box) {
        return mayBeShifted(box, line) || countIf(hints, [&](const Box& hint) { return overlapX(hint, box) > 0; }) > 0;
    });
    std::vector<Shift> shifts;
    for (const Box around : mergeOverlapping(mapped(suspects, [&](const Box& box) {
             return Box(box.x - CONTEXT * line.ascent, 0, box.width + 2 * CONTEXT * line.ascent, 1);
         })))
    {
        const Line part = partOf(line, around.x, rightOf(around));
        for (const Shift& shift : shiftsIn(Strip(page, part, style), line, boxes))
        {
            if (shift.probability > SURE &&
                countIf(suspects, [&](const Box& box) { return shift.box.contains(middleOf(box)); }) > 0)
                shifts.push_back(shift);
        }
    }
    sortBy(shifts, [](const Shift& shift) { return shift.box.x; });
    return shifts;
}

} // namespace cv::nick::layout
