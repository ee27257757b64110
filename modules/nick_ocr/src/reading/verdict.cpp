// SPDX-License-Identifier: Apache-2.0
#include "reading/verdict.hpp"

#include "order/neighbours.hpp"

namespace cv::nick {
namespace {

using namespace layout;

std::vector<Candidate> candidatesOf(const std::vector<Reading>& readings, const std::vector<Box>& boxes)
{
    std::vector<Candidate> candidates;
    for (const int i : indices(readings.size()))
    {
        const Reading& reading = readings[i];
        if (reading.words.empty())
            candidates.push_back({i, -1, reading.line.box, reading.line.shapes()});
        for (const int k : indices(reading.words.size()))
        {
            const Box box = phraseOf(reading.line, reading.words[k]).box;
            const auto isInside = [&](int shape) {
                return overlapX(boxes[shape], box) > std::min(boxes[shape].width, box.width) / 2;
            };
            candidates.push_back({i, k, box, filtered(reading.line.shapes(), isInside)});
        }
    }
    return candidates;
}

void describeText(learned::Features& features, const ReadLine& read, float length)
{
    const Characters characters(read.text);
    const auto all = static_cast<float>(std::max(characters.all, 1));
    const float confidence = meanConfidence(read.words);
    features.add(confidence / 50 - 1, std::max(confidence - 80, 0.F) / 20, std::log1p(confidence) / 2 - 1,
                 static_cast<float>(characters.letters) / all, static_cast<float>(characters.digits) / all,
                 read.text.find_first_not_of("|Iil1!/()[] ") == std::string::npos);
    features.addWide(characters.content() / 5.0, sureContentOf(read) / 5.0);
    features.addRatio(length, all + static_cast<float>(characters.cjkLetters));
}

bool isCrop(const Page& page, const std::vector<Line>& lines)
{
    constexpr size_t MOST_LINES = 2;
    constexpr float MOST_LETTERS = 8; // along the picture's shorter side
    const auto side = static_cast<float>(std::min(page.grey.rows, page.grey.cols));
    if (lines.size() > MOST_LINES || side >= MOST_LETTERS * page.letterSize)
        return false;
    // In noise, a few blots line up among many others.
    size_t placed = 0;
    for (const Line& line : lines)
        placed += line.shapes().size();
    return 2 * placed > page.shapes.size();
}

} // namespace

Judge::Judge(const Page& page, const std::vector<Box>& boxes, const std::vector<Line>& lines)
    : boxes_(boxes), appearance_(page, boxes, lines), isCrop_(isCrop(page, lines))
{
    learned::Features features;
    for (const Line& line : lines)
        appearance_.describeLine(features, line);
    ofLines_ = features.table(lines.size());
}

std::vector<Candidate> Judge::describe(const std::vector<Reading>& readings, Mat1f& table, Mat1i& neighbours) const
{
    std::vector<Candidate> candidates = candidatesOf(readings, boxes_);
    const std::vector<Phrase> phrases = mapped(candidates, [&](const Candidate& one) {
        return phraseOf(readings[one.reading].line, {{}, one.box.x, rightOf(one.box)});
    });
    neighbours = neighboursOf(phrases);
    const std::vector<ReadLine> reads = mapped(readings, [](const Reading& reading) { return reading.read(); });
    learned::Features features;
    for (const int i : indices(candidates.size()))
    {
        const Candidate& own = candidates[i];
        const Reading& reading = readings[own.reading];
        const Line& line = reading.line;
        for (const float feature : ofLines_.row(own.reading))
            features.add(feature);
        const auto isOwn = [&](int shape) {
            return std::find(own.shapes.begin(), own.shapes.end(), shape) != own.shapes.end();
        };
        appearance_.describeLetters(features, line, own.word < 0 ? line.letters : filtered(line.letters, isOwn));
        features.add(reading.wasTried, reading.byNetwork, own.word >= 0, reading.mirrored / 50);
        describeText(features, reads[own.reading], line.length());
        describeText(features, own.word < 0 ? ReadLine() : lineOf({reading.words[own.word]}),
                     own.box.width / line.height);
        for (int side = 0; side < NEIGHBOURS; side++)
            describeNeighbour(features, phrases, i, neighbours(i, side), side);
    }
    table = features.table(candidates.size());
    return candidates;
}

std::vector<Candidate> Judge::judge(const std::vector<Reading>& readings) const
{
    Mat1f features;
    Mat1i neighbours;
    std::vector<Candidate> candidates = describe(readings, features, neighbours);
    const Mat1f outputs = learned::textModel().run(features, neighbours);
    for (const int i : indices(candidates.size()))
    {
        candidates[i].isText = learned::probabilityOf(outputs(i, 0));
        candidates[i].isRead = candidates[i].word < 0 ? 0 : learned::probabilityOf(outputs(i, 1));
        // The network knows pages, where a mark with nothing around it is mostly dirt. A crop has been made for its
        // text.
        if (isCrop_)
        {
            constexpr float FAIR = 50;
            const Candidate& own = candidates[i];
            candidates[i].isText = 1;
            if (own.word >= 0 && readings[own.reading].words[own.word].word.confidence > FAIR)
                candidates[i].isRead = 1;
        }
    }
    return candidates;
}

} // namespace cv::nick
