// SPDX-License-Identifier: Apache-2.0
#include "pdf/metadata.hpp"

#include <libxml/parser.h>
#include <libxml/xpath.h>

#include "pdf/source.hpp"
#include "support/text/text.hpp"

namespace cv::nick::pdf {
namespace {

constexpr const char *PDFA = "http://www.aiim.org/pdfa/ns/id/", *PDFUA = "http://www.aiim.org/pdfua/ns/id/";

std::string xmpOf(QPDF& document)
{
    Object stream = document.getRoot().getKey("/Metadata");
    return stream.isStream() ? dataOf(stream, LONGEST_STREAM) : "";
}

/// From "D:20240131235900+01'00'", of which any end may be missing. Empty if it is no date.
std::string isoDate(std::string date)
{
    date.erase(0, date.find_first_not_of("D:"));
    const size_t digits = std::min(date.find_first_not_of("0123456789"), date.size());
    if (digits < 4 || digits > 14 || digits % 2 != 0)
        return {};
    const std::string time = date.substr(0, digits) + std::string("00000101000000").substr(digits),
                      zone = date.substr(digits);
    const bool isOffset = zone.size() >= 3 && (zone[0] == '+' || zone[0] == '-');
    const char* at = time.c_str();
    return format("%.4s-%.2s-%.2sT%.2s:%.2s:%.2s", at, at + 4, at + 6, at + 8, at + 10, at + 12) +
           (isOffset       ? zone.substr(0, 3) + ":" + (zone.size() >= 6 ? zone.substr(4, 2) : "00")
            : zone.empty() ? ""
                           : "Z");
}

/// The same facts as the document's information dictionary has.
void writeXmp(QPDF& document, const std::string& claim)
{
    struct Property
    {
        const char *key, *name, *open, *close;
    };
    constexpr const char *ALT = "<rdf:Alt><rdf:li xml:lang='x-default'>", *END_ALT = "</rdf:li></rdf:Alt>";
    std::string properties = claim;
    for (const auto& [key, name, open, close] : {Property{"/Title", "dc:title", ALT, END_ALT},
                                                 {"/Author", "dc:creator", "<rdf:Seq><rdf:li>", "</rdf:li></rdf:Seq>"},
                                                 {"/Subject", "dc:description", ALT, END_ALT},
                                                 {"/Keywords", "pdf:Keywords", "", ""},
                                                 {"/Producer", "pdf:Producer", "", ""},
                                                 {"/Creator", "xmp:CreatorTool", "", ""},
                                                 {"/CreationDate", "xmp:CreateDate", "", ""},
                                                 {"/ModDate", "xmp:ModifyDate", "", ""}})
    {
        Object given = entry(document.getTrailer().getKey("/Info"), key);
        std::string value = given.isString() ? given.getUTF8Value() : "";
        value = std::string_view(key).find("Date") != std::string_view::npos ? isoDate(value) : value;
        if (!value.empty())
            properties += format("<%s>%s%s%s</%s>\n", name, open, escapeXml(value).c_str(), close, name);
    }
    Object stream = document.newStream(
        "<?xpacket begin=\"\xef\xbb\xbf\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n<x:xmpmeta xmlns:x=\"adobe:ns:meta/\">\n"
        "<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">\n"
        "<rdf:Description rdf:about=\"\" xmlns:dc=\"http://purl.org/dc/elements/1.1/\" "
        "xmlns:pdf=\"http://ns.adobe.com/pdf/1.3/\" xmlns:xmp=\"http://ns.adobe.com/xap/1.0/\" "
        "xmlns:pdfaid=\"http://www.aiim.org/pdfa/ns/id/\">\n" +
        properties + "</rdf:Description>\n</rdf:RDF>\n</x:xmpmeta>\n<?xpacket end=\"w\"?>");
    stream.replaceDict(Object::parse("<< /Type /Metadata /Subtype /XML >>"));
    document.getRoot().replaceKey("/Metadata", stream);
}

/// What is not XML has no properties.
class Xmp
{
public:
    explicit Xmp(const std::string& text)
    {
        static const bool isReady = (xmlInitParser(), true);
        CV_Assert(isReady);
        tree_.reset(xmlReadMemory(text.data(), static_cast<int>(text.size()), nullptr, nullptr,
                                  XML_PARSE_RECOVER | XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING));
    }

    std::string valueOf(const char* space, const std::string& name) const
    {
        for (xmlNode* node : propertiesIn(space))
        {
            if (name == reinterpret_cast<const char*>(node->name))
                return textOf(xmlNodeGetContent(node));
        }
        return {};
    }

    /// Returns whether there were any.
    bool removeAllIn(const char* space)
    {
        const std::vector<xmlNode*> nodes = propertiesIn(space);
        // From the last, since one may hold another.
        std::for_each(nodes.rbegin(), nodes.rend(), [](xmlNode* node) {
            xmlUnlinkNode(node);
            xmlFreeNode(node);
        });
        return !nodes.empty();
    }

    /// XMP has no XML declaration.
    std::string text() const
    {
        xmlChar* bytes = nullptr;
        int size = 0;
        xmlDocDumpMemoryEnc(tree_.get(), &bytes, &size, "UTF-8");
        const std::string all = textOf(bytes);
        return all.substr(all.find('\n') + 1);
    }

private:
    static std::string textOf(xmlChar* owned)
    {
        const std::unique_ptr<xmlChar, xmlFreeFunc> bytes(owned, xmlFree);
        return bytes ? reinterpret_cast<const char*>(owned) : "";
    }

    /// A property may be an element or an attribute.
    std::vector<xmlNode*> propertiesIn(const char* space) const
    {
        if (!tree_)
            return {};
        const std::string query = format("(//*|//@*)[namespace-uri()='%s']", space);
        const std::unique_ptr<xmlXPathContext, void (*)(xmlXPathContext*)> context(xmlXPathNewContext(tree_.get()),
                                                                                   xmlXPathFreeContext);
        const std::unique_ptr<xmlXPathObject, void (*)(xmlXPathObject*)> found(
            xmlXPathEval(reinterpret_cast<const xmlChar*>(query.c_str()), context.get()), xmlXPathFreeObject);
        const xmlNodeSet* nodes = found ? found->nodesetval : nullptr;
        return nodes != nullptr ? std::vector(nodes->nodeTab, nodes->nodeTab + nodes->nodeNr) : std::vector<xmlNode*>();
    }

    std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> tree_{nullptr, xmlFreeDoc};
};

} // namespace

std::string claimPdfa(QPDF& document)
{
    const std::string old = xmpOf(document);
    if (const Xmp xmp(old); xmp.valueOf(PDFA, "part") == "2" && xmp.valueOf(PDFA, "conformance") == "B")
        return {};
    writeXmp(document, "<pdfaid:part>2</pdfaid:part>\n<pdfaid:conformance>B</pdfaid:conformance>\n");
    return old.empty()
               ? ""
               : "of its XMP metadata, PDF/A keeps only the title, author, subject, keywords, programs and dates";
}

std::string withdrawClaims(QPDF& document, bool ofPdfa)
{
    Xmp xmp(xmpOf(document));
    const bool wasPdfa = ofPdfa && xmp.removeAllIn(PDFA), wasPdfua = xmp.removeAllIn(PDFUA);
    if (!wasPdfa && !wasPdfua)
        return {};
    document.getRoot().getKey("/Metadata").replaceStreamData(xmp.text(), Object::newNull(), Object::newNull());
    return format("it no longer claims to be %s, since its pages have changed%s",
                  !wasPdfua ? "PDF/A"
                  : wasPdfa ? "PDF/A or PDF/UA"
                            : "PDF/UA",
                  wasPdfa ? "; ask for PDF/A to have that again" : "");
}

} // namespace cv::nick::pdf
