#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Takes a PDF that has everything through every command that writes one. Usage: check_whole_pdfs.py BUILD_FOLDER"""

import base64
import json
import os
import unittest
from pathlib import Path

import full_pdf
import numpy as np
import pikepdf
from full_pdf import FOOTER, NOT_ON_THE_PAGE, SECRETS, TYPED, add_page, annotation, image_of, text_at
from pdfs import LINES, SCAN, PdfTest, shown, words_of
from pikepdf import Dictionary, Encryption, Name, Permissions
from PIL import Image
from program import draw_lines, tool

NO_PRINTING = Permissions(print_lowres=False, print_highres=False)
# The command, whether the scan is searchable after it, whether it is black and white, and whether it is level.
COMMANDS = [
    ("ocr", True, False, False),
    ("ocr --format pdf,txt", True, False, False),
    ("ocr --pdf-text replace --upright", True, False, False),
    ("ocr --pdf-picture bw", True, True, False),
    ("ocr --pdf-picture mixed", True, False, False),
    ("ocr --straighten", True, False, True),
    ("ocr --straighten --format pdf,txt", True, False, True),
    ("ocr --join 0.pdf", True, False, False),
    ("threshold", False, True, False),
    ("binarize", False, True, False),
    ("binarize --join 0.pdf", False, True, False),
    ("binarize --straighten", False, True, True),
    ("straighten", False, False, True),
]


def facts_of(pdf):
    """All but the pictures and the text, for its last two pages."""
    pages = list(pdf.pages)[-2:]
    settings = pdf.Root.OCProperties.D
    is_on = {str(layer.Name): settings.get("/BaseState") != Name.OFF for layer in pdf.Root.OCProperties.OCGs}
    is_on |= {str(layer.Name): key == "/ON" for key in ("/ON", "/OFF") for layer in settings.get(key, [])}
    with pdf.open_outline() as outline:
        bookmarks = [(item.title, pdf.pages.index(item.destination[0]) - len(pdf.pages)) for item in outline.root]
    return {
        "protection": (pdf.encryption.R, pdf.allow),
        "title": (pdf.docinfo.Title, pdf.open_metadata()["dc:title"]),
        "annotations": [[(one.Subtype, one.get("/Contents")) for one in page.Annots] for page in pages],
        "link": pdf.pages.index(pages[0].Annots[0].Dest[0]) - len(pdf.pages),
        "fields": [(field.T, field.V) for field in pdf.Root.AcroForm.Fields],
        "bookmarks": bookmarks,
        "attachments": {name: pdf.attachments[name].get_file().read_bytes() for name in pdf.attachments},
        "labels": [page.label for page in pages],
        "layers": (is_on["Cover"], is_on["Note"]),
    }


class EveryCommand(PdfTest):
    def test_what_goes_in_comes_out_and_nothing_more(self):
        full_pdf.make(skew=3).save("a.pdf", encryption=Encryption(user="secret", owner="owner", allow=NO_PRINTING))
        os.chmod("a.pdf", 0o600)
        # It sorts first, has only an owner's password, and shows the layers that it does not list.
        first = pikepdf.new()
        add_page(first, text_at(40, 40, "Cover sheet"))
        first.Root.OCProperties = Dictionary(OCGs=[], D=Dictionary())
        with first.open_metadata() as metadata:
            metadata["dc:title"] = "Harbour records"
        first.save("0.pdf", encryption=Encryption(user="", owner="other", R=4, allow=Permissions()))
        for command, *expected in COMMANDS:
            with self.subTest(command):
                self.nick(*command.split(), "a.pdf", "-o", "out.pdf", "--password", "secret")
                self.check(*expected)
                self.assertEqual({path.stat().st_mode & 0o777 for path in Path().glob("out.*")}, {0o600})
                if "txt" in command:
                    text = " ".join(Path("out.txt").read_text().split())
                    for wanted in (*TYPED, FOOTER, *LINES, "Commentary", "Formvalue"):
                        self.assertIn(wanted, text)
                    self.assertEqual([word for word in (*SECRETS.values(), "Switchedoff") if word in text], [])

    def check(self, is_searchable, is_bilevel, is_level):
        tool("qpdf", "--check", "--password=secret", "out.pdf")
        self.assertRaises(pikepdf.PasswordError, pikepdf.open, "out.pdf")
        with pikepdf.open("a.pdf", password="secret") as given, pikepdf.open("out.pdf", password="secret") as made:
            self.assertEqual(facts_of(made), facts_of(given))
            del made.pages[:-2]
            made.save("open.pdf")
            given.save("given.pdf")
            for page in made.pages:
                page.Annots = []
            made.save("bare.pdf")

        np.testing.assert_array_equal(shown("open.pdf"), shown("given.pdf"))
        typed, scanned = words_of("bare.pdf", "-raw")
        self.assertEqual(typed, " ".join(TYPED))
        self.assertEqual(scanned, " ".join([*LINES * 2 * is_searchable, FOOTER]))
        self.assertEqual([word for word in NOT_ON_THE_PAGE if word in scanned], [])
        (image,) = tool("pdfimages", "-list", "open.pdf").splitlines()[2:][:1]
        self.assertEqual(image.split()[7] == "1", is_bilevel)

        # What covered a word still does, and the highlight still lies on its line.
        Image.fromarray(shown("open.pdf", 2).astype(np.uint8)).save("seen.png")
        (seen,) = json.loads(self.nick("ocr", "seen.png", "-q", "--format", "json").stdout)["pages"]
        self.assertAlmostEqual(seen["angle"], 0 if is_level else -3, delta=0.5)
        self.assertEqual([word for word in ("Lobster", "Octopus", "Switchedoff") if word in seen["text"]], [])
        picture = shown("open.pdf", 2)
        for word in seen["words"]:
            x, y, width, height = word["box"]
            yellow = (picture[y : y + height, x : x + width, 2] < 60).mean()
            if word["text"] == "Dolphin":
                self.check_redaction(x, y, width, height, len(picture))
            elif word["text"] in LINES[0].split()[:4] and y > len(picture) / 2:
                self.assertGreater(yellow, 0.8, word)
        self.assertIn("Dolphin", seen["text"])

    def check_redaction(self, x, y, width, height, rows):
        with pikepdf.open("open.pdf") as pdf:
            page = pdf.pages[1]
            origin = np.array(list(page.MediaBox)[:2] * 2, float)
            marked = (np.array(list(page.Annots[0].Rect), float) - origin) * 200 / 72
        np.testing.assert_allclose(marked, (x, rows - y - height, x + width, rows - y), atol=20)


class Protection(PdfTest):
    def test_a_join_has_every_protection_of_its_inputs(self):
        SCAN.save("plain.pdf", resolution=200)
        with pikepdf.open("plain.pdf") as pdf:
            pdf.save("in/a.pdf", encryption=Encryption(user="", owner="owner", allow=NO_PRINTING))
            pdf.save("in/b.pdf", encryption=Encryption(user="secret", owner="other", R=4))
        self.assertIn(
            "encrypted anew", self.nick("binarize", "in", "--join", "-o", "out.pdf", "--password", "secret").stderr
        )
        self.assertRaises(pikepdf.PasswordError, pikepdf.open, "out.pdf")
        with pikepdf.open("out.pdf", password="secret") as pdf:
            self.assertEqual((pdf.encryption.R, pdf.allow.print_lowres, pdf.owner_password_matched), (6, False, False))

    def test_pages_that_are_left_out_leave_nothing(self):
        pdf = full_pdf.make()
        pdf.pages[0].Resources = pdf.pages[1].Resources = pdf.make_indirect(pdf.pages[1].Resources)
        pdf.save("b.pdf")
        SCAN.convert("1").save("a.png")
        for inputs in (["b.pdf"], ["a.png", "b.pdf", "--join"]):
            self.convert(*inputs, "--pages", "1")
            self.assertEqual(words_of("out.pdf")[-1], " ".join(TYPED))
            tool("qpdf", "--qdf", "--object-streams=disable", "out.pdf", "plain.pdf")
            for trace in (b"DCTDecode", b"Formvalue", b"Commentary", b"Scanned", b"/Link"):
                self.assertNotIn(trace, Path("plain.pdf").read_bytes())
            self.assertIn(b"(Typed)", Path("plain.pdf").read_bytes())


class Forms(PdfTest):
    def test_an_xfa_form_is_dropped_only_where_the_pages_hold_it_too(self):
        SCAN.save("a.png")
        for is_dynamic in (False, True):
            pdf = pikepdf.new()
            for _ in range(2):
                page = add_page(pdf, text_at(40, 150, TYPED[1]))
                page.Annots = [annotation(pdf, "Widget", [30, 40, 90, 60], "0 g", FT=Name.Tx, T=str(len(pdf.pages)))]
            fields = [page.Annots[0] for page in pdf.pages]
            pdf.Root.AcroForm = Dictionary(Fields=fields, XFA=pdf.make_stream(b"<xdp/>"))
            pdf.Root.NeedsRendering = is_dynamic
            pdf.save("b.pdf")
            self.convert("b.pdf")
            self.assertEqual(Path("out.pdf").read_bytes(), Path("b.pdf").read_bytes())
            for options in (["--pages", "1"], ["--pdfa"], ["a.png", "--join"]):
                Path("out.pdf").unlink(missing_ok=True)
                said = self.nick("ocr", "b.pdf", *options, "-o", "out.pdf", status=int(is_dynamic)).stderr
                self.assertEqual(("only as XFA" in str(said), Path("out.pdf").exists()), (is_dynamic, not is_dynamic))
                self.assertTrue(is_dynamic or b"/XFA" not in Path("out.pdf").read_bytes())

    def test_pdfa_does_not_double_a_highlight(self):
        pdf = pikepdf.new()
        corners = [30, 60, 130, 60, 30, 40, 130, 40]
        highlight = annotation(pdf, "Highlight", [30, 40, 130, 60], C=[1, 0.8, 0.5], QuadPoints=corners)
        add_page(pdf, "").Annots = [highlight]
        pdf.save("a.pdf")
        self.convert("a.pdf", "--pdfa")
        np.testing.assert_allclose(shown("out.pdf", dpi=72)[310, 80], shown("a.pdf", dpi=72)[310, 80], atol=2)


class Straightening(PdfTest):
    CORNERS = "--corners=110,40,1080,60,1180,960,20,930"

    def test_a_box_stays_on_its_word_when_the_page_is_bent_straight(self):
        pdf = full_pdf.make()
        pdf.save("layers.pdf")
        self.nick("straighten", "layers.pdf", "-o", "out.pdf", self.CORNERS)
        contents = pdf.pages[1].Contents
        contents.write(contents.read_bytes() + b"/OC /Cover BDC 5 5 m 420 350 l S EMC")
        pdf.save("layers.pdf")
        self.assertIn(
            "cannot follow", self.nick("straighten", "layers.pdf", "-o", "no.pdf", self.CORNERS, status=1).stderr
        )
        text = self.nick("ocr", "out.pdf").stdout.decode()
        self.assertEqual([word for word in SECRETS.values() if word in text], [])
        self.assertIn(LINES[1], text)
        self.assertIn(FOOTER, text)

    @staticmethod
    def skewed(before="", after="", **resources):
        pdf = pikepdf.new()
        scan = Dictionary(Scan=image_of(pdf, full_pdf.draw_scan(3)[0]))
        drawing = "q {} 0 0 {} 0 0 cm /Scan Do Q ".format(*full_pdf.SIZE)
        return pdf, add_page(pdf, before + drawing + after, XObject=scan, **resources)

    def test_what_the_edge_of_the_page_hid_stays_hidden(self):
        pdf, page = self.skewed(after="1 0 0 rg " + text_at(40, 85, "Outside" * 8) + "0 0 1 rg 0 60 430 35 re f")
        page.CropBox = [20, 100, 420, 350]
        page.Annots = [annotation(pdf, "Stamp", [40, 20, 400, 98], "0 1 0 rg 40 20 360 78 re f")]
        pdf.save("a.pdf")
        self.nick("straighten", "a.pdf", "-o", "out.pdf")
        self.assertLess(np.ptp(shown("out.pdf"), axis=2).max(), 100)
        self.assertEqual(words_of("out.pdf"), [""])

    def test_invisible_words_go_with_the_part_that_is_cut_away(self):
        self.skewed(after="3 Tr " + text_at(60, 300, "Kept") + text_at(60, 40, "Gone"))[0].save("a.pdf")
        self.nick("straighten", "a.pdf", "-o", "out.pdf", "--corners=100,50,1100,50,1100,300,100,300")
        self.assertEqual(words_of("out.pdf"), ["Kept"])
        self.assertLess(len(shown("out.pdf")), 300)

    def test_a_bar_that_a_reader_draws_itself_stays_thin(self):
        pdf, page = self.skewed()
        page.Annots = [annotation(pdf, "Square", [50, 50, 380, 56], IC=[1, 0, 0], C=[1, 0, 0])]
        pdf.save("a.pdf")
        self.nick("straighten", "a.pdf", "-o", "out.pdf")
        before, after = ((np.ptp(shown(name), axis=2) > 200).sum() for name in ("a.pdf", "out.pdf"))
        self.assertAlmostEqual(after / before, 1, delta=0.3)

    def test_a_scan_in_a_layer_is_cleaned_and_stays_in_it(self):
        pdf, page = self.skewed("/OC /A BDC ", "EMC")
        layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Scan"))
        page.Resources.Properties = Dictionary(A=layer)
        pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary())
        pdf.save("a.pdf")
        self.nick("binarize", "--straighten", "a.pdf", "-o", "out.pdf")
        with pikepdf.open("out.pdf") as made:
            (image,) = made.pages[0].images.values()
            self.assertEqual((image.BitsPerComponent, image.OC.Name), (1, "Scan"))
        self.assertIn(LINES[1], self.nick("ocr", "out.pdf").stdout.decode())
        pdf.Root.OCProperties.D.OFF = [layer]
        pdf.save("a.pdf")
        self.assertIn("switched off", self.nick("binarize", "a.pdf", "-o", "no.pdf", status=1).stderr)

    def test_each_side_of_a_spread_takes_its_own(self):
        spread = Image.new("L", (2000, 900), 255)
        for side in (0, 1):
            spread.paste(draw_lines(LINES * 4), (1000 * side, 50))
        pdf = pikepdf.new()
        content = "q 720 0 0 324 0 0 cm /Scan Do Q " + text_at(100, 10, "Leftfoot") + text_at(500, 10, "Rightfoot")
        page = add_page(pdf, content, (720, 324), XObject=Dictionary(Scan=image_of(pdf, spread)))
        page.Annots = [annotation(pdf, "Text", [x, 300, x + 20, 320], Contents=str(x)) for x in (600, 20)]
        page.Annots[1].Dest = [page.obj, Name.XYZ, 600, 200, 0]
        pdf.save("a.pdf")
        self.convert("a.pdf", "--split")
        self.assertEqual(
            words_of("out.pdf", "-raw"), [" ".join([*LINES * 4, f"{side}foot"]) for side in ("Left", "Right")]
        )
        with pikepdf.open("out.pdf") as made:
            self.assertEqual([[str(one.Contents) for one in page.Annots] for page in made.pages], [["20"], ["600"]])
            target, _, left, top, _ = made.pages[0].Annots[0].Dest
            self.assertEqual(made.pages.index(target), 1)
            self.assertAlmostEqual(float(left), float(made.pages[1].Annots[0].Rect[0]), delta=3)
            self.assertAlmostEqual(float(top), 200, delta=10)


class Archiving(PdfTest):
    def test_a_field_keeps_the_alignment_that_its_form_gives_it(self):
        pdf = pikepdf.new()
        field = annotation(pdf, "Widget", [20, 40, 280, 60], FT=Name.Tx, T="sum", V="1000")
        add_page(pdf, "", (300, 100)).Annots = [field]
        fonts = Dictionary(Font=Dictionary(F=full_pdf.HELVETICA))
        pdf.Root.AcroForm = Dictionary(Fields=[field], Q=2, DA="/F 12 Tf 0 g", DR=fonts, NeedAppearances=True)
        pdf.save("a.pdf")
        self.convert("a.pdf", "--pdfa")
        before, after = (np.nonzero(shown(name)[..., 0] < 128)[1].mean() for name in ("a.pdf", "out.pdf"))
        self.assertAlmostEqual(after, before, delta=3)


class Joining(PdfTest):
    def test_equal_layers_stay_apart_and_no_form_redraws_another(self):
        for name in "ab":
            pdf = full_pdf.make()
            pdf.Root.AcroForm.NeedAppearances = name == "b"
            pdf.save(f"in/{name}.pdf")
        self.nick("binarize", "in", "--join", "-o", "out.pdf")
        with pikepdf.open("out.pdf") as made:
            layers = [layer.unparse(resolved=True) for layer in made.Root.OCProperties.OCGs]
            self.assertEqual(len(set(layers)), len(layers))
            self.assertFalse(made.Root.AcroForm.get("/NeedAppearances"))
        self.assertIn("Formvalue", words_of("out.pdf")[3])


class Pictures(PdfTest):
    def test_an_inline_image_whose_data_seems_to_end_early_is_read_whole(self):
        data = b"9jqo^BlbD-" * 300 + b"9EI[]" + b"[]" * 10 + b"9jqo^" * 395
        pdf = pikepdf.new()
        add_page(pdf, f"72 0 0 28.8 0 0 cm BI /W 100 /H 40 /BPC 8 /CS /G /F /A85 ID {data.decode()}~> EI", (72, 28.8))
        pdf.save("a.pdf")
        Image.frombytes("L", (100, 40), base64.a85decode(data)).save("b.png")
        for name in ("a.pdf", "b.png"):
            self.nick("threshold", name, "-o", f"{name}.pbm", "--window", "3")
        self.assertEqual(Path("a.pdf.pbm").read_bytes(), Path("b.png.pbm").read_bytes())

    def test_yellow_type_on_a_dark_picture_can_still_be_read(self):
        pdf = pikepdf.new()
        content = "q 400 0 0 200 10 100 cm /Dark Do Q 1 1 0 rg " + text_at(60, 200, LINES[0], 18)
        add_page(pdf, content, XObject=Dictionary(Dark=image_of(pdf, Image.new("L", (400, 200), 40))))
        pdf.save("a.pdf")
        self.nick("binarize", "a.pdf", "-o", "out.pdf")
        self.assertEqual(np.ptp(shown("out.pdf"), axis=2).max(), 0)
        self.assertEqual(words_of("out.pdf"), [LINES[0]])

    def test_white_type_and_type_under_a_picture_look_as_they_did(self):
        pdf = pikepdf.new()
        dark = image_of(pdf, Image.new("L", (400, 200), 40))
        content = text_at(20, 330, "Above") + text_at(60, 150, "Beneath") + "q 400 0 0 200 10 100 cm /Dark Do Q "
        add_page(pdf, content + "1 g " + text_at(60, 200, "Whitetitle", 24), XObject=Dictionary(Dark=dark))
        pdf.save("a.pdf")
        self.nick("binarize", "a.pdf", "-o", "out.pdf")
        self.assertEqual(words_of("out.pdf", "-raw"), ["Above Beneath Whitetitle"])
        self.assertEqual(self.nick("ocr", "out.pdf").stdout.split(), [b"Above", b"Whitetitle"])

    def test_a_page_that_shares_its_scan_keeps_it(self):
        pdf = pikepdf.new()
        scan = Dictionary(Scan=image_of(pdf, SCAN))
        lines = "".join(
            text_at(10, 100 - 9 * row, "A typed page with a picture behind it " * 2, 9) for row in range(11)
        )
        for more in ("", lines):
            add_page(pdf, "q 360 0 0 108 0 0 cm /Scan Do Q " + more, (360, 108), XObject=scan)
        pdf.save("a.pdf")
        self.convert("a.pdf", "--pdf-picture", "bw")
        np.testing.assert_array_equal(shown("out.pdf", 2), shown("a.pdf", 2))
        self.assertRegex(tool("pdfimages", "-list", "out.pdf"), "ccitt.*\n.*jpeg")


if __name__ == "__main__":
    unittest.main()
