# SPDX-License-Identifier: Apache-2.0
"""An OCRmyPDF plugin that reads with cv::nick: `ocrmypdf --plugin opencv_nick.ocrmypdf in.pdf out.pdf`."""

from __future__ import annotations

import logging
from argparse import ArgumentParser
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import pikepdf
from ocrmypdf import OcrEngine, OrientationConfidence, hookimpl
from ocrmypdf.builtin_plugins import tesseract_ocr
from ocrmypdf.exceptions import BadArgsError, MissingDependencyError

import opencv_nick as nick

log = logging.getLogger(__name__)
ENGINES = ("auto", "tesseract", "neural", "best")
MIN_GAP = 0.3  # between two words, in the height of their line


@cache
def make_reader(
    engine: str, models: str | None, languages: str, seconds: float, variables: tuple[str, ...]
) -> nick.OCR:
    params = nick.OCRParams(timeLimit=seconds, variables=variables)
    if engine == "tesseract":
        return nick.OCR.createTesseract(languages, params)
    if engine == "auto" and not models:
        return nick.OCR.create(languages, params)
    create = nick.OCR.createNeural if engine == "neural" else nick.OCR.createBest
    return create(models, languages, params)


def engine_of(options: Any) -> str:
    return getattr(options, "nick_engine", None) or "auto"


def reader_for(options: Any, seconds: float) -> nick.OCR:
    models = getattr(options, "nick_models", None)
    given = {
        "tessedit_pageseg_mode": options.tesseract.pagesegmode,
        "user_words_file": options.tesseract.user_words,
        "user_patterns_file": options.tesseract.user_patterns,
    }
    variables = tuple(f"{name}={value}" for name, value in given.items() if value is not None)
    return make_reader(engine_of(options), models and str(models), "+".join(options.languages), seconds, variables)


def recognize(image: Path, options: Any, seconds: float) -> nick.OCRResult:
    """As in OCRmyPDF itself, a page that takes longer gives nothing, and a limit of 0 asks for no reading."""
    dpi, page = nick.readPage(image, keepColor=True)
    if seconds > 0:
        try:
            return reader_for(options, seconds).recognize(page, dpi)
        except TimeoutError:
            log.warning("The page took longer to read than the %g seconds that are allowed.", seconds)
    return nick.OCRResult(imageSize=(page.shape[1], page.shape[0]))


def read_text(image: Path, text_file: Path, options: Any) -> nick.OCRResult:
    result = recognize(image, options, options.tesseract.timeout)
    text_file.write_text(result.text, encoding="utf-8")
    if unread := sum(region.type == nick.REGION_UNREAD for region in result.regions):
        log.warning("What looks like text could not be read in %d places.", unread)
    return result


def open_gaps(result: nick.OCRResult) -> None:
    """OCRmyPDF sets a line in type as high as its box, and viewers join words that are then close for their size."""
    for index, words in groupby(sorted(result.words, key=lambda word: word.line), key=lambda word: word.line):
        _, _, length, size = result.lines[index].box
        gap = round(MIN_GAP * size)
        across = sorted(words, key=lambda word: 2 * word.box[0] + word.box[2]) if length > size else []
        # The boxes of Tesseract's words may also overlap.
        for left, right in pairwise(across):
            (x, y, width, height), (start, top, breadth, depth) = left.box, right.box
            width -= min(max(x + width + gap - start, 0) // 2, width // 2)
            moved = max(start, x + width + gap)
            left.box, right.box = (x, y, width, height), (moved, top, max(start + breadth - moved, gap, 1), depth)


def make_graftable(path: Path) -> None:
    """OCRmyPDF takes only a page's single content stream, and only a font that is named as Tesseract names its own."""
    font = pikepdf.Name("/f-0-0")
    with pikepdf.open(path, allow_overwriting_input=True) as document:
        page = document.pages[0]
        steps = [
            pikepdf.ContentStreamInstruction([font, step.operands[1]], step.operator)
            if str(step.operator) == "Tf"
            else step
            for step in pikepdf.parse_content_stream(page)
        ]
        page.Contents = document.make_stream(pikepdf.unparse_content_stream(steps))
        for _, own in list(page.Resources.get("/Font", pikepdf.Dictionary()).items()):
            page.Resources.Font = pikepdf.Dictionary({str(font): own})
        document.save()


class NickEngine(OcrEngine):
    @staticmethod
    def version() -> str:
        return nick.__version__

    @staticmethod
    def creator_tag(options: Any) -> str:
        return f"cv::nick {nick.__version__} ({engine_of(options)})"

    def __str__(self) -> str:
        return f"cv::nick {nick.__version__}"

    @staticmethod
    def languages(options: Any) -> set[str]:
        return set(options.languages)  # check_options() has loaded them

    @staticmethod
    def get_orientation(input_file: Path, options: Any) -> OrientationConfidence:
        result = recognize(input_file, options, options.tesseract.non_ocr_timeout)
        # OCRmyPDF turns a page from a confidence of 14 on. A word that is read with confidence is worth five.
        sure_words = sum(word.confidence >= 80 and len(word.text) > 2 for word in result.words)
        return OrientationConfidence(round(result.angle / 90) % 4 * 90, min(5.0 * sure_words, 30))

    @staticmethod
    def get_deskew(input_file: Path, options: Any) -> float:
        return (recognize(input_file, options, options.tesseract.non_ocr_timeout).angle + 45) % 90 - 45

    @staticmethod
    def generate_hocr(input_file: Path, output_hocr: Path, output_text: Path, options: Any) -> None:
        result = read_text(input_file, output_text, options)
        open_gaps(result)
        output_hocr.write_text(nick.formatPages([result], nick.FORMAT_HOCR), encoding="utf-8")

    @staticmethod
    def generate_pdf(input_file: Path, output_pdf: Path, output_text: Path, options: Any) -> None:
        """Adds the text to an empty page of the image's size."""
        result = read_text(input_file, output_text, options)
        dpi, _ = nick.readPage(input_file)
        width, height = (
            72 * pixels / (per_inch or 300) for pixels, per_inch in zip(result.imageSize, dpi, strict=True)
        )
        blank = output_pdf.with_suffix(".blank.pdf")
        with pikepdf.new() as document:
            document.add_blank_page(page_size=(width, height))
            document.save(blank)
        with nick.PageWriter.create(output_pdf, nick.FORMAT_PDF) as writer:
            writer.copyPage(nick.PageReader.create(blank), 0, result)
        make_graftable(output_pdf)


@hookimpl
def initialize(plugin_manager: Any) -> None:
    """The built-in engine would insist on the program tesseract. OCRmyPDF needs its options, so they are kept below."""
    plugin_manager.set_blocked(tesseract_ocr.__name__)


register_options = tesseract_ocr.register_options
filter_ocr_image = tesseract_ocr.filter_ocr_image


@hookimpl
def add_options(parser: ArgumentParser) -> None:
    tesseract_ocr.add_options(parser)  # type: ignore[no-untyped-call]
    group = parser.add_argument_group("cv::nick")
    group.add_argument(
        "--nick-engine", choices=ENGINES, help="By default best if its models are installed, or tesseract"
    )
    group.add_argument("--nick-models", metavar="DIR", help="The folder with the neural models")


def is_chosen(options: Any) -> bool:
    return options is None or options.ocr_engine in ("auto", "tesseract")


@hookimpl
def check_options(options: Any) -> None:
    if not is_chosen(options):
        return
    if engine_of(options) not in ENGINES:
        raise BadArgsError(f"nick_engine is {engine_of(options)!r}, but must be one of {', '.join(ENGINES)}")
    if options.tesseract.config or options.tesseract.oem is not None or options.tesseract.thresholding:
        log.warning("cv::nick ignores --tesseract-config, --tesseract-oem and --tesseract-thresholding.")
    try:
        reader_for(options, options.tesseract.timeout)
    except (RuntimeError, ValueError) as error:
        raise MissingDependencyError(str(error)) from error


@hookimpl
def get_ocr_engine(options: Any) -> OcrEngine | None:
    return NickEngine() if is_chosen(options) else None
