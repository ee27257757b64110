#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Gives nick one page in many encodings, written by Pillow and libtiff's tools. Usage: check_inputs.py BUILD_FOLDER"""

import os
import resource
import struct
import unittest
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from program import STORED_AS, ProgramTest, T, draw_text, files_in, pixels, tool

PAGE = draw_text("Harbour lights")
GREY = np.array(PAGE)
BILEVEL = PAGE.point(lambda value: 255 * (value > 100)).convert("1")


def png_chunk(name, content):
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))


class Encodings(ProgramTest):
    def assert_all_give(self, page, tolerance=0):
        page.save("plain.png")
        self.nick("threshold", "plain.png", "-o", "expected.png")
        self.nick("threshold", "in", "-o", "out")
        expected = pixels("expected.png")
        self.assertGreater((expected == 0).sum(), 1000)
        self.assertEqual(len(files_in("out")), len(files_in("in")))
        for name in files_in("out"):
            with self.subTest(name):
                self.assertLessEqual((pixels(f"out/{name}") != expected).mean(), tolerance)

    def test_lossless_formats_under_any_name(self):
        for mode in ("L", "RGB", "P"):
            for extension in ("png", "tif", "bmp", "gif", "webp") + (("jp2", "j2k", "pnm") if mode != "P" else ()):
                PAGE.convert(mode).save(f"in/{mode}.{extension}", lossless=True)
        PAGE.convert("CMYK").save("in/cmyk.tif")
        PAGE.save("in/interlaced.gif", interlace=True)
        Path("in/text.pgm").write_text("P2\n# a comment\n413 131\n255\n" + " ".join(map(str, GREY.flat)) + "\n")
        for name in ("UPPER.PNG", "with space é.png", "really a png.jpg", "no extension", "-dash.png", "\udce9.png"):
            PAGE.save(f"in/{name}", "PNG")
        self.assert_all_give(PAGE)

    def test_bmp_runs_that_include_the_rows_padding(self):
        """As ImageMagick writes them."""
        PAGE.save("plain.bmp")
        header = bytearray(Path("plain.bmp").read_bytes()[:1078])
        rows = (b"".join(bytes((1, value)) for value in [*row, 0, 0, 0]) + b"\0\0" for row in GREY[::-1])
        runs = b"".join(rows) + b"\0\1"
        header[30:38] = struct.pack("<II", 1, len(runs))
        Path("in/runs.bmp").write_bytes(header + runs)
        self.assert_all_give(PAGE)

    def test_bmp_with_16_bits_and_the_long_header(self):
        words = np.pad(np.where(np.array(BILEVEL), 0xFFFF, 0)[::-1], ((0, 0), (0, 1))).astype("<u2").tobytes()
        fields = (124, 413, 131, 1, 16, 3, len(words), 0, 0, 0, 0, 0xF800, 0x7E0, 0x1F)
        header = struct.pack("<IiiHH9I", *fields).ljust(124, b"\0")
        Path("in/565.bmp").write_bytes(b"BM" + struct.pack("<III", 138 + len(words), 0, 138) + header + words)
        self.assert_all_give(BILEVEL)

    def test_tiff_layouts(self):
        PAGE.convert("RGB").save("rgb.tif")
        for name, flags in {
            "tiled": "-t -w 64 -l 48",
            "big": "-8",
            "planar": "-p separate",
            "big-endian": "-B -c lzw:2",
            "strips": "-r 7 -c zip",
        }.items():
            tool("tiffcp", *flags.split(), "rgb.tif", f"in/{name}.tif")
        ImageOps.invert(PAGE).save("in/min-is-white.tif")
        tool("tiffset", "-s", "262", "0", "in/min-is-white.tif")
        PAGE.save("in/preview.tif", save_all=True, append_images=[PAGE.reduce(8)])
        tool("tiffset", "-d", "1", "-s", "254", "1", "in/preview.tif")
        PAGE.save("in/calls itself a preview.tif", tiffinfo={254: 1})
        self.assert_all_give(PAGE)

    def test_bilevel(self):
        for compression in ("group4", "group3", "packbits", "raw"):
            BILEVEL.save(f"in/{compression}.tif", compression=compression)
        tool("tiffcp", "-t", "-w", "64", "-l", "64", "-c", "g4", "-f", "lsb2msb", "in/raw.tif", "in/tiled.tif")
        for extension in ("png", "pbm", "bmp"):
            BILEVEL.save(f"in/page.{extension}")
        self.assert_all_give(BILEVEL)

    def test_deep_samples(self):
        wide = GREY.astype(np.int32)
        for name, values in {"16": wide * 257, "12 shifted": wide << 4, "12 scaled": wide * 4095 // 255}.items():
            Image.fromarray(values.astype(np.uint16)).save(f"in/{name}.tif")
            Image.fromarray(values).save(f"in/{name}.png")
            header = f"P5 413 131 {65535 if name == '16' else 4095}\n".encode()
            Path(f"in/{name}.pgm").write_bytes(header + values.astype(">u2").tobytes())
        Image.fromarray((4095 - (wide << 4)).astype(np.uint16)).save("in/min-is-white.tif")
        tool("tiffset", "-s", "262", "0", "in/min-is-white.tif")
        Image.fromarray((GREY.astype(np.uint32) * 0x01010101).view(np.int32)).save("in/32.tif")
        signed, unsigned = (struct.pack("<HHIH", 339, 3, 1, kind) for kind in (2, 1))
        Path("in/32.tif").write_bytes(Path("in/32.tif").read_bytes().replace(signed, unsigned))
        Image.fromarray((GREY / 255).astype(np.float32)).save("in/float.tif")
        self.assert_all_give(PAGE)

    def test_transparency_lies_over_white(self):
        ink = Image.merge("LA", (Image.new("L", PAGE.size), ImageOps.invert(PAGE)))
        for name in ("a.png", "a.tif", "a.jp2"):
            ink.save(f"in/grey {name}")
        for name in ("a.png", "a.tif", "a.webp", "a.jp2"):
            ink.convert("RGBA").save(f"in/{name}", lossless=True)
        keyed = PAGE.point(lambda value: 0 if value == 250 else value)
        self.assert_all_give(PAGE)

        os.rename("in", "first")
        os.rename("out", "first out")
        os.mkdir("in")
        keyed.save("in/keyed.png", transparency=0)
        keyed.convert("P").save("in/keyed.gif", transparency=0, optimize=False)
        self.assert_all_give(PAGE.point(lambda value: 255 if value == 250 else value))

    def test_lossy_formats(self):
        for mode in ("L", "RGB", "CMYK"):
            PAGE.convert(mode).save(f"in/{mode}.jpg", quality=98, progressive=mode == "RGB")
        PAGE.convert("YCbCr").save("in/jpeg.tif", compression="jpeg", quality=98)
        PAGE.save("in/lossy.webp", quality=98)
        self.assert_all_give(PAGE, tolerance=0.003)

    def test_every_orientation_turns_the_page_and_its_resolution(self):
        for orientation, turn in enumerate(STORED_AS, 2):
            exif = Image.Exif()
            exif[274] = orientation
            dpi = (204, 98) if orientation < 5 else (98, 204)
            for extension in ("jpg", "png", "webp"):
                options = {"exif": exif, "dpi": dpi, "quality": 98, "lossless": True}
                PAGE.transpose(turn).save(f"in/{orientation}.{extension}", **options)
            for mode in ("L", "P"):
                PAGE.convert(mode).transpose(turn).save(
                    f"in/{orientation}{mode}.tif", tiffinfo={274: orientation}, dpi=dpi
                )
        self.assert_all_give(PAGE, tolerance=0.003)
        for name in files_in("out"):
            if "webp" not in name:
                with Image.open(f"out/{name}") as image:
                    self.assertEqual([round(value) for value in image.info["dpi"]], [204, 98], name)

    def test_outputs_have_one_bit_and_the_resolution(self):
        exif = Image.Exif()
        exif.update({282: 204.0, 283: 98.0})
        PAGE.save("in/exif.webp", exif=exif, lossless=True)
        PAGE.save("in/page.bmp", dpi=(204, 98))
        self.nick("binarize", "in", "-o", "out", "--format", "tif")
        self.nick("binarize", "in/page.bmp", "-o", "page.pbm")
        self.nick("binarize", "in/page.bmp", "-o", "page.pgm")
        Path("piped.png").write_bytes(
            self.nick("binarize", "-", "-o", "-", input=Path("in/page.bmp").read_bytes()).stdout
        )
        for name in ("out/exif.tif", "out/page.tif", "page.pbm", "page.pgm", "piped.png"):
            np.testing.assert_array_equal(pixels(name), pixels("page.pbm"))
            with Image.open(name) as image:
                self.assertEqual(image.mode, "L" if name == "page.pgm" else "1")
                if name.endswith(".tif"):
                    self.assertEqual((image.info["compression"], image.info["dpi"]), ("group4", (204, 98)))


class Documents(ProgramTest):
    def test_pages_keep_their_order_size_and_resolution(self):
        names = [f"in/{number}.tif" for number in range(7)]
        for number, name in enumerate(names):
            draw_text(f"Page {number}", (300 + 400 * (number % 3), 131)).save(name, dpi=(100 + number, 200))
        tool("tiffcp", *names, "book.tif")
        self.nick("threshold", "in", "-o", "singly")
        for output in ("all.tif", "all.pdf", "numbered"):
            self.nick("threshold", "book.tif", "-o", output, "--jobs", "3")
        tool("qpdf", "--check", "all.pdf")
        self.nick("binarize", "all.pdf", "-o", "from pdf/book.png")
        self.assertEqual(
            files_in("numbered"), {f"book-000{n + 1}.png": files_in("singly")[f"{n}.png"] for n in range(7)}
        )
        self.assertEqual(files_in("from pdf"), files_in("numbered"))
        with Image.open("all.tif") as book:
            self.assertEqual(book.n_frames, 7)
            for number in range(7):
                book.seek(number)
                self.assertEqual(book.info["dpi"], (100 + number, 200))
                np.testing.assert_array_equal(book.convert("L"), pixels(f"singly/{number}.png"))

    def test_a_pdf_gives_back_the_size_of_its_scan(self):
        for width in range(2475, 2487):
            BILEVEL.crop((0, 0, width, 77)).save(f"in/{width}.png", dpi=(300, 300))
        self.nick("binarize", "in", "-o", "pdfs", "--format", "pdf")
        Path("pdfs/2475.pdf").write_bytes(b"\r\n" + Path("pdfs/2475.pdf").read_bytes() + bytes(9000))
        self.nick("binarize", "pdfs", "-o", "out")
        for name in files_in("in"):
            np.testing.assert_array_equal(pixels(f"out/{name}"), pixels(f"in/{name}"))

    def test_a_stamp_or_a_background_does_not_set_the_resolution(self):
        PAGE.save("scan.pdf", resolution=100)
        Image.new("L", (4, 1), 255).save("background.pdf", resolution=1)
        Image.new("L", (600, 600), 255).save("stamp.pdf", resolution=2400)
        self.nick("threshold", "background.pdf", "-o", "background.png")
        self.assertEqual(pixels("background.png").shape, (300, 1200))
        tool("qpdf", "scan.pdf", "--overlay", "stamp.pdf", "--", "stamped.pdf")
        self.nick("threshold", "stamped.pdf", "-o", "stamped.png")
        self.assertEqual(pixels("stamped.png").shape, GREY.shape)

    def test_a_turned_pdf_under_an_awkward_name(self):
        BILEVEL.transpose(T.ROTATE_90).save("sideways.pdf", resolution=203)
        name = "-f $(touch x); 'é'.PDF"
        tool("qpdf", "--rotate=90", "sideways.pdf", f"./{name}")
        self.nick("binarize", "-o", "page.png", "--", name)
        np.testing.assert_array_equal(pixels("page.png"), BILEVEL.convert("L"))
        self.assertEqual(self.nick("ocr", "-", input=Path(name).read_bytes()).stdout, b"Harbour lights\n")
        without_poppler = os.environ | {"PATH": "/none"}
        self.nick("ocr", "sideways.pdf", env=without_poppler)
        tool("qpdf", "sideways.pdf", "--overlay", f"./{name}", "--", "twice.pdf")
        self.assertIn("install poppler-utils", self.nick("ocr", "twice.pdf", status=1, env=without_poppler).stderr)
        tool("qpdf", "--encrypt", "secret", "secret", "256", "--", "sideways.pdf", "locked.pdf")
        self.assertIn("password", self.nick("ocr", "locked.pdf", status=1).stderr)


class Refusals(ProgramTest):
    def assert_all_refused(self, cause, *options, **run_options):
        said = self.nick("threshold", "in", "-o", "out", *options, status=1, **run_options).stderr
        for name in files_in("in"):
            self.assertRegex(said, f"nick: in/{name}: .*{cause}")
        self.assertFalse(files_in("out"))

    def save_in_every_format(self):
        for extension in ("png", "jpg", "tif", "webp", "jp2", "j2k", "bmp", "pgm", "gif", "pdf"):
            PAGE.save(f"in/page.{extension}")
        BILEVEL.save("in/book.tif", compression="group4", save_all=True, append_images=[BILEVEL] * 2)

    def test_truncated(self):
        self.save_in_every_format()
        for name, content in files_in("in").items():
            Path("in", name).write_bytes(content[: len(content) * 9 // 10])
            Path("in", f"short {name}").write_bytes(content[:40])
        self.assert_all_refused("truncated")

    def test_a_hole_in_the_pixels(self):
        BILEVEL.save("in/page.tif", compression="group4")
        BILEVEL.save("in/page.pdf")
        with Image.open("in/page.tif") as image:
            start, length = image.tag_v2[273][0], image.tag_v2[279][0]
        half = Path("in/page.tif").read_bytes()[start + length // 2 : start + length]
        for name, content in files_in("in").items():
            Path("in", name).write_bytes(content.replace(half, bytes(len(half))))
        self.assert_all_refused("(damaged|CCITTFax)")

    def test_the_pixel_limit_is_adjustable(self):
        self.save_in_every_format()
        self.assert_all_refused("413x131 pixels, more than the limit of 54102", "--max-pixels", "54102")
        self.nick("threshold", "in", "-o", "out", "--max-pixels", "54103")

    def test_a_gigapixel_is_refused_from_its_header_under_a_memory_cap(self):
        header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", 40000, 30000, 8, 0, 0, 0, 0))
        Path("in/a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT", zlib.compress(bytes(99))))
        Path("in/a.pgm").write_bytes(b"P5 40000 30000 255\n" + bytes(99))
        for name, size in (("in/a.jpg", struct.pack(">HH", 131, 413)), ("in/a.bmp", struct.pack("<II", 413, 131))):
            PAGE.save(name)
            large = struct.pack(">HH", 30000, 40000) if len(size) == 4 else struct.pack("<II", 40000, 30000)
            Path(name).write_bytes(Path(name).read_bytes().replace(size, large, 1))

        def cap():
            resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))

        self.assert_all_refused("40000x30000 pixels, more than the limit", "--jobs", "2", preexec_fn=cap)
        said = self.nick("threshold", "in/a.png", "-o", "a.png", "--max-pixels", "2e9", status=1, preexec_fn=cap).stderr
        self.assertIn("not enough memory", said)

    def test_what_is_no_page(self):
        for extension in ("gif", "webp"):
            PAGE.save(f"in/film.{extension}", save_all=True, append_images=[PAGE.rotate(180)])
        self.assert_all_refused("an animation")
        Path("web.avif").write_bytes(b"\0\0\0\x18ftypavif" + bytes(99))
        self.assertIn("AVIF format", self.nick("ocr", "web.avif", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
