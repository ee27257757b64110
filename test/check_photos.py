#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""nick straighten, nick duplicates, and the options for photographs. Usage: check_photos.py BUILD_FOLDER"""

import json
import os
import random
import re
import shutil
import unittest
from pathlib import Path

import numpy as np
import pikepdf
from PIL import Image, ImageDraw, ImageFont
from program import ProgramTest, draw_lines, files_in, pixels, records, tool

WORDS = ["tide", "harbour", "rope", "lantern", "gull", "pier", "anchor", "mast", "keel", "net", "salt", "wind", "dock"]


def page(seed, amount="4718"):
    words = random.Random(seed)
    sheet = Image.new("RGB", (700, 990), "white")
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype("DejaVuSerif.ttf", 26)
    pen.text((70, 70), f"Harbour dues {amount}", font=font, fill=(200, 20, 20))
    for row in range(18):
        pen.text((70, 150 + 42 * row), " ".join(words.sample(WORDS, 6)), font=font, fill="black")
    return sheet


def on_desk(sheet):
    grey = sheet.point(lambda value: 30 + value * 3 // 4)
    desk = Image.new("RGB", (sheet.width + 400, sheet.height + 400), (120, 80, 50))
    desk.paste(grey, (200, 200))
    return desk.rotate(9, Image.Resampling.BICUBIC, fillcolor=(120, 80, 50))


def spread():
    both = Image.new("RGB", (1400, 990))
    both.paste(page(1), (0, 0))
    both.paste(page(2), (700, 0))
    ImageDraw.Draw(both).line((700, 0, 700, 990), fill=(170, 170, 170), width=8)
    return both


def sizes_in(pdf):
    with pikepdf.open(pdf) as document:
        boxes = [pikepdf.Rectangle(page.MediaBox) for page in document.pages]
    return [(box.width, box.height) for box in boxes]


class Straighten(ProgramTest):
    def setUp(self):
        super().setUp()
        on_desk(page(1)).save("in/a.jpg", quality=92)

    def test_each_kind_of_picture(self):
        for kind, mode, paper in ("colour", "RGB", 255), ("grey", "L", 255), ("bw", "1", 255), ("original", "RGB", 221):
            self.nick("straighten", "in/a.jpg", "-o", "flat.png", "--picture", kind)
            with Image.open("flat.png") as flat:
                self.assertEqual(flat.mode, mode)
                np.testing.assert_allclose(flat.size, (700, 990), atol=9)
            self.assertAlmostEqual(np.median(pixels("flat.png")), paper, delta=3)
        self.nick("binarize", "in/a.jpg", "-o", "bw.png", "--straighten")
        self.assertEqual(pixels("bw.png").shape, pixels("flat.png").shape)
        self.nick("straighten", "in", "-o", "out", "--format", "jpg")
        self.assertEqual(list(files_in("out")), ["a.jpg"])

    def test_light_text_on_a_dark_sheet_stays(self):
        ink = np.array(page(1).convert("L")) < 128
        for colour in (25, 50, 120), (200, 60, 40), (90, 150, 210):
            Image.fromarray(np.where(ink[..., None], 240, colour).astype(np.uint8)).save("sign.png")
            for kind in "colour", "grey", "bw":
                with self.subTest(colour=colour, kind=kind):
                    self.nick("straighten", "sign.png", "-o", "flat.png", "--picture", kind)
                    flat = pixels("flat.png")
                    self.assertGreater(abs(flat[ink].mean() - flat[~ink].mean()), 80)

    def test_a_black_frame_or_a_grey_label_is_not_the_paper_of_a_dark_sheet(self):
        ink = np.pad(np.array(page(1).convert("L")) < 128, ((60, 260), (60, 60)))
        framed = Image.fromarray(np.where(ink[..., None], 240, (90, 150, 210)).astype(np.uint8))
        labelled = framed.copy()
        ImageDraw.Draw(framed).rectangle((0, 0, 819, 1309), outline="black", width=50)
        labelled.paste(page(2).crop((40, 130, 660, 330)).point(lambda value: value // 2), (100, 1050))
        for name, sheet in ("framed", framed), ("labelled", labelled):
            with self.subTest(name):
                sheet.save("sign.jpg", quality=92)
                self.nick("straighten", "sign.jpg", "-o", "flat.png", "--corners", "0,0,820,0,820,1310,0,1310")
                flat = pixels("flat.png")
                self.assertGreater(flat[ink].mean() - np.median(flat), 60)

    def test_corners(self):
        self.nick("straighten", "in/a.jpg", "-o", "part.png", "--corners", "400,500,700,500,700,700,400,700")
        self.assertEqual(pixels("part.png").shape, (200, 300))
        self.assertIn("eight", self.nick("straighten", "in", "-o", "o", "--corners", "1,2", status=2).stderr)
        wrong = self.nick("straighten", "in", "-o", "o", "--corners", "0,0,0,9,9,9,9,0", status=1)
        self.assertIn("clockwise", wrong.stderr)

    def test_split_leaves_single_pages_whole_and_resumes(self):
        on_desk(spread()).save("in/b.jpg", quality=92)
        command = ["straighten", "in", "-o", "out", "--split", "--resume", "--report", "report.jsonl"]
        self.nick(*command)
        self.assertEqual(sorted(files_in("out")), ["a.png", "b-0001.png", "b-0002.png"])
        np.testing.assert_allclose(pixels("out/b-0002.png").shape, (990, 700), atol=12)
        whole = files_in("out")
        os.remove("out/b-0002.png")
        self.nick(*command)
        self.assertEqual(files_in("out"), whole)
        self.assertEqual(records()["in/b.jpg"]["status"], "done")
        self.nick(*command, "--picture", "bw")
        self.assertNotEqual(files_in("out")["a.png"], whole["a.png"])
        self.nick("straighten", "in", "-o", "book.pdf", "--split", "--join")
        with pikepdf.open("book.pdf") as book:
            self.assertEqual(len(book.pages), 3)

    def test_each_sheet_becomes_a_page(self):
        desk = Image.new("RGB", (1750, 800), (120, 80, 50))
        for number in range(3):
            sheet = page(number, f"{number + 1}718").crop((0, 0, 440, 330 + 130 * number)).convert("RGBA")
            sheet = sheet.rotate(7 - 6 * number, Image.Resampling.BICUBIC, expand=True)
            desk.paste(sheet, (60 + 560 * number, 90), sheet)
        desk.save("three.jpg", quality=92)
        desk.save("three.pdf", resolution=150)
        self.nick("straighten", "three.jpg", "-o", "out")
        shapes = [pixels(f"out/three-000{number}.png").shape for number in (1, 2, 3)]
        np.testing.assert_allclose(shapes, [(330, 440), (460, 440), (590, 440)], atol=9)
        with pikepdf.open("three.pdf", allow_overwriting_input=True) as document:
            note = pikepdf.Dictionary(Subtype=pikepdf.Name.Text, Rect=[400, 250, 410, 260], Contents="paid")
            document.pages[0].Annots = document.make_indirect(pikepdf.Array([document.make_indirect(note)]))
            document.save()
        self.nick("ocr", "three.pdf", "-o", "read.pdf", "--straighten", "--page-size", "100x150")
        texts = tool("pdftotext", "read.pdf", "-").split("\f")[:-1]
        self.assertEqual([re.findall(r"\d718", text) for text in texts], [["1718"], ["2718"], ["3718"]])
        np.testing.assert_allclose(sizes_in("read.pdf"), [(283.5, 425.2)] * 3, atol=0.1)
        with pikepdf.open("read.pdf") as document:
            self.assertEqual([len(each.Annots) for each in document.pages], [0, 1, 0])

    def test_joined_pages_of_one_size_get_one_size(self):
        on_desk(page(2).resize((560, 770))).save("in/b.jpg", quality=92)
        on_desk(spread().resize((990, 700))).save("in/c.jpg", quality=92)
        self.nick("straighten", "in", "-o", "book.pdf", "--join")
        first, second, wide = sizes_in("book.pdf")
        np.testing.assert_allclose(first, second, atol=0.01)
        self.assertGreater(wide[0], wide[1])
        self.nick("straighten", "in", "-o", "letter.pdf", "--join", "--page-size", "Letter")
        np.testing.assert_allclose(sizes_in("letter.pdf"), [(612, 792), (612, 792), (792, 612)], atol=0.01)
        self.nick("straighten", "in/a.jpg", "-o", "square.png", "--page-size", "5x5in")
        with Image.open("square.png") as square:
            np.testing.assert_allclose(np.divide(square.size, square.info["dpi"]), 5, atol=0.02)
        for wrong in "b7", "210", "8.5x11", "6x9ft":
            self.assertIn(wrong, self.nick("straighten", "in", "-o", "o", "--page-size", wrong, status=2).stderr)

    def test_a_pdf_shows_the_photograph_or_the_flat_page(self):
        def shown(*options):
            self.nick("ocr", "in/a.jpg", "-o", "a.pdf", *options)
            self.assertIn("4718", tool("pdftotext", "a.pdf", "-"))
            with pikepdf.open("a.pdf") as document:
                return pikepdf.PdfImage(next(iter(document.pages[0].images.values()))).as_pil_image()

        self.assertEqual(shown().width, 1100)
        flat = shown("--straighten")
        self.assertAlmostEqual(flat.width, 700, delta=9)
        self.assertGreater(np.median(flat), 250)
        shutil.copy("a.pdf", "read.pdf")
        self.nick("ocr", "read.pdf", "-o", "again.pdf", "--straighten")
        self.assertEqual(Path("again.pdf").read_bytes(), Path("read.pdf").read_bytes())


class Duplicates(ProgramTest):
    def test_a_digit_a_line_or_a_stamp_makes_another_page(self):
        def letter(digit, *more):
            lines = ["The harbour master has counted the boats", f"and asks {digit}500 pounds for their berths"]
            return draw_lines(
                [
                    *lines,
                    *(f"{verb} the fleet lay there all winter" for verb in ("When", "Since", "If")),
                    "",
                    *more,
                    *[""] * (2 - len(more)),
                ]
            )

        stamped = letter(1)
        ImageDraw.Draw(stamped).text((700, 420), "VOID", 110, ImageFont.truetype("DejaVuSans-Bold.ttf", 60))
        pages = {"a": letter(1), "b": letter(1), "digit": letter(7), "line": letter(1, "Cancelled"), "void": stamped}
        for number, (name, page) in enumerate(pages.items()):
            page.rotate(0.4 * number, Image.Resampling.BICUBIC, fillcolor=255).save(f"{name}.png")
        for other, wanted in (("b", "a.png\tb.png\n"), ("digit", ""), ("line", ""), ("void", "")):
            self.assertEqual(self.nick("duplicates", "a.png", f"{other}.png").stdout.decode(), wanted, other)
        (version,) = json.loads(self.nick("duplicates", "a.png", "digit.png", "--json").stdout)["versions"]
        self.assertEqual([each["path"] for each in version["pages"]], ["a.png", "digit.png"])
        ((x, y, wide, high),) = version["changes"]
        rows, columns = np.nonzero(np.array(letter(1)) != np.array(letter(7)))
        self.assertTrue(x < columns.mean() < x + wide < x + 120 and y < rows.mean() < y + high, version)
        listed = self.nick("duplicates", "a.png", "digit.png", "--versions").stdout.decode()
        self.assertEqual(listed, f"a.png\tdigit.png\t{x},{y},{wide},{high}\n")

    def test_groups(self):
        page(1).save("in/a.png")
        on_desk(page(1)).rotate(180).save("in/b\tc.jpg")
        page(1, "9350").save("in/other.png")
        page(2).save("in/book.tif", save_all=True, append_images=[page(1)])
        os.symlink("other.png", "in/link.png")
        Path("in/broken.png").write_bytes(b"none")
        before = files_in("in")
        done = self.nick("duplicates", "in", status=1)
        self.assertRegex(done.stdout.decode(), r"\Ain/a.png\tin/b[^\t]+c.jpg\tin/book.tif#page=2\n\Z")
        self.assertIn("in/broken.png", done.stderr)
        self.assertEqual(files_in("in"), before)
        (group,) = json.loads(self.nick("duplicates", "in/a.png", "in/book.tif", "--json").stdout)["groups"]
        self.assertEqual(group["pages"], [{"path": "in/a.png", "page": 1}, {"path": "in/book.tif", "page": 2}])
        self.assertGreater(group["matches"][0]["score"], 0.9)

    def test_compare_shows_only_what_changed(self):
        page(1).save("old.png")
        on_desk(page(1, "9350")).save("new.jpg", quality=92)
        self.nick("compare", "new.jpg", "old.png", "--align", "--diff", "diff.png")
        with Image.open("diff.png") as picture:
            rows, columns = np.nonzero(np.ptp(np.array(picture), axis=2))
        self.assertGreater(len(rows), 150)
        self.assertTrue(rows.max() < 110 and columns.min() > 240, (rows.max(), columns.min()))
        page(2).save("other.png")
        self.assertIn("aligned", self.nick("compare", "other.png", "old.png", "--align", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
