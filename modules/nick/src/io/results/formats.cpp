// SPDX-License-Identifier: Apache-2.0
// The text formats. Each has a function that writes one page, between a head and a foot.
#include "io/results/formats.hpp"

#include <algorithm>
#include <array>

#include "base/checks.hpp"
#include "base/text.hpp"
#include "io/results/outline.hpp"
#include "opencv2/nick/output.hpp"

namespace cv::nick {
namespace {

using Stream = std::ostream;

/// Pages are numbered from 1.
struct NumberedPage
{
    const OCRResult& result;
    size_t number;
    const std::string& source;

    Rect box() const { return {Point(), result.imageSize}; }
};

void textPage(Stream& out, const NumberedPage& page)
{
    out << (page.number > 1 ? "\f" : "") << page.result.text;
}

void tsvPage(Stream& out, const NumberedPage& page)
{
    // The numbers of the block, paragraph, line and word. Each paragraph is a block of its own.
    std::array<int, 4> numbers{};
    const auto row = [&](int level, const Rect& box) -> Stream& {
        if (level > 1)
            numbers.at(level - 2)++;
        std::fill(numbers.begin() + level - 1, numbers.end(), 0);
        out << level << '\t' << page.number;
        for (const int value : {numbers[0], numbers[1], numbers[2], numbers[3], box.x, box.y, box.width, box.height})
            out << '\t' << value;
        return out << (level < 5 ? "\t-1\t\n" : "\t");
    };
    row(1, page.box());
    for (const Paragraph& paragraph : outlineOf(page.result))
    {
        row(2, paragraph.box);
        row(3, paragraph.box);
        for (const auto& [line, words] : paragraph.lines)
        {
            row(4, line.box);
            for (TextBox word : words)
            {
                std::replace_if(
                    word.text.begin(), word.text.end(), [](uchar c) { return c < ' '; }, ' ');
                row(5, word.box) << word.confidence << '\t' << word.text << '\n';
            }
        }
    }
}

void hocrPage(Stream& out, const NumberedPage& page)
{
    int count = 0;
    const auto open = [&](const char* tag, const char* kind, const Rect& box, const std::string& more) {
        out << '<' << tag << " class='" << kind << "' id='p" << page.number << '_' << count++ << "' title='bbox "
            << box.x << ' ' << box.y << ' ' << box.br().x << ' ' << box.br().y << escapeXml(more) << "'>";
    };
    open("div", "ocr_page", page.box(), format("; ppageno %zu; image ", page.number - 1) + quoteJson(page.source));
    const int anticlockwise = (360 - 90 * cvRound(page.result.angle / 90)) % 360;
    for (const Paragraph& paragraph : outlineOf(page.result))
    {
        open("p", "ocr_par", paragraph.box, "");
        for (const auto& [line, words] : paragraph.lines)
        {
            out << '\n';
            open("span", "ocr_line", line.box, anticlockwise == 0 ? "" : format("; textangle %d", anticlockwise));
            for (const TextBox& word : words)
            {
                open("span", "ocrx_word", word.box, format("; x_wconf %d", cvRound(word.confidence)));
                out << escapeXml(word.text) << "</span> ";
            }
            out << "</span>";
        }
        out << "</p>\n";
    }
    out << "</div>\n";
}

void altoPage(Stream& out, const NumberedPage& page)
{
    int count = 0;
    const auto open = [&](const char* tag, const Rect& box) -> Stream& {
        return out << '<' << tag << " ID='p" << page.number << '_' << count++ << "' HPOS='" << box.x << "' VPOS='"
                   << box.y << "' WIDTH='" << box.width << "' HEIGHT='" << box.height << '\'';
    };
    out << "<Page ID='p" << page.number << "' PHYSICAL_IMG_NR='" << page.number << "' WIDTH='" << page.box().width
        << "' HEIGHT='" << page.box().height << "'>\n";
    open("PrintSpace", page.box()) << ">\n";
    for (const Paragraph& paragraph : outlineOf(page.result))
    {
        open("TextBlock", paragraph.box) << ">\n";
        for (const auto& [line, words] : paragraph.lines)
        {
            open("TextLine", line.box) << '>';
            for (const TextBox& word : words)
            {
                out << (&word == words.data() ? "" : "<SP/>");
                open("String", word.box) << " WC='" << word.confidence / 100 << "' CONTENT='" << escapeXml(word.text)
                                         << "'/>";
            }
            out << "</TextLine>\n";
        }
        out << "</TextBlock>\n";
    }
    out << "</PrintSpace>\n</Page>\n";
}

void jsonPage(Stream& out, const NumberedPage& page)
{
    const auto list = [&](const char* name, const std::vector<TextBox>& pieces) {
        out << ",\n \"" << name << "\": [";
        for (const TextBox& piece : pieces)
            out << (&piece == pieces.data() ? "" : ",") << "\n  {\"text\": " << quoteJson(piece.text) << ", \"box\": ["
                << piece.box.x << ", " << piece.box.y << ", " << piece.box.width << ", " << piece.box.height
                << "], \"confidence\": " << piece.confidence << ", \"line\": " << piece.line
                << ", \"paragraph\": " << piece.paragraph << '}';
        out << ']';
    };
    out << (page.number > 1 ? ",\n" : "\n") << "{\"width\": " << page.box().width
        << ", \"height\": " << page.box().height << ", \"angle\": " << page.result.angle
        << ", \"confidence\": " << page.result.confidence << ",\n \"text\": " << quoteJson(page.result.text);
    list("lines", page.result.lines);
    list("words", page.result.words);
    out << '}';
}

struct Format
{
    std::string head;
    void (*page)(Stream&, const NumberedPage&);
    const char* foot;
};

Format formatFor(int code, const std::string& source)
{
    const std::string xml = "<?xml version='1.0' encoding='UTF-8'?>\n";
    switch (code)
    {
    case FORMAT_TEXT:
        return {"", textPage, ""};
    case FORMAT_TSV:
        return {"level\tpage_num\tblock_num\tpar_num\tline_num\tword_num\tleft\ttop\twidth\theight\tconf\ttext\n",
                tsvPage, ""};
    case FORMAT_HOCR:
        return {xml + "<!DOCTYPE html>\n<html xmlns='http://www.w3.org/1999/xhtml'>\n<head>\n<title>" +
                    escapeXml(source) +
                    "</title>\n<meta charset='utf-8'/>\n<meta name='ocr-system' content='cv::nick'/>\n"
                    "<meta name='ocr-capabilities' content='ocr_page ocr_par ocr_line ocrx_word ocrp_wconf'/>\n"
                    "</head>\n<body>\n",
                hocrPage, "</body>\n</html>\n"};
    case FORMAT_ALTO:
        return {xml +
                    "<alto xmlns='http://www.loc.gov/standards/alto/ns-v4#'>\n<Description>\n"
                    "<MeasurementUnit>pixel</MeasurementUnit>\n<sourceImageInformation><fileName>" +
                    escapeXml(source) + "</fileName></sourceImageInformation>\n</Description>\n<Layout>\n",
                altoPage, "</Layout>\n</alto>\n"};
    case FORMAT_JSON:
        return {"{\"version\": 1, \"image\": " + quoteJson(source) + ", \"pages\": [", jsonPage, "]}\n"};
    default:
        rejectArgument("formatPages", "format", std::to_string(code), "a FileFormat for text, from 1 to 5");
    }
}

} // namespace

std::string TextDocument::head() const
{
    return formatFor(format_, source_).head;
}

std::string TextDocument::nextPage(const OCRResult& page)
{
    checkNumbers(page);
    std::ostringstream out = neutralStream();
    formatFor(format_, source_).page(out, {page, ++pages_, source_});
    return out.str();
}

std::string TextDocument::foot() const
{
    return formatFor(format_, source_).foot;
}

String formatPages(const std::vector<OCRResult>& pages, int format, const String& source)
{
    TextDocument document(format, source);
    std::string text = document.head();
    for (const OCRResult& page : pages)
        text += document.nextPage(page);
    return text + document.foot();
}

} // namespace cv::nick
