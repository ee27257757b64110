// SPDX-License-Identifier: Apache-2.0
#include "reading/transcript.hpp"

#include "layout/line_finder.hpp"
#include "layout/pictures.hpp"
#include "reading/second_pass.hpp"
#include "reading/verdict.hpp"
#include "reading/words.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

/// Reads each line once, the likeliest first.
std::vector<Candidate> readOnce(const Page& page, const View& view, const Ruling& ruling, LineReader& reader)
{
    // Pictures and noise yield any number of false lines. They may take this share of the effort, plus that of a few
    // lines.
    constexpr double WASTED_SHARE = 0.25;
    // The share of the reported progress that this pass stands for.
    constexpr double PROGRESS = 0.8;
    // The effort on an unlikely line is wasted if it reads with less confidence than this.
    constexpr float USEFUL = 70;
    const std::vector<Line> lines = findLines(page, view, page.freeShapes(), ruling.down);
    const Surroundings surroundings(page, view.boxes, lines);
    std::vector<Candidate> candidates = mapped(lines, [&](const Line& line) {
        return Candidate{{line, {}}, surroundings.appearanceOf(line)};
    });
    sortBy(candidates, [](const Candidate& candidate) { return -candidate.appearance.likeness; });

    double all = 0, done = 0, wasted = 0;
    for (const Line& line : lines)
        all += line.length();
    for (auto& [reading, appearance] : candidates)
    {
        const double before = reader.effort();
        const bool isLikely = appearance.likeness >= LIKE_TEXT && appearance.isClear();
        if (appearance.likeness > 0 &&
            (isLikely || wasted < LineReader::SPARE_EFFORT + WASTED_SHARE * (before - wasted)))
            reading = reader.read(reading.line);
        if (!isLikely && reading.confidence < USEFUL)
            wasted += reader.effort() - before;
        done += reading.line.length();
        reader.report(PROGRESS * done / all);
    }
    return candidates;
}

/// Tries the other explanations of a poor reading, and other pictures of the doubtful words.
void readAgain(Page& page, std::vector<Candidate>& candidates, LineReader& reader)
{
    // Below the confidence POOR, a line is tried inverted and mirrored. Below HOPELESS, it is reread only if it looks
    // like text. Ink with more contrast than the last limit is not show-through.
    constexpr float POOR = 60, HOPELESS = 25, MAX_SHOW_THROUGH_CONTRAST = 130;
    // Rereading stops at this share of the budget, which leaves some for the passes that follow.
    constexpr double REREADING_SHARE = 0.8;
    for (auto& [reading, appearance] : candidates)
    {
        if (reading.confidence >= POOR || appearance.likeness == 0 || !reader.hasBudget())
            continue;
        if (appearance.isHeavy && reader.does(PREPARE_POLARITY))
            reader.rereadAsNegative(reading);
        if (appearance.likeness >= LIKE_TEXT && appearance.contrast < MAX_SHOW_THROUGH_CONTRAST &&
            reader.isMirrored(reading))
        {
            page.setRole(reading.line.shapes(), Role::DOUBTFUL);
            reading = {reading.line, {}};
            appearance = {};
        }
    }
    for (auto& [reading, appearance] : candidates)
    {
        if (reading.confidence + 100 * appearance.likeness > HOPELESS + 100 * LIKE_TEXT &&
            reader.hasBudget(REREADING_SHARE))
            reader.reread(reading);
    }
}

/// Whether it has more letters in a row than the texture of a picture would.
bool isWriting(const Line& line)
{
    return line.letters.size() >= 12 && line.regularity >= 0.6F;
}

/// Takes back the doubtful lines that lie in pictures, and lists the illegible ones that do not.
void reconcileWithPictures(const std::vector<Line>& illegible, Transcript& transcript)
{
    constexpr float FAIR = 55;
    const BoxIndex pictures(mapped(transcript.pictures, [](const Rect& picture) { return Box(picture); }));
    const auto isOutside = [&](const Line& line) {
        return pictures.within(grown(Box(line.mapping->toSource(middleOf(line.box)), Size2f()), 1, 1)).empty();
    };
    transcript.main.readings = filtered(transcript.main.readings, [&](const Reading& reading) {
        return isOutside(reading.line) || isBeyondDoubt(reading) ||
               (isWriting(reading.line) && reading.confidence >= FAIR);
    });
    for (const Line& line : filtered(illegible, isOutside))
        transcript.unread.push_back(line.mapping->boxInSource(line.box));
}

} // namespace

void Passage::accept(Page& page, Reading reading)
{
    const Role role = isBeyondDoubt(reading) ? Role::TEXT : Role::DOUBTFUL;
    page.setRole(reading.line.shapes(), role);
    if (reading.line.dropCap >= 0)
        page.setRole({reading.line.dropCap}, role);
    readings.push_back(std::move(reading));
}

Transcript readAllText(Page& page, const SharedMapping& plane, const Ruling& ruling, LineReader& reader)
{
    Transcript transcript{{plane, {}}, {}, ruling, {}, {}};
    const View view(page, plane);
    // A label in the margin or on an axis is read first, or the lines beside it would take its letters.
    if (reader.does(PREPARE_ORIENTATION))
        readSidewaysWords(page, view, reader, transcript);

    std::vector<Candidate> candidates = readOnce(page, view, ruling, reader);
    reader.endFirstPass();
    readAgain(page, candidates, reader);
    const std::vector<bool> isText = classifyAsText(candidates, page.letterSize);
    std::vector<Line> illegible;
    for (const int i : indices(candidates.size()))
    {
        if (isText[i])
            transcript.main.accept(page, candidates[i].reading);
        else if (isWorthListing(candidates[i]))
            illegible.push_back(candidates[i].reading.line);
    }
    if (reader.does(PREPARE_ORIENTATION))
        readLeftovers(page, reader, transcript);
    if (reader.does(PREPARE_FLATTEN))
    {
        const std::vector<Line> faint = readFaintInk(page, reader, transcript);
        illegible.insert(illegible.end(), faint.begin(), faint.end());
    }
    illegible = filtered(illegible, [&](const Line& line) {
        const int free = countIf(line.letters, [&](int i) { return page.shapes[i].role == Role::FREE; });
        return 2 * static_cast<size_t>(free) > line.letters.size() && line.letters.size() >= 2;
    });
    // A block of writing that the engine does not know is no picture.
    for (const Line& line : filtered(illegible, isWriting))
        page.setRole(line.shapes(), Role::DOUBTFUL);
    transcript.pictures = findPictures(page);
    reconcileWithPictures(illegible, transcript);
    if (reader.hasNetwork())
        readDetectedLines(page, reader, transcript);
    return transcript;
}

} // namespace cv::nick
