// SPDX-License-Identifier: Apache-2.0
#include "engines/words.hpp"
#include "learned/model.hpp"
#include "order/description.hpp"

namespace cv::nick::layout {
namespace {

using learned::Features;

template <class Things, class Measure>
double meanOf(const Things& things, const Measure& measure)
{
    double sum = 0;
    for (const auto& thing : things)
        sum += measure(thing);
    return sum / std::max(static_cast<double>(things.size()), 1.0);
}

/// A cell that has text.
struct Entry
{
    const Cell* cell;
    Box text;
    std::string words;
};

std::vector<Entry> entriesOf(const Table& table, const std::vector<Phrase>& phrases)
{
    std::vector<Entry> entries;
    for (const Cell& cell : table.cells)
    {
        if (cell.rows.empty())
            continue;
        Entry& entry = entries.emplace_back(Entry{&cell, {}, {}});
        for (const int i : joined(cell.rows))
        {
            entry.text |= phrases[i].box;
            entry.words += (entry.words.empty() ? "" : " ") + phrases[i].text;
        }
    }
    return entries;
}

/// How full the rows are, if `isRow`, or the columns, and how well the entries of each line up.
void describeLines(Features& features, const Table& table, const std::vector<Entry>& entries, bool isRow, float height)
{
    const int count = isRow ? table.size.height : table.size.width, length = table.size.area() / count;
    std::vector<std::vector<Box>> lines(count);
    for (const Entry& entry : entries)
        lines[isRow ? entry.cell->place.y : entry.cell->place.x].push_back(isRow ? transposed(entry.text) : entry.text);
    const auto fullness = [&](const std::vector<Box>& line) { return static_cast<double>(line.size()) / length; };
    const auto unrest = [&](const std::vector<Box>& line) {
        double least = HUGE_VAL;
        for (const float side : {0.F, 0.5F, 1.F})
        {
            const auto places = mapped(line, [=](const Box& box) { return (box.x + side * box.width) / height; });
            const float usual = median(places);
            least =
                std::min(least, meanOf(places, [=](float place) { return std::min(std::abs(place - usual), 2.F); }));
        }
        return least;
    };
    const auto sizes = mapped(table.cells, [=](const Cell& cell) { return isRow ? cell.box.height : cell.box.width; });
    features.addWide(count / 5.0, meanOf(filtered(lines, [](const auto& line) { return line.size() > 1; }), unrest),
                     quantileOf(sizes, 0) / height / 3, median(sizes) / height / 3, quantileOf(sizes, 1) / height / 9);
    features.add(fullness(lines.front()), fullness(lines[1]), fullness(lines.back()),
                 quantileOf(mapped(lines, fullness), 1), meanOf(lines, [](const auto& line) { return line.empty(); }),
                 meanOf(lines, [](const auto& line) { return line.size() == 1; }));
}

void describeTexts(Features& features, const std::vector<Entry>& entries)
{
    const auto shareOf = [&](int Characters::*kind) {
        return meanOf(entries, [=](const Entry& entry) {
            const Characters all(entry.words);
            return 1.0 * all.*kind / all.all;
        });
    };
    features.add(shareOf(&Characters::digits), shareOf(&Characters::letters),
                 meanOf(entries, [](const Entry& entry) { return Characters(entry.words).startsLowerCase; }));
    features.addWide(meanOf(entries, [](const Entry& entry) { return Characters(entry.words).all; }) / 10);
}

} // namespace

TableDescriber::TableDescriber(const Sheet& sheet)
    : sheet_(sheet), across_(sheet.ruling.across), down_(sheet.ruling.down), pictures_(sheet.pictures)
{}

Mat1f TableDescriber::describe(const Table& table, bool isRuled) const
{
    const std::vector<Entry> entries = entriesOf(table, sheet_.phrases);
    const std::vector<Phrase> phrases = mapped(table.phrases(), [&](int i) { return sheet_.phrases[i]; });
    const float height = usualHeightOf(phrases);
    const auto lines = mapped(entries, [](const Entry& entry) { return static_cast<float>(entry.cell->rows.size()); });
    Features features;
    features.add(
        isRuled, static_cast<double>(entries.size()) / static_cast<double>(table.cells.size()),
        static_cast<double>(table.cells.size()) / table.size.area(),
        meanOf(entries, [](const Entry& entry) { return entry.cell->place.area() > 1; }),
        meanOf(entries, [](const Entry& entry) { return (entry.text & entry.cell->box).area() / entry.text.area(); }),
        meanOf(phrases, [&](const Phrase& phrase) { return std::abs(std::log(phrase.height / height)); }));
    features.addWide(static_cast<double>(entries.size()) / 10, median(lines) - 1, quantileOf(lines, 1) / 3,
                     5 * meanOf(phrases, [](const Phrase& phrase) { return phrase.box.area(); }) *
                         static_cast<double>(phrases.size()) / table.box.area());
    for (const bool isRow : {true, false})
        describeLines(features, table, entries, isRow, height);
    describeTexts(features, entries);
    describeTexts(features, filtered(entries, [](const Entry& entry) { return entry.cell->place.x == 0; }));
    describeTexts(features, filtered(entries, [](const Entry& entry) { return entry.cell->place.y == 0; }));
    describeTexts(features,
                  filtered(entries, [&](const Entry& entry) { return entry.cell->place.br().x == table.size.width; }));

    // A table's rules are long, and pass between its texts. Those of a chart point at them.
    const Box near = grown(table.box, height, height);
    for (const bool isAcross : {true, false})
    {
        const BoxIndex& index = isAcross ? across_ : down_;
        const auto lengths = mapped(index.within(near), [&](int i) {
            return isAcross ? overlapX(sheet_.ruling.across[i], near) / near.width
                            : overlapY(sheet_.ruling.down[i], near) / near.height;
        });
        features.addWide(static_cast<double>(lengths.size()) / (isAcross ? table.size.height : table.size.width));
        features.add(meanOf(lengths, [](float length) { return length; }), quantileOf(lengths, 0.25),
                     meanOf(phrases, [&](const Phrase& phrase) {
                         const Box middle(middleOf(phrase.box).x, phrase.middle(), 0, 0);
                         const float reach = phrase.box.width / 2 + 2 * height;
                         return !index
                                     .within(isAcross ? grown(middle, reach, height / 4)
                                                      : grown(middle, height / 2, 2 * height))
                                     .empty();
                     }));
    }
    double pictures = 0;
    for (const int i : pictures_.within(table.box))
        pictures += (sheet_.pictures[i] & table.box).area();
    features.add(std::min(pictures / table.box.area(), 1.0));
    return features.table(1);
}

} // namespace cv::nick::layout
