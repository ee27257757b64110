// SPDX-License-Identifier: Apache-2.0
#include "io/pdf/page_edits.hpp"

#include <opencv2/imgproc.hpp>
#include <qpdf/QPDF.hh>

#include "base/lists.hpp"
#include "document/depth.hpp"
#include "document/geometry.hpp"
#include "io/pdf/images.hpp"
#include "io/pdf/poppler.hpp"
#include "io/pdf/text_layer.hpp"
#include "opencv2/nick/output.hpp"

namespace cv::nick::pdf {
namespace {

/// Makes the entry if there is none.
Object dictionaryAt(Object parent, const std::string& key)
{
    if (!parent.getKey(key).isDictionary())
        parent.replaceKey(key, Object::newDictionary());
    return parent.getKey(key);
}

/// Returns its name among the page's resources of this kind.
std::string addResource(const Object& page, const char* kind, const std::string& stem, Object resource)
{
    Object list = dictionaryAt(dictionaryAt(page, "/Resources"), kind);
    std::string name = stem;
    for (int i = 2; list.hasKey(name) && !list.getKey(name).isSameObjectAs(resource); i++)
        name = stem + std::to_string(i);
    list.replaceKey(name, resource);
    return name;
}

void prependContent(Object page, const std::string& content, const Spool& spool)
{
    std::vector<Object> streams =
        filtered(itemsOf(entry(page, "/Contents")), [](Object one) { return one.isStream(); });
    streams.insert(streams.begin(), spool.addStream(*page.getOwningQPDF(), deflated(content), "/Filter /FlateDecode"));
    page.replaceKey("/Contents", Object::newArray(streams));
}

/// The content that draws the layers into the unit square of a page or a form.
std::string drawLayers(const Object& holder, const std::vector<Layer>& layers)
{
    std::string content;
    for (const auto& [image, setUp] : layers)
        content += "q " + setUp + addResource(holder, "/XObject", "/Picture", image) + " Do Q\n";
    return content;
}

Mat pixelsOf(const Object& image)
{
    const ReadRequest request{HUGE_VAL, true};
    const EncodedImage encoded(image, request);
    const Mat decoded = encoded.decode(request).pixels;
    return toEightBitPicture(decoded.empty() ? drawPage(isolateImage(image), encoded.size, true).pixels : decoded);
}

/// Whether the image is a large one in grey or colour, and hides what lies under it.
bool isWorthRestyling(const PlacedImage& placed, const Rect2d& page)
{
    constexpr double SMALL = 0.02; // of the page, as a logo is
    const Object& image = placed.image;
    return canReencode(placed) && subtypeOf(image) == "/Image" && numberOr(entry(image, "/BitsPerComponent"), 8) > 1 &&
           entry(image, "/SMask").isNull() && entry(image, "/Mask").isNull() &&
           std::min(numberOr(entry(image, "/Width"), 0), numberOr(entry(image, "/Height"), 0)) > 1 &&
           (transformed(placed.placement, {0, 0, 1, 1}) & page).area() >= SMALL * page.area();
}

void dropWordsOnVisibleText(OCRResult& result, std::vector<Matx33d> visibleText, const Matx33d& fromPixels)
{
    // Type that is so many times as high as a line is a watermark over it, and not that line itself.
    constexpr double WATERMARK = 3.5, OFF_PAGE = 30000;
    constexpr int CELLS = 1024;
    const Matx33d toCells =
        scaling(1.0 * CELLS / result.imageSize.width, -1.0 * CELLS / result.imageSize.height, 0, CELLS) *
        fromPixels.inv();
    // The height of the smallest type over each cell, in pixels.
    Mat1f heights(CELLS, CELLS, HUGE_VALF);
    const Matx33d toPixels = fromPixels.inv();
    const auto heightOf = [&](const Matx33d& box) { return norm(toPixels * box * Vec3d(0, 1, 0)); };
    sortBy(visibleText, [&](const Matx33d& box) { return -heightOf(box); });
    for (const Matx33d& box : visibleText)
    {
        std::vector<Point> corners;
        for (const Vec3d& corner : {Vec3d(0, 0, 1), Vec3d(1, 0, 1), Vec3d(1, 1, 1), Vec3d(0, 1, 1)})
        {
            const Vec3d cell = toCells * box * corner;
            corners.emplace_back(cvRound(std::clamp(cell[0], -OFF_PAGE, OFF_PAGE)),
                                 cvRound(std::clamp(cell[1], -OFF_PAGE, OFF_PAGE)));
        }
        fillConvexPoly(heights, corners, heightOf(box));
    }
    const auto cellOf = [&](double place, int side) { return std::clamp(cvFloor(place * CELLS / side), 0, CELLS - 1); };
    result.words = filtered(result.words, [&](const TextBox& word) {
        const Point2d centre = centreOf(word.box);
        const bool hasLine = word.line >= 0 && static_cast<size_t>(word.line) < result.lines.size();
        const Rect line = hasLine ? result.lines[word.line].box : word.box;
        const double own = std::min(line.width, line.height);
        return heights(cellOf(centre.y, result.imageSize.height), cellOf(centre.x, result.imageSize.width)) >
               WATERMARK * own;
    });
    result.cells.clear();
}

} // namespace

void fillWith(const Object& page, const std::vector<Layer>& layers, const Spool& spool)
{
    prependContent(page, "q " + operatorOf(PageGeometry(page).fromShown()) + drawLayers(page, layers) + "Q\n", spool);
}

bool restyleImages(const Content& content, int style, const Spool& spool)
{
    const bool hasLayers = countIf(content.images, [](const PlacedImage& placed) { return placed.isMask; }) > 0;
    if (style == PDF_PICTURE_ORIGINAL || (style == PDF_PICTURE_MIXED && hasLayers))
        return false;
    bool isChanged = false;
    for (const PlacedImage& placed : content.images)
    {
        if (!isWorthRestyling(placed, content.geometry.box))
            continue;
        reencode(placed.image, style, spool);
        isChanged = true;
    }
    return isChanged;
}

bool canReencode(const PlacedImage& placed)
{
    return !placed.isMask && !entry(placed.image, "/Mask").isArray() &&
           numberOr(entry(placed.image, "/SMaskInData"), 0) == 0;
}

void reencode(Object image, int style, const Spool& spool)
{
    const Object softMask = entry(image, "/SMask"), mask = entry(image, "/Mask");
    for (const char* key : {"/SMask", "/Mask"})
        image.getDict().removeKey(key);
    const std::vector<Layer> layers = layersOf(pixelsOf(image), style, spool, *image.getOwningQPDF());
    Object bottom = Object(layers.front().image).getDict();
    bottom.replaceKey("/SMask", softMask);
    bottom.replaceKey("/Mask", mask);

    // The image's own object becomes a form, so whatever draws it need not change.
    Object form = Object::parse("<< /Type /XObject /Subtype /Form /BBox [0 0 1 1] >>");
    for (const char* key : {"/OC", "/StructParent"})
        form.replaceKey(key, entry(image, key));
    const std::string drawing = drawLayers(form, layers);
    image.replaceDict(form);
    image.replaceStreamData(drawing, Object::newNull(), Object::newNull());
}

bool addWords(Object page, OCRResult result, const std::vector<Matx33d>& visibleText, InvisibleFont& font,
              const Spool& spool)
{
    const Matx33d fromPixels =
        PageGeometry(page).fromShown() * scaling(1.0 / result.imageSize.width, 1.0 / result.imageSize.height);
    if (!visibleText.empty())
        dropWordsOnVisibleText(result, visibleText, fromPixels);
    if (result.words.empty())
        return false;
    const std::string name = addResource(page, "/Font", "/Words", font.objectIn(*page.getOwningQPDF()));
    // It goes first, since what the page has may leave any state behind.
    prependContent(page, "q " + operatorOf(fromPixels) + drawWords(result, font, name) + "Q\n", spool);
    return true;
}

bool turnUpright(Object page, const OCRResult& result)
{
    // Lines that run down the page are upright already if their characters are.
    int balance = 0;
    double angle = result.angle;
    for (const PageRegion& region : result.regions)
        balance += region.vertical ? region.lineCount : -region.lineCount;
    for (const PageRegion& region : result.regions)
        angle = balance > 0 && region.vertical ? region.angle - 90 : angle;
    const int quarters = cvRound(std::remainder(angle, 360) / 90);
    if (quarters == 0 || result.words.empty())
        return false;
    page.replaceKey("/Rotate", Object::newInteger((PageGeometry(page).rotation + 360 - 90 * quarters) % 360));
    return true;
}

void makeBlank(Object page)
{
    page.replaceKey("/Resources", Object::newDictionary());
    page.replaceKey("/Contents", page.getOwningQPDF()->newStream(""));
    page.removeKey("/Thumb");
}

} // namespace cv::nick::pdf
