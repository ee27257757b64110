#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""An output is what its name and its options say, and gives nothing away. Usage: check_outputs.py BUILD_FOLDER"""

import io
import os
import subprocess
import time
import unittest
from pathlib import Path

import numpy as np
import pikepdf
from pdfs import SCAN, PdfTest, words_of
from PIL import Image, ImageCms
from program import NICK, ProgramTest, add_book, add_pages, draw_text, files_in, pixels, tool


def mode_of(path):
    return os.stat(path).st_mode & 0o777


class Permissions(ProgramTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.umask, os.umask(0o022))
        add_pages("a.png", "b.png")

    def test_an_output_is_no_more_readable_than_its_inputs(self):
        add_book("c.tif", 2)
        for given, expected in ((0o600, 0o600), (0o400, 0o600), (0o640, 0o640), (0o604, 0o600), (0o666, 0o644)):
            for name in ("b.png", "c.tif"):
                os.chmod(f"in/{name}", given)
            out = f"out{given}"
            self.nick("ocr", "in", "-o", out, "--format", "txt,pdf")
            self.nick("binarize", "in", "-o", out)
            self.nick("threshold", "in", "--join", "-o", f"{out}/joined.tif")
            self.nick("compare", f"{out}/a.png", f"{out}/b.png", "--diff", f"{out}/diff.png")
            with open("in/b.png", "rb") as page:
                self.nick("threshold", "-", "-o", f"{out}/piped.png", stdin=page)
            modes = {name: mode_of(f"{out}/{name}") for name in files_in(out)}
            self.assertEqual(modes, {name: 0o644 if name.startswith("a.") else expected for name in modes})

    def test_a_report_is_no_more_readable_than_its_inputs(self):
        for given in (0o644, 0o600):
            os.chmod("in/b.png", given)
            for more in ((), ("--resume",)):
                self.nick("threshold", "in", "-o", "out", "--report", "report.jsonl", *more)
                self.assertEqual((mode_of("report.jsonl"), mode_of("out/.nick-resume.jsonl")), (given, given))

    def test_a_replaced_output_takes_the_stricter_mode(self):
        for name, older, given in (("a", 0o644, 0o600), ("b", 0o600, 0o644)):
            Path(f"{name}.txt").touch(older)
            os.chmod(f"in/{name}.png", given)
            self.nick("ocr", f"in/{name}.png", "-o", f"{name}.txt")
            self.assertEqual(mode_of(f"{name}.txt"), 0o600)

    @unittest.skipUnless(os.getuid() == 0, "only root can give a file to any group")
    def test_another_group_is_not_let_in(self):
        os.chown("in/a.png", -1, 4242)
        os.chmod("in/a.png", 0o640)
        self.nick("threshold", "in/a.png", "-o", "a.png")
        self.assertEqual(mode_of("a.png"), 0o600)

    def test_the_temporary_file_is_private_too(self):
        add_book("c.tif", 200)
        os.chmod("in/c.tif", 0o600)
        with subprocess.Popen([NICK, "ocr", "-q", "in/c.tif", "-o", "c.txt"]) as process:
            while not Path(".c.txt.part").exists() and process.poll() is None:
                time.sleep(0.005)
            mode = mode_of(".c.txt.part")
            process.terminate()
        self.assertEqual(mode, 0o600)


class Photographs(PdfTest):
    def test_a_pdf_takes_the_picture_and_its_profile_and_nothing_else(self):
        exif = Image.Exif()
        exif[271], exif[274], exif[0x8825] = "Cameramaker", 1, {1: "N", 28: "Secretplace"}
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        for is_progressive in (False, True):
            jpeg = io.BytesIO()
            SCAN.convert("RGB").save(jpeg, "JPEG", exif=exif, icc_profile=profile, progressive=is_progressive)
            data = jpeg.getvalue()
            last_scan = data.rindex(b"\xff\xda")
            others = b"\xff\xfe\0\x0fSecretcomment" + b"\xff\xe1\0\x0bSecretxmp" + b"\xff\xed\0\x0cSecretiptc"
            Path("a.jpg").write_bytes(data[:last_scan] + others + data[last_scan:] + b"Secretvideo")
            self.convert("a.jpg")
            self.assertNotRegex(Path("out.pdf").read_bytes().decode("latin-1"), "Secret|Cameramaker|Exif")
            with pikepdf.open("out.pdf") as pdf:
                (image,) = pdf.pages[0].images.values()
                self.assertEqual(image.ColorSpace[1].read_bytes(), profile)
                np.testing.assert_array_equal(pixels(io.BytesIO(image.read_raw_bytes())), pixels("a.jpg"))

    def test_the_colour_profile_goes_where_the_colours_go(self):
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        tinted = Image.merge("RGB", (SCAN, SCAN, SCAN.point(lambda value: value * 4 // 5)))
        page = tinted.rotate(3, Image.Resampling.BICUBIC, expand=True, fillcolor=(255, 255, 204))

        def profile_of(name):
            if not name.endswith(".pdf"):
                with Image.open(name) as image:
                    return image.info.get("icc_profile")
            with pikepdf.open(name) as pdf:
                (image,) = pdf.pages[0].images.values()
                return image.ColorSpace[1].read_bytes() if isinstance(image.ColorSpace, pikepdf.Array) else None

        names = ["a.png", "a.tif", "a.jpg", "a.webp"]
        for name in names:
            page.save(name, icc_profile=profile, dpi=(200, 200))
        tool("heif-enc", "a.png", "-o", "a.heic")
        for name in [*names, "a.heic"]:
            for more in (("--straighten",), ()):
                self.convert(name, *more, output="a.pdf")
                self.assertEqual(profile_of("a.pdf"), profile, (name, more))
        for name, output in (("a.pdf", "b.pdf"), ("a.jpg", "b.png"), ("a.png", "b.tif"), ("a.tif", "b.jpg")):
            self.nick("straighten", name, "-o", output, "--picture", "original")
            self.assertEqual(profile_of(output), profile, output)
            self.nick("binarize", name, "-o", output)
            self.assertIsNone(profile_of(output))

    def test_a_picture_with_a_palette_stays_exact(self):
        noise = np.random.default_rng(2).integers(40, size=(*SCAN.size[::-1], 3))
        page = Image.fromarray((np.array(SCAN)[..., None] * [0.8, 0.7, 0.6] + noise).astype("u1")).quantize(16)
        for name, options in (("a.png", {}), ("a.gif", {}), ("a.tif", {"compression": "tiff_lzw"})):
            page.save(name, **options)
            self.convert(name)
            with pikepdf.open("out.pdf") as pdf:
                (image,) = pdf.pages[0].images.values()
                self.assertEqual(image.read_bytes(), page.convert("RGB").tobytes(), name)

    def test_inks_are_shown_as_their_profile_says(self):
        profile = next(Path("/usr/share").glob("*/**/default_cmyk.icc"))  # Ghostscript's
        inks = Image.new("CMYK", (64, 64), (200, 20, 180, 20))
        expected = ImageCms.profileToProfile(inks, str(profile), ImageCms.createProfile("sRGB"), outputMode="RGB")
        for name in ("a.jpg", "a.tif"):
            inks.save(name, icc_profile=profile.read_bytes())
            self.nick("straighten", name, "-o", "b.png", "--picture", "original")
            np.testing.assert_allclose(Image.open("b.png").getpixel((30, 30)), expected.getpixel((30, 30)), atol=3)

    def test_a_pdf_keeps_sixteen_bits(self):
        deep = (np.array(SCAN, int) * 250 + np.random.default_rng(1).integers(1500, size=SCAN.size[::-1])).astype("u2")
        Image.fromarray(deep).save("a.png", dpi=(200, 200))
        self.convert("a.png")
        with pikepdf.open("out.pdf") as pdf:
            (image,) = pdf.pages[0].images.values()
            np.testing.assert_array_equal(np.frombuffer(image.read_bytes(), ">u2").reshape(deep.shape), deep)
        self.assertEqual(self.nick("ocr", "out.pdf").stdout, self.nick("ocr", "a.png").stdout)

    def test_the_resolution_stays(self):
        SCAN.save("a.png", dpi=(200, 100))
        for name in ("b.jpg", "b.JPEG", "b.bmp"):
            self.nick("straighten", "a.png", "-o", name)
            with Image.open(name) as image:
                np.testing.assert_allclose(image.info["dpi"], (200, 100), atol=0.1)

    def test_binarize_sees_colours(self):
        page = Image.new("RGB", SCAN.size, (200, 200, 200))
        page.paste((228, 224, 0), mask=SCAN.point(lambda value: 255 - value))
        page.save("a.png")
        self.nick("binarize", "a.png", "-o", "b.png")
        self.assertGreater(np.corrcoef(pixels("b.png").flat, np.array(SCAN).flat)[0, 1], 0.8)


class Names(ProgramTest):
    def test_an_extension_that_is_not_written_is_wrong_usage(self):
        add_pages("a.png")
        for command in ("ocr", "ocr --format txt", "ocr --format txt,pdf", "binarize", "binarize --format png"):
            for name in ("a.rtf", "a.odt", "a.docx"):
                self.assertIn(name[1:], self.nick(*command.split(), "in/a.png", "-o", name, status=2).stderr)
        self.nick("ocr", "in/a.png", "--format", "json", "-o", "a.txt", status=2)
        self.nick("binarize", "in/a.png", "--format", "png", "-o", "a.bmp", status=2)
        self.assertEqual(os.listdir(), ["in"])
        self.nick("ocr", "in/a.png", "-o", "version.2/")
        self.assertEqual(list(files_in("version.2")), ["a.txt"])


class Resume(ProgramTest):
    def test_a_truncated_output_is_made_again(self):
        SCAN.save("in/a.png")
        for command, formats in (("ocr", ["txt,tsv,hocr,alto,json,pdf"]), ("binarize", ["png", "tif", "pbm", "jpg"])):
            for name in formats:
                arguments = (command, "in", "-o", name, "--format", name, "--resume")
                self.nick(*arguments)
                whole = files_in(name)
                for share, has_records in ((0.5, True), (0.98, True), (0.5, False)):
                    for file, content in whole.items():
                        os.truncate(f"{name}/{file}", int(share * len(content)))
                    if not has_records:
                        os.remove(f"{name}/.nick-resume.jsonl")
                    self.nick(*arguments)
                    self.assertEqual(files_in(name), whole)

    def test_a_correction_that_shortens_a_text_stays(self):
        SCAN.save("in/a.png")
        self.nick("ocr", "in", "-o", "out")
        corrected = Path("out/a.txt").read_text().replace("Harbour", "Port")
        Path("out/a.txt").write_text(corrected)
        self.nick("ocr", "in", "-o", "out", "--resume")
        self.assertIn("1 already there", self.nick("ocr", "in", "-o", "out", "--resume").stderr)
        self.assertEqual(Path("out/a.txt").read_text(), corrected)


class Pages(PdfTest):
    def test_only_the_chosen_pages_in_their_order(self):
        add_book("a.tif", 8)
        self.nick("threshold", "in/a.tif", "-o", "a.pdf")
        for given in ("in/a.tif", "a.pdf"):
            for pages in ("3-4,7-8", "8, 7,3–4,4", "3,4,7-"):
                self.convert(given, "--pages", pages)
                self.assertEqual(words_of("out.pdf"), [f"Chapter {number}" for number in (2, 3, 6, 7)])

    def test_numbered_files_keep_their_numbers_and_their_neighbours(self):
        add_book("a.tif", 5)
        for pages in ("2-3", "5"):
            self.nick("threshold", "in", "-o", "out", "--pages", pages)
        self.assertEqual(set(files_in("out")), {"a-0002.png", "a-0003.png", "a-0005.png"})
        draw_text("Chapter 4").save("last.png")
        self.nick("threshold", "last.png", "-o", "expected.png")
        self.nick("threshold", "in/a.tif", "-o", "one.png", "--pages", "5")
        for name in ("one.png", "out/a-0005.png"):
            np.testing.assert_array_equal(pixels(name), pixels("expected.png"))

    def test_other_pages_are_not_resumed(self):
        add_book("a.tif", 3)
        for pages in ("1", "2"):
            self.nick("ocr", "in", "-o", "out", "--pages", pages, "--resume")
        self.assertEqual(Path("out/a.txt").read_text(), "Chapter 1\n")

    def test_mistakes(self):
        add_book("a.tif", 3)
        for pages in ("0", "3-1", "1,,2", "one", "-2", "1.5", "", "99999999999"):
            self.assertIn("--pages has", self.nick("ocr", "in", "--pages", pages, status=2).stderr)
        said = self.nick("ocr", "in", "-o", "out", "--pages", "2-4", status=1).stderr
        self.assertIn("page 4, but it has only 3", said)
        self.assertEqual(files_in("out"), {})


if __name__ == "__main__":
    unittest.main()
