#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Gives the files of `nick ocr` to real readers. Usage: check_ocr_outputs.py BUILD_FOLDER"""

import csv
import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageDraw, ImageFont
from program import NICK

LINES = ['Fish & chips cost <5 at the "café"', "(or so the harbour master says)"]
NAME = 'it\'s <a> "tést" & (more)'


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and not done.stderr, f"{command}: {done.returncode}: {done.stderr}{done.stdout}"
    return done.stdout


def draw_page():
    page = Image.new("RGB", (1020, 392), (240, 230, 200))
    font = ImageFont.truetype("DejaVuSerif.ttf", 44)
    ImageDraw.Draw(page).multiline_text((80, 100), "\n".join(LINES), font=font, fill=(30, 30, 60), spacing=30)
    return page


class Formats(unittest.TestCase):
    """A TIFF of two pages at 204x98 dpi, the second upside down."""

    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.source = folder / f"{NAME}.tif"
        page = draw_page().resize((1020, 196), Image.LANCZOS)
        page.save(cls.source, save_all=True, append_images=[page.rotate(180)], dpi=(204, 98))
        run(NICK, "ocr", "--quiet", cls.source, "-o", folder / "out", "--format", "txt,tsv,hocr,alto,json,pdf")
        run(NICK, "ocr", "--quiet", cls.source, "-o", folder / "out/bw.pdf", "--pdf-picture", "bw", "--dpi", "102x49")
        cls.out = folder / "out"
        cls.document = json.loads(cls.file("json").read_text())
        cls.words = [(word["text"], *word["box"]) for page in cls.document["pages"] for word in page["words"]]

    @classmethod
    def file(cls, extension):
        return cls.out / f"{NAME}.{extension}"

    def test_text_and_json(self):
        expected = " ".join(LINES).split()
        self.assertEqual([page.split() for page in self.file("txt").read_text().split("\f")], [expected] * 2)
        self.assertEqual([word[0] for word in self.words], expected * 2)
        self.assertEqual((self.document["version"], self.document["image"]), (1, str(self.source)))
        self.assertEqual([abs(round(page["angle"])) for page in self.document["pages"]], [0, 180])

    def test_tsv(self):
        rows = csv.DictReader(self.file("tsv").read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
        box = ("left", "top", "width", "height")
        self.assertEqual([(r["text"], *(int(r[key]) for key in box)) for r in rows if r["level"] == "5"], self.words)

    def test_hocr(self):
        root = ElementTree.parse(self.file("hocr"))
        found = []
        for word in root.iterfind(".//*[@class='ocrx_word']"):
            left, top, right, bottom = map(int, re.findall(r"\d+", word.get("title"))[:4])
            found.append((word.text, left, top, right - left, bottom - top))
        self.assertEqual(found, self.words)
        self.assertEqual(root.findtext(".//{*}title"), str(self.source))

    def test_alto(self):
        root = ElementTree.parse(self.file("xml"))
        box = ("HPOS", "VPOS", "WIDTH", "HEIGHT")
        found = [(word.get("CONTENT"), *(int(word.get(key)) for key in box)) for word in root.iterfind(".//{*}String")]
        self.assertEqual(found, self.words)
        self.assertEqual(root.findtext(".//{*}fileName"), str(self.source))

    def test_pdf_words_lie_where_they_were_read(self):
        root = ElementTree.fromstring(run("pdftotext", "-bbox", "-raw", self.file("pdf"), "-").encode())
        sizes = [(float(page.get("width")), float(page.get("height"))) for page in root.iterfind(".//{*}page")]
        self.assertEqual(sizes, [(360, 144)] * 2)
        found = root.findall(".//{*}word")
        self.assertEqual([word.text for word in found], [word[0] for word in self.words])
        for word, (_, left, top, width, height) in zip(found, self.words, strict=True):
            self.assertAlmostEqual(float(word.get("xMin")), left * 72 / 204, delta=0.5)
            self.assertAlmostEqual(float(word.get("xMax")), (left + width) * 72 / 204, delta=0.5)
            self.assertLess(float(word.get("yMin")), (top + height / 2) * 72 / 98)
            self.assertGreater(float(word.get("yMax")), (top + height / 2) * 72 / 98)

    def test_pdf_is_sound_and_shows_the_page(self):
        for pdf, encoding in (
            (self.file("pdf"), "rgb.*image.* 204 +98"),
            (self.out / "bw.pdf", "gray.*ccitt.* 102 +49"),
        ):
            run("qpdf", "--check", pdf)
            self.assertRegex(run("pdfimages", "-list", pdf), encoding)
            self.assertIn(self.source.name, run("pdfinfo", pdf))
            run("pdftoppm", "-gray", "-singlefile", pdf, self.out / "shown")
            with Image.open(self.out / "shown.pgm") as shown:
                self.assertGreater(shown.getpixel((5, 5)), 200)
                self.assertLess(shown.getextrema()[0], 80)


if __name__ == "__main__":
    unittest.main()
