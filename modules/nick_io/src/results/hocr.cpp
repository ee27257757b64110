// SPDX-License-Identifier: Apache-2.0
// A page as hOCR.
#include <array>
#include <map>

#include "results/page_formats.hpp"
#include "results/structure.hpp"
#include "support/lists.hpp"
#include "support/text/scripts.hpp"

namespace cv::nick {
namespace {

/// The language and the direction of most of some words.
struct Writing
{
    std::string language;
    bool isFromRight = false;

    static Writing of(const std::vector<TextBox>& words)
    {
        Writing writing;
        std::string text;
        std::map<std::string, int> votes;
        for (const TextBox& word : words)
        {
            text += word.text;
            if (!word.language.empty() && ++votes[word.language] > votes[writing.language])
                writing.language = word.language;
        }
        writing.isFromRight = readsFromRight(text);
        return writing;
    }

    std::string dir() const { return isFromRight ? " dir='rtl'" : " dir='ltr'"; }
    std::string lang() const { return language.empty() ? "" : " lang='" + escapeXml(language) + "'"; }
};

class HocrWriter
{
public:
    HocrWriter(Stream& out, const NumberedPage& page) : out_(out), page_(page) {}

    void write()
    {
        // By RegionType.
        static constexpr std::array CLASSES{"ocr_carea", "ocr_table", "ocr_photo", "ocr_separator", "ocrx_unread"};
        open("div", "ocr_page", page_.box(),
             format("; ppageno %zu; image ", page_.number - 1) + quoteJson(page_.source));
        for (const auto& [region, paragraphs, cells] : regionsOf(page_.result))
        {
            const std::string role =
                region.role == ROLE_PARAGRAPH ? "" : format("; x_role %s", ROLE_NAMES.at(region.role));
            if (!region.box.empty())
                open("div", CLASSES.at(region.type), region.box,
                     role + (region.level > 0 ? format("; x_level %d", region.level) : ""));
            if (!cells.empty())
                writeTable(cells);
            for (const Paragraph& paragraph : cells.empty() ? paragraphs : std::vector<Paragraph>())
                writeParagraph(paragraph);
            out_ << (region.box.empty() ? "" : "</div>\n");
        }
        out_ << "</div>\n";
    }

private:
    void open(const std::string& tag, const char* kind, const Rect& box, const std::string& more = "",
              const std::string& attributes = "")
    {
        out_ << '<' << tag << " class='" << kind << "' id='p" << page_.number << '_' << count_++ << "' title='bbox "
             << box.x << ' ' << box.y << ' ' << box.br().x << ' ' << box.br().y << escapeXml(more) << '\'' << attributes
             << '>';
    }

    void writeParagraph(const Paragraph& paragraph)
    {
        const Writing usual =
            Writing::of(joined(mapped(paragraph.lines, [](const LineNode& line) { return line.words; })));
        open("p", "ocr_par", paragraph.box, "", usual.lang() + usual.dir());
        for (const auto& [line, words, angle] : paragraph.lines)
        {
            const int anticlockwise = (360 - 90 * cvRound(std::remainder(angle, 360) / 90)) % 360;
            const Writing own = Writing::of(words);
            out_ << '\n';
            open("span", "ocr_line", line.box, anticlockwise == 0 ? "" : format("; textangle %d", anticlockwise),
                 own.isFromRight == usual.isFromRight ? "" : own.dir());
            for (const TextBox& word : words)
            {
                open("span", "ocrx_word", word.box, format("; x_wconf %d", cvRound(word.confidence)),
                     word.language == usual.language ? "" : Writing{word.language}.lang());
                out_ << escapeXml(word.text) << "</span> ";
            }
            out_ << "</span>";
        }
        out_ << "</p>\n";
    }

    void writeTable(const std::vector<CellNode>& cells)
    {
        out_ << "<table>\n<tr>";
        int row = cells.front().cell.row;
        for (const auto& [cell, text] : cells)
        {
            out_ << (std::exchange(row, cell.row) == cell.row ? "" : "</tr>\n<tr>");
            const std::string rows = cell.rowSpan > 1 ? format(" rowspan='%d'", cell.rowSpan) : "";
            const std::string columns = cell.columnSpan > 1 ? format(" colspan='%d'", cell.columnSpan) : "";
            open(format("td%s%s", rows.c_str(), columns.c_str()), "ocrx_cell", cell.box);
            if (!text.lines.empty())
                writeParagraph(text);
            out_ << "</td>";
        }
        out_ << "</tr>\n</table>";
    }

    Stream& out_;
    const NumberedPage& page_;
    int count_ = 0;
};

} // namespace

void hocrPage(Stream& out, const NumberedPage& page)
{
    HocrWriter(out, page).write();
}

} // namespace cv::nick
