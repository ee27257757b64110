# SPDX-License-Identifier: Apache-2.0
"""Born-digital pages from Debian's documentation. The order in which a PDF draws its words is taken for the truth."""

import ctypes
import gzip
import re
import statistics
import subprocess
import unicodedata
import zlib
from collections.abc import Sequence
from itertools import groupby, islice, pairwise
from pathlib import Path

import pypdfium2
from chance import Dice
from pypdfium2 import raw

from reader.page import Page, Role, Word

PACKAGES = ["texlive-publishers-doc", "r-doc-pdf", "gnuplot-doc", "debian-reference-fr", "debian-reference-de"]
# Their indexes, newsletters, leaflets and posters have columns.
MORE_PACKAGES = ["texlive-latex-base-doc", "texlive-latex-extra-doc"]
LANGUAGES = {".fr.": "fra", ".de.": "deu"}
ORDINARY = re.compile(r"[ -~\xa1-\xff‘’“”–—•…]*")


def fetch(folder: Path, packages: Sequence[str] = PACKAGES) -> list[Path]:
    """Unpacks the packages without installing them, and lists their documents."""
    if not folder.exists():
        (partial := folder.with_suffix(".partial")).mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", *packages], cwd=partial, check=True)
        for package in partial.glob("*.deb"):
            subprocess.run(["dpkg", "--extract", package, partial], check=True)
            package.unlink()
        for packed in partial.rglob("*.pdf.gz"):
            packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        partial.rename(folder)
    return sorted(path for path in folder.rglob("*.pdf") if not path.is_symlink())


def is_scored(document: Path) -> bool:
    """One in four. The documents of one TeX package share their layout, and so they stay together."""
    below = document.parts[document.parts.index("texlive-doc") + 2 :] if "texlive-doc" in document.parts else ()
    return zlib.crc32((below[0] if below else document.name).encode()) % 4 == 0


def words_of(text: pypdfium2.PdfTextPage, height: float) -> list[Word]:
    words: list[Word] = []
    apart, name, x, y = True, ctypes.create_string_buffer(80), ctypes.c_double(), ctypes.c_double()
    for i in range(text.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(text, i), 0xFFFD)).replace("\x02", "-")
        if character.isspace():
            apart = True
            continue
        left, bottom, right, top = text.get_charbox(i)
        box, character = (left, height - top, right, height - bottom), unicodedata.normalize("NFKC", character)
        if apart or left < words[-1].box[0] or left > words[-1].box[2] + 4:
            raw.FPDFText_GetFontInfo(text, i, name, len(name), None)
            raw.FPDFText_GetCharOrigin(text, i, x, y)
            boldness = 1.4 if re.search(rb"Bold|BX|Medi|Demi", name.value) else 1
            words.append(Word(character, box, height - y.value, boldness, 0, 0))
        else:
            old = words[-1].box
            words[-1].box = (old[0], min(old[1], box[1]), max(old[2], box[2]), max(old[3], box[3]))
            words[-1].text += character
        apart = False
    runs = (list(run) for _, run in groupby(words, lambda word: word.text == "."))
    words = [word for run in runs if run[0].text != "." or len(run) < 3 for word in run]  # a leader is no text
    return [word for word in words if word.box[2] > word.box[0] and word.box[3] > word.box[1]]


def mark_prose(page: Page) -> None:
    """A block is surely a paragraph if it has lines of many words that are flush left and nearly as long."""
    for block, members in groupby(page.words, lambda word: word.block):
        lines = [list(line) for _, line in groupby(members, lambda word: word.line)]
        if len(lines) < 3 or min(map(len, lines[:-1])) < 5:
            continue
        gaps = [after.box[0] - word.box[2] for line in lines for word, after in pairwise(line)]
        lefts, rights = [line[0].box[0] for line in lines[1:]], [line[-1].box[2] for line in lines[:-1]]
        is_flush = max(lefts) - min(lefts) < page.size / 3 and lines[0][0].box[0] > min(lefts) - page.size / 3
        if is_flush and max(gaps) < 1.5 * page.size and max(rights) - min(rights) < 4 * page.size:
            page.roles[block] = Role.PARAGRAPH


def group(page: Page) -> None:
    """Words that follow each other make lines, and lines at their usual pitch make blocks."""
    page.start_block(Role.UNKNOWN)
    start = page.words[0].box[0]
    for before, word in zip([page.words[0], *page.words], page.words, strict=False):
        drop = (word.baseline - before.baseline) / page.size
        if abs(drop) > 0.6 or word.box[0] < before.box[0]:
            is_indented = start + page.size / 2 < word.box[0] < start + 4 * page.size and before.text[-1] == "."
            if 0 < drop < 1.6 and word.box[0] < before.box[2] and not is_indented:
                page.start_line()
            else:
                page.start_block(Role.UNKNOWN)
            start = word.box[0]
        word.block, word.line = len(page.roles) - 1, page.lines
    mark_prose(page)
    ascents: dict[int, float] = {}
    for word in page.words:
        ascents[word.line] = max(ascents.get(word.line, 0), word.baseline - word.box[1])
    for word in page.words:
        word.weight *= 0.16 * max(ascents[word.line], 1)


def has_columns(page: pypdfium2.PdfPage) -> bool:
    """Whether its text goes far up and to the right, between two long stretches."""
    text, (width, height), fewest = page.get_textpage(), page.get_size(), 12
    runs = [text.get_rect(i) for i in range(text.count_rects())][fewest:-fewest]
    return any(b[1] - a[1] > height / 5 and b[0] > max(a[2], width / 4) for a, b in pairwise(runs))


def read(document: Path, most: int, in_columns: int = 0) -> list[Page]:
    """Some of its pages, leaving out those with little text or with fonts that do not name their characters."""
    pages, dice = [], Dice(zlib.crc32(document.name.encode()))
    try:
        file = pypdfium2.PdfDocument(document)
    except pypdfium2.PdfiumError:
        return []
    numbers, most = dice.numbers.permutation(len(file)).tolist(), most * (1 + len(file) // 100)
    columned = islice((i for i in numbers[most:][: 4 * in_columns] if has_columns(file[i])), in_columns)
    for number in [*numbers[:most], *columned]:
        own = file[number]
        width, height = own.get_size()
        if own.get_rotation() or own.get_bbox()[:2] != (0, 0) or max(width, height) > 900:
            continue
        words = words_of(own.get_textpage(), height)
        odd = sum(not ORDINARY.fullmatch(word.text) or not 0 < word.baseline < height for word in words)
        if len(words) < 30 or odd > len(words) / 50:
            continue
        size = 1.4 * statistics.quantiles((word.baseline - word.box[1] for word in words), n=4)[2]
        language = next((name for part, name in LANGUAGES.items() if part in document.name), "eng")
        kind = "in columns" if has_columns(own) else "document"
        page = Page(width, height, max(size, 4), kind, language, (str(document), number), words)
        group(page)
        for thing in own.get_objects((raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE), max_depth=1):
            left, bottom, right, top = thing.get_bounds()
            box, sides = (left, height - top, right, height - bottom), sorted((right - left, top - bottom))
            if thing.type == raw.FPDF_PAGEOBJ_IMAGE and sides[0] > 30:
                page.art.append(("photo", box))
            elif sides[0] < 2.5 and sides[1] > 8:
                page.rules.append(box)
        pages.append(page)
    return pages
