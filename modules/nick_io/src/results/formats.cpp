// SPDX-License-Identifier: Apache-2.0
// The text formats. Most have a function that writes one page, between a head and a foot. The others reflow the pages.
#include "results/formats.hpp"

#include <algorithm>
#include <array>

#include "opencv2/nick/output.hpp"
#include "results/page_formats.hpp"
#include "results/passage_formats.hpp"
#include "support/images/checks.hpp"
#include "support/text/text.hpp"

namespace cv::nick {
namespace {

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
        for (const auto& [line, words, angle] : paragraph.lines)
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
                    "<meta name='ocr-capabilities' content='ocr_page ocr_carea ocr_par ocr_line ocrx_word ocr_table "
                    "ocrx_cell ocr_photo ocr_separator ocrx_unread ocrp_wconf ocrp_lang ocrp_dir'/>\n"
                    "</head>\n<body>\n",
                hocrPage, "</body>\n</html>\n"};
    case FORMAT_ALTO:
        return {xml +
                    "<alto xmlns='http://www.loc.gov/standards/alto/ns-v4#'>\n<Description>\n"
                    "<MeasurementUnit>pixel</MeasurementUnit>\n<sourceImageInformation><fileName>" +
                    escapeXml(source) + "</fileName></sourceImageInformation>\n</Description>\n" + altoTags() +
                    "<Layout>\n",
                altoPage, "</Layout>\n</alto>\n"};
    case FORMAT_JSON:
        return {"{\"version\": 1, \"image\": " + quoteJson(source) + ", \"pages\": [", jsonPage, "]}\n"};
    case FORMAT_MARKDOWN:
    case FORMAT_CSV:
        return {"", nullptr, ""};
    default:
        rejectArgument("formatPages", "format", std::to_string(code),
                       "a FileFormat for text, from 1 to 5, or 10 or 11");
    }
}

} // namespace

std::string TextDocument::head() const
{
    return formatFor(format_, source_).head;
}

std::string TextDocument::nextPage(const OCRResult& page)
{
    if (formatFor(format_, source_).page == nullptr)
        return written(reflow_.add(page));
    checkNumbers(page);
    std::ostringstream out = neutralStream();
    formatFor(format_, source_).page(out, {page, ++pages_, source_});
    return out.str();
}

std::string TextDocument::foot()
{
    return written(reflow_.finish()) + formatFor(format_, source_).foot;
}

bool TextDocument::lacksTables() const
{
    return format_ == FORMAT_CSV && !hasPassages_;
}

std::string TextDocument::written(const std::vector<Passage>& passages)
{
    std::string text;
    for (const Passage& passage : passages)
    {
        if (format_ == FORMAT_CSV && !passage.isTable())
            continue;
        text += hasPassages_ ? format_ == FORMAT_CSV ? "\r\n" : "\n" : "";
        text += format_ == FORMAT_CSV ? csvOf(passage) : markdownOf(passage);
        hasPassages_ = true;
    }
    return text;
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
