// SPDX-License-Identifier: Apache-2.0
#include "pdf/archive.hpp"

#include <lcms2.h>

#include "codecs/failure.hpp"
#include "opencv2/nick/output.hpp"
#include "pdf/actions.hpp"
#include "pdf/images.hpp"
#include "pdf/metadata.hpp"
#include "pdf/optional_content.hpp"
#include "pdf/page_edits.hpp"
#include "pdf/poppler.hpp"
#include "pdf/source.hpp"
#include "pdf/transparency.hpp"
#include "pdf/xfa.hpp"
#include "support/lists.hpp"

namespace cv::nick::pdf {
namespace {

/// PDF/A wants these flags of an annotation cleared, and the one for printing set.
constexpr int NOT_SHOWN = ANNOTATION_INVISIBLE | ANNOTATION_HIDDEN | ANNOTATION_NO_VIEW | ANNOTATION_TOGGLE_NO_VIEW;

bool isEmbedded(const Object& font)
{
    const std::vector<Object> descendants = itemsOf(entry(font, "/DescendantFonts"));
    const Object descriptor = entry(descendants.empty() ? font : descendants.front(), "/FontDescriptor");
    return subtypeOf(font) == "/Type3" || entry(descriptor, "/FontFile").isStream() ||
           entry(descriptor, "/FontFile2").isStream() || entry(descriptor, "/FontFile3").isStream();
}

bool namesCmyk(const Object& object)
{
    // A colour profile may name it as its fallback.
    const auto isProfile = [](Object one) { return one.isStream() && entry(one, "/N").isInteger(); };
    return reaches(
        object, [](const Object& one) { return nameOf(one) == "/DeviceCMYK"; }, isProfile);
}

bool usesCmyk(const Object& page, const Content& content)
{
    const Object resources = entry(page, "/Resources");
    return content.operators.count("k") + content.operators.count("K") + content.names.count("/DeviceCMYK") > 0 ||
           namesCmyk(entry(page, "/Group")) ||
           std::any_of(content.names.begin(), content.names.end(), [&](const std::string& name) {
               const auto named = [&](const char* kind) { return namesCmyk(entry(entry(resources, kind), name)); };
               return named("/XObject") || named("/ColorSpace") || named("/Shading") || named("/Pattern");
           });
}

/// An inline image with LZW, or an operator that the standard does not have.
bool hasForbiddenSyntax(const Content& content)
{
    constexpr std::string_view OPERATORS =
        " b B b* B* BDC BI BMC BT BX c cm CS cs d d0 d1 Do DP EI EMC ET EX f F f* G g gs h i ID j J K k l m M MP n q Q "
        "re RG rg ri s S SC sc SCN scn sh T* Tc Td TD Tf Tj TJ TL Tm Tr Ts Tw Tz v w W W* y ' \" ";
    return content.names.count("/LZW") + content.names.count("/LZWDecode") > 0 ||
           std::any_of(content.operators.begin(), content.operators.end(), [&](const std::string& name) {
               return OPERATORS.find(' ' + name + ' ') == std::string_view::npos;
           });
}

bool hasValidAppearance(const Object& annotation)
{
    const Object normal = entry(entry(annotation, "/AP"), "/N");
    return !Object(normal).isNull() && !reaches(normal, [](const Object& one) {
        return nameOf(one) == "/DeviceCMYK" || (nameOf(entry(one, "/Type")) == "/Font" && !isEmbedded(one));
    });
}

/// PDF/A wants a button's appearance under the name of a state, even if it has only one.
void nameStateOfButton(Object annotation)
{
    const bool isButton =
        nameOf(entry(annotation, "/FT")) == "/Btn" || nameOf(entry(entry(annotation, "/Parent"), "/FT")) == "/Btn";
    Object normal = entry(entry(annotation, "/AP"), "/N");
    if (!isButton || !normal.isStream())
        return;
    if (!annotation.getKey("/AS").isName())
        annotation.replaceKey("/AS", Object::newName("/Off"));
    const Object states = Object::newDictionary({{nameOf(annotation.getKey("/AS")), normal}});
    annotation.replaceKey("/AP", Object::newDictionary({{"/N", states}}));
}

void prepareAnnotation(Object annotation)
{
    const std::string kind = subtypeOf(annotation);
    if (kind == "/FileAttachment" || kind == "/Sound" || kind == "/Movie" || kind == "/Screen" || kind == "/3D" ||
        kind == "/RichMedia")
        refuse("PDF/A-2 has no place for the file that is attached to one of its pages");
    if (kind == "/Widget")
        annotation.removeKey("/A");
    const int flags = saturate_cast<int>(numberOr(annotation.getKey("/F"), 0));
    annotation.replaceKey("/F", Object::newInteger((flags | ANNOTATION_PRINT) & ~NOT_SHOWN));
    for (const char* state : {"/D", "/R"})
    {
        if (annotation.getKey("/AP").isDictionary())
            annotation.getKey("/AP").removeKey(state);
    }
    nameStateOfButton(annotation);
}

/// PDF/A forbids boxes without room, and the curves and screens of one particular press.
void removePressSettings(Object page, const Content& content)
{
    for (const char* key : {"/CropBox", "/ArtBox", "/TrimBox", "/BleedBox"})
    {
        const Rect2d box = rectangleOf(page.getKey(key));
        if (std::min(box.width, box.height) < SHORTEST_SIDE || std::max(box.width, box.height) > LONGEST_SIDE)
            page.removeKey(key);
    }
    for (const Object& holder : joined<Object>({{page}, content.forms}))
    {
        Object states = entry(entry(holder, "/Resources"), "/ExtGState");
        for (const std::string& name : content.names)
        {
            if (Object state = entry(states, name); state.isDictionary())
            {
                for (const char* key : {"/TR", "/TR2", "/HT", "/HTP"})
                    state.removeKey(key);
            }
        }
    }
}

/// PDF/A forbids CMYK without a profile, a bare codestream of JPEG 2000, and most kinds of alpha in one.
void prepareImages(const Content& content, const Spool& spool)
{
    constexpr std::string_view BARE_CODESTREAM = "\xff\x4f";
    for (PlacedImage placed : content.images)
    {
        Object& image = placed.image;
        for (const char* key : {"/Interpolate", "/Alternates", "/OPI"})
            image.getDict().removeKey(key);
        separateTransparency(image);
        const std::string codec = codecOf(image);
        const bool isBare = codec == "/JPXDecode" && dataOf(image, UINT64_MAX).rfind(BARE_CODESTREAM, 0) == 0;
        // Poppler would pass these two codecs on as they are, if it redrew the page.
        const bool isCmyk = (codec == "/DCTDecode" || codec == "/JPXDecode") && namesCmyk(entry(image, "/ColorSpace"));
        if (isBare && placed.isMask)
            unpackJpeg2000(image);
        else if (isBare || isCmyk)
            reencode(image, spool);
    }
}

/// PDF/A forbids the filter LZW, the short names of filters, and data that is kept in other files.
void prepareStream(Object stream)
{
    if (!entry(stream, "/F").isNull())
        refuse("PDF/A forbids a stream of the original, whose data lies in another file");
    const std::vector<Object> filters = itemsOf(entry(stream, "/Filter")),
                              settings = itemsOf(entry(stream, "/DecodeParms"));
    const auto isAllowed = [](const Object& filter) {
        return isAmong(nameOf(filter), {"/FlateDecode", "/DCTDecode", "/JPXDecode", "/JBIG2Decode", "/CCITTFaxDecode",
                                        "/RunLengthDecode", "/ASCIIHexDecode", "/ASCII85Decode"});
    };
    if (std::all_of(filters.begin(), filters.end(), isAllowed))
        return;
    const std::string last = nameOf(filters.back());
    const bool hasCodec = isImageCodec(last);
    const std::string codec = last == "/DCT" ? "/DCTDecode" : last == "/CCF" ? "/CCITTFaxDecode" : last;
    stream.replaceStreamData(dataOf(stream, UINT64_MAX), hasCodec ? Object::newName(codec) : Object::newNull(),
                             hasCodec && settings.size() == filters.size() ? settings.back() : Object::newNull());
}

/// Poppler leaves out invisible text when it redraws a page.
Object formOfInvisibleText(const Content& content, QPDF& document)
{
    const Rewritten text =
        rewrite(content, without(content, [](const Mark& mark) { return mark.textMode != INVISIBLE_TEXT; }), document);
    Object form = document.newStream(text.data);
    form.replaceDict(Object::parse("<< /Type /XObject /Subtype /Form /Resources << >> >>"));
    form.getDict().replaceKey("/BBox", arrayOf(content.geometry.box));
    for (const char* kind : {"/Font", "/XObject", "/Properties"})
        entry(form, "/Resources").replaceKey(kind, entry(text.resources, kind));
    return form;
}

Object emptyForm(QPDF& document)
{
    Object form = document.newStream("");
    form.replaceDict(Object::parse("<< /Type /XObject /Subtype /Form /BBox [0 0 1 1] /Resources << >> >>"));
    return form;
}

Object outputIntent(QPDF& document)
{
    constexpr size_t DATE_OFFSET = 24, LENGTH_OF_DATE = 12;
    const std::unique_ptr<void, cmsBool (*)(cmsHPROFILE)> srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    cmsUInt32Number size = 0;
    if (!srgb || cmsSaveProfileToMem(srgb.get(), nullptr, &size) == 0)
        throw std::bad_alloc();
    std::string profile(size, '\0');
    cmsSaveProfileToMem(srgb.get(), profile.data(), &size);
    // The profile's date is set to the start of 2000, so that the same input gives the same file.
    profile.replace(DATE_OFFSET, LENGTH_OF_DATE, "\x07\xd0\0\1\0\1\0\0\0\0\0\0", LENGTH_OF_DATE);
    Object intent = Object::parse("<< /Type /OutputIntent /S /GTS_PDFA1 /OutputConditionIdentifier (sRGB) >>");
    intent.replaceKey("/DestOutputProfile", document.newStream(profile));
    intent.getKey("/DestOutputProfile").getDict().replaceKey("/N", Object::newInteger(3));
    return intent;
}

} // namespace

void Archiver::prepare(Object page, const Content& content)
{
    if (const Rect2d box = content.geometry.box;
        std::min(box.width, box.height) < SHORTEST_SIDE || std::max(box.width, box.height) > LONGEST_SIDE)
        refuse("PDF/A forbids the size of one of its pages");
    if (rectangleOf(page.getKey("/MediaBox")).empty())
        page.replaceKey("/MediaBox", arrayOf(content.geometry.box));
    std::vector<Object> kept, drawn;
    for (const Object& annotation : itemsOf(entry(page, "/Annots")))
    {
        const std::string kind = subtypeOf(annotation);
        if (kind.empty() || (kind != "/Popup" && (flagsOf(annotation) & (ANNOTATION_HIDDEN | ANNOTATION_NO_VIEW)) != 0))
            continue;
        prepareAnnotation(annotation);
        if (kind != "/Link" && kind != "/Popup" && !hasValidAppearance(annotation))
            drawn.push_back(annotation);
        kept.push_back(annotation);
    }
    if (page.hasKey("/Annots"))
        page.replaceKey("/Annots", Object::newArray(kept));
    page.removeKey("/PresSteps");
    removePressSettings(page, content);
    prepareImages(content, spool_);
    if (!drawn.empty() || !std::all_of(content.visibleFonts.begin(), content.visibleFonts.end(), isEmbedded) ||
        usesCmyk(page, content) || hasForbiddenSyntax(content))
        redraw(page, content, drawn);
}

/// The annotations become a part of the page. They stay too, with their text, but show nothing themselves.
void Archiver::redraw(Object page, const Content& content, const std::vector<Object>& annotations)
{
    if (countIf(content.marks, [](const Mark& mark) { return mark.paints() && mark.isOptional; }) > 0)
        refuse("PDF/A needs one of its pages drawn anew, for its fonts or colours, and that would lose the layers that "
               "can be switched on and off");
    Content unturned = content;
    unturned.geometry.rotation = 0;
    // Poppler rounds a page's size up to whole units, which would move what it draws.
    const Rect2d given = content.geometry.box;
    const Rect2d box = unturned.geometry.box = {Point2d(std::floor(given.x), std::floor(given.y)),
                                                Point2d(std::ceil(given.br().x), std::ceil(given.br().y))};
    const Bytes bytes = spool_.keep(redrawPage(isolatePage(page, unturned, {{}, annotations}, Veils::KEPT)));
    Source& source = *redrawn_.emplace_back(std::make_shared<Source>(bytes, ""));
    QPDF& document = *page.getOwningQPDF();
    Object drawn = document.copyForeignObject(source.pages().front());
    const Object shift = document.newStream(operatorOf(scaling(1, 1, box.x, box.y)));
    page.replaceKey("/Contents", Object::newArray(joined<Object>({{shift}, itemsOf(drawn.getKey("/Contents"))})));
    for (const char* key : {"/Resources", "/Group"})
        page.replaceKey(key, drawn.getKey(key));
    prepareImages(contentOf(page), spool_);
    if (countIf(content.marks, [](const Mark& mark) { return mark.textMode == INVISIBLE_TEXT; }) > 0)
        drawFormUnder(page, formOfInvisibleText(content, document), spool_);
    for (Object annotation : annotations)
    {
        annotation.replaceKey("/AP", Object::newDictionary({{"/N", emptyForm(document)}}));
        // Some readers draw a highlight from its corners, whatever appearance it has.
        if (subtypeOf(annotation) == "/Highlight")
            annotation.replaceKey("/CA", Object::newInteger(0));
        nameStateOfButton(annotation);
    }
}

std::string Archiver::declare(QPDF& document)
{
    Object root = document.getRoot();
    const Object attached = entry(entry(root, "/Names"), "/EmbeddedFiles");
    if (!itemsOf(entry(attached, "/Names")).empty() || !itemsOf(entry(attached, "/Kids")).empty())
        refuse("PDF/A-2 has no place for the files that are attached to the original");
    dropXfa(document, "PDF/A");
    removeForbiddenActions(document);
    for (Object object : document.getAllObjects())
    {
        if (object.isStream())
            prepareStream(object);
        // PDF/A wants this default written out.
        for (Object font : itemsOf(entry(object, "/DescendantFonts")))
        {
            if (subtypeOf(font) == "/CIDFontType2" && entry(font, "/CIDToGIDMap").isNull())
                font.replaceKey("/CIDToGIDMap", Object::newName("/Identity"));
        }
    }
    for (const auto& [holder, key] :
         {std::pair("/Names", "/JavaScript"), {"/Names", "/AlternatePresentations"}, {"/AcroForm", "/NeedAppearances"}})
    {
        if (root.getKey(holder).isDictionary())
            root.getKey(holder).removeKey(key);
    }
    root.removeKey("/NeedsRendering");
    root.removeKey("/Requirements");
    prepareLayersForPdfa(document);
    root.replaceKey("/OutputIntents", Object::newArray({outputIntent(document)}));
    return claimPdfa(document);
}

} // namespace cv::nick::pdf
