#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Gives nick files that are slightly off, and files that have lost content. Usage: check_damage.py BUILD_FOLDER"""

import io
import json
import os
import random
import struct
import unittest
import zlib
from pathlib import Path

import numpy as np
import pikepdf
from pdfs import add_typed_and_scanned
from PIL import Image
from program import ProgramTest, draw_lines, draw_text, files_in, pixels, records, tool

PAGE = draw_lines(["Harbour lights shine over the water", "Every boat leaves before morning"] * 3)
BILEVEL = PAGE.point(lambda value: 255 * (value > 128)).convert("1")


def encoded(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def zeroed(content, start, length):
    return content[:start] + bytes(length) + content[start + length :]


def add_book_with_bad_page(name):
    first, *rest = (draw_text(word) for word in ("Harbour", "Window", "Garden"))
    first.save(name, save_all=True, append_images=rest, compression="tiff_adobe_deflate", resolution=100)
    content = Path(name).read_bytes()
    if name.endswith(".pdf"):
        start = content.index(b"\xff\xda", content.index(b"\xff\xd9")) + 500
    else:
        with Image.open(name) as book:
            book.seek(1)
            start = book.tag_v2[273][0] + 500
    Path(name).write_bytes(zeroed(content, start, 600))


class Lost(ProgramTest):
    def test_a_zeroed_block_never_passes(self):
        rng = random.Random(3)
        grainy = Image.blend(PAGE, Image.frombytes("L", PAGE.size, rng.randbytes(PAGE.width * PAGE.height)), 0.05)
        grainy.save("plain.png")
        tool("heif-enc", "plain.png", "-q", "80", "-o", "plain.heic")
        files = {
            "a.jpg": encoded(PAGE, "JPEG"),
            "colour.jpg": encoded(grainy.convert("RGB"), "JPEG", quality=90),
            "optimised.jpg": encoded(grainy, "JPEG", optimize=True),
            "progressive.jpg": encoded(grainy, "JPEG", progressive=True),
            "jpeg.pdf": encoded(grainy, "PDF"),
            "deflate.tif": encoded(grainy, "TIFF", compression="tiff_adobe_deflate"),
            "packbits.tif": encoded(grainy, "TIFF", compression="packbits"),
            "jpeg.tif": encoded(grainy, "TIFF", compression="jpeg"),
            "lossy.webp": encoded(grainy, "WEBP"),
            "lossless.webp": encoded(grainy, "WEBP", lossless=True),
            "a.png": encoded(grainy, "PNG"),
            "a.heic": Path("plain.heic").read_bytes(),
        }
        for name, content in files.items():
            Path("in", name).write_bytes(content)
        self.assertNotIn("warning", self.nick("threshold", "in", "-o", "whole").stderr)
        for name, content in files.items():
            os.remove(f"in/{name}")
            for number in range(4):
                start = rng.randrange(len(content) // 4, len(content) * 2 // 3)
                Path("in", f"{number} {name}").write_bytes(zeroed(content, start, 512 << number))
        self.nick("threshold", "in", "-o", "out", status=1)
        self.assertEqual(set(files_in("out")), set())

    def test_even_pages_whose_data_holds_zeros_are_not_damaged(self):
        pages = [Image.new("L", (2500, 3500), 255), Image.linear_gradient("L").resize((2000, 2000))]
        for number, page in enumerate(pages):
            page.save(f"in/{number}.webp")
            page.save(f"in/{number}.jp2", quality_layers=[20])
            page.save(f"in/{number}.jpg", optimize=True)
            page.save(f"in/{number} progressive.jpg", progressive=True)
        self.nick("threshold", "in", "-o", "out")
        self.assertEqual(len(files_in("out")), 8)

    def test_a_damaged_scan_fails_even_if_its_page_needs_no_reading(self):
        PAGE.save("scan.pdf", resolution=200)
        self.nick("ocr", "scan.pdf", "-o", "read.pdf")
        content = Path("read.pdf").read_bytes()
        Path("bad.pdf").write_bytes(zeroed(content, content.index(b"\xff\xda") + 9000, 2000))
        self.assertIn("damaged", self.nick("ocr", "bad.pdf", "-o", "again.pdf", status=1).stderr)

    def test_damaged_type_in_a_pdf(self):
        with pikepdf.new() as pdf:
            text = b"".join(b"%d %d 3 3 re f\n" % (n * n % 500, n * 7 % 700) for n in range(3000))
            packed = zeroed(zlib.compress(text), 900, 300)
            pdf.add_blank_page().Contents = pikepdf.Stream(pdf, packed, Filter=pikepdf.Name.FlateDecode)
            pdf.save("bad.pdf", stream_decode_level=pikepdf.StreamDecodeLevel.none)
        self.assertIn("damaged", self.nick("threshold", "bad.pdf", "-o", "a.png", status=1).stderr)

    def test_zeros_in_the_structure_of_a_pdf(self):
        add_typed_and_scanned("plain.pdf")
        with pikepdf.open("plain.pdf") as pdf:
            pdf.attachments["notes"] = pikepdf.AttachedFileSpec(pdf, b" ".join(b"%d" % n**2 for n in range(999)))
            pdf.save("packed.pdf")
        with pikepdf.open("packed.pdf") as pdf:
            pdf.pages[0].Contents.write(pdf.pages[0].Contents.read_bytes() + b"0 0 m 9 9 l S " * 9)
            pdf.save("whole.pdf", compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)
        whole = Path("whole.pdf").read_bytes()
        for start, cause in {
            whole.rindex(b"/Contents", 0, whole.rindex(b"/Type /Page ")): "page 2",
            whole.index(b"/BitsPerComponent"): "page 2",
            whole.index(b"/BaseFont"): "page 1",
            whole.index(b"(This line"): "page 1",
            whole.index(b"/Dest", whole.index(b"/Outlines", 200)): "bookmark",
            whole.index(b"/CheckSum") + 700: "attachment",
        }.items():
            Path("bad.pdf").write_bytes(zeroed(whole, start, 64))
            self.assertIn(cause, self.nick("threshold", "bad.pdf", "-o", "out.tif", status=1).stderr)

    def test_zeros_in_a_palette_or_between_objects_are_no_damage(self):
        with pikepdf.new() as pdf:
            palette = [pikepdf.Name.Indexed, pikepdf.Name.DeviceGray, 255, b"\xff" * 256]
            image = pdf.make_stream(PAGE.tobytes(), Subtype=pikepdf.Name.Image, BitsPerComponent=8, ColorSpace=palette)
            image.Width, image.Height = PAGE.size
            page = pdf.add_blank_page(page_size=(300, 90))
            page.Resources = pikepdf.Dictionary(XObject={"/Scan": image})
            page.Contents = pdf.make_stream(b"300 0 0 90 0 0 cm /Scan Do " + bytes(300))
            pdf.save("plain.pdf")
        raw = b"(" + bytes(128) + b"\xff" * 128 + b")" + b" " * 256
        content = Path("plain.pdf").read_bytes().replace(b"<" + b"ff" * 256 + b">", raw)
        self.assertIn(raw, content)
        table = content.rindex(b"\nxref") + 1
        end = content[table:].replace(b"startxref\n%d" % table, b"startxref\n%d" % (table + 600))
        Path("a.pdf").write_bytes(content[:table] + bytes(600) + end)
        self.assertEqual(self.nick("threshold", "a.pdf", "-o", "a.png").stderr, "")

    def test_a_damaged_picture_in_a_stamp(self):
        PAGE.save("plain.pdf")
        with pikepdf.open("plain.pdf") as pdf:
            page = pdf.pages[0]
            form = pdf.make_indirect(page.as_form_xobject())
            stamp = pikepdf.Dictionary(Subtype=pikepdf.Name.Stamp, Rect=page.MediaBox, AP={"/N": form})
            pdf.add_blank_page().Annots = [pdf.make_indirect(stamp)]
            del pdf.pages[0]
            pdf.save("stamp.pdf")
        content = Path("stamp.pdf").read_bytes()
        Path("bad.pdf").write_bytes(zeroed(content, content.index(b"\xff\xda") + 9000, 2000))
        self.assertIn("damaged", self.nick("threshold", "bad.pdf", "-o", "a.png", status=1).stderr)

    def test_a_huge_page_is_refused_for_ocr_from_its_header(self):
        Path("a.pgm").write_bytes(b"P5 30000 30000 255\n")
        self.assertIn("30000x30000 pixels, more than the limit", self.nick("ocr", "a.pgm", status=1).stderr)


class Salvage(ProgramTest):
    def test_the_good_pages_of_a_document_are_kept(self):
        for book in ("book.tif", "book.pdf"):
            add_book_with_bad_page(book)
            arguments = ("ocr", book, "-o", f"from {book}/", "--format", "txt,pdf", "--report", "report.jsonl")
            self.assertIn("page 2: ", self.nick(*arguments, status=1).stderr)
            self.assertEqual(files_in(f"from {book}"), {})
            for more in ((), ("--resume",)):
                self.assertIn("page 2: ", self.nick(*arguments, "--salvage", *more, status=1).stderr)
                self.assertEqual((records()[book]["status"], len(records()[book]["outputs"])), ("failed", 2))
            self.assertEqual(Path(f"from {book}/book.txt").read_text(), "Harbour\n\f\fGarden\n")
            tool("qpdf", "--check", f"from {book}/book.pdf")
            pages = tool("pdftotext", f"from {book}/book.pdf", "-").split("\f")
            self.assertEqual([page.strip() for page in pages], ["Harbour", "", "Garden", ""])

    def test_numbered_pages_and_standard_output(self):
        add_book_with_bad_page("book.tif")
        self.nick("binarize", "book.tif", "-o", "out", "--salvage", status=1)
        self.assertEqual([pixels(f"out/book-000{n}.png").min() for n in (1, 2, 3)], [0, 255, 0])
        self.assertEqual(pixels("out/book-0002.png").shape, (131, 413))
        self.nick("binarize", "book.tif", "-o", "out", "--resume", status=1)
        self.assertEqual(self.nick("ocr", "book.tif", "--salvage", status=1).stdout, b"Harbour\n\f\fGarden\n")

    def test_the_first_pages_of_a_file_that_is_cut_off(self):
        first, *rest = (draw_text(word) for word in ("Harbour", "Window", "Garden"))
        for name in ("cut.tif", "cut.pdf"):
            first.save(name, save_all=True, append_images=rest, resolution=100)
            os.truncate(name, os.stat(name).st_size * 4 // 5)
            self.nick("ocr", name, status=1)
            self.assertRegex(self.nick("ocr", name, "--salvage", status=1).stdout, b"^Harbour\n\fWindow\n")

    def test_a_join_fails_whole_unless_it_is_salvaged(self):
        draw_text("Harbour").save("in/1.png")
        Path("in/2.png").write_text("no picture")
        draw_text("Garden").save("in/3.png")
        arguments = ("ocr", "in", "--join", "-o", "all.txt", "--report", "report.jsonl")
        self.assertEqual(self.nick(*arguments, status=1).stderr.count("nick: in/"), 1)
        self.assertEqual([record["status"] for record in records().values()], ["failed"] * 3)
        self.assertFalse(Path("all.txt").exists())
        self.nick(*arguments, "--salvage", status=1)
        self.assertEqual([record["status"] for record in records().values()], ["done", "failed", "done"])
        self.assertEqual(Path("all.txt").read_text(), "Harbour\n\f\fGarden\n")

    def test_nothing_is_written_without_a_good_page(self):
        Path("a.jpg").write_bytes(encoded(PAGE, "JPEG")[:9000])
        self.nick("ocr", "a.jpg", "-o", "in/a.pdf", "--salvage", status=1)
        self.assertEqual(files_in("in"), {})


class SlightlyOff(ProgramTest):
    def assert_reads_as(self, clean, content, warning, tolerance=0):
        Path("clean").write_bytes(clean)
        Path("off").write_bytes(content)
        self.nick("threshold", "clean", "-o", "clean.png")
        done = self.nick("threshold", "off", "-o", "off.png", "--quiet", "--report", "-")
        self.assertRegex(done.stderr, f"warning: .*{warning}" if warning else "^$")
        self.assertEqual(len(json.loads(done.stdout)["warnings"]), 1 if warning else 0)
        self.assertLessEqual((pixels("off.png") != pixels("clean.png")).mean(), tolerance)

    def test_a_jpeg_without_its_end_marker(self):
        for progressive in (False, True):
            clean = encoded(PAGE, "JPEG", progressive=progressive)
            self.assert_reads_as(clean, clean[:-2], "end marker")

    def test_a_fax_with_one_bad_line(self):
        clean = encoded(BILEVEL, "TIFF", compression="group3")
        middle = len(clean) // 2
        self.assert_reads_as(clean, clean[:middle] + b"\xff\xff" + clean[middle + 2 :], "line", 0.002)

    def test_padded_jpeg_2000(self):
        for bare in (False, True):
            PAGE.save("a.j2k" if bare else "a.jp2")
            clean = Path("a.j2k" if bare else "a.jp2").read_bytes()
            self.assert_reads_as(clean, clean + bytes(777), "padding")

    def test_a_pdf_after_mail_headers(self):
        clean = encoded(PAGE, "PDF")
        self.assert_reads_as(
            clean, b"Content-Type: application/pdf\r\nX-Long: " + b"x" * 2000 + b"\r\n\r\n" + clean, "headers"
        )
        self.nick("ocr", "off", "-o", "out.pdf")
        self.assertTrue(Path("out.pdf").read_bytes().startswith(b"%PDF-"))

    def test_a_pdf_before_a_web_page_or_padding(self):
        clean = encoded(PAGE, "PDF")
        for tail in (b"<p>Thank you</p>" * 200, bytes(3 << 20)):
            self.assert_reads_as(clean, clean + tail, "")

    def test_jbig2_with_the_segments_that_end_a_file(self):
        with pikepdf.open(io.BytesIO(encoded(BILEVEL, "PDF"))) as pdf:
            fax = encoded(BILEVEL, "TIFF", compression="group4", strip_size=1 << 30)
            tags = Image.open(io.BytesIO(fax)).tag_v2
            size = struct.pack(">2I", *PAGE.size) + bytes(8)
            parts = [(48, size + bytes(3)), (38, size + b"\0\1" + fax[tags[273][0] :][: tags[279][0]])]
            image = next(iter(pdf.pages[0].images.values()))
            image.Decode = [1, 0]
            for name, more in (("whole.pdf", []), ("ended.pdf", [(49, b""), (51, b"")])):
                segments = (
                    struct.pack(">I3BI", number, kind, 0, 1, len(data)) + data
                    for number, (kind, data) in enumerate(parts + more)
                )
                image.write(b"".join(segments), filter=pikepdf.Name.JBIG2Decode)
                pdf.save(name)
        self.assert_reads_as(Path("whole.pdf").read_bytes(), Path("ended.pdf").read_bytes(), "")
        self.assertIn(b"Harbour lights", self.nick("ocr", "ended.pdf").stdout)

    def test_a_pdf_with_a_dangling_xobject(self):
        clean = encoded(PAGE, "PDF")
        with pikepdf.open(io.BytesIO(clean)) as pdf:
            pdf.pages[0].contents_add(b"/Gone Do")
            pdf.save("dangling.pdf")
        self.assert_reads_as(clean, Path("dangling.pdf").read_bytes(), "does not hold")

    def test_heic(self):
        PAGE.convert("RGB").save("a.png")
        tool("heif-enc", "a.png", "-q", "90", "-o", "a.heic")
        self.assert_reads_as(Path("a.png").read_bytes(), Path("a.heic").read_bytes(), "", 0.003)

    def test_a_tiff_without_a_unit_keeps_the_shape_of_its_pixels(self):
        for across, down in ((204, 98), (2, 1)):
            BILEVEL.save("a.tif", tiffinfo={296: 1, 282: across, 283: down})
            self.nick("threshold", "a.tif", "-o", "a.png")
            content = Path("a.png").read_bytes()
            np.testing.assert_allclose(
                np.divide(*struct.unpack_from(">II", content, content.index(b"pHYs") + 4)), across / down, rtol=0.01
            )


if __name__ == "__main__":
    unittest.main()
