// SPDX-License-Identifier: Apache-2.0
// The tables of a document as a workbook.
#include <map>

#include <xlsxwriter.h>

#include "codecs/failure.hpp"
#include "results/figures.hpp"
#include "results/passage_formats.hpp"
#include "support/lists.hpp"
#include "support/text/text.hpp"
#include "write/encoders.hpp"

namespace cv::nick {
namespace {

void check(lxw_error error)
{
    if (error != LXW_NO_ERROR)
        refuse(std::string("the workbook cannot be made: ") + lxw_strerror(error));
}

class XlsxEncoder final : public Encoder
{
public:
    explicit XlsxEncoder(Storage& file)
        : file_(file), book_(workbook_new(scratch_.path().u8string().c_str()), lxw_workbook_free)
    {
        check(book_ ? LXW_NO_ERROR : LXW_ERROR_MEMORY_MALLOC_FAILED);
    }

    void addPage(const Picture& /*picture*/, const PageText& text) override { addSheets(reflow_.add(text.text)); }

    void finish() override
    {
        addSheets(reflow_.finish());
        if (sheets_ == 0)
            warnings.emplace_back(NO_TABLE);
        check(workbook_close(book_.release()));
        std::string bytes(scratch_.file().size(), '\0');
        scratch_.file().readAt(0, bytes.data(), bytes.size());
        file_.append(bytes);
    }

private:
    void addSheets(const std::vector<Passage>& passages)
    {
        for (const Passage& table : filtered(passages, [](const Passage& one) { return one.isTable(); }))
        {
            lxw_worksheet* const sheet = workbook_add_worksheet(book_.get(), format("Table %d", ++sheets_).c_str());
            check(sheet != nullptr ? LXW_NO_ERROR : LXW_ERROR_MEMORY_MALLOC_FAILED);
            std::map<int, std::vector<TableCell>> columns;
            for (const TableCell& cell : table.cells)
                columns[cell.column].push_back(cell);
            for (const auto& [column, cells] : columns)
                addColumn(sheet, static_cast<lxw_col_t>(column), cells);
        }
    }

    void addColumn(lxw_worksheet* sheet, lxw_col_t column, const std::vector<TableCell>& cells)
    {
        // In characters.
        constexpr size_t NARROWEST = 6, WIDEST = 60;
        const auto numbers = numbersOf(mapped(cells, [](const TableCell& cell) { return cell.text; }));
        size_t width = NARROWEST;
        for (const int i : indices(cells.size()))
        {
            const TableCell& cell = cells[i];
            const std::u32string points = decodeUtf8(cell.text);
            if (cell.rowSpan > 1 || cell.columnSpan > 1)
                check(worksheet_merge_range(sheet, cell.row, column, cell.row + cell.rowSpan - 1,
                                            static_cast<lxw_col_t>(column + cell.columnSpan - 1), "", nullptr));
            // A cell with the format of text stays text even when it is edited.
            if (const std::optional<Number>& number = numbers[i])
                check(worksheet_write_number(sheet, cell.row, column, number->value, formatOf(number->format)));
            else if (!points.empty())
                check(worksheet_write_string(sheet, cell.row, column, encodeUtf8(points).c_str(), formatOf("@")));
            width = std::max(width, cell.columnSpan > 1 ? 0 : std::min(points.size(), WIDEST));
        }
        check(worksheet_set_column(sheet, column, column, static_cast<double>(width + 2), nullptr));
    }

    lxw_format* formatOf(const std::string& code)
    {
        lxw_format*& own = formats_[code];
        if (own == nullptr)
        {
            own = workbook_add_format(book_.get());
            check(own != nullptr ? LXW_NO_ERROR : LXW_ERROR_MEMORY_MALLOC_FAILED);
            format_set_num_format(own, code.c_str());
            if (code == "@")
                format_set_text_wrap(own);
        }
        return own;
    }

    Storage& file_;
    SharedTemporaryFile scratch_; ///< libxlsxwriter writes to a name only
    std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book_;
    std::map<std::string, lxw_format*> formats_;
    Reflow reflow_;
    int sheets_ = 0;
};

} // namespace

std::unique_ptr<Encoder> makeXlsxEncoder(Storage& file)
{
    return std::make_unique<XlsxEncoder>(file);
}

} // namespace cv::nick
