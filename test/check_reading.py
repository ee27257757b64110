#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Reads pages that need real fonts, and finds regions in the files. Usage: check_reading.py BUILD_FOLDER"""

import json
import random
import unittest
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageDraw, ImageFont
from program import ProgramTest


def sheet(size, face="DejaVuSans.ttf", height=32):
    page = Image.new("L", size, 255)
    pen = ImageDraw.Draw(page)
    pen.font = ImageFont.truetype(face, height)
    return page, pen


class Reading(ProgramTest):
    def read(self, page, *options):
        page.save("page.png")
        return json.loads(self.nick("ocr", "page.png", "--format", "json", *options).stdout)["pages"][0]

    def test_a_fixed_width_list_keeps_exactly_its_spaces(self):
        rows = [
            f"{name:<14}{count:>5}  {place:<20}{price:>7}"
            for name, count, place, price in (
                ("rope", 12, "north shed", "3.50"),
                ("anchor chain", 7, "yard", "148.25"),
                ("barrels", 2400, "under the stairs", "19.75"),
                ("tar", 35, "quay", "8.25"),
            )
        ]
        page, pen = sheet((1100, 300), "DejaVuSansMono.ttf")
        pen.multiline_text((50, 50), "\n".join(rows), spacing=18)
        self.assertEqual(self.read(page, "-c", "preserve_interword_spaces=1")["text"].splitlines(), rows)
        self.assertEqual(self.read(page)["text"].splitlines(), [" ".join(row.split()) for row in rows])

    def test_an_i_without_serifs_is_no_bar_and_a_bar_stays_one(self):
        rows = [
            "When the tide came in I went home, and I slept.",
            "Later I asked what I should bring.",
            "cat list | sort",
        ]
        page, pen = sheet((1100, 260), height=40)
        pen.multiline_text((50, 50), "\n".join(rows), spacing=18)
        self.assertEqual(self.read(page, "--engine", "tesseract")["text"].split(), " ".join(rows).split())

    def test_the_letters_of_a_heavy_headline_are_no_black_bars(self):
        for height in (56, 66, 76):
            page, pen = sheet((1300, 420), height=24)
            heavy = ImageFont.truetype("DejaVuSans-Bold.ttf", height)
            pen.text((50, 40), "Enemy names a man", font=heavy, stroke_width=height // 30)
            pen.multiline_text((50, 180), "The harbour master keeps records of every boat that comes in.\n" * 5)
            self.assertEqual(self.read(page, "--engine", "tesseract")["text"].splitlines()[0], "Enemy names a man")

    def test_vertical_japanese_is_read_from_the_right(self):
        columns = ["港の船は朝早く海へ出ました", "町の人は魚を買いに来ます", "夜になると空に星が見えます"]
        page, pen = sheet((360, 640), "ipag.ttf", 40)
        for x, column in zip((250, 170, 90), columns, strict=True):
            for row, character in enumerate(column):
                pen.text((x, 50 + 41 * row), character)
        result = self.read(page, "-l", "jpn_vert")
        self.assertEqual(result["text"].split(), columns)
        self.assertEqual(round(result["angle"]), 0)
        chosen = self.read(page, "-l", "jpn_vert", "-c", "tessedit_pageseg_mode=5")
        self.assertEqual(
            [line.replace(" ", "")[:6] for line in chosen["text"].split("\n") if line], [c[:6] for c in columns]
        )
        self.assertEqual([(region["vertical"], round(region["angle"])) for region in result["regions"]], [(True, 90)])

    def test_a_hebrew_row_is_read_from_the_right(self):
        rows = [("ספר", "שלום"), ("בית", "עולם"), ("מים", "לחם")]
        page, pen = sheet((800, 300), height=40)
        for y, (right, left) in zip((50, 120, 190), rows, strict=True):
            for x, word in ((620, right), (80, left)):
                for letter in reversed(word):
                    pen.text((x, y), letter)
                    x += pen.textlength(letter)
        self.assertEqual(self.read(page, "-l", "heb")["text"].splitlines(), [" ".join(row) for row in rows])

    def test_light_letters_that_touch_the_edges_of_their_bar(self):
        page, pen = sheet((900, 200))
        pen.rectangle((44, 49, 420, 71), 0)
        pen.text((50, 72), "DESIGNATION TOTAL", 255, anchor="ls")
        pen.text((50, 110), "people who row below the old bridge")
        lines = [line["text"] for line in self.read(page)["lines"]]
        self.assertEqual(lines, ["DESIGNATION TOTAL", "people who row below the old bridge"])

    def test_second_readings_mend_letters_whose_feet_a_rule_hides(self):
        lines = ["people who row below the old bridge", "borrow yellow rope or copper hooks"]
        page, pen = sheet((900, 200), "DejaVuSerif.ttf", 30)
        for y, line in zip((70, 140), lines, strict=True):
            pen.text((50, y), line, anchor="ls")
            pen.rectangle((20, y - 1, 880, y + 1), 0)
        pairs = zip(self.read(page)["text"], "\n".join(lines) + "\n", strict=True)
        self.assertLessEqual(sum(read != true for read, true in pairs), 2)

    def test_bullets_are_bullets(self):
        page, pen = sheet((700, 220))
        lines = ["• the boats come back", "• and their nets are full"]
        pen.multiline_text((50, 50), "\n".join(lines), spacing=20)
        self.assertEqual([line["text"] for line in self.read(page)["lines"]], lines)

    def test_cells_and_unread_ink_reach_the_files_of_a_batch(self):
        cells = [["Item", "Count"], ["Bread", ""], ["Butter", "27"]]
        page, pen = sheet((700, 460))
        for row, texts in enumerate(cells):
            for column, text in enumerate(texts):
                left, top = 50 + 280 * column, 40 + 70 * row
                pen.rectangle((left, top, left + 281, top + 71), outline=0, width=2)
                pen.text((left + 20, top + 18), text)
        page.save("in/clean.png")
        dice = random.Random(1)
        for left in range(200, 340, 38):
            scrawl = [(left + dice.randrange(30), 360 + dice.randrange(40)) for _ in range(9)]
            pen.line([(left, 360), *scrawl, (left + 30, 400)], 0, 2)
        page.save("in/scrawled.png")

        done = self.nick(
            "ocr", "in", "-o", "out", "--format", "json,hocr,alto", "--report", "report.jsonl", "--jobs", "2"
        )
        self.assertRegex(done.stderr, "in/scrawled.png: .* could not be read in 1 place")
        self.assertNotRegex(done.stderr, "clean.png: .* could not be read")
        report = {
            record["input"]: record["unread"]
            for record in map(json.loads, Path("report.jsonl").read_text().splitlines())
        }
        result = json.loads(Path("out/scrawled.json").read_text())["pages"][0]
        self.assertEqual([region["type"] for region in result["regions"]], ["table", "unread"])
        self.assertEqual(
            report, {"in/clean.png": [], "in/scrawled.png": [{"page": 1, "box": result["regions"][1]["box"]}]}
        )
        flat = [text for row in cells for text in row]
        self.assertEqual([cell["text"] for cell in result["cells"]], flat)
        rows = ElementTree.parse("out/scrawled.hocr").iterfind(".//{*}tr")
        self.assertEqual([["".join(cell.itertext()).strip() for cell in row] for row in rows], cells)
        table = ElementTree.parse("out/scrawled.xml").find(".//{*}ComposedBlock[@TYPE='table']")
        self.assertEqual(
            ["".join(word.get("CONTENT") for word in cell.iterfind(".//{*}String")) for cell in table], flat
        )


if __name__ == "__main__":
    unittest.main()
