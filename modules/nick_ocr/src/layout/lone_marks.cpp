// SPDX-License-Identifier: Apache-2.0
#include "layout/lone_marks.hpp"

#include <array>
#include <optional>

#include "layout/line_finder.hpp"
#include "learned/model.hpp"
#include "support/images/geometry.hpp"
#include "support/lists.hpp"

namespace cv::nick::layout {
namespace {

/// A word near a shape, which tells the size and the baseline of its row.
struct Word
{
    Box box;
    float ascent = 0, baseline = 0, contrast = 0;
};

class LoneMarkFinder
{
public:
    LoneMarkFinder(const Page& page, const SharedMapping& plane)
        : page_(page), plane_(plane), size_(page.letterSize), boxes_(page.boxesIn(*plane)),
          shapes_(boxes_, page.freeShapes()), words_(findRowsOfLetters()),
          index_(mapped(words_, [](const Word& word) { return word.box; })),
          specks_(boxes_, filtered(page.freeShapes(), [&](int i) { return isSpeck(i); }))
    {}

    /// The shape below that makes a colon or an equals sign with this one, or -1.
    int partnerOf(int i) const
    {
        const Box& box = boxes_[i];
        if (box.empty() || box.height > size_ / 2)
            return -1;
        const std::vector<int> below =
            filtered(shapes_.within({box.x, bottomOf(box), box.width, 0.7F * size_}), [&](int k) {
                return middleOf(boxes_[k]).y > bottomOf(box) && ratioOf(boxes_[k].area() + 2, box.area() + 2) < 3;
            });
        return below.size() == 1 ? below[0] : -1;
    }

    /// Adds the features of these shapes, unless they are too close to their neighbours or of no sign's form.
    std::optional<LoneMark> describe(const std::vector<int>& own, learned::Features& features) const
    {
        constexpr float APART = 0.2F; // in letters
        const Shape& shape = page_.shapes[own[0]];
        const Rect source = shape.box | page_.shapes[own.back()].box;
        if (shape.role == Role::FREE ? longerSide(source) < size_ / 6
                                     : shape.role != Role::RULE || (longerSide(source) > 4 * size_ && !shape.isSolid()))
            return std::nullopt;
        const Box box = shape.role == Role::FREE ? unionOf(boxes_, own) : boxOf(shape, *plane_);
        const bool isFull = shape.area > 0.6 * box.area() && box.width > 0.7F * box.height;
        const bool isSmall = own.size() > 1 || (box.height < size_ / 3 && box.width > 1.6F * box.height);
        if ((!isFull && !isSmall && ratioOf(box.width, box.height) > 1.35F) || box.height > 4 * size_)
            return std::nullopt;
        const Vec2f room = roomAround(box) / size_;
        // The letters of a word that runs up or down have room on both sides too.
        const auto isNextLetter = [&](int k) {
            return overlapY(boxes_[k], box) <= 0 && boxes_[k].area() > box.area() / 4;
        };
        if (std::min(room[0], room[1]) < APART ||
            (!isFull && shape.role == Role::FREE &&
             countIf(shapes_.within(grown(box, 0, APART * size_)), isNextLetter) > 0))
            return std::nullopt;
        const std::array beside{wordBeside(box, -1), wordBeside(box, 1)};
        if (beside[0] == nullptr && beside[1] == nullptr)
            return std::nullopt;

        const float contrast = contrastIn(source, page_.grey);
        for (const Word* word : beside)
            describeRow(box, contrast, word, features);
        features.add(page_.cells.at(middleOf(source), CELL_PICTURE), shape.area / box.area(),
                     std::min(size_ / 20, 1.5F), own.size() > 1, shape.role == Role::RULE);
        features.addRatio(box.width, box.height);
        features.addWide(room[0], room[1], box.width / size_, box.height / size_);
        describeCompany(box, features);
        for (const float way : {-1.F, 1.F})
            describeColumn(box, way, features);
        for (const Point2f& way : {Point2f(-1, 0), Point2f(1, 0), Point2f(0, -1), Point2f(0, 1)})
            describeRay(box, way, features);
        addPicture(box, features);

        const bool isRightNearer = beside[0] == nullptr || (beside[1] != nullptr && overlapX(box, beside[1]->box) >
                                                                                        overlapX(box, beside[0]->box));
        const Word& row = *beside.at(isRightNearer ? 1 : 0);
        return LoneMark{joined(std::vector{own, filtered(shapes_.within(box), [&](int k) { return isIn(k, box); })}),
                        source, lineAlong(plane_, {box.x, row.baseline}, {rightOf(box), row.baseline}, row.ascent),
                        std::min(room[0], room[1])};
    }

private:
    bool isIn(int shape, const Box& box) const { return (boxes_[shape] & box).area() > 0.9F * boxes_[shape].area(); }

    static void describeRow(const Box& box, float contrast, const Word* word, learned::Features& features)
    {
        const Word own = word == nullptr ? Word{box, box.height, middleOf(box).y, contrast} : *word;
        features.add(word != nullptr, std::min(contrast / (own.contrast + 1), 2.F));
        features.addWide(-overlapX(box, own.box) / own.ascent / 5, box.width / own.ascent, box.height / own.ascent,
                         3 * (own.baseline - middleOf(box).y) / own.ascent - 1, own.box.width / own.ascent / 5);
    }

    /// Signs come in numbers, in rows and in columns, and dust comes in all sizes.
    void describeCompany(const Box& box, learned::Features& features) const
    {
        constexpr float NEAR_AROUND = 4, FAR_AROUND = 20; // in letters
        const auto othersIn = [&](const BoxIndex& index, float letters) {
            return mapped(filtered(index.within(grown(box, letters * size_, letters * size_)),
                                   [&](int k) { return !isIn(k, box); }),
                          [&](int k) { return boxes_[k]; });
        };
        const auto isAlike = [&](const Box& other) {
            return norm(Point2f(other.size() - box.size())) < longerSide(box) / 10 + 1.2;
        };
        const std::vector<Box> close = othersIn(shapes_, NEAR_AROUND), specks = othersIn(specks_, FAR_AROUND),
                               alike = filtered(specks, isAlike);
        features.addWide(countIf(close, [&](const Box& other) { return longerSide(other) < size_ / 2; }) / 3.0,
                         othersIn(shapes_, 0.5F).size(), countIf(close, isAlike), static_cast<double>(alike.size()) / 2,
                         countIf(alike, [&](const Box& other) { return overlapX(other, box) > box.width / 2; }),
                         countIf(alike, [&](const Box& other) { return std::abs(other.y - box.y) < size_ / 4; }),
                         static_cast<double>(specks.size() - alike.size()) / 5);
    }

    /// How it lines up with the shape above or below it that does so best, and with the nearest word there.
    void describeColumn(const Box& box, float way, learned::Features& features) const
    {
        constexpr float REACH = 8; // in letters
        const Point2f start(middleOf(box).x, middleOf(box).y + way * (box.height + size_) / 2);
        const Box ahead = grown(Box(start, start + Point2f(0, way * REACH * size_)), box.width / 2 + size_, 0);
        const auto describeBest = [&](const std::vector<Box>& others) {
            const auto costOf = [&](const Box& other) {
                const Point2f apart = middleOf(other) - middleOf(box);
                return std::min(
                           {std::abs(other.x - box.x), std::abs(rightOf(other) - rightOf(box)), std::abs(apart.x)}) +
                       std::abs(apart.y) / 10;
            };
            const auto best = std::min_element(others.begin(), others.end(),
                                               [&](const Box& a, const Box& b) { return costOf(a) < costOf(b); });
            const Box other = best == others.end() ? box : *best;
            features.add(!others.empty());
            features.addWide(std::abs(other.x - box.x) / size_, std::abs(rightOf(other) - rightOf(box)) / size_,
                             std::abs(middleOf(other).x - middleOf(box).x) / size_,
                             std::abs(other.y - box.y) / size_ / 3, (other.height - box.height) / size_);
        };
        describeBest(mapped(shapes_.within(ahead), [&](int k) { return boxes_[k]; }));
        describeBest(mapped(index_.within(ahead), [&](int k) { return words_[k].box; }));
    }

    std::vector<Word> findRowsOfLetters() const
    {
        std::vector<Word> words;
        for (const std::vector<int>& word : findWords(boxes_, page_.freeShapes()))
        {
            const Box box = unionOf(boxes_, word);
            const float baseline = quantileOf(mapped(word, [&](int k) { return bottomOf(boxes_[k]); }), 0.3);
            if (box.height > size_ / 2 && box.width > 1.3F * box.height && !page_.shapes[word[0]].isSolid())
                words.push_back({box, baseline - box.y, baseline, contrastIn(page_.shapes[word[0]].box, page_.grey)});
        }
        return words;
    }

    /// Whether it is lower than a letter, and has no other shape near it.
    bool isSpeck(int i) const
    {
        const float half = size_ / 2;
        return boxes_[i].height < half && shapes_.within(grown(boxes_[i], half, half / 2)).size() == 1;
    }

    /// The white to its left and to its right, as far as a few letters.
    Vec2f roomAround(const Box& box) const
    {
        Vec2f room = Vec2f::all(4 * size_);
        for (const int k : shapes_.within(grown(box, room[0], std::max(size_ / 3 - box.height / 2, 0.F))))
        {
            float& own = room[middleOf(boxes_[k]).x < middleOf(box).x ? 0 : 1];
            if (!isIn(k, box) && longerSide(boxes_[k]) > size_ / 4)
                own = std::min(own, -overlapX(box, boxes_[k]));
        }
        return room;
    }

    const Word* wordBeside(const Box& box, float way) const
    {
        constexpr float REACH = 100; // in letters
        const Point2f middle = middleOf(box);
        const Box ahead(middle, middle + Point2f(way * REACH * size_, 0));
        std::vector<int> found = filtered(index_.within(grown(ahead, 0, size_ / 2)), [&](int k) {
            return way * (middleOf(words_[k].box).x - middle.x) > box.width / 2;
        });
        sortBy(found, [&](int k) {
            return 8 * std::abs(middleOf(words_[k].box).y - middle.y) - overlapX(box, words_[k].box);
        });
        return found.empty() ? nullptr : &words_[found[0]];
    }

    /// How much of the way on from it is inked, close by and further off. A piece of a broken rule is known by the
    /// rest.
    void describeRay(const Box& box, Point2f way, learned::Features& features) const
    {
        constexpr int STEPS = 12; // in each stretch
        const Point2f edge = middleOf(box) + Point2f(way.x * box.width, way.y * box.height) / 2;
        const Point2f start = plane_->toSource(edge), letter = plane_->toSource(edge + way * size_) - start;
        const Rect all(Point(), page_.binary.size());
        for (const float from : {0.5F, 1.5F, 4.5F}) // letters; each stretch ends where the next begins
        {
            features.add(countIf(indices(STEPS),
                                 [&](int i) {
                                     const Point place =
                                         start + letter * from * (1 + 2.F * static_cast<float>(i) / STEPS);
                                     const Point aside(cvRound(way.y), cvRound(way.x));
                                     return countIf(std::array{place - aside, place, place + aside}, [&](Point pixel) {
                                                return all.contains(pixel) && page_.binary(pixel) != 255;
                                            }) > 0;
                                 }) *
                         2.0 / STEPS);
        }
    }

    /// The greys in and around its box, since two levels leave little of a thin dash.
    void addPicture(const Box& tight, learned::Features& features) const
    {
        constexpr int SIDE = 12, SAMPLES = 3 * SIDE;
        const Box box = grown(tight, std::max(tight.width / 10, 1.5F), std::max(tight.height / 10, 1.5F));
        const Rect around = plane_->boxInSource(grown(box, 1, 1)) & Rect(Point(), page_.grey.size());
        const Point2f corner = plane_->toSource(box.tl()), start = corner - Point2f(around.tl());
        const Point2d across = (plane_->toSource({rightOf(box), box.y}) - corner) / SAMPLES,
                      down = (plane_->toSource({box.x, bottomOf(box)}) - corner) / SAMPLES;
        const Matx33d toSource(across.x, down.x, start.x, across.y, down.y, start.y, 0, 0, 1);
        Mat1b picture(SAMPLES, SAMPLES, uchar{0});
        if (!around.empty())
            warpAffine(page_.grey(around), picture, betweenCentres(toSource).get_minor<2, 3>(0, 0), picture.size(),
                       INTER_LINEAR | WARP_INVERSE_MAP, BORDER_REPLICATE);
        resize(picture, picture, Size(SIDE, SIDE), 0, 0, INTER_AREA);
        normalize(picture, picture, 0, 255, NORM_MINMAX);
        const double sign = page_.cells.at(middleOf(around), CELL_LIGHT_TEXT) ? -1 : 1;
        for (const uchar grey : picture)
            features.add(sign * (0.5 - grey / 255.0));
    }

    const Page& page_;
    const SharedMapping& plane_;
    float size_; ///< of a letter
    std::vector<Box> boxes_;
    BoxIndex shapes_;
    std::vector<Word> words_;
    BoxIndex index_, specks_;
};

} // namespace

std::vector<LoneMark> findLoneMarks(const Page& page, const SharedMapping& plane, Mat1f& features)
{
    const LoneMarkFinder finder(page, plane);
    learned::Features rows;
    std::vector<LoneMark> marks;
    const auto consider = [&](const std::vector<int>& shapes) {
        if (std::optional<LoneMark> mark = finder.describe(shapes, rows))
            marks.push_back(std::move(*mark));
    };
    for (const int i : indices(page.shapes.size()))
    {
        consider({i});
        if (const int partner = finder.partnerOf(i); partner >= 0)
            consider({i, partner});
    }
    features = rows.table(marks.size());
    return marks;
}

} // namespace cv::nick::layout
