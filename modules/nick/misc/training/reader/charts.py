# SPDX-License-Identifier: Apache-2.0
"""Charts and diagrams. Their gridlines, bars and labels have much in common with a table."""

from dataclasses import dataclass

from reader.flow import Flow, split
from reader.page import Box, Type, fitted

FILLS = ("tint", "tint", "panel", "hatching", "hatching", "")


@dataclass
class Chart:
    """Its parts are laid around the plot, and each takes its room from that."""

    flow: Flow
    face: Type
    left: float
    top: float
    right: float
    bottom: float

    def __post_init__(self) -> None:
        self.dice, self.page, self.size = self.flow.dice, self.flow.page, self.face.size
        self.fills = [self.dice.pick(FILLS) for _ in range(self.dice.pick([1, 1, 2, 3, 5]))]

    def label(self, text: str, left: float, right: float, middle: float, side: float = 0.5) -> None:
        self.page.start_line()
        self.page.align(fitted(text, self.face, right - left), left, right, middle + self.size / 3, self.face, side)

    def scale(self, count: int) -> list[str]:
        step, first = self.dice.pick([1, 2, 5, 10, 20, 50, 250, 2000]), self.dice.pick([0, 0, 0, -2, 4])
        form = self.dice.pick(["{:,}", "{}", "{}", "{}%", "{:.1f}", "${}", "0.{:02}"])
        return [form.format((first + i) * step) for i in range(count)]

    def names(self, count: int) -> list[str]:
        kind, year = self.dice.whole(0, 3), self.dice.whole(1900, 2020)
        ranges = [f"{10 * i}-{10 * i + 9}" for i in range(count)]
        words = [self.dice.phrase(1, 2) for _ in range(count)]
        return [words, [str(year + i) for i in range(count)], ranges, self.scale(count)][kind]

    def bar(self, box: Box, fill: str, outlined: bool) -> None:
        self.page.art += [(fill, box)] * bool(fill)
        if outlined or not fill:
            self.page.frame(*box)

    def titles(self) -> None:
        dice, size = self.dice, self.size
        if dice.chance(0.5):
            self.page.start_block()
            self.label(dice.title(1, 7), self.left, self.right, self.top + size)
            self.top += size * dice.between(2, 3.5)
        if dice.chance(0.5):
            self.page.start_block()
            self.label(dice.title(1, 4), self.left, self.right, self.bottom - size, dice.pick([0.5, 0.5, 0]))
            self.bottom -= size * dice.between(1.7, 2.5)
        if dice.chance(0.5):
            text = fitted(dice.title(1, 3), self.face, self.bottom - self.top)
            self.page.start_block()
            self.page.write_upwards(
                text, self.left + size, (self.top + self.bottom + self.face.width(text)) / 2, self.face
            )
            self.left += size * dice.between(1.7, 2.5)

    def legend(self) -> None:
        """Beside the plot, below it or on it."""
        dice, size, place = self.dice, self.size, self.dice.pick(["beside", "below", "within"])
        count, wide, pitch = max(len(self.fills), 2), size * dice.between(6, 11), size * dice.between(1.2, 2)
        columns = min(dice.pick([2, 3, 5]), max(int((self.right - self.left) / wide), 1)) if place == "below" else 1
        high = pitch * -(-count // columns)
        if high > (self.bottom - self.top) / 2 or wide > (self.right - self.left) / 3:
            return
        x, y = dice.between(self.left + 4 * size, self.right - wide), self.top + dice.between(0, high)
        if place == "beside":
            x = self.right = self.right - wide
            self.right -= size
        elif place == "below":
            x, y = (self.left + self.right - columns * wide) / 2, self.bottom - high
            self.bottom = y - size
        self.page.start_block()
        for i in range(count):
            left, middle = x + i % columns * wide + size / 3, y + (i // columns + 0.5) * pitch
            self.bar(
                (left, middle - size / 3, left + 0.7 * size, middle + size / 3), self.fills[i % len(self.fills)], True
            )
            self.label(dice.title(1, 3), left + size, left + wide - size / 2, middle, 0)
        if dice.chance(0.5):
            self.page.frame(x, y, x + columns * wide, y + high)

    def axis_labels(self, lies: bool) -> tuple[list[float], list[float]]:
        """Gives the places of those along the bottom, and of those down the side. Bars that lie have names there."""
        dice, size, page = self.dice, self.size, self.page
        upwards = not lies and dice.chance(0.2) and self.bottom - self.top > 14 * size
        foot, self.bottom = self.bottom, self.bottom - size * (6 if upwards else 1.6)
        rows = dice.whole(3, min(max((self.bottom - self.top) / size / 1.4, 3), 14))
        texts = self.names(rows) if lies else self.scale(rows)[::-1]
        start, self.left = (
            self.left,
            self.left + min(max(map(self.face.width, texts)), 9 * size) + size * dice.between(0.5, 1),
        )
        ys = [self.top + (self.bottom - self.top) * ((i + 0.5) / rows if lies else i / (rows - 1)) for i in range(rows)]
        page.start_block()
        for text, y in zip(texts, ys, strict=True):
            self.label(text, start, self.left - size / 2, y, 1)
        if not lies and dice.chance(0.2):
            self.right -= 3.5 * size
            page.start_block()
            for text, y in zip(self.scale(rows)[::-1], ys, strict=True):
                self.label(text, self.right + size / 2, self.right + 3.5 * size, y, 0)
        count = dice.whole(2, max((self.right - self.left) / size / (1.6 if upwards else 3.2), 2))
        fields = split((self.left, 0, self.right, 0), count, 0)
        page.start_block()
        for text, (left, _, right, _) in zip(self.scale(count) if lies else self.names(count), fields, strict=True):
            if upwards:
                text = fitted(text, self.face, 5.3 * size)
                page.write_upwards(text, (left + right) / 2, self.bottom + size / 2 + self.face.width(text), self.face)
            else:
                page.align(
                    fitted(text, self.face, right - left - size / 2), left, right, foot - size / 4, self.face, 0.5
                )
        return [(left + right) / 2 for left, _, right, _ in fields], ys

    def grid(self, xs: list[float], ys: list[float]) -> None:
        dice, page, tick = self.dice, self.page, self.size * self.dice.pick([0, 0.3])
        plot = (self.left, self.top, self.right, self.bottom)
        page.art += [("tint", plot)] * dice.chance(0.25)
        page.rule(self.left, self.top, self.left, self.bottom)
        page.rule(self.left, self.bottom, self.right, self.bottom)
        if dice.chance(0.5):
            page.frame(*plot)
        end, top = dice.pick([self.right, self.right, self.left]), dice.pick([self.top, self.bottom, self.bottom])
        for y in ys:
            page.rule(self.left - tick, y, end, y, 0.3)
        shift = dice.pick([0, (xs[1] - xs[0]) / 2])
        for x in xs:
            page.rule(x + shift, top, x + shift, self.bottom + tick, 0.3)

    def bars(self, places: list[float], lies: bool) -> None:
        dice, size, outlined = self.dice, self.size, self.dice.chance(0.6)
        count, stacked = len(self.fills), dice.chance(0.3)
        span, room = (
            (places[1] - places[0]) * dice.between(0.4, 0.9),
            self.right - self.left if lies else self.bottom - self.top,
        )
        wide, kind, style = (
            span if stacked else span / count,
            dice.pick(["count", "percent", "decimal"]),
            dice.whole(0, 999),
        )
        has_values, unrest = dice.chance(0.5) and wide > size * (1 if lies else 2), dice.between(0.2, 1)
        for place in places:
            end = 0.0
            for i, fill in enumerate(self.fills):
                a, start = place - span / 2 + wide * i * (not stacked), end * stacked
                end = start + room * 0.88 * (1 - unrest * dice.between(0, 0.97)) / (count if stacked else 1)
                upright = (a, self.bottom - end, a + wide, self.bottom - start)
                box = (self.left + start, a, self.left + end, a + wide) if lies else upright
                self.bar(box, fill, outlined)
                if has_values and (not stacked or end - start > size * (3 if lies else 1.2)):
                    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
                    x, y = (x, y) if stacked else (box[2] + 2 * size, y) if lies else (x, box[1] - 0.7 * size)
                    self.page.start_block()
                    self.label(dice.figure(kind, style), x - 1.7 * size, x + 1.7 * size, y)

    def draw(self) -> None:
        dice, lies = self.dice, self.dice.chance(0.2)
        if self.bottom - self.top > 11 * self.size:
            self.titles()
        if dice.chance(0.6):
            self.legend()
        xs, ys = self.axis_labels(lies)
        self.grid(xs, [] if lies else ys)
        if lies or dice.chance(0.6):
            self.bars(ys if lies else xs, lies)
        else:
            self.page.art += [("curve", (self.left, self.top, self.right, self.bottom))] * len(self.fills)


def chart(flow: Flow, box: Box, face: Type) -> None:
    """One chart, or several small ones."""
    dice, size = flow.dice, face.size
    columns, rows = (
        max(min(dice.pick([1, 1, 1, 2, 3]), int(length / size / least)), 1)
        for length, least in ((box[2] - box[0], 18), (box[3] - box[1], 9))
    )
    pad, high = size * dice.pick([0, dice.between(0.3, 1.2)]), (box[3] - box[1]) / rows
    for row in range(rows):
        for left, top, right, bottom in split(
            (box[0], box[1] + row * high, box[2], box[1] + (row + 1) * high), columns, 0
        ):
            if pad:
                flow.page.frame(left, top, right, bottom)
            Chart(flow, face, left + pad, top + pad + size / 2, right - pad - size / 2, bottom - pad).draw()


def diagram(flow: Flow, box: Box, face: Type) -> None:
    """Boxes in rows, each with a few lines of its own."""
    dice, page, size = flow.dice, flow.page, face.size
    lines, count = dice.pick([1, 1, 2, 3, 4]), dice.whole(1, max(flow.width / size / 9, 1))
    high, is_regular, side = size * (1.25 * lines + 0.8), dice.chance(0.6), dice.pick([0, 0.5, 0.5])
    for top in range(int(box[1]), int(box[3] - high), int(high + size * dice.between(1, 4))):
        for left, _, right, _ in split(box, count if is_regular else dice.whole(1, count), size * dice.between(1, 2)):
            if dice.chance(0.2):
                continue
            texts = [
                fitted(dice.pick([dice.title(1, 4), dice.value()]), face, right - left - size) for _ in range(lines)
            ]
            if not is_regular:
                wide = max(map(face.width, texts)) + size
                left = dice.between(left, right - wide)
                right = left + wide
            page.start_block()
            for number, text in enumerate(texts, 1):
                page.start_line()
                page.align(text, left + size / 2, right - size / 2, top + 1.25 * size * number, face, side)
            page.frame(left, top, right, top + high)
