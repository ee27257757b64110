# SPDX-License-Identifier: Apache-2.0
"""Sets lines down one column after another, and around whatever stands in their way."""

from dataclasses import replace

from reader.page import BAR, Box, Page, Role, Type
from reader.prose import SANS, SERIF, Author, Family


class Full(Exception):
    """The last column has no more room."""


class Style:
    """The habits of one publication."""

    def __init__(self, dice: Author, body: Family) -> None:
        self.body = body
        self.display = dice.family(SERIF + SANS, body.plain.size) if dice.chance(0.5) else body
        self.leading = dice.scale(1.05, 1.55) if dice.chance(0.82) else dice.between(1.55, 2.2)
        self.justified = dice.chance(0.55)
        self.indent = dice.pick([0, dice.between(0.8, 3)])
        self.skip = dice.pick([0, 0, dice.between(0.2, 1)]) if self.indent else dice.pick([1, dice.between(0.35, 1.3)])
        self.heading_side = dice.pick([0, 0, 0.5])
        self.sentences = dice.pick([2, 4, 6, 10])
        self.after_stop = dice.pick([0, 0, 0, 1])  # further spaces
        self.redacts = dice.chance(0.05)
        self.set_apart = dice.pick([""] * 8 + [":;?!", ".,:;?!"])  # the stops that have a space before them
        self.runs_in = dice.chance(0.15)  # a paragraph begins with a few bold words


class Flow:
    def __init__(self, page: Page, dice: Author, style: Style, columns: list[Box]) -> None:
        self.page, self.dice, self.style, self.columns = page, dice, style, columns[1:]
        self.left, self.y, self.right, self.bottom = columns[0]
        self.top = self.y
        self.holes: list[Box] = []

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def size(self) -> float:
        return self.style.body.plain.size

    def skip(self, lines: float) -> None:
        self.y += lines * self.size * self.style.leading * (self.y > self.top)

    def room(self, height: float, whole: bool = True) -> tuple[float, float]:
        """Moves on until this height is free, across the `whole` column or enough of it. Gives the free span."""
        while True:
            if self.y + height > self.bottom:
                if not self.columns:
                    raise Full
                self.left, self.y, self.right, self.bottom = self.columns.pop(0)
                self.top = self.y
                continue
            left, right = self.left, self.right
            for hole in self.holes:
                if hole[1] < self.y + height and hole[3] > self.y and hole[0] < right and hole[2] > left:
                    left, right = (left, hole[0]) if hole[0] - left > right - hole[2] else (hole[2], right)
            if right - left >= (self.width if whole else min(7 * self.size, self.width)) - 0.01:
                return left, right
            self.y += self.size * self.style.leading

    def row(self, face: Type, leading: float = 0) -> float:
        """Starts a line across the whole column, and gives its baseline."""
        pitch = face.size * (leading or self.style.leading)
        self.go_on(pitch, True)
        return self.y - pitch + 0.85 * face.size

    def go_on(self, pitch: float, whole: bool) -> tuple[float, float]:
        before = self.y
        span = self.room(pitch, whole)
        if self.y != before:
            self.page.start_block(self.page.roles[-1])
        self.page.start_line()
        self.y += pitch
        return span

    def text(
        self,
        text: str,
        face: Type,
        role: Role = Role.PARAGRAPH,
        indents: tuple[float, float] = (0, 0),
        side: float | None = None,
        mark: str = "",
        leading: float = 0,
    ) -> None:
        """A block, whose first line and later lines have these `indents`. A `mark` hangs before the first."""
        for stop in self.style.set_apart:
            text = (text + " ").replace(stop + " ", f" {stop} ")
        page, dice, words, first = self.page, self.dice, text.split()[::-1], True
        bold = dice.whole(1, 3) * (self.style.runs_in and face is self.style.body.plain and side is None)
        pitch, space = face.size * (leading or self.style.leading), face.width(" ")
        page.start_block(role)
        while words:
            left, right = self.go_on(pitch, False)
            baseline, x = self.y - pitch + 0.85 * face.size, left + indents[not first]
            if first and mark:
                x = max(page.write(mark, x, baseline, face) + space, left + indents[1])
            line, free, first = [words.pop()], right - x, False
            while words and face.width(" ".join(line)) + space + face.width(words[-1]) <= free:
                line.append(words.pop())
            if words and side is None and len(words[-1]) > 6 and self.style.justified and dice.chance(0.7):
                cut = dice.whole(2, len(words[-1]) - 3)
                if face.width(" ".join([*line, words[-1][:cut] + "-"])) <= free:
                    line.append(words[-1][:cut] + "-")
                    words[-1] = words[-1][cut:]
            spare = free - face.width(" ".join(line))
            stretch = spare / max(len(line) - 1, 1) if words and side is None and self.style.justified else 0
            x += spare * (side or 0)
            for word in line:
                hidden = self.style.redacts and len(word) > 4 and dice.chance(0.15)
                shown = BAR * max(int(face.width(word) / face.size / 0.77), 2) if hidden else word
                x = page.write(shown, x, baseline, face) + space + stretch
                page.words[-1].weight *= 1.5 if (bold := bold - 1) >= 0 else 1
                x += space * self.style.after_stop * (word[-1] in ".?!" and not stretch and spare > 2 * space)

    def within(self, box: Box, factor: float = 1, light: bool = False) -> "Flow":
        """A flow of its own in this box, with type that is `factor` times as large."""
        style = Style(self.dice, self.style.body.times(factor))
        for family in {id(each): each for each in (style.body, style.display)}.values():
            family.plain, family.bold, family.italic = (
                replace(face, light=light) for face in (family.plain, family.bold, family.italic)
            )
        return Flow(self.page, self.dice, style, [box])


def split(box: Box, count: int, gutter: float) -> list[Box]:
    """Columns of equal width."""
    pitch = (box[2] - box[0] + gutter) / count
    return [(box[0] + i * pitch, box[1], box[0] + (i + 1) * pitch - gutter, box[3]) for i in range(count)]
