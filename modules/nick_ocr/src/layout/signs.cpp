// SPDX-License-Identifier: Apache-2.0
#include "layout/signs.hpp"

#include <array>
#include <optional>

#include "layout/line_finder.hpp"
#include "learned/model.hpp"
#include "support/images/geometry.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// The outputs of the sign network, after the one for any other shape.
constexpr std::array SIGNS{"-", "+", "\xe2\x80\xa2", "\xe2\x98\x90", "\xe2\x98\x92", ""};

/// A word near a shape, which tells the size and the baseline of its row.
struct Word
{
    Box box;
    float ascent = 0, baseline = 0, contrast = 0;
};

class LoneShapeFinder
{
public:
    LoneShapeFinder(const Page& page, const SharedMapping& plane)
        : page_(page), plane_(plane), boxes_(page.boxesIn(*plane)), shapes_(boxes_, page.freeShapes()),
          words_(findRowsOfLetters()), index_(mapped(words_, [](const Word& word) { return word.box; })),
          specks_(boxes_, filtered(page.freeShapes(), [&](int i) { return isSpeck(i); }))
    {}

    /// Adds its features, unless it is too close to its neighbours or of no sign's form.
    std::optional<Sign> describe(int i, learned::Features& features) const
    {
        // In heights of its row. A stroke with less room than WIDE may be a hyphen or a letter, which the engine reads.
        constexpr float APART = 0.2F, WIDE = 0.9F;
        const Shape& shape = page_.shapes[i];
        const float size = page_.letterSize, side = longerSide(shape.box);
        if (shape.role == Role::FREE ? side < size / 6
                                     : shape.role != Role::RULE || (side > 4 * size && !shape.isSolid()))
            return std::nullopt;
        const Box box = shape.role == Role::FREE ? boxes_[i] : boxOf(shape, *plane_);
        const bool isFull = shape.area > 0.6 * box.area() && box.width > 0.7F * box.height;
        if ((!isFull && ratioOf(box.width, box.height) > 1.35F) || box.height > 4 * size)
            return std::nullopt;
        const Vec2f room = roomAround(box) / size;
        if (std::min(room[0], room[1]) < (box.height < size / 3 && box.width > 1.6F * box.height ? WIDE : APART))
            return std::nullopt;
        // The letters of a word that runs up or down have room on both sides too.
        const auto isNextLetter = [&](int k) {
            return overlapY(boxes_[k], box) <= 0 && boxes_[k].area() > box.area() / 4 && !isFull;
        };
        if (countIf(shapes_.within(grown(box, 0, APART * size)), isNextLetter) > 0 && shape.role == Role::FREE)
            return std::nullopt;
        const std::array beside{wordBeside(box, -1), wordBeside(box, 1)};
        if (beside[0] == nullptr && beside[1] == nullptr)
            return std::nullopt;

        const float contrast = contrastIn(shape.box, page_.grey);
        for (const Word* word : beside)
        {
            const Word own = word == nullptr ? Word{box, box.height, middleOf(box).y, contrast} : *word;
            features.add(word != nullptr, std::min(contrast / (own.contrast + 1), 2.F));
            features.addWide(-overlapX(box, own.box) / own.ascent / 5, box.width / own.ascent, box.height / own.ascent,
                             3 * (own.baseline - middleOf(box).y) / own.ascent - 1);
        }
        const std::vector<int> around = shapes_.within(grown(box, 4 * size, 4 * size));
        features.add(page_.cells.at(middleOf(shape.box), CELL_PICTURE), shape.area / box.area(),
                     std::min(size / 20, 1.5F));
        features.addRatio(box.width, box.height);
        features.addWide(
            room[0], room[1], countIf(around, [&](int k) { return longerSide(boxes_[k]) < size / 2; }) / 3.0,
            countIf(shapes_.within(grown(box, size / 2, size / 2)), [&](int k) { return k != i; }),
            countIf(around, [&](int k) { return norm(Point2f(boxes_[k].size() - box.size())) < side / 6 + 1; }) - 1);
        // Signs come in numbers and in columns, and dust comes in all sizes.
        constexpr float FAR_AROUND = 20; // in letters
        int alike = 0, inColumn = 0, dust = 0;
        for (const int k : specks_.within(grown(box, FAR_AROUND * size, FAR_AROUND * size)))
        {
            const bool isAlike = k != i && norm(Point2f(boxes_[k].size() - box.size())) < side / 10 + 1.2;
            alike += isAlike ? 1 : 0;
            inColumn += isAlike && overlapX(boxes_[k], box) > box.width / 2 ? 1 : 0;
            dust += k != i && !isAlike ? 1 : 0;
        }
        features.addWide(alike / 2.0, inColumn, dust / 5.0);
        addPicture(box, features);
        const Word& row = beside[0] == nullptr || (beside[1] != nullptr &&
                                                   overlapX(box, beside[1]->box) > overlapX(box, beside[0]->box))
                              ? *beside[1]
                              : *beside[0];
        return Sign{i, lineAlong(plane_, {box.x, row.baseline}, {rightOf(box), row.baseline}, row.ascent), ""};
    }

    /// The free shapes in the box of a sign, such as a cross that does not touch its frame.
    std::vector<int> inside(const Box& box) const
    {
        return filtered(shapes_.within(box), [&](int k) { return (boxes_[k] & box).area() > 0.9F * boxes_[k].area(); });
    }

private:
    std::vector<Word> findRowsOfLetters() const
    {
        std::vector<Word> words;
        for (const std::vector<int>& word : findWords(boxes_, page_.freeShapes()))
        {
            const Box box = unionOf(boxes_, word);
            const float baseline = quantileOf(mapped(word, [&](int k) { return bottomOf(boxes_[k]); }), 0.3);
            if (box.height > page_.letterSize / 2 && box.width > 1.3F * box.height && !page_.shapes[word[0]].isSolid())
                words.push_back({box, baseline - box.y, baseline, contrastIn(page_.shapes[word[0]].box, page_.grey)});
        }
        return words;
    }

    /// Whether it is lower than a letter, and has no other shape near it.
    bool isSpeck(int i) const
    {
        const float half = page_.letterSize / 2;
        return boxes_[i].height < half && shapes_.within(grown(boxes_[i], half, half / 2)).size() == 1;
    }

    /// The white to its left and to its right, as far as a few letters.
    Vec2f roomAround(const Box& box) const
    {
        Vec2f room = Vec2f::all(4 * page_.letterSize);
        for (const int k : shapes_.within(grown(box, room[0], std::max(page_.letterSize / 3 - box.height / 2, 0.F))))
        {
            float& own = room[middleOf(boxes_[k]).x < middleOf(box).x ? 0 : 1];
            if ((boxes_[k] & box).area() < 0.9F * boxes_[k].area() && longerSide(boxes_[k]) > page_.letterSize / 4)
                own = std::min(own, -overlapX(box, boxes_[k]));
        }
        return room;
    }

    const Word* wordBeside(const Box& box, float way) const
    {
        constexpr float REACH = 100; // in letters
        const Point2f middle = middleOf(box);
        const Box ahead(middle, middle + Point2f(way * REACH * page_.letterSize, 0));
        std::vector<int> found = filtered(index_.within(grown(ahead, 0, page_.letterSize / 2)), [&](int k) {
            return way * (middleOf(words_[k].box).x - middle.x) > box.width / 2;
        });
        sortBy(found, [&](int k) {
            return 8 * std::abs(middleOf(words_[k].box).y - middle.y) - overlapX(box, words_[k].box);
        });
        return found.empty() ? nullptr : &words_[found[0]];
    }

    void addPicture(const Box& box, learned::Features& features) const
    {
        constexpr int SIDE = 10, SAMPLES = 3 * SIDE;
        const Point2f corner = plane_->toSource(box.tl());
        const Point2d across = (plane_->toSource({rightOf(box), box.y}) - corner) / SAMPLES,
                      down = (plane_->toSource({box.x, bottomOf(box)}) - corner) / SAMPLES;
        const Matx33d toSource(across.x, down.x, corner.x, across.y, down.y, corner.y, 0, 0, 1);
        Mat1b picture;
        warpAffine(page_.binary, picture, betweenCentres(toSource).get_minor<2, 3>(0, 0), Size(SAMPLES, SAMPLES),
                   INTER_NEAREST | WARP_INVERSE_MAP, BORDER_REPLICATE);
        resize(picture, picture, Size(SIDE, SIDE), 0, 0, INTER_AREA);
        for (const uchar grey : picture)
            features.add(0.5 - grey / 255.0);
    }

    const Page& page_;
    const SharedMapping& plane_;
    std::vector<Box> boxes_;
    BoxIndex shapes_;
    std::vector<Word> words_;
    BoxIndex index_, specks_;
};

/// No letter and no dash is so high, so long and so full.
bool isBar(const Shape& shape, float letterSize)
{
    return static_cast<float>(shape.box.height) > letterSize && shape.box.width > 3 * shape.box.height &&
           shape.area > 0.95 * shape.box.area();
}

std::vector<Sign> describeAll(const LoneShapeFinder& finder, size_t count, Mat1f& table)
{
    learned::Features features;
    std::vector<Sign> signs;
    for (const int i : indices(count))
    {
        if (std::optional<Sign> sign = finder.describe(i, features))
            signs.push_back(std::move(*sign));
    }
    table = features.table(signs.size());
    return signs;
}

} // namespace

std::vector<Sign> findLoneShapes(const Page& page, const SharedMapping& plane, Mat1f& features)
{
    return describeAll(LoneShapeFinder(page, plane), page.shapes.size(), features);
}

std::vector<Sign> labelSigns(Page& page, const SharedMapping& plane)
{
    const LoneShapeFinder finder(page, plane);
    Mat1f features;
    std::vector<Sign> signs = describeAll(finder, page.shapes.size(), features);
    const Mat1f outputs = learned::signModel().run(features);
    for (const int i : indices(signs.size()))
    {
        const float* const best = std::max_element(outputs[i] + 1, outputs[i] + outputs.cols);
        signs[i].text = SIGNS.at(best - outputs[i] - 1);
        signs[i].probability = learned::probabilityOf(*best - outputs(i, 0));
        if (isBar(page.shapes[signs[i].shape], page.letterSize))
        {
            signs[i].text.clear();
            signs[i].probability = 1;
        }
    }
    // A frame comes before the shapes in it, and takes them with it.
    sortBy(signs, [&](const Sign& sign) { return -page.shapes[sign.shape].box.area(); });
    return filtered(signs, [&](const Sign& sign) {
        Shape& shape = page.shapes[sign.shape];
        if (sign.probability < 0.5F || shape.role == Role::SIGN)
            return false;
        shape.role = Role::SIGN;
        page.setRole(finder.inside(boxOf(shape, *plane)), Role::SIGN);
        return true;
    });
}

} // namespace cv::nick::layout
