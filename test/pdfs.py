# SPDX-License-Identifier: Apache-2.0
"""Makes PDFs for the checks, and looks into them with qpdf and Poppler."""

import io
import re
from pathlib import Path

import numpy as np
from PIL import Image
from program import ProgramTest, draw_lines, tool
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

LINES = ["Harbour lights shine over the water", "Every boat leaves before morning", "The captain signs his name"]
SCAN = draw_lines(LINES)
TYPED = "This line was typed and never scanned"
POINTS = (SCAN.width * 72 / 200, SCAN.height * 72 / 200)


def draw_scan(canvas, image=SCAN):
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=90)
    canvas.drawImage(ImageReader(jpeg), 0, 0, *POINTS)


def add_typed_and_scanned(name):
    """A typed page with a link to a scanned one, which has a note. Each has a bookmark."""
    canvas = Canvas(name, POINTS)
    canvas.setTitle("Harbour <records> & more")
    canvas.drawString(20, 50, TYPED)
    canvas.linkRect("", "scan", (20, 45, 200, 60))
    for page in ("typed", "scan"):
        canvas.bookmarkPage(page)
        canvas.addOutlineEntry(f"{page} of {Path(name).stem}", page)
        if page == "scan":
            draw_scan(canvas)
            canvas.textAnnotation("A note", Rect=(300, 2, 320, 22))
        canvas.showPage()
    canvas.save()


def words_of(pdf, *options):
    """Page by page, without the marks that pdftotext puts around text that runs from the right."""
    text = re.sub("[\u202a-\u202e]", "", tool("pdftotext", *options, pdf, "-"))
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def shown(pdf, page=1, dpi=200):
    tool("pdftoppm", "-r", str(dpi), "-f", str(page), "-singlefile", "-cropbox", pdf, "shown")
    with Image.open("shown.ppm") as image:
        return np.array(image).astype(int)


class PdfTest(ProgramTest):
    def convert(self, *arguments, output="out.pdf"):
        """Runs nick ocr, checks the PDF, and returns the messages."""
        said = self.nick("ocr", "-q", *arguments, "-o", output).stderr
        tool("qpdf", "--check", "--password=secret", output)
        return said
