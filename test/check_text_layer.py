#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Reads a PDF's text back in several scripts and at several angles. Usage: check_text_layer.py BUILD_FOLDER"""

import json
import unittest
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pikepdf
from pdfs import LINES, SCAN, PdfTest, words_of
from PIL import Image
from program import draw_lines, tool


class TextLayer(PdfTest):
    def read(self, page, language="eng"):
        page.save("page.png", dpi=(200, 200))
        self.convert("page.png", "-l", language, "--format", "txt,hocr,json,pdf")
        return " ".join(Path("out.txt").read_text().split())

    def test_hebrew_and_arabic_come_back_in_their_order(self):
        for language, lines in {
            "heb": ["שלום עולם ספר בית ילדים", "מורה שולחן 2024 חלון ערב", "בוקר מכתב דרך עבודה משפחה"],
            "ara": ["ذهب الولد إلى المدرسة في الصباح", "كتب المعلم الدرس على السبورة"],
        }.items():
            text = self.read(draw_lines(lines, "DejaVuSans.ttf"), language)
            self.assertIn(lines[0].split()[1], text)
            # Poppler puts the spaces around a number on one side of it.
            self.assertEqual(words_of("out.pdf")[0].replace(" ", ""), text.replace(" ", ""))
            self.assertIn(" ".join(text.split()[:4]), words_of("out.pdf")[0])
            paragraph = ElementTree.parse("out.hocr").find(".//*[@class='ocr_par']")
            self.assertEqual((paragraph.get("dir"), paragraph.get("lang")), ("rtl", language))

    def test_japanese_has_no_spaces(self):
        self.read(
            draw_lines(["今日は天気が良いので、公園へ行きます。", "東京の図書館で2冊の本を借りました。"], "ipag.ttf"),
            "jpn",
        )
        lines = tool("pdftotext", "out.pdf", "-").split()
        self.assertEqual(lines, Path("out.txt").read_text().replace(" ", "").split())
        self.assertIn("公園", lines[0])

    def test_tilted_and_turned_pages_keep_their_lines(self):
        page = draw_lines(LINES * 4)
        for angle in (2, -6, 25, 90, 184, 270):
            self.read(page.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255))
            self.assertEqual(
                [line for line in tool("pdftotext", "out.pdf", "-").splitlines() if line], LINES * 4, angle
            )

    def test_the_glyphs_of_a_tilted_page_lie_on_their_words(self):
        self.read(SCAN.rotate(7, Image.Resampling.BICUBIC, expand=True, fillcolor=255))
        found = []
        with pikepdf.open("out.pdf") as pdf:
            for operands, operator in pikepdf.parse_content_stream(pdf.pages[0].Contents[0]):
                if str(operator) == "Tm":
                    axes, pen = np.array(operands[:4], float).reshape(2, 2), np.array(operands[4:], float)
                elif str(operator) == "Td":
                    pen = pen + np.array(operands, float) @ axes
                elif str(operator) == "Tj" and (text := bytes(operands[0]).decode("utf-16-be").strip(" \x01")):
                    found.append((text, pen))
        page = json.loads(Path("out.json").read_text())["pages"][0]
        for word, (text, start) in zip(page["words"], found, strict=True):
            x, y, _, height = word["box"]
            self.assertEqual(text, word["text"])
            np.testing.assert_allclose(start, (x, page["height"] - y - height), atol=14)

    def test_words_stay_apart_in_the_order_of_the_stream(self):
        page = draw_lines(["The quick brown fox jumps over", "the lazy dog of Jaffa just now"] * 2)
        for angle in (0, 5):
            text = self.read(page.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255))
            self.assertEqual(words_of("out.pdf", "-raw"), [text])

    def test_hocr_of_english(self):
        self.read(SCAN)
        paragraph = ElementTree.parse("out.hocr").find(".//*[@class='ocr_par']")
        self.assertEqual((paragraph.get("dir"), paragraph.get("lang")), ("ltr", "eng"))


if __name__ == "__main__":
    unittest.main()
