// SPDX-License-Identifier: Apache-2.0
#include "results/page_text.hpp"

#include "results/revision.hpp"
#include "results/structure.hpp"
#include "support/images/boxes.hpp"
#include "support/images/depth.hpp"
#include "support/lists.hpp"
#include "support/text/text.hpp"

namespace cv::nick {
namespace {

using layout::BoxIndex;

/// Of the contrast that a word would have had, a box that is 90% opaque leaves a tenth.
constexpr double VEILED = 0.125;
constexpr float SURE = 70;

class Areas
{
public:
    explicit Areas(const std::vector<Rect2d>& boxes) : boxes_(boxes), index_({boxes.begin(), boxes.end()}) {}

    /// How much of `box` lies under those that `counts` picks.
    double shareOf(const Rect2d& box, const std::function<bool(const Rect2d&)>& counts = {}) const
    {
        double area = 0;
        for (const int i : index_.within(box))
            area += !counts || counts(boxes_[i]) ? (boxes_[i] & box).area() : 0;
        return area / std::max(box.area(), 1.0);
    }

    /// Whether one of them takes a character of this word, and does not just graze it from another line.
    bool cutsInto(const Rect2d& word) const
    {
        const double least = 0.3 * std::min(word.width, word.height);
        return shareOf(word, [&](const Rect2d& one) {
                   return std::min((one & word).width, (one & word).height) > least;
               }) > 0;
    }

private:
    const std::vector<Rect2d>& boxes_;
    BoxIndex index_;
};

/// How the shown picture follows the bare one inside a box.
struct Likeness
{
    double correlation = 0, slope = 0;

    Likeness(const Mat1b& shown, const Mat1b& bare, Rect box)
    {
        box &= Rect(Point(), shown.size()) & Rect(Point(), bare.size());
        if (box.empty())
            return;
        Scalar shownMean, shownSpread, bareMean, bareSpread;
        meanStdDev(shown(box), shownMean, shownSpread);
        meanStdDev(bare(box), bareMean, bareSpread);
        if (bareSpread[0] < 1 || shownSpread[0] == 0)
            return;
        const double together = std::abs(shown(box).dot(bare(box)) / box.area() - shownMean[0] * bareMean[0]);
        correlation = together / (shownSpread[0] * bareSpread[0]);
        slope = together / (bareSpread[0] * bareSpread[0]);
    }
};

/// The darkest and the lightest tone, but for a few pixels.
Range tonesOf(const Mat1b& picture, const Rect& box, int step = 1)
{
    constexpr double FEW = 0.03;
    const Rect part = box & Rect(Point(), picture.size());
    std::vector<int> values;
    for (int y = part.y; y < part.br().y; y += step)
    {
        for (int x = part.x; x < part.br().x; x += step)
            values.push_back(picture(y, x));
    }
    return {quantileOf(values, FEW), quantileOf(values, 1 - FEW)};
}

/// The words under a dark box that has become a part of the picture. OCR can read them, but a person cannot.
std::vector<bool> blackedOut(const std::vector<TextBox>& words, const Mat1b& picture)
{
    const std::vector<Range> tones = mapped(words, [&](const TextBox& word) { return tonesOf(picture, word.box); });
    const int usual = quantileOf(mapped(tones, [](const Range& one) { return one.size(); }), 0.75);
    const int paper =
        tonesOf(picture, Rect(Point(), picture.size()), std::max(std::min(picture.rows, picture.cols) / 100, 1)).end;
    return mapped(tones, [&](const Range& one) {
        return one.end > 0 && (one.end <= VEILED * paper || (2 * one.end <= paper && one.size() <= VEILED * usual));
    });
}

bool isSureWord(const TextBox& word)
{
    return word.confidence >= SURE && word.text.size() >= 3;
}

/// Which words are text already. An earlier OCR has also had its reasons to leave out what is doubtful.
std::vector<bool> alreadyText(const OCRResult& read, const PageEvidence& evidence)
{
    constexpr double COVERED = 0.4;
    const Areas existing(evidence.existing);
    std::vector<bool> isText = mapped(read.words, [&](const TextBox& word) {
        return existing.shareOf(word.box, [&](const Rect2d& typed) { return liesOn(typed, word, read); }) >= COVERED;
    });
    if (evidence.hasHiddenText &&
        2 * static_cast<size_t>(std::count(isText.begin(), isText.end(), true)) > isText.size())
    {
        for (size_t i = 0; i < isText.size(); i++)
            isText[i] = isText[i] || read.words[i].confidence < SURE;
    }
    return isText;
}

/// On a typed page, a dash or a bar that is not typed is a rule, or a tick on an axis.
void dropDrawnStrokes(const OCRResult& read, const std::vector<TypedWord>& typed, std::vector<bool>& dropped)
{
    const std::vector<Rect2d> boxes = mapped(typed, [](const TypedWord& word) { return word.box; });
    const Areas type(boxes);
    for (size_t i = 0; i < dropped.size(); i++)
    {
        const bool isStroke =
            decodeUtf8(read.words[i].text).find_first_not_of(U"-_|.~\u2013\u2014") == std::u32string::npos;
        dropped[i] = dropped[i] || (isStroke && type.shareOf(read.words[i].box) == 0);
    }
}

} // namespace

void PageEvidence::straighten(const PageWarp& warp, Size pixels)
{
    for (TypedWord& word : typed)
        word.box = warp.apply(word.box, pixels);
    for (std::vector<Rect2d>* boxes : {&existing, &annotated, &redacted})
        *boxes = mapped(*boxes, [&](const Rect2d& box) { return warp.apply(box, pixels); });
    for (Mat* picture : {&type, &bare})
        *picture = picture->empty() ? *picture : warp.apply(*picture);
}

PageText sortText(const OCRResult& read, const std::function<Mat()>& picture, const PageEvidence& evidence)
{
    checkNumbers(read);
    // A word is the page's own if it looks this much the same without what lies over it. Under an annotation it
    // takes more, since a form's lines run through the values that are filled in.
    constexpr double ALIKE = 0.4, ALIKE_UNDER_ANNOTATION = 0.8;
    const bool looksForBoxes = evidence.needsLayer && evidence.hasPictures && !read.words.empty();
    const Mat shown =
        looksForBoxes || !evidence.bare.empty() || !evidence.typed.empty() ? toEightBitPicture(picture()) : Mat();
    const Mat1b grey = greyPicture(shown), bare = greyPicture(evidence.bare);
    const Areas annotated(evidence.annotated), redacted(evidence.redacted);

    PageText sorted;
    const auto isRedacted = [&](const Rect2d& box) {
        const bool isMarked = redacted.cutsInto(box);
        sorted.isRedacted = sorted.isRedacted || isMarked;
        return isMarked;
    };
    std::vector<bool> isUnseen(read.words.size()), isForeign = alreadyText(read, evidence);
    const std::vector<bool> isBlack = looksForBoxes ? blackedOut(read.words, grey) : isUnseen;
    for (size_t i = 0; i < read.words.size(); i++)
    {
        const Rect box = read.words[i].box;
        const Likeness likeness(grey, bare, box);
        isUnseen[i] = isRedacted(box) || (likeness.correlation >= ALIKE && likeness.slope <= VEILED);
        const bool isOwn =
            bare.empty() || (annotated.shareOf(box) > 0 ? likeness.correlation >= ALIKE_UNDER_ANNOTATION
                                                        : likeness.correlation >= ALIKE || evidence.hasVeils);
        isForeign[i] = isForeign[i] || isUnseen[i] || isBlack[i] || !isOwn || !evidence.needsLayer;
    }
    const std::vector<TypedWord> typed =
        evidence.typed.empty() ? evidence.typed : soundWords(evidence.typed, evidence.type, shown, read);
    if (!evidence.hasPictures && 2 * typed.size() > read.words.size())
        dropDrawnStrokes(read, evidence.typed, isUnseen);
    sorted.text =
        revised(read, isUnseen, filtered(typed, [&](const TypedWord& word) { return !isRedacted(word.box); }));
    sorted.layer = revised(read, isForeign);
    // The rings and ticks of a typed form are read as letters, and are no reason to change it.
    if (evidence.isTyped && std::none_of(sorted.layer.words.begin(), sorted.layer.words.end(), isSureWord))
        sorted.layer = {};
    return sorted;
}

} // namespace cv::nick
