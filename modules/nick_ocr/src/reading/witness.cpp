// SPDX-License-Identifier: Apache-2.0
#include "reading/witness.hpp"

#include "support/text/text.hpp"

namespace cv::nick {
namespace {

using namespace layout;

/// About how many more characters are right than wrong.
float scoreOf(const std::vector<TextBox>& words)
{
    constexpr float GUESS = 0.2F; // even a word without confidence has some of its letters right
    float score = 0;
    for (const TextBox& word : words)
        score += static_cast<float>(Characters(word.text).all) * (word.confidence / 100 + GUESS);
    return score;
}

/// Whether its characters could not fill its box. Lines that a blot has joined may be read as one such word.
bool isTooWide(const TextBox& word)
{
    return word.box.width > 2 * word.box.height * (Characters(word.text).all + 1);
}

/// The least confidences for a line of the witness. A stain is soon read as a sign or a short word, and hardly as a
/// long line.
struct Bar
{
    float longLine, shortWord, symbol;

    bool isClearedBy(const Words& words) const
    {
        const int content = Characters(lineOf(words).text).content();
        return content > 0 && meanConfidence(boxesOf(words)) >= (content >= 8   ? longLine
                                                                 : content >= 3 ? shortWord
                                                                                : symbol);
    }
};

// Tesseract is surer of nonsense than the network is, which also reads only where its detector has seen text.
constexpr Bar NETWORK_READS{35, 65, 92}, NETWORK_LISTS{10, 30, 101}, TESSERACT_READS{70, 85, 101},
    TESSERACT_LISTS{55, 70, 101};

/// The line of the layout that these words of an area would have been.
Reading readingOf(const Words& words, const TextArea& area, const SharedMapping& plane)
{
    // As shares of an area's height.
    constexpr float BASELINE = 0.76F, ASCENT = 0.56F;
    const auto inPlane = [&](float x, float share) {
        return plane->fromSource(area.toSource({x, share * area.size.height}));
    };
    const Point2f left = inPlane(words.front().left, BASELINE), right = inPlane(words.back().right, BASELINE);
    const auto height = static_cast<float>(norm(inPlane(0, 1) - inPlane(0, 0)));
    Line line = lineAlong(plane, left, right, ASCENT * height);
    line.trend = area.size.width > 5 * area.size.height ? line.baseline.slopeAt(left.x) : 0;
    return {line, mapped(words, [&](const PlacedWord& placed) {
                return PlacedWord{placed.word, inPlane(placed.left, BASELINE).x, inPlane(placed.right, BASELINE).x};
            })};
}

/// Merges the lines of the witness into a transcript: they fill its gaps and replace its poor readings.
class Merger
{
public:
    Merger(const Page& page, Transcript& transcript, bool isNetwork)
        : transcript_(transcript), reads_(isNetwork ? NETWORK_READS : TESSERACT_READS),
          lists_(isNetwork ? NETWORK_LISTS : TESSERACT_LISTS), known_(wordsOf(transcript)),
          index_(mapped(known_, [](const Known& one) { return Box(one.word.box); })), shapes_(page.boxesInSource()),
          unclaimed_(shapes_, transcript.unclaimed(page))
    {}

    /// The boxes of the words that have at least this confidence, and account for all of their ink.
    std::vector<Rect> knownWith(float confidence) const
    {
        return mapped(
            filtered(known_,
                     [=](const Known& one) { return one.word.confidence >= confidence && !isTooWide(one.word); }),
            [](const Known& one) { return one.word.box; });
    }

    bool isWellRead(const TextArea& area) const
    {
        constexpr float WELL_READ = 80;
        constexpr float LETTER = 0.4F; // the least height of one, as a share of the area's
        const std::vector<TextBox> old = textOf(within(area));
        // A word of one letter leaves a gap that is hardly wider than a space.
        const auto isLeftOut = [&](int i) {
            const Box all(Point2f(), area.size), own = area.boxOf(TextArea::of(shapes_[i]));
            return own.height > LETTER * all.height && own.height < all.height && all.contains(middleOf(own)) &&
                   !isKnown(shapes_[i]);
        };
        return longestGap(area, old) < area.size.height &&
               countIf(unclaimed_.within(area.boxInSource()), isLeftOut) == 0 && meanConfidence(old) >= WELL_READ;
    }

    void consider(const TextArea& area, Words words, bool isLevel)
    {
        constexpr float LEAD = 1; // in characters
        // The dots of a leader are no words.
        words = filtered(words, [](const PlacedWord& placed) {
            return decodeUtf8(placed.word.text).find_first_not_of(U".\u00b7\u2026") != std::u32string::npos;
        });
        // The strokes of a drawing read surely as a letter or three.
        if (words.empty() || isIn(transcript_.otherSide, area.middle()) ||
            (isIn(transcript_.pictures, area.middle()) && sureContentOf(lineOf(words)) < 4))
            return;
        const std::vector<int> inside = within(area);
        if (scoreOf(boxesOf(words)) > scoreOf(textOf(inside)) + LEAD && reads_.isClearedBy(words))
        {
            for (const PlacedWord& placed : words)
                giveWayTo(placed.word.box, inside);
        }
        add(filtered(words, [&](const PlacedWord& placed) { return !isKnown(placed.word.box); }), area, isLevel);
        // A word stays after all, if what was to replace it has not been added.
        for (const int i : inside)
            known_[i].isReplaced = known_[i].isReplaced && isAdded(known_[i].word.box);
    }

    /// Updates the transcript. No line may be considered afterwards.
    void finish()
    {
        auto next = known_.begin();
        transcript_.forEachPassage([&](Passage& passage) {
            for (Reading& reading : passage.readings)
                reading.words = filtered(reading.words, [&](const PlacedWord&) { return !next++->isReplaced; });
            passage.readings =
                filtered(passage.readings, [](const Reading& reading) { return !reading.words.empty(); });
        });
        transcript_.main.readings.insert(transcript_.main.readings.end(), level_.begin(), level_.end());
        transcript_.asides.insert(transcript_.asides.end(), turned_.begin(), turned_.end());
        const BoxIndex listed(mapped(transcript_.unread, [](const Rect& box) { return Box(box); }));
        for (const Rect& box :
             mergeOverlapping(filtered(illegible_, [&](const Box& one) { return listed.within(one).empty(); })))
            transcript_.unread.push_back(box);
        const BoxIndex added(added_);
        const auto isStillUnread = [&](const Box& box) {
            float covered = 0;
            for (const int i : added.within(box))
                covered += (added_[i] & box).area();
            return covered < 0.4F * box.area();
        };
        transcript_.unread = filtered(transcript_.unread, isStillUnread);
        transcript_.pictures = filtered(transcript_.pictures, isStillUnread);
    }

private:
    struct Known
    {
        TextBox word;
        bool isSign = false, isReplaced = false;
    };

    static std::vector<Known> wordsOf(Transcript& transcript)
    {
        std::vector<Known> known;
        transcript.forEachPassage([&](const Passage& passage) {
            for (const Reading& reading : passage.readings)
            {
                for (const PlacedWord& placed : reading.words)
                    known.push_back({placed.word, reading.line.letters.empty()});
            }
        });
        return known;
    }

    static bool overlap(const Box& a, const Box& b) { return (a & b).area() > 0.3F * std::min(a.area(), b.area()); }

    /// Marks those of these words as replaced that lie under a word of the witness.
    void giveWayTo(const Box& box, const std::vector<int>& some)
    {
        constexpr float SMALL_PART = 0.3F;
        const std::vector<int> under = filtered(some, [&](int i) { return overlap(box, known_[i].word.box); });
        float covered = 0;
        for (const int i : under)
            covered += (box & Box(known_[i].word.box)).area();
        const bool isMostlyNew =
            covered < SMALL_PART * box.area() && countIf(under, [&](int i) { return !known_[i].isSign; }) == 0;
        // The witness may have passed over a sign, so one stays, unless it would keep out a word that has not been
        // read.
        for (const int i : under)
            known_[i].isReplaced |= !known_[i].isSign || isMostlyNew;
    }

    std::vector<int> within(const TextArea& area) const
    {
        return filtered(index_.within(area.boxInSource()), [&](int i) {
            const TextBox& word = known_[i].word;
            return isTooWide(word) || Box(Point2f(), area.size).contains(area.fromSource(middleOf(word.box)));
        });
    }

    std::vector<TextBox> textOf(const std::vector<int>& some) const
    {
        return mapped(some, [&](int i) { return known_[i].word; });
    }

    /// The longest stretch of the area that lies under none of these words.
    static float longestGap(const TextArea& area, const std::vector<TextBox>& words)
    {
        std::vector<Box> boxes = mapped(words, [&](const TextBox& word) { return area.boxOf(TextArea::of(word.box)); });
        sortBy(boxes, [](const Box& box) { return box.x; });
        float longest = 0, reached = 0;
        for (const Box& box : boxes)
        {
            longest = std::max(longest, box.x - reached);
            reached = std::max(reached, rightOf(box));
        }
        return std::max(longest, area.size.width - reached);
    }

    static bool isIn(const std::vector<Rect>& boxes, Point point)
    {
        return countIf(boxes, [&](const Rect& box) { return box.contains(point); }) > 0;
    }

    bool isKnown(const Box& box) const
    {
        return countIf(index_.within(box),
                       [&](int i) { return !known_[i].isReplaced && overlap(known_[i].word.box, box); }) > 0 ||
               isAdded(box);
    }

    bool isAdded(const Box& box) const
    {
        return countIf(added_, [&](const Box& other) { return overlap(other, box); }) > 0;
    }

    /// The witness strings cells and columns together, so its lines are cut at wide gaps.
    void add(const Words& words, const TextArea& area, bool isLevel)
    {
        constexpr float WIDE_GAP = 1.2F; // heights of the line
        for (size_t first = 0, end = 1; end <= words.size(); end++)
        {
            if (end < words.size() && words[end].left - words[end - 1].right < WIDE_GAP * area.size.height)
                continue;
            const Words piece(&words[std::exchange(first, end)], words.data() + end);
            const bool isRead = reads_.isClearedBy(piece) || (reads_.isClearedBy(words) && words.size() > piece.size());
            Box box;
            for (const PlacedWord& placed : piece)
            {
                box |= Box(placed.word.box);
                if (isRead)
                    added_.emplace_back(placed.word.box);
            }
            if (!isRead && lists_.isClearedBy(piece))
                illegible_.push_back(box);
            if (!isRead)
                continue;
            if (isLevel)
                level_.push_back(readingOf(piece, area, transcript_.main.plane));
            else
            {
                const SharedMapping plane = homography(rotation(area.angle()));
                turned_.push_back({plane, {readingOf(piece, area, plane)}});
            }
        }
    }

    Transcript& transcript_;
    Bar reads_, lists_;
    std::vector<Known> known_;
    BoxIndex index_;
    std::vector<Box> shapes_;
    BoxIndex unclaimed_; ///< the shapes that are part of no word
    std::vector<Reading> level_;
    std::vector<Passage> turned_;
    std::vector<Box> added_, illegible_;
};

/// The scale at which the detector sees the page.
double scaleFor(const Page& page, const Transcript& transcript)
{
    // The detector sees letters of this size, in pixels. Its time grows with the square.
    constexpr double LETTER = 10;
    // Where the ink tells no size, the picture gets at least these pixels.
    constexpr double MIN_PIXELS = 0.25e6;
    const auto heights = mapped(transcript.main.readings, [](const Reading& reading) {
        return std::pair<float, float>(reading.line.height, sureContentOf(reading.read()));
    });
    const double letter = weightedMedian(heights), pixels = static_cast<double>(page.grey.total());
    const double wanted = letter > 0 ? LETTER / letter : std::sqrt(4 * MIN_PIXELS / pixels);
    return std::min(std::max(wanted, std::sqrt(MIN_PIXELS / pixels)), 1.5);
}

/// Whether it is in print beside the sheet, which is listed and is no part of the page's text.
bool isOnDesk(Point point, const PageAnalysis& analysis)
{
    return Rect(Point(), analysis.sheet.size()).contains(point) && analysis.sheet(point) == 0 &&
           countIf(analysis.leftOut, [&](const Rect& box) { return box.contains(point); }) > 0;
}

void readDetected(const RotatedRect& found, const PageAnalysis& analysis, Network& network, bool mayTurn,
                  Merger& merger)
{
    constexpr float SURELY_UPRIGHT = 90;
    const Mapping& plane = *analysis.plane;
    const Point2f direction = plane.toSource(plane.fromSource(found.center) + Point2f(1, 0)) - found.center;
    TextArea area = TextArea::of(found, direction);
    const bool isLevel = area.along.dot(direction) > 0.85 * norm(direction);
    if (merger.isWellRead(area) || (!isLevel && !mayTurn))
        return;
    Words words = readArea(network, analysis.page.source, area);
    if (!isLevel && legibilityOf(lineOf(words)) < SURELY_UPRIGHT)
    {
        if (Words other = readArea(network, analysis.page.source, area.upsideDown());
            scoreOf(boxesOf(other)) > scoreOf(boxesOf(words)))
        {
            words = std::move(other);
            area = area.upsideDown();
        }
    }
    merger.consider(area, words, isLevel);
}

} // namespace

void callWitness(const PageAnalysis& analysis, const Engines& engines, int steps, ProgressMonitor& monitor,
                 Transcript& transcript)
{
    // Tesseract gets to see a word again that has less confidence than this.
    constexpr float SETTLED = 30;
    const Page& page = analysis.page;
    Merger merger(page, transcript, engines.network != nullptr);
    if (engines.network)
    {
        for (const RotatedRect& found : engines.network->findLines(page.source, scaleFor(page, transcript), monitor))
        {
            monitor.check();
            if (!isOnDesk(found.center, analysis))
                readDetected(found, analysis, *engines.network, (steps & PREPARE_ORIENTATION) != 0, merger);
        }
    }
    else
    {
        for (const Sighting& sighting :
             sightLeftovers(analysis, merger.knownWith(SETTLED), transcript.pictures, *engines.tesseract, monitor))
            merger.consider(sighting.area, sighting.words, true);
    }
    merger.finish();
}

} // namespace cv::nick
