# SPDX-License-Identifier: Apache-2.0
"""A page as the truth about it: its words in reading order, and whatever else is printed on it. Lengths are points."""

import functools
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import groupby
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

Box = tuple[float, float, float, float]  # left, top, right, bottom
UNIT = 200
BAR = "█"  # a word that has been blacked out
# The outputs of the sign network, after the one for any other mark.
SIGNS = {"-": 1, "–": 1, "+": 2, "•": 3, "■": 3, "☐": 4, "☒": 5, BAR: 6, ":": 7, "=": 8, "*": 9, ";": 10}


class Role(IntEnum):
    """In the order of the layout network's outputs."""

    UNKNOWN = -1
    PARAGRAPH = 0
    TITLE = 1
    HEADING = 2
    LIST_ITEM = 3
    CAPTION = 4
    FOOTNOTE = 5
    HEADER = 6
    FOOTER = 7
    TABLE = 8


@functools.cache
def font_file(name: str) -> str:
    for path in Path("/usr/share/fonts").rglob(f"{name}.[ot]tf"):
        return str(path)
    raise SystemExit(f"The font {name} is missing. doc/training.md lists the packages that are needed.")


@functools.lru_cache(512)
def font_of(name: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(name), pixels, layout_engine=ImageFont.Layout.BASIC)


@functools.cache
def glyph(name: str, character: str) -> tuple[float, ...]:
    """The advance, and the box of the ink from the pen's place on the baseline, at a size of 1."""
    font = font_of(name, UNIT)
    mask, (x, y) = font.getmask2(character, anchor="ls")
    left, top, right, bottom = mask.getbbox() or (0, 0, 0, 0)
    return tuple(length / UNIT for length in (font.getlength(character), x + left, y + top, x + right, y + bottom))


@functools.cache
def mean_run(name: str) -> float:
    """The mean length of the runs of ink in a row of pixels, at a size of 1."""
    sample = Image.new("L", (1600, 140))
    ImageDraw.Draw(sample).text((5, 5), "The quiet harbour 1874", 255, font_of(name, 100))
    ink = np.asarray(sample) > 127
    return float(ink.sum() / (ink[:, 1:] & ~ink[:, :-1]).sum() / 100)


@dataclass(frozen=True)
class Type:
    font: str
    size: float
    light: bool = False

    def width(self, text: str) -> float:
        return self.size * sum(glyph(self.font, character)[0] for character in text)

    def times(self, factor: float) -> "Type":
        return replace(self, size=self.size * factor)


def fitted(text: str, face: Type, width: float) -> str:
    while face.width(text) > width and len(text) > 1:
        text = text.rpartition(" ")[0] or text[:-1]
    return text


@dataclass
class Word:
    text: str
    box: Box  # of its ink
    baseline: float
    weight: float  # its mean run of ink
    block: int
    line: int
    cell: int = -1
    type: Type | None = None
    upwards: bool = False


@dataclass
class Cell:
    block: int
    row: int
    column: int
    rows: int = 1
    columns: int = 1


@dataclass
class Page:
    width: float
    height: float
    size: float  # of its main type
    kind: str = ""
    language: str = "eng"
    source: tuple[str, int] | None = None  # a PDF and one of its pages, if it is not drawn here
    words: list[Word] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)  # of each block
    cells: list[Cell] = field(default_factory=list)
    grids: list[int] = field(default_factory=list)  # the tables whose columns are ruled
    tabular: list[int] = field(default_factory=list)  # blocks such as the fields of a form, which may pass for tables
    rules: list[Box] = field(default_factory=list)
    art: list[tuple[str, Box]] = field(default_factory=list)  # by the names in reader.art
    lines: int = 0
    hides_words: bool = False  # they are printed on the other side only

    def start_block(self, role: Role = Role.PARAGRAPH, is_tabular: bool = False) -> None:
        self.tabular += [len(self.roles)] * is_tabular
        self.roles.append(role)
        self.start_line()

    def start_line(self) -> None:
        self.lines += 1

    def write(self, text: str, x: float, baseline: float, face: Type, space: float = 0) -> float:
        """Adds words to the current line, with `space` between them beyond the usual. Returns where they end."""
        cell = len(self.cells) - 1 if self.roles[-1] == Role.TABLE else -1
        gap = face.width(" ") + space
        for word in text.split():
            own = replace(face, font="DejaVuSans") if word[0] in "☐☒■" + BAR else face
            glyphs = [glyph(own.font, character) for character in word]
            end = x + own.width(word)
            top, bottom = min(each[2] for each in glyphs), max(each[4] for each in glyphs)
            right = end + own.size * (glyphs[-1][3] - glyphs[-1][0])
            box = (x + own.size * glyphs[0][1], baseline + own.size * top, right, baseline + own.size * bottom)
            weight = mean_run(own.font) * own.size
            self.words.append(Word(word, box, baseline, weight, len(self.roles) - 1, self.lines, cell, own))
            x = end + gap
        return x - gap

    def align(self, text: str, left: float, right: float, baseline: float, face: Type, side: float) -> None:
        """`side` is 0 for the left, 0.5 for the middle and 1 for the right."""
        self.write(text, left + side * (right - left - face.width(text)), baseline, face)

    def write_upwards(self, text: str, middle: float, bottom: float, face: Type) -> None:
        first, x = len(self.words), middle + 0.3 * face.size
        self.start_line()
        self.write(text, 0, 0, face)
        for word in self.words[first:]:
            word.box = (x + word.box[1], bottom - word.box[2], x + word.box[3], bottom - word.box[0])
            word.baseline, word.upwards = word.box[3], True

    def rule(self, left: float, top: float, right: float, bottom: float, weight: float = 0.5) -> None:
        self.rules.append((left - weight / 2, top - weight / 2, right + weight / 2, bottom + weight / 2))

    def frame(self, left: float, top: float, right: float, bottom: float) -> None:
        for y, x in ((top, left), (bottom, right)):
            self.rule(left, y, right, y)
            self.rule(x, top, x, bottom)

    def text(self) -> str:
        """A table without such rules is read line by line."""
        words = []
        for block, members in groupby(self.words, lambda word: word.block):
            own = list(members)
            if self.roles[block] == Role.TABLE and block not in self.grids:
                own.sort(key=lambda word: (round(word.baseline, 1), word.box[0]))
            words += own
        return " ".join(word.text for word in words if BAR not in word.text)
