// SPDX-License-Identifier: Apache-2.0
#include "pdf/scan.hpp"

#include "opencv2/nick/output.hpp"
#include "pdf/annotations.hpp"
#include "pdf/follower.hpp"
#include "pdf/images.hpp"
#include "pdf/page_edits.hpp"
#include "pdf/poppler.hpp"
#include "pdf/resolution.hpp"

#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

/** The picture goes under everything else, so it also takes what lay under its own marks. Text takes no other text
with it, or one line beside a figure would draw in the whole column. */
Footprint takeWhatLiesUnder(const Content& content, std::vector<bool>& taken)
{
    Footprint underText(content.geometry.box), underRest(content.geometry.box);
    Rect2d solid;
    for (size_t i = taken.size(); i-- > 0;)
    {
        const Mark& mark = content.marks[i];
        if (mark.kind > Mark::IMAGE || mark.textMode == INVISIBLE_TEXT)
            continue;
        // What the reader can switch stays, unless it could never be seen.
        const bool isCovered =
            mark.isOptional ? mark.isHidden || (!mark.box.empty() && (mark.box & solid) == mark.box)
                            : underRest.touches(mark.box) || (mark.kind != Mark::TEXT && underText.touches(mark.box));
        taken[i] = taken[i] || isCovered;
        if (!taken[i])
            continue;
        (mark.kind == Mark::TEXT ? underText : underRest).add(mark.box);
        if (mark.isSolid && mark.box.area() > solid.area())
            solid = mark.box;
    }
    return underRest;
}

} // namespace

std::vector<bool> marksOfPicture(const Content& content, bool takesShapes)
{
    constexpr double LOGO = 0.02; // of the page
    std::vector<bool> taken =
        mapped(content.marks, [](const Mark& mark) { return mark.isPicture && !mark.isOptional && !mark.box.empty(); });
    if (std::count(taken.begin(), taken.end(), true) == 0 || (content.visibleBytes > 0 && content.coverage() < LOGO))
        return {};
    const Footprint picture = takeWhatLiesUnder(content, taken);
    for (size_t i = 0; i < taken.size(); i++)
    {
        // White would vanish on the new picture, whose paper is white.
        const Mark& mark = content.marks[i];
        if (mark.paints() && !mark.isOptional &&
            ((mark.isWhite && picture.touches(mark.box)) || (takesShapes && mark.kind == Mark::PATH)))
            taken[i] = true;
    }
    takeWhatLiesUnder(content, taken);
    return taken;
}

View pictureView(const Content& content, const std::vector<bool>& picture)
{
    const auto isShownText = [&](int i) {
        return picture[i] && content.marks[i].kind == Mark::TEXT && !content.marks[i].isHidden;
    };
    const Edit edit = [&content, picture](int index, const std::string& bytes) -> std::optional<std::string> {
        const Mark& mark = content.marks[index];
        if (picture[index] || mark.kind == Mark::PAINT)
            return std::nullopt;
        // Text moves the text after it, even if it is not drawn.
        return mark.kind == Mark::TEXT ? madeInvisible(mark, bytes) : mark.blank;
    };
    return {edit, {}, countIf(indices(picture.size()), isShownText) > 0};
}

Mat pictureToRestyle(const Object& page, const Content& content, int style, std::string& profile)
{
    constexpr double SMALL = 0.02; // of the page, as a logo is
    const auto isHeavy = [&](const PlacedImage& placed) {
        return !placed.isMask && numberOr(entry(placed.image, "/BitsPerComponent"), 8) > 1 &&
               (transformed(placed.placement, UNIT_SQUARE) & content.geometry.box).area() >=
                   SMALL * content.geometry.box.area();
    };
    const bool hasLayers = countIf(content.images, [](const PlacedImage& placed) { return placed.isMask; }) > 0;
    const std::vector<bool> marks = marksOfPicture(content, false);
    if (marks.empty() || !content.isScan() || countIf(content.images, isHeavy) == 0 ||
        (style == PDF_PICTURE_MIXED && hasLayers))
        return {};
    const View view = pictureView(content, marks);
    const ReadRequest request{ReadRequest().maxPixels, true};
    const Size size = checkedSize(pixelsFor(content, view), request);
    const Mark* sole = soleImageOf(content, view);
    StoredPage stored({}, {{}, sole != nullptr ? orientationOf(*sole, content.geometry, size) : 0});
    if (sole != nullptr && stored.placement.orientation != 0)
    {
        const StoredPage decoded = EncodedImage(sole->object, request).decode(request);
        std::tie(stored.pixels, stored.profile) = std::pair(decoded.pixels, decoded.profile);
    }
    if (stored.pixels.empty())
        stored = StoredPage(drawPage(isolatePage(page, content, view), size, true).pixels);
    normalizePage(stored, true);
    profile = stored.profile;
    return stored.pixels;
}

void replacePicture(Object page, const Content& content, const NewPicture& picture, const Spool& spool)
{
    const std::vector<bool> taken = marksOfPicture(content, !picture.warp.empty() && !picture.warp.isAffine());
    CV_Assert(!taken.empty());
    const PageMove move(content.geometry, picture.warp);
    std::optional<Follower> follower;
    if (!picture.warp.empty())
        follower.emplace(content, taken, move);

    const Edit dropHidden = withoutHiddenText(content);
    const Edit edit = [&](int index, const std::string& bytes) -> std::optional<std::string> {
        const Mark& mark = content.marks[index];
        if (mark.kind != Mark::TEXT)
            return taken[index] ? std::optional(mark.blank) : std::nullopt;
        const std::string kept = picture.dropsHiddenText && dropHidden(index, bytes) ? mark.blank
                                 : taken[index]                                      ? madeInvisible(mark, bytes)
                                                                                     : bytes;
        return follower ? follower->moved(index, kept) : kept != bytes ? std::optional(kept) : std::nullopt;
    };
    setContent(page, content, edit, follower ? follower->setUp() : "", spool);
    page.removeKey("/Thumb");
    if (follower)
    {
        // The page grows around what would fall off it, such as a footer under a photograph.
        page.replaceKey("/MediaBox", arrayOf(move.after().box | follower->text() |
                                             moveAnnotations(page, content.geometry.box, move)));
        for (const char* key : {"/CropBox", "/ArtBox", "/TrimBox", "/BleedBox"})
            page.removeKey(key);
    }
    for (const Layer& layer : picture.layers)
        Object(layer.image).getDict().replaceKey("/OC", content.layerOfPictures);
    drawUnder(page, move.after(), picture.layers, spool);
}

} // namespace cv::nick::pdf
