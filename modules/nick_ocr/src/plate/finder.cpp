// SPDX-License-Identifier: Apache-2.0
#include "plate/finder.hpp"

#include <array>
#include <map>
#include <optional>

#include "engines/words.hpp"
#include "plate/plate_number.hpp"
#include "reading/result_builder.hpp"
#include "reading/text_area.hpp"
#include "support/lists.hpp"

namespace cv::nick {
namespace {

using namespace layout;

struct PlateRow
{
    TextArea area;
    Words words; ///< as they were read
};

/// One row, or two from the top.
struct Plate
{
    std::vector<PlateRow> rows;

    Words words() const
    {
        return joined(mapped(rows, [](const PlateRow& row) { return row.words; }));
    }
    float score() const { return plateLikeness(words()) * std::sqrt(meanConfidence(boxesOf(words())) / 100); }
    Rect box() const
    {
        Rect all;
        for (const PlacedWord& placed : words())
            all |= placed.word.box;
        return all;
    }
};

/// The detector finds small characters in a large picture of them, and large ones in a small picture.
std::vector<TextArea> findAreas(const Mat& picture, Network& network, ProgressMonitor& monitor)
{
    // The first level of the pyramid has ENLARGED times the pixels of the picture, within limits. Each further level
    // has sides that are shorter by STEP, down to MIN_PIXELS.
    constexpr double ENLARGED = 1.5, FIRST_LEAST = 3e4, MAX_PIXELS = 2e6, MIN_PIXELS = 3e3, STEP = 2.5;
    // The cosine of a plate's steepest slope, and the least width of a row in heights.
    constexpr double STEEPEST = 0.75, SHORTEST = 0.6, MARGIN = 16;
    const auto pixels = static_cast<double>(picture.total());
    std::vector<TextArea> areas;
    double scale = std::sqrt(std::clamp(ENLARGED * pixels, FIRST_LEAST, MAX_PIXELS) / pixels);
    while (pixels * scale * scale > MIN_PIXELS)
    {
        // It misses characters that touch the edge, as those of a close crop do.
        const int margin = pixels < MAX_PIXELS ? std::min(cvCeil(MARGIN / scale), picture.rows / 2) : 0;
        Mat framed = picture;
        if (margin > 0)
            copyMakeBorder(picture, framed, margin, margin, margin, margin, BORDER_CONSTANT | BORDER_ISOLATED,
                           mean(picture));
        for (RotatedRect found : network.findLines(framed, scale, monitor))
        {
            found.center -= Point2f(Point(margin, margin));
            if (const TextArea area = TextArea::of(found);
                area.along.x > STEEPEST && area.size.aspectRatio() > SHORTEST)
                areas.push_back(area);
        }
        scale /= STEP;
    }
    return areas;
}

/// An emblem parts the groups of some plates so far that they are found one by one.
std::optional<TextArea> joinedInRow(const TextArea& left, const TextArea& right)
{
    const Box own(Point2f(), left.size), other = left.boxOf(right);
    const float gap = (other.x - own.width) / own.height;
    if (ratioOf(own.height, right.size.height) > 1.4F || overlapY(own, other) < 0.6F * own.height || gap < -0.6F ||
        gap > 1 || other.x < own.width / 2)
        return std::nullopt;
    const Point2f from = left.middle(), to = right.middle(), along = (to - from) / norm(to - from);
    const float height = (own.height + right.size.height) / 2;
    const TextArea centred{from, along, {}};
    return centred.part(Box(-own.width / 2, -height / 2,
                            static_cast<float>(norm(to - from)) + (own.width + right.size.width) / 2, height));
}

/// Whether they could be the rows of a motorcycle's plate. A state's name or a slogan is smaller or longer.
bool areStacked(const PlateRow& upper, const PlateRow& lower)
{
    constexpr int LONGEST_ROW = 6;
    const Box own(Point2f(), upper.area.size), other = upper.area.boxOf(lower.area);
    const float height = std::max(own.height, lower.area.size.height), drop = middleOf(other).y - middleOf(own).y;
    const auto isShort = [](const PlateRow& row) {
        return Characters(lineOf(row.words).text).content() <= LONGEST_ROW;
    };
    return ratioOf(own.height, lower.area.size.height) < 1.55F && drop > 0.55F * height && drop < 1.5F * height &&
           overlapX(own, other) > 0.7F * std::min(own.width, other.width) && isShort(upper) && isShort(lower);
}

class PlateFinder
{
public:
    PlateFinder(const Mat& picture, const std::string& whitelist, Network& network, ProgressMonitor& monitor)
        : picture_(picture), whitelist_(whitelist), network_(network), monitor_(monitor)
    {}

    /// Everything that could be a plate, read once.
    std::vector<Plate> candidates()
    {
        // A page of print would otherwise take a minute. These are the limits of a row's shape and of their number.
        constexpr float LONGEST = 9;
        constexpr size_t MAX_AREAS = 150;
        std::vector<TextArea> areas = filtered(findAreas(picture_, network_, monitor_),
                                               [](const TextArea& area) { return area.size.aspectRatio() < LONGEST; });
        sortBy(areas, [](const TextArea& area) { return -area.size.height; });
        areas.resize(std::min(areas.size(), MAX_AREAS));
        const std::vector<TextArea> parts = areas;
        for (const TextArea& left : parts)
        {
            for (const TextArea& right : parts)
            {
                if (const auto both = joinedInRow(left, right);
                    both && both->size.aspectRatio() < LONGEST && areas.size() < 2 * MAX_AREAS)
                    areas.push_back(*both);
            }
        }
        if (picture_.cols < LONGEST * picture_.rows && picture_.cols > picture_.rows)
            areas.push_back(TextArea::of(Box(Point2f(), Size2f(picture_.size()))));
        const std::vector<PlateRow> rows = filtered(mapped(areas,
                                                           [&](const TextArea& area) {
                                                               return PlateRow{area, read(area, 1)};
                                                           }),
                                                    [](const PlateRow& row) { return !row.words.empty(); });
        std::vector<Plate> plates;
        for (const PlateRow& upper : rows)
        {
            plates.push_back({{upper}});
            for (const PlateRow& lower : rows)
            {
                if (areStacked(upper, lower))
                    plates.push_back({{upper, lower}});
            }
        }
        return plates;
    }

    /// Reads the two likeliest candidates for one plate from other crops too, and keeps the text with the most support.
    Plate rereadAndVote(const std::vector<Plate>& variants)
    {
        std::vector<Plate> readings = variants;
        for (size_t i = 0; i < std::min<size_t>(variants.size(), 2); i++)
        {
            for (const auto& [wider, higher, stretch] :
                 {std::array{0.F, -0.1F, 1.F}, {0.15F, 0.1F, 1.4F}, {-0.1F, 0.F, 1.5F}})
            {
                for (PlateRow& row : readings.emplace_back(variants[i]).rows)
                {
                    const float height = row.area.size.height;
                    row.words = read(
                        row.area.part(grown(Box(Point2f(), row.area.size), wider * height, higher * height)), stretch);
                }
            }
        }
        std::map<std::string, float> support;
        for (const Plate& reading : readings)
            support[textOf(reading)] += reading.score() * reading.score();
        sortBy(readings, [&](const Plate& reading) { return std::pair(-support[textOf(reading)], -reading.score()); });
        return readings.front();
    }

    ReadLine lineFor(const Plate& plate) const { return lineOf(groupsOf(plate.words(), whitelist_)); }

private:
    Words read(const TextArea& area, float stretch)
    {
        monitor_.check();
        return readArea(network_, picture_, area, {stretch, whitelist_.empty() ? plateAlphabet() : whitelist_});
    }

    std::string textOf(const Plate& plate) const
    {
        std::string text;
        for (const TextBox& group : lineFor(plate).words)
            text += group.text;
        return text;
    }

    const Mat& picture_;
    const std::string& whitelist_;
    Network& network_;
    ProgressMonitor& monitor_;
};

/// The candidates that lie in one place, the likeliest of each place and the likeliest place first.
std::vector<std::vector<Plate>> byPlace(std::vector<Plate> plates)
{
    sortBy(plates, [](const Plate& plate) { return -plate.score(); });
    std::vector<std::vector<Plate>> places;
    for (const Plate& plate : plates)
    {
        const auto place =
            std::find_if(places.begin(), places.end(), [box = plate.box()](const std::vector<Plate>& variants) {
                const Rect other = variants.front().box();
                return (box & other).area() > 0.4 * std::min(box.area(), other.area());
            });
        (place == places.end() ? places.emplace_back() : *place).push_back(plate);
    }
    return places;
}

} // namespace

OCRResult findPlates(const Mat& picture, const std::string& whitelist, Network& network, ProgressMonitor& monitor)
{
    // The least score of the likeliest plate, and of any other. Lower ones would list more signs and badges.
    constexpr float MIN_FIRST = 0.03F, MIN_OTHER = 0.33F;
    PlateFinder finder(picture, whitelist, network, monitor);
    std::vector<Plate> plates;
    for (const std::vector<Plate>& variants : byPlace(finder.candidates()))
    {
        if (variants.front().score() >= (plates.size() < 3 ? MIN_FIRST : MIN_OTHER))
            plates.push_back(finder.rereadAndVote(variants));
    }
    // Of two that are alike, the larger is the nearer car's, or the number and not the small print beside it.
    sortBy(plates, [](const Plate& plate) { return -plate.score() * std::sqrt(plate.rows.back().area.size.height); });

    ResultBuilder builder(picture.size());
    for (const Plate& plate : plates)
    {
        if (plate.score() < (builder.regions().empty() ? MIN_FIRST : MIN_OTHER))
            continue;
        PageRegion region;
        region.angle = plate.rows.front().area.angle();
        region.letterHeight = plate.rows.back().area.size.height * 0.7F;
        builder.startRegion(region);
        builder.addLine(finder.lineFor(plate));
    }
    OCRResult result = builder.finish(0);
    if (!result.lines.empty())
    {
        result.text = result.lines.front().text + '\n';
        result.confidence = result.lines.front().confidence;
    }
    return result;
}

} // namespace cv::nick
