#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Reads figures where they are small, alone, shifted or on a rule. Usage: check_figures.py BUILD_FOLDER"""

import json
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps
from program import ProgramTest

SANS, SERIF, MONO = "DejaVuSans.ttf", "DejaVuSerif.ttf", "DejaVuSansMono.ttf"
TIMES, ARIAL = "LiberationSerif-Regular.ttf", "LiberationSans-Regular.ttf"


def sheet(rows, size=36):
    page = Image.new("L", (26 * size, 2 * size * (rows + 1)), "white")
    return page, ImageDraw.Draw(page)


def put(pen, x, y, text, face=SERIF, size=36, fill="black"):
    """Gives the column after the text."""
    font = ImageFont.truetype(face, size)
    pen.text((x, y), text, fill, font, anchor="ls")
    return x + font.getlength(text)


def with_lines(lines, face=SERIF):
    page, pen = sheet(len(lines))
    for row, line in enumerate(lines):
        put(pen, 50, 80 + 72 * row, line, face)
    return page


class Figures(ProgramTest):
    def read(self, *pages):
        """The lines of all pages."""
        for number, page in enumerate(pages):
            page.save(f"in/{number:02}.png")
        self.nick("ocr", "in", "-o", "out", "--format", "json", "--engine", "tesseract")
        files = (Path(f"out/{number:02}.json") for number in range(len(pages)))
        texts = (json.loads(file.read_text())["pages"][0]["text"] for file in files)
        return [line for text in texts for line in text.splitlines() if line]

    def test_raised_and_lowered_type_is_read_and_an_exponent_stays_one(self):
        # Each row has what stands before, the small type, how far that is raised, and what follows.
        rows = {
            "as the harbour master wrote.12 The tide": ("as the harbour master wrote.", "12", 13, " The tide"),
            "a second report7, which was lost": ("a second report", "7", 13, ", which was lost"),
            "on the 4th of the month": ("on the 4", "th", 13, " of the month"),
            "a chance of 10⁻⁶ in a year": ("a chance of 10", "-6", 13, " in a year"),
            "a shed of 48 m² by the quay": ("a shed of 48 m", "2", 13, " by the quay"),
            "rich in vitamin B12 and in salt": ("rich in vitamin B", "12", -6, " and in salt"),
        }
        page, pen = sheet(len(rows))
        for row, (before, small, rise, after) in enumerate(rows.values()):
            x = put(pen, 50, y := 80 + 72 * row, before)
            put(pen, put(pen, x, y - rise, small, size=24), y, after)
        self.assertEqual(self.read(page), list(rows))

    def test_fractions_are_read_and_their_look_alikes_stay(self):
        lines = ["add 2½ cups of the flour", "and ¾ of the salt", "it rose by 45% at 20°C", "“Yes,” she said* to them"]
        for face in SANS, SERIF:
            self.assertEqual(self.read(with_lines(lines, face)), lines)

    def test_short_numbers_keep_their_spaces(self):
        lines = [
            "8 6 9 196 66 0 196 8",
            "1 1 1 196 66 0 16 9",
            "Quite 1 11 97 3",
            "9 196 90 0 4 1 90 8",
            "order 1174011",
        ]
        for face in SANS, SERIF, MONO:
            self.assertEqual(self.read(with_lines(lines, face)), lines)

    def test_a_number_keeps_the_point_that_opens_it(self):
        rows = [("Rope", ".5"), ("Tar", "25"), ("Canvas", ".75"), ("Nails", ".8"), ("Twine", "4"), ("Paint", ".125")]
        page, pen = sheet(len(rows))
        for row, (name, number) in enumerate(rows):
            put(pen, 50, 80 + 72 * row, name, SANS)
            put(pen, 600, 80 + 72 * row, number, SANS)
        self.assertEqual(self.read(page), [" ".join(row) for row in rows])

    def test_an_opening_point_is_no_one_and_a_one_is_no_point(self):
        rows = [
            ("Rope", ".5"),
            ("Tar", "175"),
            ("Canvas", ".75"),
            ("Nails", ".45"),
            ("Twine", ".74"),
            ("Paint", ".725"),
        ]
        page, pen = sheet(len(rows), 28)
        for row, (name, number) in enumerate(rows):
            put(pen, 50, 80 + 56 * row, name, size=28)
            put(pen, 448, 80 + 56 * row, number, size=28)
        self.assertEqual(self.read(page), [" ".join(row) for row in rows])

    def test_a_short_underline_does_not_part_a_word_with_descenders(self):
        rows = [
            ("see the ", "paper", " for more"),
            ("a long ", "journey", " by sea"),
            ("the old ", "spring", " was dry"),
        ]
        for face in SERIF, ARIAL:
            page, pen = sheet(len(rows))
            for row, (before, word, after) in enumerate(rows):
                left = put(pen, 50, y := 80 + 72 * row, before, face)
                right = put(pen, left, y, word, face)
                put(pen, right, y, after, face)
                pen.line((left, y + 4, right, y + 4), "black", 2)
            self.assertEqual(self.read(page), ["".join(row) for row in rows])

    def test_what_is_typed_across_the_lines_of_a_form_is_read(self):
        rows = [("Date:", "08.02.2016"), ("Name:", "Simple journey"), ("Sum:", "9484.68"), ("Town:", "LEEDS")]
        for height in 4, 7, 10:
            page, pen = sheet(len(rows))
            for row, (label, value) in enumerate(rows):
                put(pen, 50, y := 80 + 72 * row, label)
                pen.line((220, y + 4, 880, y + 4), "black", 2)
                put(pen, 260, y + 4 + height, value, MONO)
            self.assertEqual(" ".join(self.read(page)).split(), " ".join(map(" ".join, rows)).split())

    def test_a_lone_figure_is_no_frame_and_no_stop_of_the_next_cell(self):
        page, pen = sheet(9, 42)
        lines = [f"{number} common sense was a rare gem once" for number in range(1, 10)]
        for row, line in enumerate(lines):
            put(pen, 60, 90 + 80 * row, line[0], TIMES, 42)
            put(pen, 200, 90 + 80 * row, line[2:], TIMES, 42)
        pen.line((140, 0, 140, page.height), "black", 2)
        rows, (grid, pen) = ["8 1 3 1", "6 1 9 1", "5 7 8 1"], sheet(4, 60)
        for row, line in enumerate(rows):
            for column, figure in enumerate(line.split()):
                pen.rectangle((50 + 90 * column, 50 + 90 * row, 141 + 90 * column, 141 + 90 * row), None, 0, 2)
                put(pen, 78 + 90 * column, 117 + 90 * row, figure, ARIAL, 60)
        self.assertCountEqual(" ".join(self.read(page)).split(), " ".join(lines).split())
        self.assertEqual("".join(self.read(grid)).replace(" ", ""), "".join(rows).replace(" ", ""))

    def test_a_border_parts_the_numbers_that_touch_it(self):
        rows = [("Rope", "868.97", "1"), ("Tar", "389.26", "12"), ("Oil", "786.00", "111"), ("Nets", "326.03", "4")]
        page, pen = sheet(len(rows))
        for row, cells in enumerate(rows):
            for column, text in enumerate(cells):
                left, top = 40 + 250 * column, 30 + 40 * row
                pen.rectangle((left, top, left + 251, top + 41), None, 0, 2)
                width = ImageFont.truetype(ARIAL, 36).getlength(text)
                put(pen, left + (249 - width if column == 1 else 2), top + 36, text, ARIAL)
        self.assertEqual(self.read(page), [" ".join(row) for row in rows])

    def test_white_letters_on_a_clear_ground_are_read(self):
        page = Image.new("RGBA", (600, 120))
        put(ImageDraw.Draw(page), 20, 70, "Harbour tours 125", fill="white")
        self.assertEqual(self.read(page), ["Harbour tours 125"])

    def test_a_tight_crop_is_read(self):
        crops = {"7": 40, "42.50": 14, "-75": 80, "8": 24, "AT": 44, "-3": 30, "harbour": 16}
        pages = []
        for text, size in crops.items():
            page, pen = sheet(1, size)
            put(pen, size, 2 * size, text, SANS, size)
            pages.append(page.crop(ImageOps.invert(page).getbbox()))
        self.assertEqual(self.read(*pages), list(crops))

    def test_the_coloured_fringes_of_a_screen_are_no_stamp(self):
        lines = ["the harbour master watches what happens", "when the narrow boats have gathered there"] * 3
        fine = Image.new("L", (1350, 450), 255)
        for row, line in enumerate(lines):
            x = 30
            for letter in line:  # close enough to touch
                x = put(ImageDraw.Draw(fine), x, 66 + 54 * row, letter, TIMES, 39) + (4 if letter == " " else -3)
        stripes = np.asarray(fine.resize((1350, 150), Image.Resampling.NEAREST)) / 255
        light = (sum(np.roll(stripes, shift, 1) for shift in (-1, 0, 1)) / 3) ** 2
        self.assertEqual(self.read(Image.fromarray((255 * light).astype(np.uint8).reshape(150, 450, 3))), lines)


if __name__ == "__main__":
    unittest.main()
