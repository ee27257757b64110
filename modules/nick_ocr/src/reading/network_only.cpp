// SPDX-License-Identifier: Apache-2.0
#include "reading/network_only.hpp"

#include "engines/words.hpp"
#include "order/phrase.hpp"
#include "reading/result_builder.hpp"
#include "reading/text_area.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

std::vector<ReadLine> readRows(const Mat& picture, double scale, Network& network, ProgressMonitor& monitor)
{
    constexpr float MIN_CONFIDENCE = 10;
    const std::vector<RotatedRect> found = network.findLines(picture, scale, monitor);
    std::vector<Words> readings;
    std::vector<Phrase> phrases;
    for (const int i : indices(found.size()))
    {
        monitor.check(i / static_cast<double>(found.size()));
        const TextArea area = TextArea::of(found[i]);
        const Words words = readArea(network, picture, area);
        if (meanConfidence(boxesOf(words)) < MIN_CONFIDENCE)
            continue;
        readings.push_back(words);
        Phrase& phrase = phrases.emplace_back();
        phrase.box = area.boxInSource();
        phrase.height = 0.7F * area.size.height;
        phrase.left = area.toSource({0, area.size.height / 2}).y;
        phrase.right = area.toSource({area.size.width, area.size.height / 2}).y;
    }
    return mapped(rowsOf(phrases, indices(phrases.size())),
                  [&](const Row& row) { return lineOf(joined(mapped(row, [&](int i) { return readings[i]; }))); });
}

/// A score that grows with the confidence, and more slowly with the length.
float scoreOf(const ReadLine& line)
{
    constexpr float GUESS = 20; // even a line without confidence has some of its letters right
    return std::sqrt(static_cast<float>(Characters(line.text).all)) * (meanConfidence(line.words) + GUESS);
}

/// The picture may be a tight crop, or have much room around its line.
ReadLine readOneLine(const Mat& picture, Network& network, ProgressMonitor& monitor)
{
    // A line that is less sure may be handwriting, which is wider than print.
    constexpr float SURE = 97, HAND_STRETCH = 0.9F;
    constexpr double SEEN_ROWS = 96, MAX_PIXELS = 1e6;
    const Box all(Point2f(), Size2f(picture.size()));
    ReadLine best = lineOf(readArea(network, picture, TextArea::of(all)));
    if (meanConfidence(best.words) >= SURE && Characters(best.text).content() >= 3 &&
        all.size().aspectRatio() < Characters(best.text).all)
        return best;
    best = lineOf(readArea(network, picture, TextArea::of(all), {HAND_STRETCH, "", true}));
    const double scale = std::min(std::max(SEEN_ROWS / all.height, std::sqrt(MAX_PIXELS / 10 / all.area())),
                                  std::min(std::sqrt(MAX_PIXELS / all.area()), 2.0));
    ReadLine found;
    for (const ReadLine& row : readRows(picture, scale, network, monitor))
        found = scoreOf(row) > scoreOf(found) ? row : found;
    const auto isTight = [&](const TextBox& word) { return static_cast<float>(word.box.height) > all.height / 2; };
    const bool hasRoom = !found.words.empty() && countIf(found.words, isTight) == 0;
    return best.words.empty() || (hasRoom && scoreOf(found) > 0.9F * scoreOf(best)) ? found : best;
}

} // namespace

OCRResult readWithNetworkAlone(const Mat& picture, int mode, Network& network, ProgressMonitor& monitor)
{
    // With no measure of the letters, a page is seen at half its size, but with no fewer pixels than this.
    constexpr double MIN_PIXELS = 2e6;
    const double scale = std::clamp(std::sqrt(MIN_PIXELS / static_cast<double>(picture.total())), 0.5, 1.5);
    const bool isLine = mode == OCR_MODE_LINE || mode == OCR_MODE_WORD;
    return resultOf(isLine ? std::vector{readOneLine(picture, network, monitor)}
                           : readRows(picture, scale, network, monitor),
                    *identityMapping(), picture.size());
}

} // namespace cv::nick
