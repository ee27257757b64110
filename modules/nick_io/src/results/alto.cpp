// SPDX-License-Identifier: Apache-2.0
// A page as ALTO.
#include "results/page_formats.hpp"
#include "results/structure.hpp"
#include "support/text/text.hpp"

namespace cv::nick {
namespace {

std::string tagOf(int role, int level)
{
    return ROLE_NAMES.at(role) + (role == ROLE_HEADING ? "-" + std::to_string(std::max(level, 1)) : "");
}

class AltoWriter
{
public:
    AltoWriter(Stream& out, const NumberedPage& page) : out_(out), page_(page) {}

    void write()
    {
        out_ << "<Page ID='p" << page_.number << "' PHYSICAL_IMG_NR='" << page_.number << "' WIDTH='"
             << page_.box().width << "' HEIGHT='" << page_.box().height << "'>\n";
        open("PrintSpace", page_.box()) << ">\n";
        for (const RegionNode& region : regionsOf(page_.result))
            writeRegion(region);
        out_ << "</PrintSpace>\n</Page>\n";
    }

private:
    Stream& open(const char* tag, const Rect& box)
    {
        return out_ << '<' << tag << " ID='p" << page_.number << '_' << count_++ << "' HPOS='" << box.x << "' VPOS='"
                    << box.y << "' WIDTH='" << box.width << "' HEIGHT='" << box.height << '\'';
    }

    /// Blocks of text stand in the print space itself, where readers that know no composed blocks look for them.
    void writeRegion(const RegionNode& structure)
    {
        const auto& [region, paragraphs, cells] = structure;
        if (region.type == REGION_PICTURE || region.type == REGION_UNREAD)
            open("Illustration", region.box)
                << " TYPE='" << (region.type == REGION_PICTURE ? "picture" : "unread") << "'/>\n";
        if (region.type == REGION_RULE)
            open("GraphicalElement", region.box) << "/>\n";
        if (cells.empty())
        {
            for (const Paragraph& paragraph : paragraphs)
                writeParagraph(paragraph, region.role == ROLE_PARAGRAPH
                                              ? ""
                                              : " TAGREFS='" + tagOf(region.role, region.level) + "'");
            return;
        }
        open("ComposedBlock", region.box) << " TYPE='table'>\n";
        for (const auto& [cell, text] : cells)
        {
            open("ComposedBlock", cell.box) << " TYPE='cell " << cell.row << ' ' << cell.column << ' ' << cell.rowSpan
                                            << ' ' << cell.columnSpan << "'>\n";
            if (!text.lines.empty())
                writeParagraph(text);
            out_ << "</ComposedBlock>\n";
        }
        out_ << "</ComposedBlock>\n";
    }

    void writeParagraph(const Paragraph& paragraph, const std::string& attributes = "")
    {
        open("TextBlock", paragraph.box) << attributes << ">\n";
        for (const auto& [line, words, angle] : paragraph.lines)
        {
            open("TextLine", line.box) << '>';
            for (const TextBox& word : words)
            {
                out_ << (&word == words.data() ? "" : "<SP/>");
                open("String", word.box) << " WC='" << word.confidence / 100 << "' CONTENT='" << escapeXml(word.text)
                                         << "'/>";
            }
            out_ << "</TextLine>\n";
        }
        out_ << "</TextBlock>\n";
    }

    Stream& out_;
    const NumberedPage& page_;
    int count_ = 0;
};

} // namespace

std::string altoTags()
{
    std::string tags = "<Tags>\n";
    for (int role = ROLE_TITLE; role <= ROLE_PAGE_FOOTER; role++)
    {
        for (int level = 1; level <= (role == ROLE_HEADING ? LOWEST_LEVEL : 1); level++)
            tags += "<StructureTag ID='" + tagOf(role, level) + "' LABEL='" + tagOf(role, level) + "'/>\n";
    }
    return tags + "</Tags>\n";
}

void altoPage(Stream& out, const NumberedPage& page)
{
    AltoWriter(out, page).write();
}

} // namespace cv::nick
