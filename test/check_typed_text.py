#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Which words of a PDF are read, which are taken as typed, and which stay hidden. Usage: check_typed_text.py BUILD"""

import json
import unittest
from pathlib import Path

import numpy as np
import pikepdf
from full_pdf import TYPED, add_page, annotation, filled, image_of, text_at
from pdfs import LINES, POINTS, SCAN, PdfTest, words_of
from pikepdf import Dictionary, Name
from PIL import Image, ImageFont
from program import draw_lines, tool
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

TEXT = " ".join(LINES)
DRAW_SCAN = f"q {POINTS[0]} 0 0 {POINTS[1]} 0 100 cm /Scan Do Q "
SECOND_LINE = [25, 152, 300, 170]  # of that scan


def save(content, annotations=lambda pdf: [], size=(360, 208), states=None, **entries):
    pdf = pikepdf.new()
    objects = Dictionary(Scan=image_of(pdf, SCAN), Veil=image_of(pdf, Image.new("L", (8, 8))))
    objects.Veil.SMask = pdf.make_stream(bytes([240] * 64), Subtype=Name.Image, Width=8, Height=8, BitsPerComponent=8)
    objects.Veil.SMask.ColorSpace = Name.DeviceGray
    page = add_page(pdf, content, size, XObject=objects, ExtGState=Dictionary(S=Dictionary(**states or {})))
    page.Annots = annotations(pdf)
    for key, value in entries.items():
        page[f"/{key}"] = value
    pdf.save("a.pdf")


class Layer(PdfTest):
    def added(self, *options):
        """The words that the page gains, which must be the same whether or not the text is asked for too."""
        results = []
        for more in ((), ("--format", "pdf,txt")):
            self.convert("a.pdf", *options, *more)
            words = words_of("out.pdf", "-raw")[0].split()
            for word in words_of("a.pdf", "-raw")[0].split():
                words.remove(word)
            results.append(" ".join(words))
        self.assertEqual(results[0], results[1])
        return results[0]

    def test_what_no_text_covers_is_read(self):
        footer = "".join(text_at(10, 50 - 9 * row, "Typed words of a long legal footer " * 3, 6) for row in range(6))
        for typed, expected in (
            (text_at(170, 10, "17"), TEXT),
            ("3 Tr " + text_at(5, 5, "x"), TEXT),
            (footer, TEXT),
            ("3 Tr " + text_at(29, 157, LINES[1], 14), f"{LINES[0]} {LINES[2]}"),
        ):
            with self.subTest(typed[:40]):
                save(DRAW_SCAN + typed)
                self.assertEqual(self.added(), expected)

    def test_hidden_text_that_says_something_else_covers_nothing(self):
        other = "".join(
            text_at(29, 175 - 18 * row, "Quick zebras jump with lazy dwarfs, quickly", 15) for row in range(-1, 6)
        )
        for name, content in (("under the scan", other + DRAW_SCAN), ("invisible", f"{DRAW_SCAN} 3 Tr {other}")):
            with self.subTest(name):
                save(content, size=(360, 230))
                self.assertEqual(self.added(), TEXT)

    def test_an_annotation_changes_no_word_that_shows_through_it(self):
        middle = [25, 158.5, 300, 160.5]
        for kind, drawing, states in (
            ("StrikeOut", f"1 0 0 rg {filled(middle)}", {}),
            ("Ink", f"0 g {filled([25, 159, 300, 160.5])}", {}),
            ("Stamp", f"/S gs 0 0 1 rg {filled(SECOND_LINE)}", {"BM": Name.Multiply}),
            ("Square", "1 0 0 RG 3 w 95 140 60 40 re S", {}),
            ("FreeText", "1 0 0 rg " + text_at(40, 155, "Checked by our office on Monday"), {}),
        ):

            def annotate(pdf, kind=kind, drawing=drawing, states=states):
                made = annotation(pdf, kind, SECOND_LINE, drawing)
                made.AP.N.Resources.ExtGState = Dictionary(S=Dictionary(**states))
                return [made]

            with self.subTest(kind):
                save(DRAW_SCAN, annotate)
                self.assertEqual(self.added(), TEXT)
                self.assertLessEqual(set(TEXT.split()), set(Path("out.txt").read_text().split()))

    def test_an_annotation_that_hides_one_letter_hides_its_word(self):
        box = [86, 152, 95, 170]
        save(DRAW_SCAN, lambda pdf: [annotation(pdf, "Square", box, filled(box))])
        self.assertEqual(self.added(), TEXT.replace("boat ", ""))

    def test_a_page_that_another_program_has_read_stays_as_it_is(self):
        save(DRAW_SCAN + "3 Tr " + "".join(text_at(29, 175 - 18 * row, line, 15) for row, line in enumerate(LINES)))
        self.convert("a.pdf")
        self.assertEqual(Path("out.pdf").read_bytes(), Path("a.pdf").read_bytes())

    def test_the_buttons_of_a_typed_form_are_no_words(self):
        ring = "q 1 0 0 1 {} 0 cm 0 150 m 0 157 10 157 10 150 c 10 143 0 143 0 150 c S Q "
        save("".join(ring.format(20 + 55 * i) + text_at(35 + 55 * i, 146, "Yes") for i in range(6)))
        self.convert("a.pdf")
        self.assertEqual(Path("out.pdf").read_bytes(), Path("a.pdf").read_bytes())

    def test_letters_that_are_drawn_as_shapes(self):
        ink = np.array(SCAN.resize((2000, 600), Image.Resampling.BICUBIC)) < 128
        rows, edges = np.nonzero(np.diff(ink, axis=1))
        runs = "".join(
            f"{x} {600 - y} {end - x} 1 re " for y, x, end in zip(rows[::2], edges[::2], edges[1::2], strict=True)
        )
        save(f"q 0.18 0 0 0.18 0 100 cm {runs} f Q " + text_at(170, 10, "Page 17"))
        self.assertEqual(self.added(), TEXT)
        self.assertEqual(Path("out.txt").read_text().split(), f"{TEXT} Page 17".split())

    def test_words_that_cannot_be_seen_are_left_out(self):
        box = filled(SECOND_LINE)
        for name, content, states in (
            ("90%", f"/S gs {box}", {"ca": 0.9}),
            ("white", f"/S gs 1 g {box}", {"ca": 0.9}),
            ("twice 70%", f"/S gs 1 g {box} {box}", {"ca": 0.7}),
            ("multiplied", f"/S gs 0.08 g {box}", {"BM": Name.Multiply}),
            ("marker", "/S gs 18 w 25 161 m 300 161 l S", {"CA": 0.95}),
            ("picture", "275 0 0 18 25 152 cm /Veil Do", {}),
        ):
            with self.subTest(name):
                save(DRAW_SCAN + content, states=states)
                self.assertEqual(self.added(), f"{LINES[0]} {LINES[2]}")
                self.assertNotIn("boat", Path("out.txt").read_text())
        save(DRAW_SCAN + f"/S gs 1 1 0 rg {box}", states={"ca": 0.5})
        self.assertEqual(self.added(), TEXT)

    def test_a_dark_box_in_the_picture_itself(self):
        page = np.array(draw_lines(LINES * 2))
        page[105:155, 60:700] //= 11
        Image.fromarray(page).save("a.png", dpi=(200, 200))
        self.convert("a.png")
        self.assertEqual(words_of("out.pdf")[0].count("boat"), 1)

    def test_a_value_over_the_lines_of_a_form(self):
        comb = "".join(f"{x} 40 m {x} 60 l " for x in range(30, 150, 12)) + "30 40 108 20 re S "
        value = text_at(32, 44, "WESTERN", 18)
        save(DRAW_SCAN + comb, lambda pdf: [annotation(pdf, "Widget", [30, 40, 138, 60], value, FT=Name.Tx)])
        self.assertEqual(self.added(), TEXT)


class Typed(PdfTest):
    def read(self, *options):
        (page,) = json.loads(self.nick("ocr", "a.pdf", "--format", "json", *options).stdout)["pages"]
        self.assertEqual(page["text"].split(), [word["text"] for word in page["words"]])
        return page

    def test_its_own_words_and_boxes_on_a_turned_and_cropped_page(self):
        content = text_at(40, 150, TYPED[0]) + text_at(40, 134, TYPED[1])
        for rotation in (0, 90, 180, 270):
            save(content, Rotate=rotation, CropBox=[20, 50, 340, 200])
            page = self.read()
            self.assertEqual(page["text"].splitlines(), TYPED)
            self.assertEqual({word["confidence"] for word in page["words"]}, {100})
            self.nick("threshold", "a.pdf", "-o", "page.png")
            paper = np.array(Image.open("page.png"))
            for x, y, width, height in (word["box"] for word in page["words"]):
                self.assertFalse(paper[y : y + height, x : x + width].all())
                paper[y - 4 : y + height + 4, x - 4 : x + width + 4] = True
            self.assertTrue(paper.all())

    def test_typed_words_that_cannot_be_seen_stay_out(self):
        secret = text_at(40, 120, "Walrus 4711")
        box = filled([38, 116, 120, 132])
        for name, content in {
            "black box": secret + box,
            "veil": f"{secret} /S gs {box}",
            "white": f"1 g {secret}",
            "invisible": f"3 Tr {secret}",
            "invisible under words": "3 Tr " + text_at(40, 150, "Walrus 4711"),
            "clipped": f"0 0 5 5 re W n {secret}",
            "under a picture": f"{secret} 90 0 0 20 35 114 cm /Veil Do",
            "one digit": text_at(40, 120, "Number 47119") + filled([92, 116, 99.5, 132]),
        }.items():
            with self.subTest(name):
                save(text_at(40, 150, TYPED[0]) + content, states={"ca": 0.93})
                text = self.read()["text"]
                self.assertIn(TYPED[0], text)
                self.assertNotRegex(text, "Walrus|4711")

    def test_type_on_a_panel_over_other_type(self):
        save(text_at(40, 150, "Walrus and Dolphin") + filled([30, 140, 250, 170]) + "1 g " + text_at(40, 150, TYPED[0]))
        self.assertEqual(self.read()["text"], TYPED[0] + "\n")

    def test_a_watermark_costs_no_word(self):
        lines = "".join(text_at(40, 150 - 16 * row, TYPED[0]) for row in range(4))
        save("0.85 g " + text_at(30, 105, "DRAFT", 64) + "0 g " + lines)
        self.assertEqual(self.read()["text"].count(TYPED[0]), 4)

    def test_a_font_that_names_the_wrong_letters_is_read(self):
        save("".join(text_at(40, 150 - 16 * row, line) for row, line in enumerate(LINES)))
        for first in ("0430", "E000", "0042"):
            with pikepdf.open("a.pdf", allow_overwriting_input=True) as pdf:
                table = (
                    f"1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <41> <7a> <{first}> endbfrange"
                )
                pdf.pages[0].Resources.Font.F.ToUnicode = pdf.make_stream(table.encode())
                pdf.save()
            self.assertNotIn("Harbour", tool("pdftotext", "a.pdf", "-"))
            self.assertEqual(self.read()["text"].splitlines(), LINES)

    def test_a_ligature_that_names_one_letter_is_read(self):
        save(text_at(40, 150, "The signi~cant harbour of~ce is in the ~eld") + text_at(40, 130, LINES[1]))
        with pikepdf.open("a.pdf", allow_overwriting_input=True) as pdf:
            font = pdf.pages[0].Resources.Font.F
            font.Encoding = Dictionary(BaseEncoding=Name.WinAnsiEncoding, Differences=[126, Name.fi])
            font.ToUnicode = pdf.make_stream(
                b"1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <7e> <0069> endbfchar"
            )
            pdf.save()
        self.assertIn("signiicant", tool("pdftotext", "a.pdf", "-"))
        self.assertIn("The significant harbour office is in the field", self.read()["text"])

    def test_other_scripts_need_no_language(self):
        registerFont(TTFont("Sans", ImageFont.truetype("DejaVuSans.ttf").path))
        lines = ["Съешь ещё этих мягких булок", "Ξεσκεπάζω την ψυχοφθόρα", "oﬃce ﬁle", "שלום עולם ספר בית"]
        canvas = Canvas("a.pdf", (300, 150))
        canvas.setFont("Sans", 12)
        for row, line in enumerate([*lines[:3], lines[3][::-1]]):
            canvas.drawString(30, 110 - 18 * row, line)
        canvas.save()
        self.assertEqual(
            [line for line in self.read()["text"].splitlines() if line], [*lines[:2], "office file", lines[3]]
        )

    def test_a_table_keeps_its_cells(self):
        rows = [["Artikel", "Größe", "Betrag"], ["Äpfel", "-", "12,50"], ["Müsli", "", "-3,10"], ["Öl", "+", "7,00"]]
        grid = "".join(f"{40 + 90 * x} {160 - 25 * y} 90 25 re " for x in range(3) for y in range(4)) + "S "
        cells = (text_at(50 + 90 * x, 168 - 25 * y, text) for y, row in enumerate(rows) for x, text in enumerate(row))
        save(grid + "".join(cells))
        page = self.read()
        self.assertEqual([cell["text"] for cell in page["cells"]], [text for row in rows for text in row])
        for cell in page["cells"]:
            words = page["words"][cell["firstWord"] :][: cell["wordCount"]]
            self.assertEqual(" ".join(word["text"] for word in words), cell["text"])

    def test_tilted_type_is_not_guessed(self):
        for degrees, rotation in ((1, 0), (-3, 0), (8, 90), (40, 0)):
            cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
            lines = text_at(20, 20, TYPED[0]) + text_at(20, 4, TYPED[1])
            with self.subTest(degrees):
                save(f"{cos} {sin} {-sin} {cos} 40 30 cm {lines}", Rotate=rotation)
                page = self.read()
                self.assertEqual(sorted(page["text"].split()), sorted(" ".join(TYPED).split()))
                self.assertEqual({word["confidence"] for word in page["words"]}, {100})
                if abs(degrees) < 10:
                    self.assertEqual(page["text"].split(), " ".join(TYPED).split())

    def test_a_stamp_keeps_its_own_words_and_those_under_it(self):
        lines = "".join(text_at(40, 150 - 16 * row, TYPED[0]) for row in range(3))
        for kind, tilt in (("Stamp", "1 0 0 1"), ("Stamp", "0.98 0.2 -0.2 0.98"), ("FreeText", "0.98 0.2 -0.2 0.98")):
            drawing = f"1 0 0 rg {tilt} 40 115 cm " + text_at(0, 0, "Geprüft für", 30)
            with self.subTest(kind=kind, tilt=tilt):
                save(
                    lines, lambda pdf, kind=kind, drawing=drawing: [annotation(pdf, kind, [20, 90, 300, 200], drawing)]
                )
                self.assertEqual(
                    [line for line in self.read()["text"].splitlines() if line], [TYPED[0]] * 3 + ["Geprüft für"]
                )

    def test_a_watermark_over_a_scan_is_taken_as_typed(self):
        for tilt in ("1 0 0 1 40 145", "0.94 0.34 -0.34 0.94 50 120"):
            save(f"{DRAW_SCAN} /S gs 0.5 g {tilt} cm " + text_at(0, 0, "GEPRÜFT", 40), states={"ca": 0.2})
            self.assertEqual(self.read()["text"].split(), f"{TEXT} GEPRÜFT".split())

    def test_a_line_that_stands_on_its_head_keeps_its_order(self):
        save(
            "".join(text_at(40, 170 - 16 * row, TYPED[1]) for row in range(4))
            + "-1 0 0 -1 200 100 cm "
            + text_at(0, 0, TYPED[0])
        )
        self.assertIn(TYPED[0], self.read()["text"])

    def test_a_typed_word_displaces_no_scanned_one(self):
        for x in (218, 232, 246):
            with self.subTest(x):
                save(DRAW_SCAN + "0 0 1 rg " + text_at(x, 156, "Genehmigt", 14))
                self.assertEqual(sorted(self.read()["text"].split()), sorted(f"{TEXT} Genehmigt".split()))

    def test_a_scan_between_typed_lines(self):
        save(text_at(29, 215, TYPED[0]) + DRAW_SCAN + text_at(29, 80, TYPED[0]), size=(360, 250))
        self.assertEqual(self.read()["text"].split(), f"{TYPED[0]} {TEXT} {TYPED[0]}".split())


class Jpeg2000(PdfTest):
    def test_an_alpha_channel_is_no_colour(self):
        for mode, is_bare, uses_alpha in (("RGBA", True, 0), ("RGBA", False, 1), ("LA", False, 1)):
            picture = Image.new(mode, SCAN.size) if uses_alpha else SCAN.convert(mode)
            picture.putalpha(SCAN.point(lambda value: 255 - value))
            picture.save("a.j2k" if is_bare else "a.jp2")
            pdf = pikepdf.new()
            image = image_of(pdf, SCAN)
            image.write(Path("a.j2k" if is_bare else "a.jp2").read_bytes(), filter=Name.JPXDecode)
            image.SMaskInData, image.ColorSpace = uses_alpha, Name.DeviceGray if mode == "LA" else Name.DeviceRGB
            add_page(pdf, DRAW_SCAN, (360, 208), XObject=Dictionary(Scan=image))
            pdf.save("a.pdf")
            self.assertEqual(self.nick("ocr", "a.pdf").stdout.decode().split(), TEXT.split())


if __name__ == "__main__":
    unittest.main()
