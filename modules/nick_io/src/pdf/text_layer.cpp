// SPDX-License-Identifier: Apache-2.0
// A reader of PDF rebuilds lines and columns from where the glyphs stand, and Poppler can do so only if the lines are
// level. So the text of a tilted page is set as if the page were straight. A line that this moves off its ink is
// set twice. Its level words are the ActualText of blank glyphs, which Poppler and MuPDF take. Its real glyphs lie on
// the ink, with an empty ActualText, and PDFium and the readers that know no ActualText take those.
#include "pdf/text_layer.hpp"

#include "pdf/spool.hpp"
#include "results/structure.hpp"
#include "support/images/geometry.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick::pdf {
namespace {

using Font = InvisibleFont;

/// Characters without a space between them, in the order in which they stand.
struct Run
{
    std::u32string text;
    double start, end; ///< along its line, from the line's centre
    double aside;      ///< how far its own centre lies below that of the line
};

struct Line
{
    Point2d centre, levelCentre;
    double angle, size;
    bool isFromRight;
    std::vector<Run> runs = {};
};

Point2d directionOf(double degrees)
{
    return {std::cos(degrees * CV_PI / 180), std::sin(degrees * CV_PI / 180)};
}

Point2d downFrom(Point2d along)
{
    return {-along.y, along.x};
}

double tiltOf(double degrees)
{
    return std::remainder(degrees, 90);
}

/// The length and the height of a word that is turned by `angle` and has the upright box `box`.
Size2d extentOf(const Rect& box, double angle, double letterHeight)
{
    constexpr double STEEP = 10, HEIGHT_OF_LINE = 1.3;
    const bool across = std::abs(std::remainder(angle, 180)) <= 45;
    const double length = across ? box.width : box.height, height = across ? box.height : box.width;
    const Point2d tilt = directionOf(std::abs(tiltOf(angle)));
    const double own = std::abs(tiltOf(angle)) > STEEP && letterHeight > 0
                           ? HEIGHT_OF_LINE * letterHeight
                           : std::max({height - length * tilt.y / tilt.x, height / 3, 1.0});
    return {std::max((length - own * tilt.y) / tilt.x, 1.0), own};
}

std::u32string printable(const std::string& text)
{
    std::u32string points = decodeUtf8(text);
    std::replace_if(
        points.begin(), points.end(), [](char32_t point) { return point < ' '; }, U' ');
    return points;
}

/// Engines cut Chinese and Japanese into words, and leave spaces around the numbers and the punctuation in them.
bool continues(const Run& before, const Run& next, double size)
{
    constexpr double APART = 2, TOUCHING = 0.8; // in the line's size
    const char32_t last = before.text.back(), first = next.text.front();
    if (!isHanOrKana(last) && !isHanOrKana(first))
        return false;
    return next.start - before.end < size * (isHanOrKana(last) == isHanOrKana(first) ? APART : TOUCHING);
}

Line lineOf(const LineNode& given, double letterHeight)
{
    constexpr double TALL = 0.8;
    const auto heightOf = [&](const TextBox& word) { return extentOf(word.box, given.angle, letterHeight).height; };
    std::string text;
    for (const TextBox& word : given.words)
        text += word.text;
    const Point2d centre = centreOf(given.line.box), along = directionOf(given.angle);
    Line line{centre, centre, given.angle, quantileOf(mapped(given.words, heightOf), TALL), readsFromRight(text)};
    for (const TextBox& word : given.words)
    {
        const Point2d offset = centreOf(word.box) - centre;
        const double half = extentOf(word.box, given.angle, letterHeight).width / 2;
        Run run{printable(word.text), offset.dot(along) - half, offset.dot(along) + half, offset.dot(downFrom(along))};
        if (line.isFromRight || readsFromRight(word.text))
            run.text = inVisualOrder(run.text);
        if (run.text.empty())
            continue;
        if (line.runs.empty() || !continues(line.runs.back(), run, line.size))
            line.runs.push_back(run);
        else
        {
            line.runs.back().text += run.text;
            line.runs.back().end = std::max(line.runs.back().end, run.end);
        }
    }
    sortBy(line.runs, [](const Run& run) { return run.start + run.end; });
    return line;
}

/// Boxes may overlap, and a reader would then join or swap the words.
void keepApart(Line& line)
{
    constexpr double MIN_GAP = 0.2; // in the line's size
    const double gap = line.size * MIN_GAP;
    for (size_t i = 1; i < line.runs.size(); i++)
    {
        Run &before = line.runs[i - 1], &run = line.runs[i];
        const double overlap = std::max(before.end + gap - run.start, 0.0);
        before.end -= std::min(overlap / 2, (before.end - before.start) / 2);
        run.start = std::max(run.start, before.end + gap);
        run.end = std::max(run.end, run.start + gap);
    }
}

/// Readers take lines for different blocks if their sizes differ, or if they are more than 1.5 sizes apart.
void evenOutSizes(std::vector<Line>& lines)
{
    constexpr double ALIKE = 1.45, WIDEST_PITCH = 1.35, MAX_GROWTH = 2;
    std::vector<double> pitches;
    for (size_t i = 1; i < lines.size(); i++)
        pitches.push_back(std::abs((lines[i].centre - lines[i - 1].centre).dot(downFrom(directionOf(lines[i].angle)))));
    const double usual = median(mapped(lines, [](const Line& line) { return line.size; }));
    const double even = std::clamp(median(pitches) / WIDEST_PITCH, usual, MAX_GROWTH * usual);
    for (Line& line : lines)
        line.size = std::round(line.size < usual * ALIKE && line.size > usual / ALIKE ? even : line.size);
}

std::vector<Line> linesOf(const OCRResult& page)
{
    std::vector<Line> all;
    std::vector<Line> lines;
    const std::vector<RegionNode> regions = regionsOf(page);
    for (const RegionNode& region : regions)
    {
        for (const Paragraph& paragraph : region.paragraphs)
        {
            for (const LineNode& line : paragraph.lines)
                lines.push_back(lineOf(line, region.region.letterHeight));
        }
        // A single line has no pitch, so it is sized with the text that follows.
        if (lines.size() == 1 && &region != &regions.back())
            continue;
        evenOutSizes(lines);
        for (Line& line : std::exchange(lines, {}))
        {
            keepApart(line);
            if (!line.runs.empty())
                all.push_back(std::move(line));
        }
    }
    return all;
}

/// Turns the centres of the lines back by the page's tilt, and keeps all of them on the page. Returns their scale.
double level(std::vector<Line>& lines, const OCRResult& page)
{
    const Point2d turn = directionOf(tiltOf(page.angle));
    Rect2d before, after;
    for (Line& line : lines)
    {
        line.levelCentre = {line.centre.dot(turn), line.centre.dot(downFrom(turn))};
        const Point2d half(line.size / 2, line.size / 2);
        for (const double place : {line.runs.front().start + half.x, line.runs.back().end - half.x})
        {
            const Point2d end = line.centre + directionOf(line.angle) * place;
            const Point2d levelEnd = line.levelCentre + directionOf(line.angle - tiltOf(line.angle)) * place;
            before |= Rect2d(end - half, end + half);
            after |= Rect2d(levelEnd - half, levelEnd + half);
        }
    }
    const Size2d room = page.imageSize;
    const double scale = std::min({1.0, room.width / after.width, room.height / after.height});
    const Size2d spare = room - after.size() * scale;
    const Point2d wanted = (before.tl() + before.br() - Point2d(after.size() * scale)) / 2;
    const Point2d corner(std::max(std::min(wanted.x, spare.width), 0.0),
                         std::max(std::min(wanted.y, spare.height), 0.0));
    for (Line& line : lines)
        line.levelCentre = corner + (line.levelCentre - after.tl()) * scale;
    return scale;
}

class Typesetter
{
public:
    Typesetter(InvisibleFont& font, std::string name, double height)
        : font_(font), name_(std::move(name)), height_(height)
    {
        out_.precision(4);
    }

    void setLevel(const Line& line, double scale, bool withBlanks)
    {
        const Point2d along = directionOf(line.angle - tiltOf(line.angle));
        startLine(line.levelCentre + along * line.runs.front().start * scale, along, line.size * scale);
        for (const Run& run : line.runs)
        {
            moveTo(line.levelCentre + along * run.start * scale);
            stretch(run, (run.end - run.start) * scale);
            if (!withBlanks)
            {
                show(run.text + U' ');
                continue;
            }
            out_ << "/Span<</ActualText" << textStringOf(run.text) << ">>BDC";
            // PDFium passes over a blank glyph only if it stands alone.
            for (size_t i = 0; i < run.text.size(); i++)
                show({Font::BLANK});
            out_ << "EMC ";
            show(U" ");
        }
    }

    void setOnInk(const Line& line)
    {
        const Point2d along = directionOf(line.angle);
        const auto startOf = [&](const Run& run) {
            return line.centre + along * run.start + downFrom(along) * run.aside;
        };
        startLine(startOf(line.runs.front()), along, line.size);
        for (const Run& run : line.runs)
        {
            moveTo(startOf(run));
            stretch(run, run.end - run.start);
            // PDFium takes only the first string of a span.
            out_ << "/Span<</ActualText()>>BDC";
            show(run.text + U' ');
            out_ << "EMC ";
        }
    }

    std::string content() const { return "BT 3 Tr\n" + out_.str() + "ET\n"; }

private:
    /// All places are given at half the line's height.
    void startLine(Point2d place, Point2d along, double exactSize)
    {
        if (const double size = std::max(std::round(exactSize), 1.0); std::exchange(size_, size) != size)
            out_ << name_ << ' ' << cvRound(size) << " Tf ";
        const Point2d drop = downFrom(along) * size_ * (0.5 - Font::DESCENT);
        const Point origin = place + drop;
        pen_ = Point2d(origin) - drop;
        along_ = along;
        for (const double entry : {along.x, -along.y, along.y, along.x})
            std::abs(entry - cvRound(entry)) < 1e-9 ? out_ << cvRound(entry) << ' ' : out_ << entry << ' ';
        out_ << origin.x << ' ' << cvRound(height_) - origin.y << " Tm\n";
    }

    void moveTo(Point2d place)
    {
        const Point step(cvRound((place - pen_).dot(along_)), cvRound((place - pen_).dot(downFrom(along_))));
        pen_ += along_ * step.x + downFrom(along_) * step.y;
        out_ << step.x << ' ' << -step.y << " Td ";
    }

    void stretch(const Run& run, double length)
    {
        const double natural = size_ * Font::WIDTH * static_cast<double>(run.text.size());
        // Rounding down keeps the gap to the next word open.
        out_ << std::max(cvFloor(100 * length / natural), 1) << " Tz ";
    }

    void show(const std::u32string& text) { out_ << font_.literalOf(text) << "Tj\n"; }

    InvisibleFont& font_;
    std::string name_;
    double height_, size_ = 0;
    Point2d pen_, along_;
    std::ostringstream out_ = neutralStream();
};

/// Whether a word of the level line lies so far from its ink that a selection would miss it.
bool strays(const Line& line, double scale)
{
    constexpr double ASTRAY = 0.35; // in the line's size
    const Point2d own = directionOf(line.angle), along = directionOf(line.angle - tiltOf(line.angle));
    return std::any_of(line.runs.begin(), line.runs.end(), [&](const Run& run) {
        const double place = (run.start + run.end) / 2;
        return norm(line.centre + own * place - line.levelCentre - along * place * scale) > ASTRAY * line.size;
    });
}

} // namespace

std::string drawWords(const OCRResult& page, InvisibleFont& font, const std::string& fontName)
{
    // If setting lines twice makes a page's compressed text larger than this, they are set once: a smaller file, but a
    // less exact selection.
    constexpr size_t MAX_BYTES = 13000;
    std::vector<Line> lines = linesOf(page);
    if (lines.empty())
        return {};
    const double scale = level(lines, page);
    const auto content = [&](bool maySetTwice) {
        Typesetter typesetter(font, fontName, page.imageSize.height);
        for (const Line& line : lines)
        {
            // Readers disagree on the order of a span's text if it runs from the right.
            const bool isSetTwice = maySetTwice && !line.isFromRight && strays(line, scale);
            typesetter.setLevel(line, scale, isSetTwice);
            if (isSetTwice)
                typesetter.setOnInk(line);
        }
        return typesetter.content();
    };
    const std::string exact = content(true);
    return deflated(exact).size() <= MAX_BYTES ? exact : content(false);
}

} // namespace cv::nick::pdf
