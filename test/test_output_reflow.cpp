// SPDX-License-Identifier: Apache-2.0
// Markdown and CSV, on results made by hand. check_structure.py gives real files to real readers.
#include "test_precomp.hpp"

namespace opencv_test {
namespace {

using Rows = std::vector<std::vector<std::string>>;

/// A result in a type whose characters are 10 pixels wide.
struct Typed
{
    Typed() { page.imageSize = {800, 1000}; }

    Typed& text(const std::vector<std::string>& lines, int role = nick::ROLE_PARAGRAPH, int level = 0)
    {
        start(nick::REGION_TEXT).role = role;
        page.regions.back().level = level;
        for (const std::string& line : lines)
        {
            startLine();
            add(line, 0);
        }
        return *this;
    }

    /// A field of ">" belongs to the cell on its left.
    Typed& table(const Rows& rows)
    {
        start(nick::REGION_TABLE);
        for (int row = 0; row < static_cast<int>(rows.size()); row++)
        {
            startLine();
            for (int column = 0; column < static_cast<int>(rows[row].size()); column++)
            {
                if (rows[row][column] == ">")
                {
                    page.cells.back().columnSpan++;
                    continue;
                }
                nick::TableCell& cell = page.cells.emplace_back();
                std::tie(cell.region, cell.row, cell.column) = std::tuple(page.regions.size() - 1, row, column);
                cell.box = Rect(200 * column, y, 200, 20);
                cell.firstWord = static_cast<int>(page.words.size());
                add(rows[row][column], 200 * column);
                cell.wordCount = static_cast<int>(page.words.size()) - cell.firstWord;
            }
        }
        return *this;
    }

    nick::PageRegion& start(int type)
    {
        nick::PageRegion& region = page.regions.emplace_back();
        std::tie(region.type, region.firstLine, region.letterHeight) = std::tuple(type, page.lines.size(), 14);
        return region;
    }

    void startLine()
    {
        page.lines.emplace_back("", Rect(), 90, static_cast<int>(page.lines.size()),
                                static_cast<int>(page.regions.size()));
        page.regions.back().lineCount++;
        y += 20;
    }

    void add(const std::string& words, int x)
    {
        nick::TextBox& line = page.lines.back();
        for (size_t first = 0, end = 0; (first = words.find_first_not_of(' ', end)) != std::string::npos;)
        {
            end = std::min(words.find(' ', first), words.size());
            const Rect box(x + 10 * static_cast<int>(first), y, 10 * static_cast<int>(end - first), 14);
            line.box |=
                page.words.emplace_back(words.substr(first, end - first), box, 90, line.line, line.paragraph).box;
        }
    }

    nick::OCRResult page;
    int y = 0;
};

std::string markdown(const std::vector<Typed>& pages, int format = nick::FORMAT_MARKDOWN)
{
    std::vector<nick::OCRResult> results;
    results.reserve(pages.size());
    for (const Typed& typed : pages)
        results.push_back(typed.page);
    return nick::formatPages(results, format);
}

std::string csv(const std::vector<Typed>& pages)
{
    return markdown(pages, nick::FORMAT_CSV);
}

TEST(Reflow, RolesBecomeMarkup)
{
    Typed page;
    page.text({"Harbour", "dues"}, nick::ROLE_TITLE).text({"2.1 Berths"}, nick::ROLE_HEADING, 2);
    page.text({"\xe2\x80\xa2 ropes and", "nets"}, nick::ROLE_LIST_ITEM).text({"3. tar"}, nick::ROLE_LIST_ITEM);
    page.text({"- 12.50 owed"}, nick::ROLE_LIST_ITEM);
    EXPECT_EQ("# Harbour dues\n\n### 2.1 Berths\n\n- ropes and nets\n\n3. tar\n\n- \\- 12.50 owed\n", markdown({page}));
    EXPECT_NE(std::string::npos, markdown({page}, nick::FORMAT_JSON).find(R"("role":"heading","level":2)"));
    EXPECT_NE(std::string::npos, markdown({page}, nick::FORMAT_ALTO).find("TAGREFS='heading-2'"));
    page.page.regions[1].box = Rect(0, 0, 9, 9);
    EXPECT_NE(std::string::npos, markdown({page}, nick::FORMAT_HOCR).find("; x_role heading; x_level 2"));
    page.page.regions[1].role = 8;
    EXPECT_TRUE(throwsWith([&] { markdown({page}); }, {"role", "from 0 to 7"}));
}

TEST(Reflow, OnlyTheHyphensOfLineEndsGo)
{
    EXPECT_EQ("a harbour for the well-known Anglo-Saxon day-to-day ships, well-known 10-12\n",
              markdown({Typed().text(
                  {"a har-", "bour for the well-", "known Anglo-", "Saxon day-to-", "day ships, well-known 10-12"})}));
}

TEST(Reflow, LinesThatEndOnPurposeStay)
{
    EXPECT_EQ("Ada Quill  \n12 Upper Harbour Road, Northquay  \nTotal 12.50\n",
              markdown({Typed().text(
                  {"Ada Quill", "12 Upper Harbour Road, Northquay", "Total                      12.50"})}));
}

TEST(Reflow, ASentenceRunsPastTheHeadsAndNumbersOfPages)
{
    const Typed first = Typed()
                            .text({"Harbour dues"}, nick::ROLE_PAGE_HEADER)
                            .text({"The fleet lay in the har-"})
                            .text({"- 12 -"}, nick::ROLE_PAGE_FOOTER);
    const Typed second = Typed().text({"Harbour dues"}, nick::ROLE_PAGE_HEADER).text({"bour all winter."});
    EXPECT_EQ("The fleet lay in the harbour all winter.\n", markdown({first, second}));
    // On a single page without a number, it may be the sender's name.
    EXPECT_EQ("Harbour dues\n\nbour all winter.\n", markdown({second}));
}

TEST(Reflow, TablesArePipesUnlessCellsSpan)
{
    EXPECT_EQ("| Item | Sum |\n|---|---|\n| a\\|b | -12.50 |\n",
              markdown({Typed().table({{"Item", "Sum"}, {"a|b", "- 12.50"}})}));
    EXPECT_EQ("<table>\n<tr><td colspan=\"2\">&#60;b&#62;</td></tr>\n<tr><td>1</td><td></td></tr>\n</table>\n",
              markdown({Typed().table({{"<b>", ">"}, {"1", ""}})}));
}

TEST(Reflow, CsvHasTheTablesAlone)
{
    const Typed page =
        Typed().table({{"Item", ">"}, {"", ""}, {"a, \"b\"", "1"}}).text({"Between them."}).table({{"x", "y"}});
    EXPECT_EQ("Item,\r\n\"a, \"\"b\"\"\",1\r\n\r\nx,y\r\n", csv({page}));
    EXPECT_EQ("", csv({Typed().text({"Only prose."})}));
}

TEST(Reflow, NoFieldIsAFormula)
{
    EXPECT_EQ("'=1+1,'@SUM(A1),'+cmd|x,'-2+3,\"a;'=b\"\r\n-12.50,\"-1,200.00\",-$3,+4%,-\r\n",
              csv({Typed().table({{"=1+1", "@SUM(A1)", "+cmd|x", "-2+3", "a;=b"},
                                  {"\xe2\x80\x93 12.50", "-1,200.00", "- $3", "+4%", "-"}})}));
}

TEST(Reflow, ATableGoesOnOverTheNextPage)
{
    const Typed first = Typed().table({{"Item", "Sum"}, {"tar", "1.50"}}).text({"1"}, nick::ROLE_PAGE_FOOTER);
    const std::string whole = "Item,Sum\r\ntar,1.50\r\nrope,2.50\r\n";
    EXPECT_EQ(whole, csv({first, Typed().table({{"Item", "Sum"}, {"rope", "2.50"}})}));
    EXPECT_EQ(whole, csv({first, Typed().table({{"rope", "2.50"}})}));
    // These have a head or a text of their own.
    EXPECT_NE(std::string::npos, csv({first, Typed().table({{"Ship", "Tons"}, {"Ada", "25"}})}).find("\r\n\r\n"));
    EXPECT_NE(std::string::npos, csv({first, Typed().text({"Next year."}).table({{"rope", "2.50"}})}).find("\r\n\r\n"));
    const Typed payment = Typed().table({{"tar", "1.50"}});
    EXPECT_EQ("tar,1.50\r\ntar,1.50\r\n", csv({payment, payment}));
}

} // namespace
} // namespace opencv_test
