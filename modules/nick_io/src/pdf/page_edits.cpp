// SPDX-License-Identifier: Apache-2.0
#include "pdf/page_edits.hpp"

#include <qpdf/QPDF.hh>

#include "opencv2/nick/output.hpp"
#include "pdf/images.hpp"
#include "pdf/poppler.hpp"
#include "pdf/text_layer.hpp"
#include "support/images/depth.hpp"
#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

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

} // namespace

void drawUnder(const Object& page, const PageGeometry& place, const std::vector<Layer>& layers, const Spool& spool)
{
    prependContent(page, "q " + operatorOf(place.fromShown()) + drawLayers(page, layers) + "Q\n", spool);
}

void setContent(Object page, const Content& content, const Edit& edit, const std::string& setUp, const Spool& spool)
{
    const Rewritten edited = rewrite(content, edit, *page.getOwningQPDF());
    page.replaceKey("/Resources", edited.resources);
    page.removeKey("/Contents");
    prependContent(page, setUp + edited.data, spool);
}

void drawFormUnder(const Object& page, const Object& form, const Spool& spool)
{
    prependContent(page, addResource(page, "/XObject", "/Form", form) + " Do\n", spool);
}

void reencode(Object image, const Spool& spool)
{
    const Object softMask = entry(image, "/SMask"), mask = entry(image, "/Mask");
    for (const char* key : {"/SMask", "/Mask"})
        image.getDict().removeKey(key);
    const std::vector<Layer> layers = layersOf(pixelsOf(image), PDF_PICTURE_ORIGINAL, spool, *image.getOwningQPDF());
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

void addWords(const Object& page, const PageGeometry& place, const OCRResult& result, InvisibleFont& font,
              const Spool& spool)
{
    if (result.words.empty())
        return;
    const Matx33d fromPixels = place.fromShown() * scaling(1.0 / result.imageSize.width, 1.0 / result.imageSize.height);
    const std::string name = addResource(page, "/Font", "/Words", font.objectIn(*page.getOwningQPDF()));
    // It goes first, since what the page has may leave any state behind.
    prependContent(page, "q " + operatorOf(fromPixels) + drawWords(result, font, name) + "Q\n", spool);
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
