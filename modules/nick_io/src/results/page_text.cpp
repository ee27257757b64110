// SPDX-License-Identifier: Apache-2.0
#include "results/page_text.hpp"

#include <map>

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
    std::vector<bool> isBare;    ///< these are in the bare page too
};

/// For words that were read from the `shown` picture if `sawAll`, and otherwise from PART_UNTYPED.
Verdicts judge(const OCRResult& read, bool sawAll, const Mat& shown, const Mat1b& bare, const PageEvidence& evidence)
{
    // A word is the page's own if it looks this much the same without what lies over it. Under an annotation it
    // takes more, since a form's lines run through the values that are filled in.
    constexpr double ALIKE = 0.4, ALIKE_UNDER_ANNOTATION = 0.8;
    const Areas annotated(evidence.annotated), redacted(evidence.redacted);
    Verdicts verdicts{std::vector<bool>(read.words.size()), alreadyText(read, evidence),
                      std::vector<bool>(read.words.size())};
    std::map<int, int> sizes; // by line
    for (const TextBox& word : read.words)
        sizes[word.line] = std::max(sizes[word.line], std::min(word.box.width, word.box.height));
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
            verdicts.isBare[i] = likeness.correlation >= ALIKE;
            isCovered = verdicts.isBare[i] && likeness.slope <= VEILED;
            isOwn = annotated.shareOf(box) > 0 ? likeness.correlation >= ALIKE_UNDER_ANNOTATION
                                               : verdicts.isBare[i] || evidence.hasVeils;
        }
        else if (!bare.empty() && (evidence.hasVeils || annotated.shareOf(box) > 0))
            isCovered = !showsThrough(box, sizes[read.words[i].line], bare, shown);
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

/// What the shown page has beyond the bare one, so that the ink of a scan does not disturb the type on top of it.
Mat overlayOf(Mat shown, Mat bare)
{
    if (bare.size() != shown.size())
        return shown;
    if (bare.channels() != shown.channels())
        std::tie(shown, bare) = std::pair(greyPicture(shown), greyPicture(bare));
    Mat difference;
    absdiff(shown, bare, difference);
    return difference;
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
        if (!verdicts.isUnseen[i] && (!isTyped || word.confidence >= SURE) && touches(disturbed, word.box))
            words.push_back({word.text, word.box, word.line, word.paragraph, word.confidence});
    }
    return words;
}

/// With the page's own words restored, what OCR doubts there is made of the overlay, unless it is type that needs OCR.
void dropOverlayJunk(const OCRResult& read, const Mat1b& disturbed, const Areas& typed, const Areas& sound,
                     std::vector<bool>& dropped)
{
    for (size_t i = 0; i < dropped.size(); i++)
    {
        const Rect& box = read.words[i].box;
        dropped[i] = dropped[i] || (!isSureWord(read.words[i]) && touches(disturbed, box) &&
                                    typed.shareOf(box) <= sound.shareOf(box) + 0.5);
    }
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
    for (Mat* picture : {&type, &bare, &covered})
        *picture = picture->empty() ? *picture : warp.apply(*picture);
}

PageText sortText(const OCRResult& read, const std::function<Mat()>& picture, const PageEvidence& evidence,
                  const OCRResult& untyped)
{
    checkNumbers(read);
    checkNumbers(untyped);
    const bool needsPicture = (evidence.needsLayer && evidence.hasPictures && !read.words.empty()) ||
                              !evidence.bare.empty() || !evidence.covered.empty() || !evidence.typed.empty();
    const Mat shown = needsPicture ? toEightBitPicture(picture()) : Mat();
    const Mat covered = evidence.covered.empty() ? shown : evidence.covered;
    const Mat1b bare = greyPicture(evidence.bare.empty() && !evidence.covered.empty() ? shown : evidence.bare);
    Verdicts verdicts = judge(read, evidence.sawAll, evidence.sawAll ? shown : covered, bare, evidence);

    PageText sorted;
    const Areas redacted(evidence.redacted);
    std::vector<TypedWord> typed = evidence.typed.empty()
                                       ? evidence.typed
                                       : soundWords(evidence.typed, evidence.type, overlayOf(shown, evidence.bare),
                                                    revised(read, verdicts.isBare));
    const auto isRedacted = [&](const auto& word) { return redacted.cutsInto(word.box); };
    sorted.isRedacted =
        countIf(read.words, isRedacted) + countIf(untyped.words, isRedacted) + countIf(typed, isRedacted) > 0;
    if (!evidence.hasPictures && 2 * typed.size() > read.words.size())
        dropDrawnStrokes(read, evidence.typed, verdicts.isUnseen);
    const std::vector<TypedWord> sound = typed;
    typed = filtered(typed, std::not_fn(isRedacted));

    const Mat1b disturbed = evidence.hasOverlay ? disturbedPart(read, shown, bare, evidence.dpi) : Mat1b();
    if (evidence.hasOverlay && !untyped.imageSize.empty())
    {
        const Verdicts beneath = judge(untyped, false, covered, bare, evidence);
        appendWords(typed, restoredWords(untyped, beneath, disturbed, evidence.isTyped));
        sorted.layer = revised(untyped, beneath.isForeign);
        dropOverlayJunk(read, disturbed, Areas(evidence.typed), Areas(sound), verdicts.isUnseen);
    }
    else
    {
        sorted.needsUntyped = evidence.hasOverlay && countIf(lettersIn(bare, evidence.dpi), [&](const Rect& letter) {
                                                         return touches(disturbed, letter);
                                                     }) > 0;
        sorted.layer = revised(read, verdicts.isForeign);
    }
    std::vector<bool> liesBeneath(read.words.size());
    for (size_t i = 0; i < liesBeneath.size() && evidence.hasOverlay; i++)
    {
        const bool isRestored = !untyped.imageSize.empty() && touches(disturbed, read.words[i].box);
        liesBeneath[i] = verdicts.isBare[i] && !isRestored;
    }
    sorted.text = revised(read, verdicts.isUnseen, typed, liesBeneath);
    // The rings and ticks of a typed form are read as letters, and are no reason to change it.
    if (evidence.isTyped && std::none_of(sorted.layer.words.begin(), sorted.layer.words.end(), isSureWord))
        sorted.layer = {};
    return sorted;
}

} // namespace cv::nick
