// SPDX-License-Identifier: Apache-2.0
#include "io/pdf/metadata.hpp"

#include <regex>

#include "base/text.hpp"
#include "io/pdf/source.hpp"

namespace cv::nick::pdf {
namespace {

constexpr const char* CLAIM = "pdfaid:part";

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

/// The first character of a property's value, whether that is an attribute or an element.
char initialOf(const std::string& xmp, const std::string& name)
{
    const size_t at = xmp.find(name),
                 value = at == std::string::npos ? at : xmp.find_first_not_of("=\"'> ", at + name.size());
    return value == std::string::npos ? '\0' : xmp[value];
}

} // namespace

std::string claimPdfa(QPDF& document)
{
    const std::string old = xmpOf(document);
    if (initialOf(old, CLAIM) == '2' && initialOf(old, "pdfaid:conformance") == 'B')
        return {};
    writeXmp(document, "<pdfaid:part>2</pdfaid:part>\n<pdfaid:conformance>B</pdfaid:conformance>\n");
    return old.empty()
               ? ""
               : "of its XMP metadata, PDF/A keeps only the title, author, subject, keywords, programs and dates";
}

std::string withdrawClaims(QPDF& document, bool ofPdfa)
{
    std::string xmp = xmpOf(document), names;
    for (const auto& [prefix, name] : {std::pair<std::string, std::string>("pdfaid", "PDF/A"), {"pdfuaid", "PDF/UA"}})
    {
        if ((name == "PDF/A" && !ofPdfa) || initialOf(xmp, prefix + ":part") == '\0')
            continue;
        const std::string pattern = format(R"(<%s:(\w{1,20})(\s[^>]{0,99})?>[^<]{0,99}</%s:\1>|\s%s:\w{1,20}=["'][^"']{0,99}["'])", prefix.c_str(), prefix.c_str(), prefix.c_str());
        xmp = std::regex_replace(xmp, std::regex(pattern), "");
        names += (names.empty() ? "" : " or ") + name;
    }
    if (names.empty())
        return {};
    document.getRoot().getKey("/Metadata").replaceStreamData(xmp, Object::newNull(), Object::newNull());
    return "it no longer claims to be " + names + ", since its pages have changed" +
           (names == "PDF/UA" ? "" : "; ask for PDF/A to have that again");
}

} // namespace cv::nick::pdf
