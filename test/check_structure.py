#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Reads typeset pages as Markdown, CSV and workbooks, and opens those. Usage: check_structure.py BUILD_FOLDER"""

import csv
import html
import io
import random
import re
import subprocess
import unittest
from itertools import pairwise
from pathlib import Path

import openpyxl
from PIL import Image, ImageFilter
from program import ProgramTest, draw_lines, tool
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Table

PROSE = [
    "The fleet lay in the harbour all through the winter, and the men who",
    "had no work at sea mended their nets in the sheds along the quay. When",
    "the ice broke up in March, the first boats went out before the dawn and",
    "came back with more fish than the market could sell.",
]
ITEMS = [
    ["Code", "Item", "Count", "Price", "Amount"],
    ["007", "Anchor chain", "2", "1,148.25", "2,296.50"],
    ["012", "Rope, tarred", "30", "3.50", "105.00"],
    ["140", "Returned barrels", "4", "19.75", "-79.00"],
    ["215", "=SUM(A1:A9)", "1", "8.20", "8.20"],
]


def add_table(page, top, rows, edges, ruling):
    page.setFont("Helvetica", 10)
    for number, row in enumerate(rows):
        y = top - 18 * (number + 1)
        if ruling == "shaded" and number % 2:
            page.setFillGray(0.88)
            page.rect(edges[0], y, edges[-1] - edges[0], 18, stroke=0, fill=1)
            page.setFillGray(0)
        for column, text in enumerate(row):
            if column < 2:
                page.drawString(edges[column] + 5, y + 5, text)
            else:
                page.drawRightString(edges[column + 1] - 5, y + 5, text)
    levels = [top - 18 * number for number in range(len(rows) + 1)]
    if ruling == "grid":
        page.grid(edges, levels)
    for y in levels if ruling == "rows" else []:
        page.line(edges[0], y, edges[-1], y)


def add_text(page, top, lines, font="Times-Roman", size=11):
    page.setFont(font, size)
    for number, line in enumerate(lines):
        page.drawString(50, top - 1.25 * size * number, line)


def add_chart(page, has_bars, has_values):
    page.setFont("Helvetica", 9)
    page.rect(50, 40, 360, 235)
    page.grid(range(90, 331, 240 if has_bars else 48), range(80, 261, 30))
    for step in range(7):
        page.drawRightString(84, 77 + 30 * step, f"{10 * step}%")
    page.drawCentredString(210, 48, "Share of the catch")
    for number, (season, shares) in enumerate({"Spring": (13, 25, 20, 42, 37), "Autumn": (24, 16, 31, 23, 48)}.items()):
        page.drawString(355, 200 - 15 * number, season)
        page.rect(342, 200 - 15 * number, 7, 7, fill=number)
        tops = [(106 + 48 * i + 16 * number, 80 + 3 * share) for i, share in enumerate(shares)]
        for (x, y), share, fish in zip(tops, shares, ("Cod", "Hake", "Ling", "Sole", "Eel"), strict=True):
            page.drawCentredString(x + 8, 66, fish * (number == 0))
            page.drawCentredString(x, y + 4, str(share) * has_values)
            if has_bars:
                page.rect(x - 8, 80, 16, y - 80, fill=number)
        page.lines([] if has_bars else [(*a, *b) for a, b in pairwise(tops)])


def report(ruling):
    page = Canvas("page.pdf", (440, 380))
    add_text(page, 335, ["Harbour dues"], "Helvetica-Bold", 22)
    add_text(page, 305, PROSE)
    add_text(page, 230, ["What was bought"], "Helvetica-Bold", 13)
    add_text(page, 212, PROSE[:1] + ["had no work at sea bought these things."])
    add_table(page, 175, ITEMS, [50, 95, 210, 260, 325, 390], ruling)
    page.setFont("Times-Roman", 10)
    page.drawCentredString(220, 25, "17")
    page.save()
    tool("pdftoppm", "-r", "250", "-gray", "-png", "-singlefile", "page.pdf", "page")


def rendered(markdown):
    extensions = [
        word for name in ("table", "autolink", "strikethrough", "tasklist", "footnotes") for word in ("-e", name)
    ]
    page = subprocess.run(["cmark-gfm", "--unsafe", *extensions], input=markdown, capture_output=True, check=True)
    return page.stdout.decode().replace("<!---->", "")


class Structure(ProgramTest):
    def read(self, name, format_):
        return self.nick("ocr", name, "--format", format_, "--engine", "tesseract").stdout

    def test_a_table_needs_no_rules(self):
        for ruling in ("grid", "rows", "shaded", "none"):
            report(ruling)
            rows = list(csv.reader(io.StringIO(self.read("page.png", "csv").decode())))
            self.assertEqual(rows[:-1], ITEMS[:-1], ruling)
            self.assertEqual((rows[-1][1][:5], rows[-1][2:]), ("'=SUM", ITEMS[-1][2:]), ruling)

    def cells_of(self, rows, widths, style, dpi=200):
        table = Table(
            rows, widths, style=[("VALIGN", (0, 0), (-1, -1), "TOP"), ("ALIGN", (2, 0), (-1, -1), "RIGHT"), *style]
        )
        SimpleDocTemplate("page.pdf", pagesize=(520, 420), leftMargin=20, rightMargin=20, topMargin=30).build([table])
        return self.cells_on(None, dpi)

    def cells_on(self, page, dpi=200):
        if page:
            page.save()
        tool("pdftoppm", "-r", str(dpi), "-gray", "-png", "-singlefile", "page.pdf", "page")
        return list(csv.reader(io.StringIO(self.read("page.png", "csv").decode())))

    def test_a_cell_may_wrap_between_ruled_columns(self):
        rows = [list(row) for row in ITEMS[:4]] + [["215", "Tar", "1", "8.20", "8.20"]]
        rows[2][1] = "Rope of tarred hemp for the nets and\nthe moorings"
        lines = [("BOX", (0, 0), (-1, 0), 0.6, "black"), ("BOX", (0, 0), (-1, -1), 0.6, "black")]
        lines.append(("LINEAFTER", (0, 0), (-1, -1), 0.6, "black"))
        for own in rows, rows[:3]:
            joined = [[cell.replace("\n", " ") for cell in row] for row in own]
            self.assertEqual(self.cells_of(own, [50, 190, 50, 70, 70], lines), joined)

    def test_the_spaces_of_a_typewriter_make_no_columns(self):
        texts = ["Fuel station 118", "Rent", "Card payment on 14 March", "Monthly fee", "Transfer to savings"] * 2
        rows = [["Date", "Description", "Amount"]]
        rows += [[f"{10 + 2 * i} Mar", text, f"{(i * 37) % 90 + 11}.25"] for i, text in enumerate(texts)]
        self.assertEqual(self.cells_of(rows, [60, 300, 70], [("FONT", (0, 0), (-1, -1), "Courier", 10)]), rows)

    def test_debits_and_credits_stay_apart_without_a_header(self):
        rows = [[f"0{i + 1}/03/2024", "Harbour dues", "", "", f"{900 + 7 * i}.50"] for i in range(8)]
        for i, row in enumerate(rows):
            row[2 + (i % 3 == 0)] = f"{14 + 9 * i}.75"
        self.assertEqual(self.cells_of(rows, [80, 130, 70, 70, 80], []), rows)

    def test_no_amount_loses_its_minus(self):
        rows = [["Code", "Item", "Price", "Amount"]]
        rows += [[str(101 + i), "Rope", f"-£{i + 2}.{25 + i}", f"-${(i + 1) * 107}.42"] for i in range(14)]
        rows[5][2:] = ["£6.29", "$535.42"]
        for dpi in 150, 300:
            signs = [[cell[0] for cell in row[2:]] for row in self.cells_of(rows, [60, 130, 80, 80], [], dpi)]
            self.assertEqual(signs, [[cell[0] for cell in row[2:]] for row in rows], dpi)

    def test_a_minus_may_touch_its_digit(self):
        chance = random.Random(1)
        for font, dpi, squeeze in ("Helvetica", 200, 0.5), ("Helvetica-Bold", 200, 0.9), ("Times-Bold", 300, 0.9):
            page, amounts = Canvas("page.pdf", (420, 330)), []
            for y in range(300, 30, -18):
                page.setFont(font, 9)
                page.drawString(30, y, "Harbour dues")
                for x in 200, 290, 380:
                    text = f"{chance.choice(['', '', '$', '£'])}{chance.randint(1, 999)}.{chance.randint(10, 99)}"
                    amounts.append(chance.choice(["-", ""]) + text)
                    page.drawRightString(x, y, text)
                    page.drawRightString(x - page.stringWidth(text) + squeeze, y, amounts[-1].removesuffix(text))
            cells = [cell for row in self.cells_on(page, dpi) for cell in row[1:]]
            self.assertEqual([cell[:1] == "-" for cell in cells], [each[0] == "-" for each in amounts], font)

    def test_a_sign_alone_in_its_cell_is_read(self):
        chance = random.Random(2)
        for font, dpi, style in (
            ("Times-Roman", 150, [("GRID", (0, 0), (-1, -1), 0.5, "black")]),
            ("Helvetica", 200, []),
        ):
            rows = [["Boat", "Class", "March", "April", "May"]]
            rows += [
                ["Herring Gull", "Trawler", *chance.choices(["-", "-", "–", "+", "41.50"], k=3)] for _ in range(14)
            ]
            cells = self.cells_of(rows, [110, 80, 70, 70, 70], [("FONT", (0, 0), (-1, -1), font, 10), *style], dpi)
            self.assertEqual(cells, [[cell.replace("–", "-") for cell in row] for row in rows], font)

    def test_a_header_may_be_light_on_a_narrow_band(self):
        rows = [["Description", "Code", "Balance", "Date"], *[["Anchor chain", "212", "41.50", "March"]] * 4]
        for font, size, grey, dpi in (
            ("Helvetica", 10, 0.2, 150),
            ("Courier", 9, 0.3, 200),
            ("Times-Roman", 9, 0.1, 200),
        ):
            style = [("FONT", (0, 0), (-1, -1), font, size), ("TEXTCOLOR", (0, 0), (-1, 0), "white")]
            style += [("BACKGROUND", (0, 0), (-1, 0), (grey,) * 3), ("TOPPADDING", (0, 0), (-1, 0), 0)]
            self.cells_of(rows, [120] * 4, [*style, ("BOTTOMPADDING", (0, 0), (-1, 0), 1)], dpi)
            page = Image.open("page.png").rotate(0.7, Image.Resampling.BILINEAR, fillcolor="white")
            page.filter(ImageFilter.GaussianBlur(0.7)).point(lambda level: 10 + level * 0.88).save("page.png")
            self.assertEqual(list(csv.reader(io.StringIO(self.read("page.png", "csv").decode()))), rows, font)

    def test_a_form_keeps_its_colons(self):
        fields = [("Name", "Ada Fisher"), ("Harbour", "North Quay"), ("Date of arrival", "14 March"), ("Berth", "17")]
        for font, gap in ("Times-Roman", 30), ("Helvetica", 6), ("Courier", 14):
            page = Canvas("page.pdf", (420, 200))
            page.setFont(font, 11)
            for y, (name, value) in zip(range(160, 0, -22), fields, strict=False):
                for x, text in (30, name), (170, ":"), (173 + gap, value):
                    page.drawString(x, y, text)
            self.cells_on(page)
            self.assertEqual(self.read("page.png", "txt").count(b":"), len(fields), font)

    def test_an_amount_that_reads_well_in_a_mirror_stays(self):
        page = Canvas("page.pdf", (420, 330))
        page.setFont("Helvetica", 9)
        for y in range(300, 30, -18):
            page.drawString(30, y, "Rope and tar")
            for x in 200, 290, 380:
                page.drawRightString(x, y, "£928.99")
                page.drawRightString(x - page.stringWidth("£928.99") + 0.5, y, "-")
        self.assertEqual(self.cells_on(page), [["Rope and tar", *["-£928.99"] * 3]] * 15)

    def test_a_chart_is_no_table(self):
        for has_bars, has_values in (True, True), (True, False), (False, False):
            page = Canvas("page.pdf", (440, 380))
            add_text(page, 350, PROSE)
            add_chart(page, has_bars, has_values)
            self.assertEqual(self.cells_on(page), [], (has_bars, has_values))

    def test_a_ruled_form_may_be_nearly_empty(self):
        rows = [ITEMS[0], ITEMS[1], *[[""] * 5] * 8, ["", "", "", "Total", "2,296.50"]]
        cells = self.cells_of(rows, [50, 190, 50, 70, 70], [("GRID", (0, 0), (-1, -1), 0.6, "black")])
        self.assertEqual([row for row in cells if any(row)], [row for row in rows if any(row)])

    def test_markdown_has_the_parts_of_the_page(self):
        report("rows")
        page = rendered(self.read("page.png", "md"))
        self.assertEqual(re.findall(r"^<(h|p|table)", page, re.MULTILINE), ["h", "p", "h", "p", "table"], page)
        self.assertIn(f"<h1>Harbour dues</h1>\n<p>{' '.join(PROSE)}</p>", page)
        self.assertNotIn("17", page)

    def test_no_word_becomes_markup(self):
        lines = [
            "# Not *bold*, _slanted_, ~~struck~~ or `code` here, and no [link](http://example.org) or ![x](y),",
            "nor www.example.org, ada@example.org, <b>tags</b>, &amp; or a | b, $x$ and [^1] \\ either.",
        ]
        page = Canvas("typed.pdf", (560, 300))
        for top, block in zip(
            (260, 200, 170, 140, 110), (lines, ["> quoted"], ["--- ==="], ["```"], ["[ ] open"]), strict=True
        ):
            add_text(page, top, block, "Helvetica", 10)
        page.save()
        result = rendered(self.read("typed.pdf", "md"))
        self.assertLessEqual(
            set(re.findall(r"<(\w+)", result)), {"p", "br", "h1", "h2", "h3", "h4", "ul", "li"}, result
        )
        words = html.unescape(re.sub("<[^>]*>", " ", result)).split()
        self.assertEqual(words, self.read("typed.pdf", "txt").decode().split())

    def test_a_workbook_has_numbers_only_where_they_are_sure(self):
        rows = [
            ["Account", "Rate", "Either", "Euros", "Share", "Sum"],
            ["12345678901", "1,234", "1,234", "1.234,50", "12.5%", "$1,200.00"],
            ["4711", "2,500.75", "5,678", "-0,75", "7%", "-$3.10"],
            ["4712", "", "=1+1", "1.000", "3.4.2020", "007"],
        ]
        page = Canvas("typed.pdf", (520, 300))
        add_table(page, 270, rows, [40, 130, 200, 260, 330, 400, 480], "grid")
        add_table(page, 150, ITEMS, [50, 95, 210, 260, 325, 390], "grid")
        page.save()
        self.nick("ocr", "typed.pdf", "-o", "tables.xlsx", "--engine", "tesseract")
        first, second = openpyxl.load_workbook("tables.xlsx")
        expected = [
            tuple(rows[0]),
            ("12345678901", 1234, "1,234", 1234.5, 0.125, 1200),
            ("4711", 2500.75, "5,678", -0.75, 0.07, -3.1),
            ("4712", None, "=1+1", 1000, "3.4.2020", "007"),
        ]
        self.assertEqual(list(first.values), expected)
        self.assertEqual((first["C4"].data_type, first["F2"].number_format), ("s", '"$"#,##0.00'))
        self.assertEqual([cell.value for cell in second["A"]], ["Code", "007", "012", "140", "215"])
        self.assertNotIn("1 done", self.nick("ocr", "typed.pdf", "-o", "tables.xlsx", "--resume").stderr)

    def test_a_cell_that_spans_is_merged(self):
        page = Canvas("typed.pdf", (440, 200))
        add_table(page, 150, [row[1:] for row in ITEMS], [50, 160, 230, 300, 370], "grid")
        page.rect(50, 150, 320, 18)
        page.drawCentredString(210, 155, "Bought for the boats in the month of March")
        page.save()
        self.nick("ocr", "typed.pdf", "-o", "tables.xlsx", "--engine", "tesseract")
        self.assertEqual(list(map(str, openpyxl.load_workbook("tables.xlsx").active.merged_cells.ranges)), ["A1:D1"])

    def test_a_page_without_a_table_says_so(self):
        draw_lines(["The fleet lay in the harbour", "all through the winter."]).save("page.png")
        for name in ("page.csv", "page.xlsx"):
            self.assertIn("no table", self.nick("ocr", "page.png", "-o", name, "--engine", "tesseract").stderr)
        self.assertEqual(Path("page.csv").read_bytes(), b"")
        self.assertEqual(list(openpyxl.load_workbook("page.xlsx").active.values), [])


if __name__ == "__main__":
    unittest.main()
