// SPDX-License-Identifier: Apache-2.0
// The second pass with a network's text detector, which needs no black-and-white page.
//
// PP-OCRv6's text detector runs only if some ink on the page is still unaccounted for. Its lines fill the gaps and
// replace poor readings. It sees the page in tiles, at a scale that suits the letter size, so a large page loses no
// text and the detector needs no extra memory for it.
#include "reading/second_pass.hpp"
#include "reading/text_area.hpp"
#include "reading/words.hpp"
#include "support/lists.hpp"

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

/// Whether it is text, though the layout saw none there.
bool isConvincing(const ReadLine& line)
{
    // The least confidences. A stain is soon read as a sign or a short word, and hardly as a long line.
    constexpr float FOR_LONG_LINE = 35, FOR_SHORT_WORD = 65, FOR_SYMBOL = 92;
    const int content = Characters(line.text).content();
    return content > 0 && meanConfidence(line.words) >= (content >= 8   ? FOR_LONG_LINE
                                                         : content >= 3 ? FOR_SHORT_WORD
                                                                        : FOR_SYMBOL);
}

/// The line of the layout that these words of an area would have been.
Reading readingOf(const Words& words, const TextArea& area, const SharedMapping& plane)
{
    // As shares of an area's height.
    constexpr float BASELINE = 0.76F, ASCENT = 0.56F, DESCENT = 0.14F, LETTER = 0.45F;
    const auto inPlane = [&](float x, float share) {
        return plane->fromSource(area.toSource({x, share * area.size.height}));
    };
    const Point2f left = inPlane(words.front().left, BASELINE), right = inPlane(words.back().right, BASELINE);
    const auto height = static_cast<float>(norm(inPlane(0, 1) - inPlane(0, 0)));
    Line line;
    line.mapping = plane;
    line.height = LETTER * height;
    line.ascent = ASCENT * height;
    line.descent = DESCENT * height;
    line.baseline = {left.x, std::max(right.x - left.x, 1.F), {left.y, right.y}};
    line.box = Box(left.x, std::min(left.y, right.y) - line.ascent, line.baseline.step,
                   std::abs(left.y - right.y) + line.ascent + line.descent);
    line.trend = area.size.width > 5 * area.size.height ? line.baseline.slopeAt(left.x) : 0;
    const ReadLine read = lineOf(words);
    return {line, read, meanConfidence(read.words), words};
}

/// Merges the detector's lines into a transcript: they fill its gaps and replace its poor readings.
class Merger
{
public:
    Merger(LineReader& reader, Transcript& transcript)
        : reader_(reader), transcript_(transcript), known_(wordsOf(transcript)),
          index_(mapped(known_, [](const Known& one) { return Box(one.word.box); }))
    {}

    void consider(const RotatedRect& found)
    {
        constexpr float WELL_READ = 80, LEAD = 1; // a confidence, and characters
        const Mapping& plane = *transcript_.main.plane;
        const Point2f direction = plane.toSource(plane.fromSource(found.center) + Point2f(1, 0)) - found.center;
        TextArea area = TextArea::of(found, direction);
        const std::vector<int> inside = filtered(index_.within(area.boxInSource()), [&](int i) {
            return Box(Point2f(), area.size).contains(area.fromSource(middleOf(known_[i].word.box)));
        });
        const std::vector<TextBox> old = mapped(inside, [&](int i) { return known_[i].word; });
        if (longestGap(area, old) < area.size.height && meanConfidence(old) >= WELL_READ)
            return;

        Words words = reader_.read(area);
        // The strokes of a drawing read surely as a letter or three.
        if (isInPicture(area.middle()) && sureContentOf(lineOf(words)) < 4)
            return;
        const bool isLevel = area.along.dot(direction) > 0.85 * norm(direction);
        if (!isLevel && !reader_.does(PREPARE_ORIENTATION))
            return;
        if (!isLevel && legibilityOf(lineOf(words)) < 90)
        {
            if (Words other = reader_.read(area.upsideDown()); scoreOf(boxesOf(other)) > scoreOf(boxesOf(words)))
            {
                words = std::move(other);
                area = area.upsideDown();
            }
        }
        const auto liesInside = [&](int i) {
            const Reading* owner = known_[i].owner;
            return static_cast<size_t>(countIf(inside, [&](int k) { return known_[k].owner == owner; })) ==
                   owner->read.words.size();
        };
        if (std::all_of(inside.begin(), inside.end(), liesInside) && scoreOf(boxesOf(words)) > scoreOf(old) + LEAD &&
            isConvincing(lineOf(words)))
        {
            for (const int i : inside)
                known_[i].owner->read = {};
        }
        else
            words = filtered(words, [&](const PlacedWord& placed) { return !isKnown(placed.word.box); });
        add(words, area, isLevel);
    }

    /// Updates the transcript. No line may be considered afterwards.
    void finish()
    {
        transcript_.main.readings.insert(transcript_.main.readings.end(), level_.begin(), level_.end());
        transcript_.asides.insert(transcript_.asides.end(), turned_.begin(), turned_.end());
        const auto hasWords = [](const Reading& reading) { return !reading.read.words.empty(); };
        transcript_.main.readings = filtered(transcript_.main.readings, hasWords);
        for (Passage& aside : transcript_.asides)
            aside.readings = filtered(aside.readings, hasWords);
        const BoxIndex added(added_);
        transcript_.unread = filtered(transcript_.unread, [&](const Box& box) {
            float covered = 0;
            for (const int i : added.within(box))
                covered += (added_[i] & box).area();
            return covered < 0.4F * box.area();
        });
    }

private:
    struct Known
    {
        TextBox word;
        Reading* owner;
    };

    static std::vector<Known> wordsOf(Transcript& transcript)
    {
        std::vector<Known> known;
        const auto add = [&](Passage& passage) {
            for (Reading& reading : passage.readings)
            {
                for (const TextBox& word : reading.read.words)
                    known.push_back({word, &reading});
            }
        };
        add(transcript.main);
        std::for_each(transcript.asides.begin(), transcript.asides.end(), add);
        return known;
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

    bool isInPicture(Point point) const
    {
        return countIf(transcript_.pictures, [&](const Rect& picture) { return picture.contains(point); }) > 0;
    }

    bool isKnown(const Box& box) const
    {
        return countIf(index_.within(box), [&](int i) {
                   const Box other = known_[i].word.box;
                   return !known_[i].owner->read.words.empty() &&
                          (other & box).area() > 0.3F * std::min(other.area(), box.area());
               }) > 0;
    }

    /// The detector strings cells and columns together, so its lines are cut at wide gaps.
    void add(const Words& words, const TextArea& area, bool isLevel)
    {
        constexpr float WIDE_GAP = 1.2F; // heights of the line
        for (size_t first = 0, end = 1; end <= words.size(); end++)
        {
            if (end < words.size() && words[end].left - words[end - 1].right < WIDE_GAP * area.size.height)
                continue;
            const Words piece(&words[std::exchange(first, end)], words.data() + end);
            if (!isConvincing(lineOf(piece)) && !(isConvincing(lineOf(words)) && words.size() > piece.size()))
                continue;
            for (const PlacedWord& placed : piece)
                added_.emplace_back(placed.word.box);
            if (isLevel)
                level_.push_back(readingOf(piece, area, transcript_.main.plane));
            else
            {
                const SharedMapping plane = homography(rotation(area.angle()));
                turned_.push_back({plane, {readingOf(piece, area, plane)}});
            }
        }
    }

    LineReader& reader_;
    Transcript& transcript_;
    std::vector<Known> known_;
    BoxIndex index_;
    std::vector<Reading> level_;
    std::vector<Passage> turned_;
    std::vector<Box> added_;
};

/// Whether nothing is left that could hide text.
bool isFullyRead(const Page& page, const Transcript& transcript)
{
    constexpr double SPECKS = 0.02; // the share of the ink that any scan leaves over
    double read = 0, left = 0;
    for (const Shape& shape : page.shapes)
    {
        read += shape.role == Role::TEXT ? shape.area : 0;
        left +=
            (shape.role == Role::FREE || shape.role == Role::DOUBTFUL) && longerSide(shape.box) > page.letterSize / 2
                ? shape.area
                : 0;
    }
    return transcript.pictures.empty() && transcript.unread.empty() && left < SPECKS * read;
}

} // namespace

void readDetectedLines(Page& page, LineReader& reader, Transcript& transcript)
{
    // The detector sees letters of this size, in pixels. Its time grows with the square.
    constexpr double LETTER = 10;
    // Where the ink tells no size, the picture gets at least these pixels.
    constexpr double MIN_PIXELS = 0.25e6;
    if (isFullyRead(page, transcript))
        return;
    const auto heights = mapped(transcript.main.readings, [](const Reading& reading) {
        return std::pair<float, float>(reading.line.height, sureContentOf(reading.read));
    });
    const double letter = weightedMedian(heights), pixels = static_cast<double>(page.grey.total());
    const double wanted = letter > 0 ? LETTER / letter : std::sqrt(4 * MIN_PIXELS / pixels);
    const double scale = std::min(std::max(wanted, std::sqrt(MIN_PIXELS / pixels)), 1.5);
    Merger merger(reader, transcript);
    for (const RotatedRect& found : reader.findLines(scale))
        merger.consider(found);
    merger.finish();
}

} // namespace cv::nick
