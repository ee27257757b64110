// SPDX-License-Identifier: Apache-2.0
#include "pdf/evidence.hpp"

#include <opencv2/imgproc.hpp>

#include "opencv2/nick/document.hpp"
#include "pdf/poppler.hpp"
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

    std::optional<Bytes> type, bare, existing;
    if (const View view = typeView(content);
        request.wantsTyped && content.isComplete && (content.visibleBytes > 0 || !view.annotations.empty()))
        type = isolatePage(page, content, view);
    const bool hidesType = request.sawType && !addsAll && content.visibleBytes > 0;
    if (known.hasVeils || (known.needsLayer && (hidesType || !content.annotations.empty())))
        bare = isolatePage(page, content, bareView(content, request.sawType && addsAll));
    if (known.needsLayer && existingBytes > 0)
        existing = isolatePage(page, content, textView(content, keepsHidden));

    return [=, shown = content.geometry.shownSize(), pixels = request.pixels] {
        PageEvidence evidence = known;
        if (type)
            evidence.typed = wordsOfPage(*type, shown, pixels);
        if (type && !evidence.typed.empty())
            evidence.type = drawPage(*type, pixels, false).pixels;
        if (bare)
            evidence.bare = drawPage(*bare, pixels, false).pixels;
        if (existing)
            evidence.existing =
                mapped(wordsOfPage(*existing, shown, pixels), [](const TypedWord& word) { return word.box; });
        return evidence;
    };
}

bool hasUncoveredLetters(const Mat& picture, double dpi, const std::vector<Rect2d>& text)
{
    // Smaller shapes are specks, longer ones are rules, and larger type is a watermark. All are in inches.
    constexpr double SMALLEST = 0.04, LONGEST = 2, WATERMARK = 0.7;
    constexpr int FEW = 2;
    Mat1b binary;
    binarize(picture, binary);
    Mat1b covered(binary.size(), 0);
    for (const Rect2d& box : text)
    {
        if (std::min(box.width, box.height) < WATERMARK * dpi)
            covered(Rect(box & Rect2d(Point2d(), Size2d(covered.size()))) & Rect(Point(), covered.size())) = 255;
    }
    Mat1i labels, shapes;
    Mat1d centres;
    const int count = connectedComponentsWithStats(binary == 0, labels, shapes, centres);
    return countIf(indices(count), [&](int i) {
               const int width = shapes(i, CC_STAT_WIDTH), height = shapes(i, CC_STAT_HEIGHT);
               return i > 0 && std::min(width, height) >= SMALLEST * dpi && std::max(width, height) <= LONGEST * dpi &&
                      covered(cvRound(centres(i, 1)), cvRound(centres(i, 0))) == 0;
           }) >= FEW;
}

} // namespace cv::nick::pdf
