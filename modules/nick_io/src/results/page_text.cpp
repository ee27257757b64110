// SPDX-License-Identifier: Apache-2.0
#include "results/page_text.hpp"

#include "results/revision.hpp"
#include "results/structure.hpp"
#include "results/visibility.hpp"
#include "support/images/boxes.hpp"
#include "support/images/depth.hpp"
#include "support/lists.hpp"
#include "support/text/text.hpp"

namespace cv::nick {
namespace {

using layout::BoxIndex;

constexpr float SURE = 70;

class Areas
{
public:
    explicit Areas(std::vector<Rect2d> boxes) : boxes_(std::move(boxes)), index_({boxes_.begin(), boxes_.end()}) {}
    explicit Areas(const std::vector<TypedWord>& words)
        : Areas(mapped(words, [](const TypedWord& word) { return word.box; }))
    {}

    /// How much of `box` lies under those whose places `counts` picks.
    double shareOf(const Rect2d& box, const std::function<bool(int)>& counts = {}) const
    {
        double area = 0;
        for (const int i : index_.within(box))
            area += !counts || counts(i) ? (boxes_[i] & box).area() : 0;
        return area / std::max(box.area(), 1.0);
    }

    /// Whether one of them takes a character of this word, and does not just graze it from another line.
    bool cutsInto(const Rect2d& word) const
    {
        const double least = 0.3 * std::min(word.width, word.height);
        return shareOf(word, [&](int i) {
                   return std::min((boxes_[i] & word).width, (boxes_[i] & word).height) > least;
               }) > 0;
    }

private:
    std::vector<Rect2d> boxes_;
    BoxIndex index_;
};

bool isSureWord(const TextBox& word)
{
    return word.confidence >= SURE && word.text.size() >= 3;
}

/// Which words are text already. An earlier OCR has also had its reasons to leave out what is doubtful.
std::vector<bool> alreadyText(const OCRResult& read, const PageEvidence& evidence)
{
    constexpr double COVERED = 0.4;
    const std::vector<TypedWord> related = relatedWords(evidence.existing, read);
    const Areas existing(related);
    std::vector<bool> isText = mapped(read.words, [&](const TextBox& word) {
        return existing.shareOf(word.box, [&](int i) { return liesOn(related[i], word, read); }) >= COVERED;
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
    const Areas type(typed);
    for (size_t i = 0; i < dropped.size(); i++)
    {
        const bool isStroke =
            decodeUtf8(read.words[i].text).find_first_not_of(U"-_|.~\u2013\u2014") == std::u32string::npos;
        dropped[i] = dropped[i] || (isStroke && type.shareOf(read.words[i].box) == 0);
    }
}

struct Verdicts
{
    std::vector<bool> isUnseen;  ///< these stay out of every output
    std::vector<bool> isForeign; ///< and these out of the text layer
};

/// For words that were read from the `shown` picture if `sawAll`, and otherwise from PART_UNTYPED.
Verdicts judge(const OCRResult& read, bool sawAll, const Mat& shown, const Mat1b& bare, const PageEvidence& evidence)
{
    // A word is the page's own if it looks this much the same without what lies over it. Under an annotation it
    // takes more, since a form's lines run through the values that are filled in.
    constexpr double ALIKE = 0.4, ALIKE_UNDER_ANNOTATION = 0.8;
    const Areas annotated(evidence.annotated), redacted(evidence.redacted);
    Verdicts verdicts{std::vector<bool>(read.words.size()), alreadyText(read, evidence)};
    const std::vector<bool> isBlack =
        evidence.needsLayer && evidence.hasPictures && !read.words.empty()
            ? blackedOut(read.words, sawAll || bare.empty() ? Mat1b(greyPicture(shown)) : bare)
            : verdicts.isUnseen;
    for (size_t i = 0; i < read.words.size(); i++)
    {
        const Rect box = read.words[i].box;
        bool isCovered = false, isOwn = true;
        if (!bare.empty() && sawAll)
        {
            const Likeness likeness(shown, bare, box);
            isCovered = likeness.correlation >= ALIKE && likeness.slope <= VEILED;
            isOwn = annotated.shareOf(box) > 0 ? likeness.correlation >= ALIKE_UNDER_ANNOTATION
                                               : likeness.correlation >= ALIKE || evidence.hasVeils;
        }
        else if (!bare.empty() && (evidence.hasVeils || annotated.shareOf(box) > 0))
            isCovered = !showsThrough(box, bare, shown);
        verdicts.isUnseen[i] = isCovered || redacted.cutsInto(box);
        verdicts.isForeign[i] =
            verdicts.isForeign[i] || verdicts.isUnseen[i] || isBlack[i] || !isOwn || !evidence.needsLayer;
    }
    return verdicts;
}

bool touches(const Mat1b& mask, const Rect& box)
{
    const Rect part = box & Rect(Point(), mask.size());
    return !part.empty() && countNonZero(mask(part)) > 0;
}

/// Where type and annotations may have changed what was read of the bare page.
Mat1b disturbedPart(const OCRResult& read, const Mat& shown, const Mat1b& bare, double dpi)
{
    constexpr int CHANGED = 32;      // levels of grey, more than a yellow highlight takes
    constexpr double NEAR_BY = 0.05; // in inches; OCR may join what is nearer into one word
    const Rect frame = Rect(Point(), shown.size()) & Rect(Point(), bare.size());
    Mat1b changed;
    absdiff(greyPicture(shown(frame)), bare(frame), changed);
    const int side = 2 * cvRound(NEAR_BY * dpi) + 1;
    dilate(changed > CHANGED, changed, Mat1b(side, side, 1));
    Mat1b disturbed = changed.clone();
    for (const TextBox& word : read.words)
    {
        if (touches(changed, word.box))
            disturbed(word.box & frame) = 255;
    }
    return disturbed;
}

/// The visible words of the second reading that are to take the place of what the first has made of them.
std::vector<TypedWord> restoredWords(const OCRResult& untyped, const Verdicts& verdicts, const Mat1b& disturbed,
                                     bool isTyped)
{
    std::vector<TypedWord> words;
    for (size_t i = 0; i < untyped.words.size(); i++)
    {
        const TextBox& word = untyped.words[i];
        if (!verdicts.isUnseen[i] && (!isTyped || isSureWord(word)) && touches(disturbed, word.box))
            words.push_back({word.text, word.box, word.line, word.paragraph, word.confidence});
    }
    return words;
}

} // namespace

void PageEvidence::straighten(const PageWarp& warp, Size pixels)
{
    for (std::vector<TypedWord>* words : {&typed, &existing})
    {
        for (TypedWord& word : *words)
            word.box = warp.apply(word.box, pixels);
    }
    for (std::vector<Rect2d>* boxes : {&annotated, &redacted})
        *boxes = mapped(*boxes, [&](const Rect2d& box) { return warp.apply(box, pixels); });
    for (Mat* picture : {&type, &bare, &shown})
        *picture = picture->empty() ? *picture : warp.apply(*picture);
}

PageText sortText(const OCRResult& read, const std::function<Mat()>& picture, const PageEvidence& evidence,
                  const OCRResult& untyped)
{
    checkNumbers(read);
    checkNumbers(untyped);
    const bool needsPicture = (evidence.needsLayer && evidence.hasPictures && !read.words.empty()) ||
                              !evidence.bare.empty() || !evidence.shown.empty() || !evidence.typed.empty();
    const Mat own = needsPicture ? toEightBitPicture(picture()) : Mat();
    const Mat shown = evidence.shown.empty() ? own : evidence.shown;
    const Mat1b bare = greyPicture(evidence.bare.empty() && !evidence.shown.empty() ? own : evidence.bare);
    Verdicts verdicts = judge(read, evidence.sawAll, shown, bare, evidence);

    PageText sorted;
    const Areas redacted(evidence.redacted);
    std::vector<TypedWord> typed =
        evidence.typed.empty() ? evidence.typed : soundWords(evidence.typed, evidence.type, shown, read);
    const auto isRedacted = [&](const auto& word) { return redacted.cutsInto(word.box); };
    sorted.isRedacted =
        countIf(read.words, isRedacted) + countIf(untyped.words, isRedacted) + countIf(typed, isRedacted) > 0;
    if (!evidence.hasPictures && 2 * typed.size() > read.words.size())
        dropDrawnStrokes(read, evidence.typed, verdicts.isUnseen);
    typed = filtered(typed, std::not_fn(isRedacted));

    const Mat1b disturbed = evidence.hasOverlay ? disturbedPart(read, shown, bare, evidence.dpi) : Mat1b();
    if (evidence.hasOverlay && !untyped.imageSize.empty())
    {
        const Verdicts beneath = judge(untyped, false, shown, bare, evidence);
        appendWords(typed, restoredWords(untyped, beneath, disturbed, evidence.isTyped));
        sorted.layer = revised(untyped, beneath.isForeign);
    }
    else
    {
        sorted.needsUntyped = evidence.hasOverlay && countIf(lettersIn(bare, evidence.dpi), [&](const Rect& letter) {
                                                         return touches(disturbed, letter);
                                                     }) > 0;
        sorted.layer = revised(read, verdicts.isForeign);
    }
    sorted.text = revised(read, verdicts.isUnseen, typed);
    // The rings and ticks of a typed form are read as letters, and are no reason to change it.
    if (evidence.isTyped && std::none_of(sorted.layer.words.begin(), sorted.layer.words.end(), isSureWord))
        sorted.layer = {};
    return sorted;
}

} // namespace cv::nick
