#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Checks what a PDF keeps of its originals. Usage: check_pdfs.py BUILD_FOLDER"""

import io
import os
import random
import unittest
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pikepdf
from full_pdf import add_page, image_of
from pdfs import LINES, POINTS, SCAN, TYPED, PdfTest, add_typed_and_scanned, draw_scan, shown, words_of
from pikepdf import Dictionary, Name
from PIL import Image, ImageDraw
from program import STORED_AS, draw_text, pixels, tool
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

TEXT = " ".join(LINES)


def inches_of(pdf):
    with pikepdf.open(pdf) as document:
        page = document.pages[0]
        return [round(float(side) * float(page.get("/UserUnit", 1)) / 72, 1) for side in list(page.MediaBox)[2:]]


def bookmarks_of(pdf):
    with pdf.open_outline() as outline:
        return [(item.title, pdf.pages.index(item.destination[0])) for item in outline.root]


class InPlace(PdfTest):
    def test_the_document_stays_and_only_the_scan_gains_text(self):
        add_typed_and_scanned("a.pdf")
        self.assertEqual(self.convert("a.pdf", "--format", "pdf,txt"), "")
        self.assertEqual(words_of("out.pdf"), [TYPED, TEXT])
        self.assertEqual(Path("out.txt").read_text().split(), f"{TYPED} {TEXT}".split())
        self.assertLess(os.stat("out.pdf").st_size - os.stat("a.pdf").st_size, 5000)
        for page in (1, 2):
            np.testing.assert_array_equal(shown("out.pdf", page), shown("a.pdf", page))
        with pikepdf.open("out.pdf") as pdf:
            self.assertEqual(pdf.docinfo.Title, "Harbour <records> & more")
            self.assertEqual(bookmarks_of(pdf), [("typed of a", 0), ("scan of a", 1)])
            self.assertEqual(pdf.pages.index(pdf.pages[0].Annots[0].Dest[0]), 1)
            self.assertEqual(pdf.pages[1].Annots[0].Contents, "A note")

    def test_a_second_layer_only_when_asked(self):
        add_typed_and_scanned("a.pdf")
        self.convert("a.pdf", "--whitelist", "abcdefgh ", output="poor.pdf")
        self.convert("poor.pdf")
        self.assertEqual(Path("out.pdf").read_bytes(), Path("poor.pdf").read_bytes())
        self.convert("poor.pdf", "--pdf-text", "replace")
        self.assertEqual(words_of("out.pdf", "-raw"), [TYPED, TEXT])
        self.convert("a.pdf", "--pdf-text", "add")
        self.assertEqual(words_of("out.pdf", "-raw")[0].count("typed"), 2)

    def test_a_scan_with_a_typed_stamp_is_read_around_it(self):
        canvas = Canvas("a.pdf", POINTS)
        draw_scan(canvas)
        canvas.drawString(20, 6, "Exhibit seven")
        canvas.save()
        for picture in ("original", "bw"):
            self.convert("a.pdf", "--pdf-picture", picture)
            self.assertEqual(words_of("out.pdf", "-raw"), [f"{TEXT} Exhibit seven"])

    def test_a_small_scan_under_a_watermark_gets_its_text(self):
        canvas = Canvas("a.pdf", (400, 400))
        draw_scan(canvas)
        canvas.rotate(10)
        canvas.setFont("Helvetica", 90)
        canvas.setFillGray(0.95, alpha=0.1)
        canvas.drawString(10, 5, "SECRET")
        canvas.save()
        self.convert("a.pdf")
        self.assertIn(TEXT, words_of("out.pdf", "-raw")[0])

    def test_a_password_beyond_ascii_and_files_that_need_none(self):
        SCAN.save("plain.pdf", resolution=200)
        for name, password in (("a", "clé"), ("b", "")):
            tool("qpdf", "--encrypt", password, "owner", "128", "--use-aes=y", "--", "plain.pdf", f"in/{name}.pdf")
        self.assertEqual(self.nick("ocr", "in", "--password", "clé").stdout.count(b"Harbour"), 2)

    def test_encryption_stays(self):
        add_typed_and_scanned("plain.pdf")
        tool("qpdf", "--encrypt", "secret", "owner", "256", "--print=none", "--", "plain.pdf", "a.pdf")
        self.assertIn("needs a password", self.nick("ocr", "a.pdf", status=1).stderr)
        self.assertIn("password is wrong", self.nick("ocr", "a.pdf", "--password", "x", status=1).stderr)
        SCAN.save("0.png")
        for inputs in (["a.pdf"], ["0.png", "a.pdf", "--join"]):
            self.convert(*inputs, "--password", "secret")
            self.assertEqual(words_of("out.pdf", "-upw", "secret")[-2:], [TYPED, TEXT])
            self.assertRaises(pikepdf.PasswordError, pikepdf.open, "out.pdf")
            with pikepdf.open("out.pdf", password="owner") as pdf:
                self.assertFalse(pdf.allow.print_highres)
        said = self.nick("ocr", "a.pdf", "-o", "b.pdf", "--password", "secret", "--pdfa", status=1).stderr
        self.assertIn("forbids encryption", said)

    def test_a_signature_is_kept_or_the_file_is_refused(self):
        add_typed_and_scanned("plain.pdf")
        with pikepdf.open("plain.pdf") as pdf:
            field = Dictionary(FT=Name.Sig, T="Signature", V=Dictionary(ByteRange=[0, 1, 2, 3]))
            pdf.Root.AcroForm = Dictionary(Fields=[pdf.make_indirect(field)], SigFlags=3)
            pdf.save("a.pdf")
            pdf.save("packed.pdf", object_stream_mode=pikepdf.ObjectStreamMode.generate)
            del pdf.pages[1]
            pdf.save("typed.pdf")
        for signed in ("a.pdf", "packed.pdf"):
            self.assertEqual(self.convert(signed).count("signature"), 1)
            self.assertTrue(Path("out.pdf").read_bytes().startswith(Path(signed).read_bytes()))
            self.assertEqual(words_of("out.pdf"), [TYPED, TEXT])
        self.assertEqual(self.convert("typed.pdf"), "")
        self.assertEqual(Path("out.pdf").read_bytes(), Path("typed.pdf").read_bytes())
        for command in ("binarize", "ocr --pages 1", "ocr --pdfa", "ocr --join plain.pdf"):
            arguments = (*command.split(), "a.pdf", "-o", "new.pdf")
            self.assertIn("digitally signed", self.nick(*arguments, status=1).stderr)
            self.assertFalse(Path("new.pdf").exists())
            self.nick(*arguments, "--drop-signatures")
            self.assertNotIn(b"/ByteRange", Path("new.pdf").read_bytes())
            os.remove("new.pdf")

    def test_faulty_hints_for_fast_web_view_are_not_passed_on(self):
        add_typed_and_scanned("plain.pdf")
        tool("qpdf", "--linearize", "plain.pdf", "--pages", ".", "1", "--", "sound.pdf")
        sound = Path("sound.pdf").read_bytes()
        self.convert("sound.pdf")
        self.assertEqual(Path("out.pdf").read_bytes(), sound)
        Path("faulty.pdf").write_bytes(sound.replace(b"/N 1 /T", b"/N 2 /T"))
        self.assertEqual(self.convert("faulty.pdf"), "")
        self.assertEqual(words_of("out.pdf"), [TYPED])


class Resolution(PdfTest):
    def size_of(self, pdf):
        self.nick("threshold", pdf, "-o", "page.png")
        return pixels("page.png").shape[::-1]

    def test_type_over_a_coarse_background(self):
        canvas = Canvas("a.pdf", (288, 72))
        canvas.drawImage(ImageReader(Image.new("RGB", (288, 72), "ivory")), 0, 0, 288, 72)
        canvas.setFontSize(7)
        canvas.drawString(20, 30, TYPED)
        canvas.save()
        self.assertEqual(self.size_of("a.pdf"), (1200, 300))

    def test_fine_masks_over_a_coarse_background(self):
        SCAN.save("scan.png", dpi=(200, 200))
        self.convert("scan.png", "--pdf-picture", "mixed")
        self.assertEqual(self.size_of("out.pdf"), SCAN.size)

    def test_user_unit(self):
        canvas = Canvas("small.pdf", (28.8, 7.2))
        canvas.setFontSize(1.2)
        canvas.drawString(2, 3, TYPED)
        canvas.save()
        with pikepdf.open("small.pdf") as pdf:
            pdf.pages[0].UserUnit = 10
            pdf.save("a.pdf")
        self.assertEqual(self.size_of("a.pdf"), (1200, 300))
        self.assertEqual(self.nick("ocr", "a.pdf").stdout.decode().strip(), TYPED)

    def test_page_sizes(self):
        photo = Image.new("L", (3000, 1500), 200)
        for name, dpi, options, inches in (
            ("a.jpg", 72, (), [11.7, 5.8]),
            ("a.png", 72, (), [11.7, 5.8]),
            ("a.png", 0, (), [10, 5]),
            ("a.jpg", 150, (), [20, 10]),
            ("a.jpg", 72, ("--dpi", "10"), [300, 150]),
        ):
            photo.save(name, dpi=(dpi, dpi))
            for command in ("ocr", "threshold"):
                self.nick(command, name, "-o", "out.pdf", *options)
                self.assertEqual(inches_of("out.pdf"), inches)

    def test_a_picture_without_a_resolution_gets_an_ordinary_sheet(self):
        for size, inches in {(484, 614): [8.3, 10.5], (2550, 3300): [8.5, 11], (6000, 4500): [11, 8.3]}.items():
            for name, command in (("a.jpg", "ocr"), ("a.png", "straighten")):
                Image.new("L", size, 200).save(name)
                self.nick(command, name, "-o", "out.pdf")
                self.assertEqual(inches_of("out.pdf"), inches)


class Pictures(PdfTest):
    def test_a_jpeg_keeps_its_compressed_pixels_and_is_shown_upright(self):
        page = draw_text("Harbour lights", (416, 128))
        for orientation, turn in enumerate([None, *STORED_AS], 1):
            exif = Image.Exif()
            exif[274] = orientation
            stored = (page if turn is None else page.transpose(turn)).convert(("L", "RGB", "CMYK")[orientation % 3])
            stored.save(f"in/{orientation}.jpg", exif=exif, dpi=(200, 200), progressive=orientation == 4)
        self.convert("in", "--join")
        self.assertEqual(words_of("out.pdf"), ["Harbour lights"] * 8)
        for orientation in range(1, 9):
            jpeg = Path(f"in/{orientation}.jpg").read_bytes()
            self.assertIn(jpeg[jpeg.index(b"\xff\xdb") :], Path("out.pdf").read_bytes())
            self.assertGreater(np.corrcoef(shown("out.pdf", orientation)[..., 1].flat, np.array(page).flat)[0, 1], 0.9)

    def test_a_scan_without_loss_stays_so(self):
        for mode, name in (("L", "a.png"), ("RGB", "a.tif")):
            grain = Image.frombytes(mode, SCAN.size, random.Random(2).randbytes(len(mode) * SCAN.width * SCAN.height))
            scan = Image.blend(SCAN.convert(mode), grain, 0.05)
            scan.save(name, dpi=(200, 200))
            self.convert(name)
            tool("pdfimages", "-png", "out.pdf", "image")
            with Image.open("image-000.png") as stored:
                np.testing.assert_array_equal(stored, scan)
            self.assertLess(os.stat("out.pdf").st_size, 1.1 * os.stat(name).st_size)
        scan.save("b.tif", compression="jpeg")
        self.convert("b.tif")
        self.assertLess(os.stat("out.pdf").st_size, 3 * os.stat("b.tif").st_size)

    def test_mixed_is_small_and_keeps_the_colours(self):
        page = Image.new("RGB", (SCAN.width, 4 * SCAN.height), (240, 230, 200))
        for row, ink in enumerate(((20, 20, 20), (190, 30, 30), (20, 20, 20))):
            page.paste(ink, (0, row * SCAN.height), SCAN.point(lambda value: 255 - value))
        ImageDraw.Draw(page).rectangle((0, 3.2 * SCAN.height, 500, 3.8 * SCAN.height), (170, 220, 250))
        grain = Image.frombytes("RGB", page.size, random.Random(1).randbytes(3 * page.width * page.height))
        Image.blend(page, grain, 0.04).save("a.jpg", quality=85, dpi=(200, 200))
        self.convert("a.jpg", output="a.pdf")
        for original in ("a.jpg", "a.pdf"):
            self.convert(original, "--pdf-picture", "mixed")
            self.assertLess(os.stat("out.pdf").st_size, os.stat("a.jpg").st_size / 5)
            self.assertEqual(words_of("out.pdf"), [" ".join([TEXT] * 3)])
            result, cores = shown("out.pdf", dpi=600)[1::3, 1::3], np.array(SCAN) == 0
            black, red = (np.median(result[row * SCAN.height :][: SCAN.height][cores], axis=0) for row in (0, 1))
            np.testing.assert_allclose([black, red], [(0, 0, 0), (190, 30, 30)], atol=30)
            np.testing.assert_allclose(result[[-5, -150], [900, 200]], [(236, 226, 197), (168, 216, 245)], atol=8)

    def test_a_new_picture_replaces_the_scan_alone(self):
        canvas = Canvas("a.pdf", POINTS)
        draw_scan(canvas)
        canvas.setFillColor("red")
        canvas.drawString(20, 6, "Exhibit seven")
        canvas.save()
        self.convert("a.pdf", "--pdf-picture", "bw")
        self.assertRegex(tool("pdfimages", "-list", "out.pdf"), r"-\n[^\n]* 1000 +300 .* ccitt [^\n]*\n$")
        self.assertNotIn(b"DCTDecode", Path("out.pdf").read_bytes())
        np.testing.assert_array_equal(shown("out.pdf")[-40:], shown("a.pdf")[-40:])
        self.assertLess(np.abs(shown("out.pdf") - shown("a.pdf")).mean(), 5)

    def test_upright(self):
        for quarters in range(4):
            SCAN.rotate(90 * quarters, expand=True).save(f"in/{quarters}.png", dpi=(200, 200))
        SCAN.save("plain.pdf", resolution=200)
        tool("qpdf", "--rotate=270", "plain.pdf", "in/4.pdf")
        self.convert("in", "--join", "--upright")
        self.assertEqual(words_of("out.pdf"), [TEXT] * 5)
        for page in range(1, 6):
            self.assertGreater(np.corrcoef(shown("out.pdf", page)[..., 0].flat, np.array(SCAN).flat)[0, 1], 0.8)


class Join(PdfTest):
    def test_natural_order(self):
        names = {
            "p10.png": "Window",
            "P2.jpg": "Garden",
            "p1.tif": "Harbour",
            "p003.pdf": "Letter",
            "q/1.png": "Summer",
        }
        os.mkdir("in/q")
        for name, word in names.items():
            draw_text(word).save(f"in/{name}", resolution=200)
        for inputs in (["in"], [f"in/{name}" for name in names]):
            self.convert(*inputs, "--join")
            self.assertEqual(words_of("out.pdf"), ["Harbour", "Garden", "Letter", "Window", "Summer"])

    def test_links_and_bookmarks_follow_their_pages(self):
        for name in ("a", "c"):
            add_typed_and_scanned("plain.pdf")
            with pikepdf.open("plain.pdf") as pdf:
                link = pdf.pages[0].Annots[0]
                pdf.Root.Dests, link.Dest = Dictionary(there=link.Dest), Name("/there")
                pdf.attachments["notes.txt"] = pikepdf.AttachedFileSpec(pdf, name.encode())
                pdf.save(f"in/{name}.pdf")
        SCAN.save("in/b.png")
        self.convert("in", "--join")
        self.assertEqual(words_of("out.pdf"), [TYPED, TEXT, TEXT, TYPED, TEXT])
        with pikepdf.open("out.pdf") as pdf:
            self.assertEqual([page for _, page in bookmarks_of(pdf)], [0, 1, 3, 4])
            self.assertEqual(pdf.pages.index(pdf.Root.Dests.there[0]), 1)
            self.assertEqual(pdf.pages.index(pdf.pages[3].Annots[0].Dest[0]), 4)
            self.assertEqual(pdf.pages[4].Annots[0].Contents, "A note")
            self.assertEqual({pdf.attachments[name].get_file().read_bytes() for name in pdf.attachments}, {b"a", b"c"})

    def test_each_page_keeps_its_label(self):
        add_typed_and_scanned("in/b.pdf")
        with pikepdf.open("in/b.pdf") as pdf:
            pdf.Root.PageLabels = Dictionary(Nums=[0, Dictionary(S=Name.r, P="Preface ")])
            pdf.save("in/a.pdf")
            pdf.save("in/c.pdf")
        self.convert("in", "--join")
        with pikepdf.open("out.pdf") as pdf:
            preface = ["Preface i", "Preface ii"]
            self.assertEqual([page.label for page in pdf.pages], [*preface, "3", "4", *preface])

    def test_mistakes(self):
        SCAN.save("in/a.png")
        for arguments, advice in {
            "ocr in --join -o out": "must name a file",
            "binarize in --join -o a.png": "several pages",
            "ocr in --join -o a.pdf --shard 0/2": "shards",
            "ocr in -o out --pdfa": "--format pdf",
        }.items():
            self.assertIn(advice, self.nick(*arguments.split(), status=2).stderr)


class Archive(PdfTest):
    def test_pdfa_has_its_fonts_its_colours_and_its_claim(self):
        add_typed_and_scanned("in/a.pdf")
        SCAN.convert("CMYK").save("in/b.jpg")
        self.convert("in", "--join", "--pdfa")
        self.assertEqual(words_of("out.pdf"), [TYPED, TEXT, TEXT])
        self.assertEqual({line.split()[-5] for line in tool("pdffonts", "out.pdf").splitlines()[2:]}, {"yes"})
        self.assertNotIn("cmyk", tool("pdfimages", "-list", "out.pdf"))
        for page in (1, 2):
            self.assertLess(np.abs(shown("out.pdf", page) - shown("in/a.pdf", page)).mean(), 3)
        with pikepdf.open("out.pdf") as pdf:
            metadata = pdf.open_metadata()
            ElementTree.parse(io.BytesIO(pdf.Root.Metadata.read_bytes()))
            self.assertEqual((metadata.pdfa_status, metadata["dc:title"]), ("2B", pdf.docinfo.Title))
            self.assertEqual(pdf.Root.OutputIntents[0].DestOutputProfile.read_bytes()[36:40], b"acsp")
            self.assertEqual([page.Annots[0].F & 7 for page in pdf.pages[:2]], [4, 4])
            self.assertIn("/ID", pdf.trailer)

    def test_pdfa_mends_what_typesetting_programs_leave(self):
        canvas = Canvas("plain.pdf", POINTS)
        draw_scan(canvas, SCAN.convert("CMYK"))
        canvas.showPage()
        draw_scan(canvas)
        canvas.save()
        codestream = io.BytesIO()
        SCAN.convert("L").save(codestream, "JPEG2000", no_jp2=True)
        with pikepdf.open("plain.pdf") as pdf:
            (image,) = pdf.pages[1].images.values()
            image.write(codestream.getvalue(), filter=Name.JPXDecode)
            image.ColorSpace = Name.DeviceGray
            page = pdf.pages[0]
            page.ArtBox, page.TrimBox = [9, 9, 9, 9], [0, 0, 50, 50]
            page.Resources.ExtGState = Dictionary(Plain=Dictionary(TR=Name.Identity, LW=2))
            page.contents_add(b"/Plain gs ", prepend=True)
            face = pdf.make_stream(b"", Subtype=Name.Form, BBox=[0, 0, 1, 1])
            page.Annots = [Dictionary(Subtype=Name.Widget, FT=Name.Btn, Rect=[0, 0, 5, 5], AP=Dictionary(N=face))]
            pdf.save("a.pdf")
        self.convert("a.pdf", "--pdfa")
        self.assertEqual(words_of("out.pdf"), [TEXT, TEXT])
        self.assertNotRegex(tool("pdfimages", "-list", "out.pdf"), "cmyk|jpx")
        for page in (1, 2):
            self.assertLess(np.abs(shown("out.pdf", page) - shown("a.pdf", page)).mean(), 3)
        with pikepdf.open("out.pdf") as pdf:
            page = pdf.pages[0]
            self.assertEqual(("/ArtBox" in page, "/TrimBox" in page), (False, True))
            self.assertEqual(page.Resources.ExtGState.Plain, Dictionary(LW=2))
            self.assertIsInstance(page.Annots[0].AP.N[page.Annots[0].AS], pikepdf.Stream)

    def test_pdfa_keeps_what_shows_through_a_picture(self):
        pdf = pikepdf.new()
        clear = pdf.make_stream(bytes(64), Subtype=Name.Image, Width=8, Height=8, BitsPerComponent=8)
        clear.ColorSpace = Name.DeviceGray
        for mode, entries in (("RGB", {"SMask": clear}), ("RGB", {"Mask": [0, 9] * 3}), ("RGBA", {"SMaskInData": 1})):
            codestream = io.BytesIO()
            Image.new(mode, (8, 8)).save(codestream, "JPEG2000", no_jp2=True)
            image = pdf.make_stream(codestream.getvalue(), Subtype=Name.Image, Width=8, Height=8, **entries)
            image.Filter, image.ColorSpace, image.BitsPerComponent = Name.JPXDecode, Name.DeviceRGB, 8
            page = pdf.add_blank_page(page_size=(72, 72))
            page.Resources = Dictionary(XObject=Dictionary(Over=image))
            page.Contents = pdf.make_stream(b"20 20 30 9 re f 72 0 0 72 0 0 cm /Over Do")
        pdf.save("a.pdf")
        self.convert("a.pdf", "--pdfa")
        for page in (1, 2):
            np.testing.assert_array_equal(shown("out.pdf", page), shown("a.pdf", page))
        # Poppler does not draw the third kind of transparency in the original.
        np.testing.assert_array_equal(shown("out.pdf", 3), shown("a.pdf", 1))
        self.assertNotIn("jpx", tool("pdfimages", "-list", "out.pdf"))

    def test_pdfa_turns_a_colour_key_into_a_mask(self):
        for mode, kind, codec in (("CMYK", "JPEG", Name.DCTDecode), ("RGB", "JPEG2000", Name.JPXDecode)):
            pdf, data = pikepdf.new(), io.BytesIO()
            SCAN.convert("RGB").convert(mode).save(data, kind, no_jp2=True)
            image = image_of(pdf, SCAN)
            image.write(data.getvalue(), filter=codec)
            image.ColorSpace, image.Mask = Name(f"/Device{mode}"), [240, 255] * len(mode)
            image.Decode = [1, 0] * 4 if mode == "CMYK" else [0, 1] * 3
            add_page(
                pdf, "1 1 0 rg 0 0 200 99 re f 360 0 0 108 0 0 cm /Over Do", POINTS, XObject=Dictionary(Over=image)
            )
            pdf.save("a.pdf")
            self.convert("a.pdf", "--pdfa")
            self.assertEqual(words_of("out.pdf"), [TEXT])
            self.assertNotRegex(tool("pdfimages", "-list", "out.pdf"), "cmyk|jpx")
            self.assertLess(np.abs(shown("out.pdf") - shown("a.pdf")).mean(), 5)

    def test_pdfa_has_no_script_anywhere_and_keeps_the_links(self):
        add_typed_and_scanned("plain.pdf")
        with pikepdf.open("plain.pdf") as pdf:

            def script(**more):
                return Dictionary(S=Name.JavaScript, JS="app.alert(1)", **more)

            def link(**more):
                return Dictionary(S=Name.URI, URI="https://example.org/", **more)

            first, last = pdf.Root.Outlines.First, pdf.Root.Outlines.Last
            del first.Dest, last.Dest
            first.A, last.A = (
                script(Next=link()),
                link(Next=[link(Next=script()), Dictionary(S=Name.Named, N=Name.Print)]),
            )
            pdf.Root.OpenAction = link(Next=script())
            pdf.Root.AcroForm = Dictionary(Fields=[pdf.make_indirect(Dictionary(T="sum", AA=Dictionary(C=script())))])
            pdf.pages[1].AA = Dictionary(O=script())
            pdf.pages[1].Annots[0].F = 32  # not for the screen
            pdf.pages[0].contents_add(b"BT 3 Tr 20 20 Td (Hiddenword) Tj ET")
            pdf.save("a.pdf")
        self.convert("a.pdf", "--pdfa")
        self.assertEqual(words_of("out.pdf"), [f"{TYPED} Hiddenword", TEXT])
        tool("qpdf", "--qdf", "--object-streams=disable", "out.pdf", "plain.pdf")
        plain = Path("plain.pdf").read_bytes()
        self.assertEqual(
            [plain.count(word) for word in (b"JavaScript", b"/Print", b"A note", b"example.org")], [0, 0, 0, 4]
        )

    def test_a_claim_that_may_no_longer_hold_is_withdrawn(self):
        SCAN.save("scan.png")
        self.convert("scan.png", "--pdfa", output="in/a.pdf")
        with pikepdf.open("in/a.pdf", allow_overwriting_input=True) as pdf:
            with pdf.open_metadata() as metadata:
                metadata["dc:rights"] = "Harbour trust"
            pdf.save()
        add_typed_and_scanned("in/b.pdf")
        self.assertIn("no longer claims", self.convert("in", "--join"))
        with pikepdf.open("out.pdf") as pdf:
            metadata = pdf.open_metadata()
            self.assertEqual((metadata.pdfa_status, metadata["dc:rights"]), ("", "Harbour trust"))

    def test_a_redrawn_page_does_not_move(self):
        canvas = Canvas("a.pdf", (200.3, 100.1))
        canvas.drawString(20, 50, "Typed")
        canvas.rect(20, 20, 100, 10, fill=1)
        canvas.save()
        self.convert("a.pdf", "--pdfa")
        self.assertLess(np.abs(shown("out.pdf") - shown("a.pdf"))[-100:].mean(), 0.5)


if __name__ == "__main__":
    unittest.main()
