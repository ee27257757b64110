// SPDX-License-Identifier: Apache-2.0
// Hands the features of the reader's networks to the training scripts, so that only the module computes them.
#include <map>
#include <sstream>

#include "engines/engine.hpp"
#include "layout/line_finder.hpp"
#include "order/blocks.hpp"
#include "order/neighbours.hpp"
#include "reading/assemble.hpp"
#include "reading/choice.hpp"
#include "reading/verdict.hpp"

namespace {

using namespace cv;
using namespace cv::nick;
using namespace cv::nick::layout;

/// Takes a named table, and a line of text for each of its rows if it has any.
using Take = void (*)(const char* name, const float* values, int rows, int columns, const char* texts);

void give(Take take, const std::string& name, const Mat& values, const std::string& texts = "")
{
    Mat1f table;
    values.convertTo(table, CV_32F);
    take(name.c_str(), table.empty() ? nullptr : table[0], table.rows, table.cols, texts.c_str());
}

void addRow(Mat1f& table, std::initializer_list<float> values)
{
    table.push_back(Mat1f(Mat(std::vector(values), true).reshape(1, 1)));
}

Mat1f tableOf(const std::vector<Box>& boxes)
{
    Mat1f table;
    for (const Box& box : boxes)
        addRow(table, {box.x, box.y, rightOf(box), bottomOf(box)});
    return table;
}

std::vector<Box> boxesFrom(const float* values, int count)
{
    return mapped(indices(count), [=](int i) {
        return Box(Point2f(values[4 * i], values[4 * i + 1]), Point2f(values[4 * i + 2], values[4 * i + 3]));
    });
}

/// The ends of the middle of a stretch of a line, in the source, and its height there.
void addPlace(Mat1f& table, const Line& line, const Box& box)
{
    const Point2f left = line.mapping->toSource({box.x, line.middleAt(box.x)}),
                  right = line.mapping->toSource({rightOf(box), line.middleAt(rightOf(box))});
    addRow(table, {left.x, left.y, right.x, right.y, line.ascent});
}

void giveCandidates(Take take, const std::string& name, const Judge& judge, const std::vector<Reading>& readings)
{
    Mat1f features, places;
    Mat1i neighbours;
    std::string texts;
    for (const Candidate& candidate : judge.describe(readings, features, neighbours))
    {
        addPlace(places, readings[candidate.reading].line, candidate.box);
        texts += (candidate.word < 0 ? "" : readings[candidate.reading].words[candidate.word].word.text) + "\n";
    }
    give(take, name + " features", features);
    give(take, name + " neighbours", neighbours);
    give(take, name + " places", places, texts);
}

void giveWords(Take take, const PageAnalysis& analysis, const std::vector<Reading>& readings)
{
    Mat1f table, places;
    std::string texts;
    for (const Phrase& word : placesOf(readings, analysis.page))
    {
        addRow(table, {word.box.x, word.box.y, rightOf(word.box), bottomOf(word.box), word.height, word.left,
                       word.right, word.slope, word.weight, word.isLight ? 1.F : 0.F, static_cast<float>(word.line)});
        addPlace(places, readings[word.line].line, word.box);
        texts += word.text + "\n";
    }
    give(take, "found words", table);
    give(take, "found places", places, texts);
    give(take, "found rules", tableOf(joined(std::vector{analysis.ruling.across, analysis.ruling.down})));
    give(take, "found bounds",
         tableOf({analysis.plane->boxFromSource(Box(Point2f(), Size2f(analysis.page.grey.size())))}));
}

/// The pieces of the lines that both engines have read. Each has two texts.
void giveChoices(Take take, const std::vector<Reading>& byTesseract, const std::vector<Reading>& byNetwork)
{
    Mat1f features, places;
    std::string texts;
    for (const int i : indices(byTesseract.size()))
    {
        const Line& line = byTesseract[i].line;
        if (byTesseract[i].words.empty() || !byNetwork[i].wasTried)
            continue;
        const auto pieces = piecesOf({byTesseract[i].words, byNetwork[i].words}, LineReader::SLACK * line.height);
        features.push_back(describeChoices(pieces, line.height));
        for (const Piece& piece : pieces)
        {
            Box box;
            for (const PlacedWord& word : joined(piece))
                box |= phraseOf(line, word).box;
            addPlace(places, line, box);
            texts += joinWords(boxesOf(piece[0])) + "\n" + joinWords(boxesOf(piece[1])) + "\n";
        }
    }
    give(take, "choice features", features);
    give(take, "choice places", places, texts);
}

/// Reads the longest lines, and a sample of the others, since a page that is judged has both.
std::vector<Reading> readMost(const std::vector<Line>& lines, LineReader& reader)
{
    constexpr double SHORT_LINES = 80;
    const int all = countIf(lines, [](const Line& line) { return line.letters.size() < 5; });
    RNG random(lines.size());
    return mapped(lines, [&](const Line& line) {
        if (line.letters.size() < 5 &&
            random.uniform(0.0, 1.0) > std::min(SHORT_LINES / all, line.letters.size() < 2 ? 0.8 : 1))
            return Reading{line};
        return reader.read(line);
    });
}

std::vector<Reading> readSomeAgain(std::vector<Reading> readings, LineReader& reader)
{
    RNG random(readings.size());
    for (Reading& reading : readings)
    {
        if (reading.line.letters.size() >= 5 && (reading.confidence() < 60 || random.uniform(0, 3) == 0))
            readAgain(reading, reader);
    }
    return readings;
}

constexpr int STEPS = PREPARE_ALL & ~PREPARE_ORIENTATION;

const Engines& tesseract()
{
    static const Engines engines{startTesseract("eng", OCRParams()), nullptr, "eng"};
    return engines;
}

PageAnalysis analysed(const Mat& picture)
{
    const OCR::Progress none;
    ProgressMonitor monitor(0, none);
    return findPlane({picture}, photo::findSheets(photo::Scene(picture)), {}, STEPS, tesseract(), monitor);
}

} // namespace

/// The shapes that may be signs.
extern "C" CV_EXPORTS void probe_signs(uchar* pixels, int rows, int columns, int channels, Take take)
{
    const PageAnalysis analysis = analysed(Mat(rows, columns, CV_8UC(channels), pixels));
    Mat1f features;
    const std::vector<LoneMark> marks = findLoneMarks(analysis.page, analysis.plane, features);
    give(take, "sign features", features);
    give(take, "sign boxes", tableOf(mapped(marks, [](const LoneMark& mark) { return Box(mark.box); })));
}

/// Analyses and reads a picture without any of the reader's own networks.
extern "C" CV_EXPORTS void probe_picture(uchar* pixels, int rows, int columns, int channels, int withNeural, Take take)
{
    const OCR::Progress none;
    ProgressMonitor monitor(0, none);
    PageAnalysis analysis = analysed(Mat(rows, columns, CV_8UC(channels), pixels));
    const Page& page = analysis.page;
    analysis.page.paintRoles();
    const View view(page, analysis.plane);
    const std::vector<Line> lines = findLines(page, view, page.freeShapes(), analysis.ruling.down);
    const Judge judge(page, view.boxes, lines);
    giveCandidates(take, "line", judge, mapped(lines, [](const Line& line) { return Reading{line}; }));
    LineReader reader(page, tesseract(), STEPS, monitor);
    const std::vector<Reading> first = readMost(lines, reader), readings = readSomeAgain(first, reader);
    giveCandidates(take, "word", judge, readings);
    giveWords(take, analysis, readings);
    if (withNeural == 0)
        return;
    static const Engines neural{nullptr, loadNetwork("", "eng", OCRParams())(), "eng"};
    LineReader neuralReader(page, neural, STEPS, monitor);
    const std::vector<Reading> byNetwork = readMost(lines, neuralReader);
    giveChoices(take, first, byNetwork);
    giveCandidates(take, "neural", judge, readSomeAgain(byNetwork, neuralReader));
}

/// Each word is a row as giveWords() makes them, followed by the number of its block. The boxes are those of the paper,
/// of the rules and of the pictures.
extern "C" CV_EXPORTS void probe_layout(const float* words, const char* texts, const float* boxes, int rules,
                                        int pictures, Take take)
{
    constexpr int COLUMNS = 12;
    std::vector<Phrase> places;
    std::istringstream lines(texts);
    for (std::string text; std::getline(lines, text);)
    {
        const float* const row = words + COLUMNS * places.size();
        places.push_back({boxesFrom(row, 1)[0],
                          row[4],
                          row[5],
                          row[6],
                          row[7],
                          row[8],
                          row[9] != 0,
                          text,
                          static_cast<int>(row[10]),
                          {static_cast<int>(places.size())}});
    }
    Sheet sheet{joinAtSpaces(places), {}, boxesFrom(boxes + 4 * (1 + rules), pictures), boxesFrom(boxes, 1)[0]};
    for (const Box& rule : boxesFrom(boxes + 4, rules))
        (rule.width > rule.height ? sheet.ruling.across : sheet.ruling.down).push_back(rule);
    const Mat1i neighbours = neighboursOf(sheet.phrases);
    give(take, "features", describePhrases(sheet, neighbours));
    give(take, "neighbours", neighbours);
    Mat1f ends;
    std::map<float, std::vector<int>> blocks;
    for (const int i : indices(sheet.phrases.size()))
    {
        const std::vector<int>& own = sheet.phrases[i].words;
        addRow(ends, {static_cast<float>(own.front()), static_cast<float>(own.back())});
        blocks[words[COLUMNS * own.front() + COLUMNS - 1]].push_back(i);
    }
    give(take, "ends", ends);
    give(take, "pairs", describePairs(sheet, mapped(blocks, [](const auto& block) { return block.second; })));

    Mat1f grids, members;
    arrange(sheet, [&](const Table& table, const Mat1f& features) {
        for (const int i : table.phrases())
            addRow(members, {static_cast<float>(grids.rows), static_cast<float>(i)});
        grids.push_back(features);
        return false;
    });
    give(take, "grid features", grids);
    give(take, "grid members", members);
}
