// SPDX-License-Identifier: Apache-2.0
#include "reading/transcript.hpp"

#include "reading/other_directions.hpp"
#include "reading/verdict.hpp"

namespace cv::nick {
namespace {

using namespace layout;

constexpr float LIKELY = 0.5F;
// A line of fewer letters may be a piece of one that runs in another direction.
constexpr size_t WHOLE_LINE = 6;

/// Reads each line, the likeliest first.
std::vector<Reading> readLines(const std::vector<Line>& lines, const Judge& judge, LineReader& reader)
{
    // Pictures and noise yield any number of unlikely lines. They may take this share of the effort, plus that of a few
    // lines. Below HOPELESS, a line is left to the witness.
    constexpr double WASTED_SHARE = 0.25, HOPELESS = 0.005;
    // The share of the reported progress that the first reading stands for, and that of the budget for the second.
    constexpr double PROGRESS = 0.8, REREADING_SHARE = 0.8;
    constexpr float REGULAR = 0.7F; // as print is
    std::vector<Reading> readings = mapped(lines, [](const Line& line) { return Reading{line}; });
    std::vector<Candidate> order = judge.judge(readings);
    sortBy(order, [](const Candidate& line) { return -line.isText; });
    double all = 0, done = 0, wasted = 0;
    for (const Line& line : lines)
        all += line.length();
    for (const Candidate& line : order)
    {
        Reading& reading = readings[line.reading];
        const double before = reader.effort();
        if (line.isText > LIKELY ||
            (line.isText > HOPELESS && wasted < LineReader::SPARE_EFFORT + WASTED_SHARE * (before - wasted)))
            reading = reader.read(reading.line);
        if (line.isText <= LIKELY && sureContentOf(reading.read()) == 0)
            wasted += reader.effort() - before;
        done += reading.line.length();
        reader.report(PROGRESS * done / all);
    }
    reader.endFirstPass();
    for (const Candidate& line : order)
    {
        Reading& reading = readings[line.reading];
        if (!reader.hasBudget(REREADING_SHARE))
            break;
        if (line.isText > LIKELY || sureContentOf(reading.read()) > 0)
            readAgain(reading, reader);
        else if (reading.line.letters.size() >= 2 * WHOLE_LINE && reading.line.regularity > REGULAR)
            reading.mirrored = reader.probe(reading.line, LineReader::MIRRORED);
    }
    return readings;
}

/// Above 0 for each line of which the text network takes most for text.
std::vector<float> beliefIn(const std::vector<Reading>& readings, const std::vector<Candidate>& candidates)
{
    std::vector<float> belief(readings.size());
    for (const Candidate& candidate : candidates)
        belief[candidate.reading] += candidate.isText - LIKELY;
    return belief;
}

/// Claims the ink that shows through the paper or runs aslant, so that the level lines made of it are passed over.
void claimOthers(const Page& page, const std::vector<Reading>& readings, const std::vector<Candidate>& candidates,
                 LineReader& reader, Transcript& transcript)
{
    constexpr float LEGIBLE = 70, LEAD = 20; // confidences in a mirror
    // Figures can read well in a mirror too, so the text network has to doubt the line as well.
    const std::vector<float> belief = beliefIn(readings, candidates);
    std::vector<bool> isInLine(page.shapes.size());
    for (const int number : indices(readings.size()))
    {
        const Reading& reading = readings[number];
        if (reading.mirrored >= std::max(LEGIBLE, reading.confidence() + LEAD) && belief[number] < 0)
        {
            transcript.claim(reading.line.shapes(), Claim::WORD);
            transcript.otherSide.push_back(transcript.main.plane->boxInSource(reading.line.box));
        }
        for (const int i : reading.line.shapes())
            isInLine[i] = reading.line.letters.size() >= WHOLE_LINE;
    }
    if (reader.does(PREPARE_ORIENTATION) && reader.does(PREPARE_DESKEW))
        readSlanted(page, filtered(transcript.unclaimed(page), [&](int i) { return !isInLine[i]; }), reader,
                    transcript);
}

/// The text network knows only the Latin script, and few headlines. So whatever a word looks like, it is kept if it is
/// long and is read surely, or if it is read fairly beside a sure one, or surely between two. So is a drop capital,
/// which has been tried.
bool isBeyondDoubt(const Reading& reading, int word)
{
    constexpr int LONG = 5, WORD = 3; // characters
    constexpr float FAIR = 60;
    const ReadLine alone = lineOf({reading.words[word]});
    const Characters characters(alone.text);
    const int own = sureContentOf(alone), inLine = sureContentOf(reading.read());
    const auto isSure = [&](int i) {
        return i >= 0 && i < static_cast<int>(reading.words.size()) && sureContentOf(lineOf({reading.words[i]})) > 0;
    };
    return own >= LONG || (isSure(word - 1) && isSure(word) && isSure(word + 1) && inLine >= LONG) ||
           (word == 0 && reading.line.dropCap >= 0) ||
           (characters.cjkLetters + characters.rightToLeft > 0 && inLine >= LONG) ||
           (characters.content() >= WORD && alone.words[0].confidence >= FAIR && inLine > own);
}

/// The words that have not been kept, line by line.
struct Rest
{
    std::vector<Candidate> illegible;
    std::vector<Candidate> strays; ///< they pass for text, but most of their line does not
};

/// Keeps the words that are text and have been read.
Rest keepText(const std::vector<Reading>& readings, const std::vector<Candidate>& candidates, Transcript& transcript)
{
    // A reading is kept from a lower probability than LIKELY, because a lost word is worse than a stray one.
    constexpr float KEPT = 0.2F;
    // Below this confidence, the words of a line are guesses.
    constexpr float GUESSED = 50;
    // The strokes of a drawing reach even odds now and then, so it takes a little more to be listed.
    constexpr float LISTED = 0.55F;
    std::vector<Words> kept(readings.size());
    Rest rest;
    const std::vector<Claim> before = transcript.claims;
    const std::vector<float> belief = beliefIn(readings, candidates);
    for (const Candidate& candidate : candidates)
    {
        if (2 * countIf(candidate.shapes, [&](int i) { return before[i] == Claim::WORD; }) >
            static_cast<int>(candidate.shapes.size()))
            continue;
        const Reading& reading = readings[candidate.reading];
        const bool isStray = belief[candidate.reading] < 0 && reading.confidence() < GUESSED;
        if ((candidate.isRead > KEPT && !isStray) || (candidate.word >= 0 && isBeyondDoubt(reading, candidate.word)))
        {
            kept[candidate.reading].push_back(reading.words[candidate.word]);
            transcript.claim(candidate.shapes, Claim::WORD);
        }
        else if (candidate.isText > LISTED || candidate.isRead > KEPT)
            (isStray ? rest.strays : rest.illegible).push_back(candidate);
    }
    for (const int i : filtered(indices(kept.size()), [&](int k) { return !kept[k].empty(); }))
    {
        transcript.main.readings.emplace_back(readings[i]).words = kept[i];
        if (readings[i].line.dropCap >= 0)
            transcript.claim({readings[i].line.dropCap}, Claim::WORD);
    }
    return rest;
}

void listUnread(const std::vector<Candidate>& illegible, Transcript& transcript)
{
    std::vector<Box> boxes;
    for (const Candidate& candidate : illegible)
    {
        const std::vector<int> left =
            filtered(candidate.shapes, [&](int i) { return transcript.claims[i] != Claim::WORD; });
        if (2 * left.size() <= candidate.shapes.size())
            continue;
        transcript.claim(left, Claim::UNREAD);
        boxes.push_back(candidate.box);
    }
    for (const std::vector<int>& words :
         clustersOf(mapped(boxes, [](const Box& box) { return grown(box, box.height, -box.height / 3); })))
        transcript.unread.push_back(transcript.main.plane->boxInSource(unionOf(boxes, words)));
}

/// Whatever the network makes of it, a row of intricate strokes may be handwriting, and so may a long, low drawing.
void listScrawls(const Page& page, const std::vector<Reading>& readings, Transcript& transcript)
{
    constexpr int FEWEST = 3;
    constexpr float TALLEST = 8, LONG = 2.5F; // in letters, and in its own heights
    const auto isWriting = [&](const Rect& box) {
        return box.height < TALLEST * page.letterSize && box.width > LONG * box.height &&
               !page.cells.at(middleOf(box), CELL_PICTURE);
    };
    transcript.unread = joined(std::vector{transcript.unread, filtered(transcript.pictures, isWriting)});
    const BoxIndex drawn(mapped(transcript.pictures, [](const Rect& box) { return Box(box); }));
    for (const Reading& reading : readings)
    {
        const std::vector<int>& letters = reading.line.letters;
        const int intricate = countIf(letters, [&](int i) {
            return transcript.claims[i] == Claim::NONE && !page.shapes[i].isSimple() &&
                   longerSide(page.shapes[i].box) > page.letterSize;
        });
        const Rect box = transcript.main.plane->boxInSource(reading.line.box);
        if (intricate >= FEWEST && 2 * intricate > static_cast<int>(letters.size()) && drawn.within(box).empty())
            transcript.unread.push_back(box);
    }
    transcript.pictures = filtered(transcript.pictures, [&](const Rect& box) { return !isWriting(box); });
}

void add(const Sign& sign, Transcript& transcript)
{
    const TextBox word(sign.text, sign.box, 100 * sign.probability);
    if (!sign.isSure())
        transcript.unread.push_back(word.box);
    else
        transcript.main.readings.push_back({sign.line, {{word, sign.line.box.x, rightOf(sign.line.box)}}});
}

} // namespace

void Transcript::claim(const std::vector<int>& shapes, Claim by)
{
    for (const int i : shapes)
        claims[i] = by;
}

std::vector<int> Transcript::unclaimed(const Page& page) const
{
    return filtered(page.freeShapes(), [&](int i) { return claims[i] != Claim::WORD; });
}

void readAgain(Reading& reading, LineReader& reader)
{
    // Below this confidence, a line of at least this many letters is tried in a mirror.
    constexpr float POOR = 60, LONG_ENOUGH = 5;
    if (reading.confidence() < POOR && reading.line.length() >= LONG_ENOUGH)
        reading.mirrored = reader.probe(reading.line, LineReader::MIRRORED);
    if (!reading.words.empty() && reading.mirrored < POOR)
        reader.reread(reading);
}

Transcript readAllText(const PageAnalysis& analysis, LineReader& reader)
{
    const Page& page = analysis.page;
    Transcript transcript{{analysis.plane, {}}, {}, {}, {}, std::vector(page.shapes.size(), Claim::NONE)};
    const View view(page, analysis.plane);
    // A label in the margin or on an axis is read first, or the lines beside it would take its letters.
    if (reader.does(PREPARE_ORIENTATION))
        readSidewaysWords(page, view, analysis.ruling, reader, transcript);
    const std::vector<Line> lines = findLines(page, view, transcript.unclaimed(page), analysis.ruling.down);
    const Judge judge(page, view.boxes, lines);
    const std::vector<Reading> readings = readLines(lines, judge, reader);
    const std::vector<Candidate> candidates = judge.judge(readings);
    claimOthers(page, readings, candidates, reader, transcript);
    const Rest rest = keepText(readings, candidates, transcript);
    if (reader.does(PREPARE_ORIENTATION))
        readLeftovers(page, reader, transcript);
    listUnread(rest.illegible, transcript);
    for (const Sign& sign : filtered(analysis.signs, [](const Sign& one) { return one.isApart && !one.text.empty(); }))
        add(sign, transcript);
    transcript.pictures = findPictures(page, transcript.claims);
    const auto isInNoPicture = [&](const Candidate& word) {
        const Point middle = middleOf(analysis.plane->boxInSource(word.box));
        return countIf(transcript.pictures, [&](const Rect& picture) { return picture.contains(middle); }) == 0;
    };
    listUnread(filtered(rest.strays, isInNoPicture), transcript);
    listScrawls(page, readings, transcript);
    return transcript;
}

void addSignsPassedOver(const PageAnalysis& analysis, Transcript& transcript)
{
    std::vector<Box> boxes(transcript.unread.begin(), transcript.unread.end());
    boxes.insert(boxes.end(), transcript.otherSide.begin(), transcript.otherSide.end());
    transcript.forEachPassage([&](const Passage& passage) {
        for (const Reading& reading : passage.readings)
        {
            for (const PlacedWord& placed : reading.words)
                boxes.emplace_back(placed.word.box);
        }
    });
    const BoxIndex known(boxes);
    for (const Sign& sign : analysis.signs)
    {
        if (!sign.isApart && !sign.text.empty() && known.within(sign.box).empty())
            add(sign, transcript);
    }
}

} // namespace cv::nick
