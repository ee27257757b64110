// SPDX-License-Identifier: Apache-2.0
// Tesseract as the witness.
#include "layout/line_finder.hpp"
#include "reading/witness.hpp"
#include "support/images/geometry.hpp"
#include "support/images/grids.hpp"

namespace cv::nick {
namespace {

using namespace layout;

/// A part of the plane with something like words in it.
struct Patch
{
    Box box;
    float height; ///< of its letters
    bool isLight;
    size_t words;
};

/// The source, with the paper around each of these boxes in its place.
Mat1b paintedOver(const Mat1b& grey, const std::vector<Rect>& boxes)
{
    Mat1b rest = grey.clone();
    const Rect all(Point(), grey.size());
    for (const Rect& box : boxes)
    {
        const auto margin = static_cast<float>(std::min(box.width, box.height)) / 8 + 1;
        rest(Rect(grown(box, margin, margin)) & all) =
            percentile(grey(Rect(grown(box, 2 * margin, 2 * margin)) & all), 0.5);
    }
    return rest;
}

/// Writing stands out further than a grid or a pattern behind it, so this leaves only the darkest of the picture's
/// tones. A dark panel stays as it is, since the paper at its corners may be lighter than its letters.
void keepBoldest(Mat1b picture)
{
    constexpr double KEPT = 0.45;
    const double dark = percentile(picture, 0.01), paper = percentile(picture, 0.75), gain = 1 / KEPT;
    if (dark + percentile(picture, 0.99) > 2 * percentile(picture, 0.5))
        return;
    picture.convertTo(picture, -1, gain, dark * (1 - gain));
    cv::min(picture, paper, picture);
}

/// `ink` is a threshold of the source, reduced by `scale`.
std::vector<Patch> patchesOf(const Mat1b& ink, float scale, const Mapping& plane, bool isLight)
{
    constexpr int SMALLEST = 5; // in pixels
    std::vector<Shape> shapes =
        filtered(shapesOf(Blobs(~ink)), [](const Shape& shape) { return longerSide(shape.box) >= SMALLEST; });
    const std::vector<Box> boxes = mapped(shapes, [&](const Shape& shape) {
        return plane.boxFromSource(Box(Point2f(shape.box.tl()) * scale, Size2f(shape.box.size()) * scale));
    });
    std::vector<Box> words;
    for (const std::vector<int>& word : findWords(boxes, indices(boxes.size())))
    {
        // Grain and hatching have neither arms nor holes.
        const Box box = unionOf(boxes, word);
        if (countIf(word, [&](int i) { return !shapes[i].isSimple(); }) >= 2 && box.height >= SMALLEST * scale)
            words.push_back(box);
    }
    const auto withMargin = [](const Box& box) { return grown(box, 3 * box.height, 0.7F * box.height); };
    const std::vector<Box> areas = mapped(words, withMargin);
    return mapped(clustersOf(areas), [&](const std::vector<int>& close) {
        return Patch{unionOf(areas, close), median(mapped(close, [&](int i) { return words[i].height; })), isLight,
                     close.size()};
    });
}

std::vector<Patch> findPatches(const Mat1b& rest, const PageAnalysis& analysis)
{
    // Letters are reduced to no fewer pixels than this. Ink differs from the mean of its window by this many greys.
    constexpr int LETTER = 13, WINDOW = 41, CONTRAST = 14;
    const int scale = std::clamp(cvFloor(analysis.page.letterSize) / LETTER, 1, std::min({rest.rows, rest.cols, 3}));
    Mat1b small, mean, sheet;
    resize(rest(Rect(Point(), rest.size() / scale * scale)), small, rest.size() / scale, 0, 0, INTER_AREA);
    blur(small, mean, Size(WINDOW, WINDOW));
    resize(analysis.sheet.empty() ? Mat1b(1, 1, uchar{255}) : analysis.sheet, sheet, small.size(), 0, 0, INTER_NEAREST);
    const auto inPolarity = [&](const Mat1b& difference, bool isLight) {
        return patchesOf((difference > CONTRAST) & sheet, static_cast<float>(scale), *analysis.plane, isLight);
    };
    std::vector<Patch> patches = joined(std::vector{inPolarity(mean - small, false), inPolarity(small - mean, true)});
    // The dots of a halftone pass for many words too, but they are scattered. What has most for its room is read first.
    sortBy(patches, [](const Patch& patch) {
        return patch.box.area() / (patch.height * patch.height * static_cast<float>(patch.words));
    });
    return patches;
}

Sighting sightingOf(const ReadLine& line, const Mapping& view)
{
    Box box;
    for (const TextBox& word : line.words)
        box |= Box(word.box);
    box = grown(box, 0, box.height / 4);
    const Point2f corner = view.toSource(box.tl()), along = view.toSource({rightOf(box), box.y}) - corner;
    const auto length = static_cast<float>(norm(along)), scale = length / box.width;
    return {{corner, along / length, {length, box.height * scale}}, mapped(line.words, [&](TextBox word) {
                const Box own = word.box;
                word.box = view.boxInSource(own);
                return PlacedWord{word, (own.x - box.x) * scale, (rightOf(own) - box.x) * scale};
            })};
}

} // namespace

std::vector<Sighting> sightLeftovers(const PageAnalysis& analysis, const std::vector<Rect>& known,
                                     const std::vector<Rect>& pictures, PageEngine& tesseract, ProgressMonitor& monitor)
{
    // Tesseract sees letters of this height, in pixels. It lays out a patch that is higher than some of them.
    constexpr float LETTER = 24, MANY_LINES = 8;
    // Grain and pictures give any number of patches. Together they may have this many pixels.
    constexpr double MAX_PIXELS = 12e6;
    const Mat1b rest = paintedOver(analysis.page.grey, known);
    for (const Rect& picture : pictures)
    {
        if (!analysis.page.cells.at(middleOf(picture), CELL_PICTURE))
            keepBoldest(rest(picture));
    }
    std::vector<Sighting> sightings;
    double pixels = 0;
    for (const Patch& patch : findPatches(rest, analysis))
    {
        const double scale = std::min({1.0 * LETTER / patch.height, std::sqrt(MAX_PIXELS / 2 / patch.box.area()),
                                       1.0 * MAX_STRIP_COLUMNS / longerSide(patch.box)});
        const Size size(cvCeil(patch.box.width * scale), cvCeil(patch.box.height * scale));
        if (pixels + size.area() > MAX_PIXELS)
            continue;
        pixels += size.area();
        const SharedMapping view =
            followedBy(analysis.plane, Matx33d::diag({scale, scale, 1}) * translation(-patch.box.tl()));
        Mat1b picture;
        const Rect seen = analysis.plane->boxInSource(patch.box) & Rect(Point(), rest.size());
        resamplePage(
            rest, picture, size, [&](Point2f point) { return view->toSource(point); }, percentile(rest(seen), 0.5));
        const int mode = patch.box.height > MANY_LINES * patch.height ? OCR_MODE_PAGE : OCR_MODE_BLOCK;
        const WholePage whole{patch.isLight ? Mat(~picture) : picture, {}, mode, 300, false};
        for (const ReadLine& line : tesseract.readPage(whole, [&](double) { return monitor.keepGoing(0); }))
            sightings.push_back(sightingOf(line, *view));
        monitor.check();
    }
    return sightings;
}

} // namespace cv::nick
