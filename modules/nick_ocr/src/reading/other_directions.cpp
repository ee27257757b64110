// SPDX-License-Identifier: Apache-2.0
#include "reading/other_directions.hpp"

#include "layout/deskew.hpp"

#include "engines/words.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

/// A lower limit would read more labels, and more of the strokes of drawings.
constexpr float MIN_LEGIBILITY = 70;

/// Reads shapes whose lines are turned by these `degrees` from those of the page, or by half a turn more.
void readTurned(const Page& page, const std::vector<int>& shapes, double degrees, LineReader& reader,
                Transcript& transcript)
{
    const auto linesAt = [&](double angle) {
        return findLines(page, View(page, rotated(transcript.main.plane, angle), shapes), shapes);
    };
    std::vector<Line> lines = linesAt(degrees);
    sortBy(lines, [](const Line& line) { return -static_cast<int>(line.letters.size()); });
    if (lines.empty() || lines[0].letters.size() < 3 || lines[0].regularity < 0.5F || !reader.hasBudget())
        return;
    const float upright = reader.probe(lines[0]),
                upsideDown = upright > 90 ? 0 : reader.probe(lines[0], LineReader::UPSIDE_DOWN);
    if (std::max(upright, upsideDown) < MIN_LEGIBILITY)
        return;
    if (upsideDown > upright)
        lines = linesAt(degrees += 180);
    Passage& passage = degrees == 0
                           ? transcript.main
                           : transcript.asides.emplace_back(Passage{rotated(transcript.main.plane, degrees), {}});
    for (const Line& line : filtered(lines, [](const Line& one) { return one.letters.size() >= 2; }))
    {
        if (Reading reading = reader.read(line); legibilityOf(reading.read()) >= MIN_LEGIBILITY)
        {
            transcript.claim(line.shapes(), Claim::WORD);
            passage.readings.push_back(std::move(reading));
        }
    }
}

/// For each shape, the number of letters in its word.
std::vector<size_t> wordLengths(const View& view, const std::vector<int>& chosen)
{
    std::vector<size_t> lengths(view.boxes.size());
    for (const std::vector<int>& word : findWords(view.boxes, chosen))
    {
        for (const int i : word)
            lengths[i] = word.size();
    }
    return lengths;
}

/// Shapes that lie close together, and the degrees by which their lines slope.
struct Patch
{
    std::vector<int> shapes;
    double skew;
};

/// The largest patches among the `chosen` shapes.
std::vector<Patch> patchesOf(const Page& page, const std::vector<int>& chosen, size_t fewest, const Mapping& plane)
{
    constexpr size_t MAX_SHAPES = 3000, MAX_PATCHES = 30;
    const float largest = static_cast<float>(std::min(page.grey.rows, page.grey.cols)) / 4;
    const std::vector<int> left = filtered(chosen, [&](int i) {
        const Box box = page.shapes[i].box;
        return longerSide(box) >= 6 && longerSide(box) < largest;
    });
    std::vector<std::vector<int>> patches = clustersOf(mapped(left, [&](int i) {
        const Box box = page.shapes[i].box;
        const float reach = 0.7F * std::min(longerSide(box), 2 * std::min(box.width, box.height));
        return grown(box, reach, reach);
    }));
    patches = filtered(
        patches, [=](const std::vector<int>& patch) { return patch.size() >= fewest && patch.size() <= MAX_SHAPES; });
    sortBy(patches, [](const std::vector<int>& patch) { return -static_cast<int>(patch.size()); });
    patches.resize(std::min(patches.size(), MAX_PATCHES));
    return mapped(patches, [&](const std::vector<int>& patch) {
        std::vector<int> shapes = mapped(patch, [&](int i) { return left[i]; });
        const float size = median(mapped(shapes, [&](int i) { return longerSide(page.shapes[i].box); }));
        // A drawing would take the letters beside it for its own parts.
        shapes = filtered(shapes, [&](int i) {
            return static_cast<float>(std::min(page.shapes[i].box.width, page.shapes[i].box.height)) < 2.5F * size;
        });
        const std::vector<Point2f> ink =
            mapped(page.sampleInk(shapes, 1000), [&](Point2f point) { return plane.fromSource(point); });
        return Patch{shapes, findSkew(ink, size)};
    });
}

} // namespace

void readSidewaysWords(const Page& page, const View& view, const Ruling& ruling, LineReader& reader,
                       Transcript& transcript)
{
    const std::vector<size_t> across = wordLengths(view, transcript.unclaimed(page));
    const std::vector<int> loose = filtered(
        transcript.unclaimed(page), [&](int i) { return across[i] <= 2 && longerSide(page.shapes[i].box) > 2; });
    const View sideways(page, rotated(view.mapping, 90), loose);
    const std::vector<size_t> down = wordLengths(sideways, loose);
    const auto isInWord = [&](int i) { return down[i] >= 3; };
    if (countIf(loose, isInWord) == 0)
        return;
    const std::vector<Line> lines =
        filtered(findLines(page, sideways, loose, ruling.rotated(90).down), [&](const Line& line) {
            return 4 * static_cast<size_t>(countIf(line.letters, isInWord)) > line.letters.size();
        });
    std::vector<std::vector<int>> blocks = mapped(
        clustersOf(mapped(lines, [](const Line& line) { return grown(line.box, 3 * line.height, 2 * line.height); })),
        [&](const std::vector<int>& block) { return joined(mapped(block, [&](int i) { return lines[i].shapes(); })); });
    sortBy(blocks, [](const std::vector<int>& shapes) { return -static_cast<int>(shapes.size()); });
    for (const std::vector<int>& shapes : blocks)
        readTurned(page, shapes, 90, reader, transcript);
}

void readSlanted(const Page& page, const std::vector<int>& shapes, LineReader& reader, Transcript& transcript)
{
    // Fewer shapes tell no direction, and less steep lines are found as they are.
    constexpr size_t FEWEST = 8;
    constexpr double STEEP = 15;
    for (const Patch& patch : patchesOf(page, shapes, FEWEST, *transcript.main.plane))
    {
        if (std::abs(patch.skew) > STEEP)
            readTurned(page, patch.shapes, patch.skew, reader, transcript);
    }
}

void readLeftovers(const Page& page, LineReader& reader, Transcript& transcript)
{
    constexpr size_t FEWEST = 3;
    // In degrees. The page's own lines may slope by this much.
    constexpr double LEVEL = 6;
    for (const auto& [shapes, skew] : patchesOf(page, transcript.unclaimed(page), FEWEST, *transcript.main.plane))
    {
        const bool isLevel = !reader.does(PREPARE_DESKEW) || std::abs(skew) < LEVEL;
        for (const double degrees : isLevel ? std::vector<double>{0, 90} : std::vector<double>{0, skew, skew + 90})
        {
            const std::vector<int> free = filtered(shapes, [&](int i) { return transcript.claims[i] != Claim::WORD; });
            readTurned(page, free, degrees, reader, transcript);
        }
    }
}

} // namespace cv::nick
