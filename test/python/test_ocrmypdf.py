# SPDX-License-Identifier: Apache-2.0
import os
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import opencv_nick as nick
import pikepdf
import pypdfium2
import pytest


def run(page, *options, status=0):
    """No program tesseract is on the PATH, so the text can only come from the plugin."""
    with nick.PageWriter.create("in.pdf") as writer:
        writer.addPage(page, (150, 150))
    command = [sys.executable, "-m", "ocrmypdf", "--plugin", "opencv_nick.ocrmypdf", "--output-type", "pdf", "-O0"]
    done = subprocess.run(
        [*command, *options, "in.pdf", "out.pdf"], capture_output=True, text=True, env={**os.environ, "PATH": ""}
    )
    assert done.returncode == status, done.stderr
    return pypdfium2.PdfDocument(Path("out.pdf").read_bytes())[0] if status == 0 else done.stderr


@pytest.mark.parametrize("renderer", ["auto", "sandwich"])
def test_the_text_lies_on_its_words(renderer, page):
    result = run(page, "--pdf-renderer", renderer, "--sidecar", "out.txt")
    text = result.get_textpage()
    assert text.get_text_range().split() == Path("out.txt").read_text().split()
    assert text.get_text_bounded(left=0, bottom=54, right=85, top=96).strip() == "Harbour"
    with pikepdf.open("out.pdf") as document:
        assert "cv::nick" in str(document.docinfo.Creator)


def test_a_page_is_turned_and_deskewed(page):
    padded = np.pad(page, ((100, 100), (0, 0)), mode="edge")
    skewed = cv2.warpAffine(
        padded, cv2.getRotationMatrix2D((350, 200), 4, 1), (700, 400), borderMode=cv2.BORDER_REPLICATE
    )
    result = run(np.rot90(skewed), "--rotate-pages", "--deskew")
    assert "Harbour lights" in result.get_textpage().get_text_range()
    assert abs(nick.OCR.create().recognize(result.render(scale=150 / 72).to_numpy()).angle) < 0.7


def test_close_words_stay_apart(root):
    page = nick.readPage(root / "samples/data/page.jpg")[1]
    skewed = cv2.warpAffine(page, cv2.getRotationMatrix2D((0, 0), -1, 1), page.shape[::-1], borderValue=255)
    run(skewed, "--sidecar", "out.txt")
    found = subprocess.check_output(["pdftotext", "-raw", "out.pdf", "-"], text=True)
    assert sorted(found.split()) == sorted(Path("out.txt").read_text().split())


def test_each_time_limit_concerns_its_own_step(page):
    turned = np.rot90(page)
    result = run(turned, "--rotate-pages", "--tesseract-timeout", "1e-6")
    assert (result.get_textpage().get_text_range(), result.get_width() > result.get_height()) == ("", True)
    result = run(turned, "--rotate-pages", "--tesseract-non-ocr-timeout", "1e-6")
    assert result.get_width() < result.get_height()
    assert "Harbour" in result.get_textpage().get_text_range()


def test_the_neural_engine(models, page):
    assert (
        "quiet water" in run(page, "--nick-engine", "neural", "--nick-models", models).get_textpage().get_text_range()
    )


def test_a_missing_language_is_named(page):
    assert "'klingon' is not installed" in run(page, "-l", "klingon", status=3)
