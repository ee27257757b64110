// SPDX-License-Identifier: Apache-2.0
#include "io/pdf/page_edits.hpp"

#include <qpdf/QPDF.hh>

#include "base/lists.hpp"
#include "document/geometry.hpp"
#include "io/pdf/source.hpp"
#include "io/pdf/text_layer.hpp"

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

void surroundContent(Object page, const std::string& before, const std::string& after, const Spool& spool)
{
    const auto streamOf = [&](const std::string& text) {
        return spool.addStream(*page.getOwningQPDF(), deflated(text), "/Filter /FlateDecode");
    };
    std::vector<Object> streams =
        filtered(itemsOf(entry(page, "/Contents")), [](Object one) { return one.isStream(); });
    if (!before.empty())
        streams.insert(streams.begin(), streamOf(before));
    if (!after.empty())
        streams.push_back(streamOf(after));
    page.replaceKey("/Contents", Object::newArray(streams));
}

/// Copies resources, with a form that draws nothing in the place of each image.
class ImageRemover
{
public:
    ImageRemover(QPDF& document, const Content& content) : document_(document), content_(content) {}

    Object without(Object resources)
    {
        Object copy = resources.isDictionary() ? resources.shallowCopy() : Object::newDictionary();
        Object kept = Object::newDictionary();
        for (const std::string& name : content_.names)
        {
            if (Object object = entry(entry(resources, "/XObject"), name); object.isStream())
                kept.replaceKey(name, replacementOf(object));
        }
        copy.replaceKey("/XObject", kept);
        return copy;
    }

private:
    Object replacementOf(Object object)
    {
        constexpr size_t MOST_FORMS = 1000;
        if (const auto known = copies_.find(object.getObjGen()); known != copies_.end())
            return known->second;
        if (nameOf(entry(object, "/Subtype")) == "/Image")
            return copies_[object.getObjGen()] = emptyForm(document_);
        if (!entry(entry(object, "/Resources"), "/XObject").isDictionary() || copies_.size() > MOST_FORMS)
            return object;
        Object form = copies_[object.getObjGen()] = object.copyStream();
        form.getDict().replaceKey("/Resources", without(entry(object, "/Resources")));
        return form;
    }

    QPDF& document_;
    const Content& content_;
    std::map<QPDFObjGen, Object> copies_;
};

void dropTypedWords(OCRResult& result, const std::vector<Rect2d>& typed, const Matx33d& fromPixels)
{
    constexpr int CELLS = 1024;
    const Matx33d toCells =
        scaling(1.0 * CELLS / result.imageSize.width, -1.0 * CELLS / result.imageSize.height, 0, CELLS) *
        fromPixels.inv();
    Mat1b isTyped(CELLS, CELLS, uchar{0});
    for (const Rect2d& box : typed)
        isTyped(Rect(transformed(toCells, box) & Rect2d(0, 0, CELLS, CELLS)) & Rect(0, 0, CELLS, CELLS)) = 1;
    const auto cellOf = [&](double place, int side) { return std::clamp(cvFloor(place * CELLS / side), 0, CELLS - 1); };
    result.words = filtered(result.words, [&](const TextBox& word) {
        const Point2d centre = centreOf(word.box);
        return isTyped(cellOf(centre.y, result.imageSize.height), cellOf(centre.x, result.imageSize.width)) == 0;
    });
    result.cells.clear();
}

} // namespace

void coverWith(Object page, const Content& content, const std::vector<Layer>& layers, const Spool& spool)
{
    page.replaceKey("/Resources", ImageRemover(*page.getOwningQPDF(), content).without(entry(page, "/Resources")));
    std::string before, after;
    if (!itemsOf(entry(page, "/Contents")).empty())
    {
        for (size_t i = 0; i <= content.needlessRestores; i++)
            before += "q\n";
        for (size_t i = 0; i <= content.missingRestores; i++)
            after += "\nQ";
    }
    after += "\nq " + operatorOf(content.geometry.fromShown());
    for (const auto& [image, setUp] : layers)
        after += "q " + setUp + addResource(page, "/XObject", "/Picture", image) + " Do Q\n";
    surroundContent(page, before, after + "Q\n", spool);
}

bool addWords(Object page, OCRResult result, const std::vector<Rect2d>& typed, InvisibleFont& font, const Spool& spool)
{
    const Matx33d fromPixels =
        PageGeometry(page).fromShown() * scaling(1.0 / result.imageSize.width, 1.0 / result.imageSize.height);
    if (!typed.empty())
        dropTypedWords(result, typed, fromPixels);
    if (result.words.empty())
        return false;
    const std::string name = addResource(page, "/Font", "/Words", font.objectIn(*page.getOwningQPDF()));
    // It goes first, since what the page has may leave any state behind.
    surroundContent(page, "q " + operatorOf(fromPixels) + drawWords(result, font, name) + "Q\n", "", spool);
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
