// SPDX-License-Identifier: Apache-2.0
#include "reading/orientation.hpp"

#include "layout/deskew.hpp"
#include "layout/line_finder.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

/// The mean legibility of a few lines, as they lie or upside down.
float legibility(const std::vector<Line>& lines, bool upsideDown, LineReader& reader)
{
    // Words hardly ever read this well the wrong way up, so the other lines are spared.
    constexpr float BEYOND_DOUBT = 85;
    float sum = 0, count = 0;
    for (const Line& line : lines)
    {
        sum += reader.probe(line, upsideDown ? std::optional(LineReader::UPSIDE_DOWN) : std::nullopt);
        if (sum / ++count >= BEYOND_DOUBT)
            break;
    }
    return sum / std::max(count, 1.F);
}

/// A few long lines. A rule of dashes or stars is the most regular line there is, so they are not just the first few.
std::vector<Line> sampleOf(std::vector<Line> lines, float letterSize)
{
    constexpr size_t SAMPLE_LINES = 3;
    sortBy(lines, [=](const Line& line) {
        const float tallness = std::min(line.ascent / (0.8F * letterSize), 1.F);
        return -std::min(static_cast<float>(line.letters.size()), line.length() * 1.5F) * line.regularity * tallness *
               tallness * tallness;
    });
    const size_t step = std::max<size_t>(lines.size() / (3 * SAMPLE_LINES), 1);
    return mapped(indices(std::min(lines.size(), SAMPLE_LINES)), [&](int i) { return lines[i * step]; });
}

} // namespace

SharedMapping levelPlane(const Page& page, Size2f dpi, int steps)
{
    Matx33d plane = Matx33d::eye();
    if ((steps & PREPARE_SCALE) != 0 && hasOblongPixels(dpi))
        plane = Matx33d::diag({std::max(1 / dpi.aspectRatio(), 1.0), std::max(dpi.aspectRatio(), 1.0), 1});
    return homography((steps & PREPARE_DESKEW) != 0 ? deskewed(page, plane, (steps & PREPARE_ORIENTATION) != 0)
                                                    : plane);
}

int findTurn(const Page& page, const SharedMapping& level, LineReader& reader)
{
    // From this legibility on, no other turn is tried. A higher one would cost more readings on each page.
    constexpr float SURE = 75;
    // Text that is illegible either way, such as handwriting, stays as it was given.
    constexpr float LEAD_TO_TURN = 10, MIN_TO_TURN = 50;

    const int down = lettersInWords(page, rotated(level, 90)), across = lettersInWords(page, level);
    const bool isSideways = down > across;
    // Even if it cannot be read, a page is better laid out along its lines.
    const int given = down > 3 * across + 50 ? 90 : 0;
    int best = given;
    float bestScore = -1;
    for (const int quarter : {isSideways ? 90 : 0, isSideways ? 0 : 90})
    {
        const std::vector<Line> lines =
            sampleOf(findLines(page, View(page, rotated(level, quarter)), page.freeShapes()), page.letterSize);
        for (const int half : {0, 180})
        {
            const float read = legibility(lines, half != 0, reader);
            const float score = quarter + half == given ? read + LEAD_TO_TURN : read >= MIN_TO_TURN ? read : -1;
            if (score > bestScore)
            {
                bestScore = score;
                best = quarter + half;
            }
            if (read >= SURE)
                return best;
        }
        if (quarter == given && bestScore >= MIN_TO_TURN + LEAD_TO_TURN)
            break;
    }
    return best;
}

} // namespace cv::nick
