// SPDX-License-Identifier: Apache-2.0
#include "pdf/evidence.hpp"

#include "pdf/annotations.hpp"
#include "pdf/poppler.hpp"
#include "pdf/tilted_text.hpp"
#include "results/visibility.hpp"
#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

/// In the page's units.
std::vector<Rect2d> placesOf(const Object& annotation)
{
    constexpr size_t NUMBERS = 8;
    const std::vector<Object> quads = itemsOf(entry(annotation, "/QuadPoints"));
    std::vector<Rect2d> places;
    for (size_t at = 0; at + NUMBERS <= quads.size(); at += NUMBERS)
    {
        const auto corner = [&](size_t i) {
            return Point2d(numberOr(quads[at + 2 * i], 0), numberOr(quads[at + 2 * i + 1], 0));
        };
        // Writers differ in the order of the corners.
        places.push_back(Rect2d(corner(0), corner(2)) | Rect2d(corner(0), corner(3)) | Rect2d(corner(1), corner(2)) |
                         Rect2d(corner(1), corner(3)));
    }
    return places.empty() ? std::vector{rectangleOf(entry(annotation, "/Rect"))} : places;
}

/// The text that one page shows. Once it is made, it needs nothing of qpdf's.
class Type
{
public:
    Type(const Object& page, const Content& content)
        : level_(isolatePage(page, content, typeView(content, false))), tilted_(page, content),
          all_(tilted_.empty() ? level_ : isolatePage(page, content, typeView(content, true))),
          geometry_(content.geometry)
    {}

    void addTo(PageEvidence& evidence, Size pixels) const
    {
        const size_t before = evidence.typed.size();
        appendWords(evidence.typed, wordsOfPage(level_, geometry_.shownSize(), pixels));
        appendWords(evidence.typed, tilted_.words(geometry_.fromPicture(pixels).inv()));
        if (evidence.typed.size() == before)
            return;
        const Mat drawn = drawPage(all_, pixels, false).pixels;
        evidence.type = evidence.type.empty() ? drawn : cv::min(drawn, evidence.type);
    }

private:
    Bytes level_;
    TiltedText tilted_;
    Bytes all_;
    PageGeometry geometry_;
};

std::vector<Type> typeOf(const Object& page, const Content& content)
{
    std::vector<Type> parts;
    if (content.isComplete && (content.visibleBytes > 0 || !typeView(content, false).annotations.empty()))
        parts.emplace_back(page, content);
    if (const std::optional<Object> notes = pageOfNotes(page, content))
    {
        if (const Content drawn = contentOf(*notes); drawn.isComplete && drawn.visibleBytes > 0)
            parts.emplace_back(*notes, drawn);
    }
    return parts;
}

} // namespace

std::function<PageEvidence()> prepareEvidence(const Object& page, const Content& content, const TextRequest& request)
{
    const bool keepsHidden = request.pdfText == PDF_TEXT_KEEP, addsAll = request.pdfText == PDF_TEXT_ADD;
    const size_t existingBytes = addsAll ? 0 : content.visibleBytes + (keepsHidden ? content.hiddenBytes : 0);
    PageEvidence known;
    known.hasPictures = content.coverage() > 0;
    known.isTyped = content.visibleBytes > 0 && !content.isScan() && !addsAll;
    known.hasHiddenText = keepsHidden && content.hiddenBytes > 0;
    known.hasVeils =
        countIf(content.marks, [](const Mark& mark) { return mark.kind == Mark::PATH && mark.isTranslucent; }) > 0;
    known.needsLayer = request.wantsLayer && !(keepsHidden && content.hasOurText) &&
                       (existingBytes == 0 || content.mayShowUntypedWords());
    const Matx33d toPixels = content.geometry.fromPicture(request.pixels).inv();
    for (const Object& annotation : content.annotations)
        known.annotated.push_back(
            transformed(toPixels, rectangleOf(entry(annotation, "/Rect")) & content.geometry.box));
    for (const Object& annotation : itemsOf(entry(page, "/Annots")))
    {
        for (const Rect2d& place : subtypeOf(annotation) == "/Redact" ? placesOf(annotation) : std::vector<Rect2d>())
            known.redacted.push_back(transformed(toPixels, place & content.geometry.box));
    }

    known.dpi = request.pixels.width / content.geometry.inches.width;
    known.sawAll = request.sawType;
    const bool hasTypeOrNotes = (content.visibleBytes > 0 && !addsAll) || !content.annotations.empty();
    known.hasOverlay = request.sawType && !addsAll && hasTypeOrNotes && content.mayShowUntypedWords();

    const std::vector<Type> type = request.wantsTyped ? typeOf(page, content) : std::vector<Type>();
    std::optional<Bytes> bare, covered, existing;
    if (known.hasVeils || known.hasOverlay || (known.needsLayer && request.sawType && hasTypeOrNotes))
        bare = isolatePage(page, content, bareView(content, request.sawType && addsAll));
    if (request.sawType ? !request.untyped.imageSize.empty() && (known.hasVeils || !content.annotations.empty())
                        : !content.annotations.empty())
        covered = isolatePage(page, content, untypedView(content, true));
    if (known.needsLayer && existingBytes > 0)
        existing = isolatePage(page, content, textView(content, keepsHidden));

    return [=, size = content.geometry.shownSize(), pixels = request.pixels] {
        PageEvidence evidence = known;
        for (const Type& part : type)
            part.addTo(evidence, pixels);
        if (bare)
            evidence.bare = drawPage(*bare, pixels, true).pixels;
        if (covered)
            evidence.covered = drawPage(*covered, pixels, true).pixels;
        if (existing)
            evidence.existing = wordsOfPage(*existing, size, pixels);
        return evidence;
    };
}

bool hasUncoveredLetters(const Mat& picture, double dpi, const std::vector<Rect2d>& text)
{
    constexpr double WATERMARK = 0.7; // type of so many inches is one, and covers nothing
    constexpr int FEW = 2;
    Mat1b covered(picture.size(), 0);
    for (const Rect2d& box : text)
    {
        if (std::min(box.width, box.height) < WATERMARK * dpi)
            covered(Rect(box & Rect2d(Point2d(), Size2d(covered.size()))) & Rect(Point(), covered.size())) = 255;
    }
    return countIf(lettersIn(picture, dpi), [&](const Rect& letter) {
               return covered(letter.y + letter.height / 2, letter.x + letter.width / 2) == 0;
           }) >= FEW;
}

} // namespace cv::nick::pdf
