#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Makes scanned PDFs searchable with nick and with OCRmyPDF, and prints a Markdown table.

Each folder holds pages, with the text of NAME.png in NAME.gt.txt, and becomes one PDF. A language may follow a colon,
as in letters:fra. It needs Debian's ocrmypdf and python3-levenshtein.
"""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

import img2pdf
from Levenshtein import distance
from PIL import Image

PROGRAMS = {
    "`nick`": "nick ocr {scan} -o {output} -l {language} --quiet",
    "`nick`, mixed": "nick ocr {scan} -o {output} -l {language} --quiet --pdf-picture mixed",
    "OCRmyPDF": "ocrmypdf {scan} {output} -l {language} --quiet --output-type pdf",
}


def embeddable(path: Path) -> bytes:
    """The file as it is, unless it has the transparency that img2pdf refuses."""
    with Image.open(path) as image:
        if "A" not in image.mode:
            return path.read_bytes()
        opaque = io.BytesIO()
        image.convert("RGB").save(opaque, "png")
        return opaque.getvalue()


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


def character_error(pdf: Path, truths: list[str], *flags: str) -> float:
    text = subprocess.run(["pdftotext", *flags, pdf, "-"], check=True, capture_output=True, text=True).stdout
    pages = zip(text.split("\f")[:-1], truths, strict=True)
    return 100 * fmean(distance(folded(page), truth) / len(truth) for page, truth in pages)


def print_rows(folder: Path, language: str, scratch: Path) -> None:
    images = sorted(path for path in folder.iterdir() if path.suffix != ".txt")
    truths = [folded(image.with_suffix(".gt.txt").read_text()) for image in images]
    scan, output = scratch / "scan.pdf", scratch / "output.pdf"
    at_300_dpi = img2pdf.get_fixed_dpi_layout_fun((300, 300))
    with contextlib.redirect_stdout(io.StringIO()):  # img2pdf prints its settings
        scan.write_bytes(img2pdf.convert([embeddable(image) for image in images], layout_fun=at_300_dpi))
    label = f"{folder.name}, {len(images)} pages, {scan.stat().st_size / 1000:.0f} KB"
    for name, command in PROGRAMS.items():
        start = time.perf_counter()
        subprocess.run(
            [word.format(scan=scan, output=output, language=language) for word in command.split()], check=True
        )
        seconds, kilobytes = time.perf_counter() - start, output.stat().st_size / 1000
        errors = f"{character_error(output, truths):.1f} | {character_error(output, truths, '-raw'):.1f}"
        print(f"| {label} | {name} | {kilobytes:.0f} | {seconds:.1f} | {errors} |")
        label = ""


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(f"usage: {sys.argv[0]} BUILD_FOLDER FOLDER[:LANGUAGE]...")
    os.environ.update(PATH=f"{Path(sys.argv[1]).resolve()}/bin:{os.environ['PATH']}", OPENCV_NICK_DEVICE="cpu")
    print("| Scan | Program | KB | Seconds | Error, % | With `-raw` |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for argument in sys.argv[2:]:
            folder, _, language = argument.partition(":")
            print_rows(Path(folder), language or "eng", Path(scratch))


if __name__ == "__main__":
    main()
