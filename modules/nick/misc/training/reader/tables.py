# SPDX-License-Identifier: Apache-2.0
"""Tables, with every kind of ruling and with none."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from reader.flow import Flow
from reader.page import Cell, Role, Type, fitted
from reader.parts import caption, fields
from reader.prose import FIGURES, MONO, Author


@dataclass
class Column:
    kind: str
    style: int
    side: float
    empty: float  # the chance of an empty cell
    prefix: str = ""  # it stands at the far left of the cell
    width: float = 0
    negative: float = 0  # the chance of a minus right before an amount

    def entry(self, dice: Author) -> str:
        if dice.chance(self.empty):
            return dice.pick(["", "", "", "-", "-", "–", "n/a"]) if self.style % 2 and self.kind in FIGURES else ""
        if self.kind in FIGURES:
            return "-" * dice.chance(self.negative) + dice.figure(self.kind, self.style)
        if self.kind == "unit":
            unit = dice.phrase(1, 1)[: dice.whole(1, 5)]
            return [unit.lower(), unit.upper(), unit][self.style % 3]
        most = {"name": 2, "label": 5, "text": 6 + self.style % 18}.get(self.kind)
        return dice.phrase(1, most) if most else dice.pick(["+-", "+-", "☐☒", ["Yes", "No"], ["X", ""]][self.style % 5])


@dataclass
class Entry:
    text: str
    column: int
    face: Type
    side: float
    columns: int = 1
    rows: int = 1
    prefix: str = ""
    upwards: bool = False
    indent: float = 0
    lines: list[str] = field(default_factory=list)


def choose_columns(dice: Author, face: Type, room: float, commercial: bool, kinds: Sequence[str]) -> list[Column]:
    def column(kind: str) -> Column:
        is_text = kind not in FIGURES or (commercial and kind in ("date", "code"))
        side = dice.pick([0, 0, 0, 0, 0.5] if is_text and kind != "mark" else [1, 1, 1, 0.5, 0.5, 0])
        prefix = dice.pick(["", "", "", "$", "-", "-"]) if kind == "amount" and side == 1 else ""
        made = Column(kind, dice.whole(0, 999), side, dice.pick([0, 0, 0, 0.1, 0.5]), prefix)
        made.style -= made.style % 7 * bool(prefix)
        made.negative = dice.pick([0, 0, 0.1, 0.6]) * (kind == "amount" and not prefix)
        samples = [face.width(replace(made, empty=0).entry(dice)) for _ in range(12)]
        widest = max(*samples, 2.5 * face.size) + 1.5 * face.size * bool(prefix)
        made.width = min(widest, face.size * dice.between(8, 22)) if kind in ("label", "text") else 1.03 * widest
        return made

    if commercial:
        first = dice.pick([["date"], ["count"], ["code"], [], ["date", "code"], ["date", "date"], ["date", "unit"]])
        middle = dice.pick([[], [], ["count"], ["count"], ["count", "unit"], ["unit", "count"], ["code"]])
        last = ["amount"] * dice.whole(0, 2) + ["percent"] * dice.chance(0.2) + ["amount"]
        columns = [column(kind) for kind in [*first, dice.pick(["label", "text", "text"]), *middle, *last]]
    else:
        kinds = kinds or dice.pick(
            [FIGURES, FIGURES, FIGURES, ("mark", "count"), ("name", "label", "text", "code", "count")]
        )
        cycle = [column(dice.pick(kinds)) for _ in range(dice.pick([1, 2, 3, 12]))]
        columns = [column(dice.pick(["name", "label", "label", "text", "date", "code"]))]
        columns += [
            replace(cycle[i % len(cycle)]) for i in range(dice.pick([dice.whole(1, 12), int(dice.scale(1, 8))]))
        ]
    columns[0].empty *= columns[0].kind == "date"  # a statement names each day once
    least_gap = face.size * dice.pick([0.5, 1, 1])
    while columns and sum(each.width + least_gap for each in columns) > room:
        columns.pop()
    for each in [each for each in columns if each.kind in ("label", "text")][:1] if dice.chance(0.4) else []:
        each.width += max(room - sum(one.width + least_gap * 2 for one in columns), 0) * dice.between(0.6, 1)
    return columns


def header_rows(dice: Author, columns: list[Column], face: Type) -> list[list[Entry]]:
    most, centred, corner = dice.pick([1, 2, 2, 4]), dice.chance(0.5), dice.chance(0.75)
    upwards, years = len(columns) > 3 and dice.chance(0.06), dice.chance(0.15)
    names = []
    for i, column in enumerate(columns):
        text = str(1998 + i) if years and i else dice.title(1, 1 if upwards else most) * (i > 0 or corner)
        names.append(Entry(text, i, face, 0.5 if centred and i else column.side, upwards=upwards and i > 0))
    if len(columns) < 4 or dice.chance(0.75):
        return [names]
    groups, start, span = [replace(names.pop(0), rows=2)], 1, dice.whole(2, min(len(columns) - 1, 4))
    while start < len(columns):
        span = min(span, len(columns) - start)
        groups.append(Entry(dice.title(1, span + 1), start, face, 0.5, span))
        start += span
    return [groups, names]


def body_rows(dice: Author, columns: list[Column], plain: Type, bold: Type) -> list[list[Entry]]:
    rows: list[list[Entry]] = []
    indent, total = dice.pick([0, plain.size * dice.between(0.5, 2)]), dice.chance(0.3)
    sections, may_span = dice.pick([0, 0, 0, 0.08, 0.25]), len(columns) > 2 and columns[0].kind != "text"
    group = dice.pick([1] * 7 + [2, 3]) if may_span else 1
    for number in range(group * max(int(dice.scale(2, 55)) // group, 1)):
        if group == 1 and dice.chance(sections):
            rows.append([Entry(dice.title(1, 4), 0, dice.pick([bold, plain]), 0, len(columns))])
        row = [Entry(each.entry(dice), i, plain, each.side) for i, each in enumerate(columns)]
        for entry, column in zip(row, columns, strict=True):
            entry.prefix = column.prefix * (entry.text[:1].isdigit() and (column.prefix == "$" or dice.chance(0.6)))
        row[0].rows, row[0].indent = group, indent * (sections > 0 and dice.chance(0.9))
        rows.append(row[number % group > 0 :])
    if total and group == 1:
        rows[-1] = [replace(entry, face=bold, text=entry.text if entry.column else "Total") for entry in rows[-1]]
    elif columns[-1].kind == "amount" and len(columns) > 2 and dice.chance(0.4):  # the sums under a bill
        last, span, side = len(columns) - 1, dice.whole(1, min(len(columns) - 1, 3)), dice.whole(0, 1)
        for face in [plain] * dice.whole(0, 2) + [bold]:
            name, amount = dice.phrase(1, min(span, 2)), replace(columns[last], empty=0).entry(dice)
            rows.append([Entry(name, last - span, face, side, span), Entry(amount, last, face, columns[last].side)])
    return rows


def wrap(entry: Entry, width: float) -> None:
    words = [fitted(word, entry.face, width) for word in entry.text.split()] if not entry.upwards else []
    for word in words:
        if entry.lines and entry.face.width(f"{entry.lines[-1]} {word}") <= width:
            entry.lines[-1] += " " + word
        else:
            entry.lines.append(word)


def write_cell(flow: Flow, entry: Entry, box: tuple[float, float, float, float], pitch: float, level: float) -> None:
    page, face = flow.page, entry.face
    if entry.upwards and entry.text:
        page.write_upwards(entry.text, (box[0] + box[2]) / 2, box[3], face)
    top = box[1] + level * (box[3] - box[1] - pitch * len(entry.lines))
    for number, line in enumerate(entry.lines):
        baseline = top + (number + 0.5) * pitch + 0.3 * face.size
        page.start_line()
        page.write(entry.prefix * (number == 0), box[0], baseline, face)
        page.align(line, box[0] + entry.indent, box[2], baseline, face, entry.side)


def left_blank(dice: Author, rows: list[list[Entry]]) -> list[list[Entry]]:
    """As in a timetable with few entries, or on a form of which only the first rows are needed."""
    share, used, keeps_first = dice.pick([0, 0.5, 0.8, 1]), dice.pick([99, dice.whole(1, 4)]), dice.chance(0.5)
    for number, row in enumerate(rows[: -1 if dice.chance(0.5) else None]):
        for entry in row:
            if (entry.column > 0 and dice.chance(share)) or (number >= used and (entry.column > 0 or not keeps_first)):
                entry.text = ""
    return rows


def shortened(dice: Author, head: list[list[Entry]], rows: list[list[Entry]], columns: int, face: Type) -> None:
    """To one row, as on a bill for one thing, and any sums under it. A title may replace the names of the columns."""
    rows[:] = [
        next(row for row in rows if len(row) == columns),
        *(row for row in rows if len(row) == 2 and columns > 3),
    ]
    rows[0][0].rows = 1
    if not head or dice.chance(0.2):
        head[:] = [[Entry(dice.title(1, 5), 0, head[0][0].face if head else face, dice.pick([0, 0.5]), columns)]]


def table(
    flow: Flow, commercial: bool = False, kinds: Sequence[str] = (), sparse: bool = False, short: bool = False
) -> None:
    dice, page = flow.dice, flow.page
    family = dice.family(MONO, flow.size) if dice.chance(0.12) else dice.pick([flow.style.body, flow.style.display])
    body = family.times(dice.between(0.78, 1))
    size, columns = body.plain.size, choose_columns(dice, body.plain, flow.width, commercial, kinds)
    ruling = dice.pick(["grid"] * 3 + ["rows", "rows", "head", "head", "head", "columns", "shaded", "none", "none"])
    ruling = dice.pick(["grid", "grid", "grid", "columns"]) if sparse else ruling
    # Two rows of two or three cells are a table only by their rules.
    ruling = dice.pick(["grid", "grid", "rows"]) if short and len(columns) < 4 else ruling
    if len(columns) < 2 + (ruling == "none"):
        return fields(flow)
    flow.skip(dice.between(0.8, 2))
    flow.room(8 * size)
    if not commercial and dice.chance(0.6):
        caption(flow, "Table")
        flow.skip(dice.between(0.2, 1))
    spare = (flow.width - sum(each.width for each in columns)) / len(columns)
    gap = dice.pick([spare, dice.between(min(size, spare), spare)])
    edges = list(accumulate((each.width + gap for each in columns), initial=0.0))
    inset = min(gap / 2, size * dice.between(0.45, 1.2))
    dark = dice.chance(0.12)
    head = header_rows(dice, columns, replace(dice.pick([body.bold, body.bold, body.plain]), light=dark))
    head = head if dark or dice.chance(0.9) else []
    rows, pitch = body_rows(dice, columns, body.plain, body.bold), size * dice.between(1.08, 1.3)
    if short:
        shortened(dice, head, rows, len(columns), body.bold)
    rows = head + (left_blank(dice, rows) if sparse else rows)
    padding = size * (
        dice.scale(0.2, 2) if ruling in ("grid", "rows") else dice.pick([0, dice.scale(0.05, 1), dice.scale(0.3, 2)])
    )
    heights, spaced = [], dice.pick([0, pitch])
    for row in rows:
        for entry in row:
            wrap(entry, edges[entry.column + entry.columns] - edges[entry.column] - 2 * inset - entry.indent)
            del entry.lines[6 if entry.rows == 1 else entry.rows :]
        needed = (each.face.width(each.text) if each.upwards else pitch * len(each.lines) / each.rows for each in row)
        heights.append(
            max(*needed, pitch) + padding + spaced * (len(row) == 1 or (bool(head) and row is rows[len(head)]))
        )
    flow.room(sum(heights[: len(head) + 2]))
    start = flow.left + dice.pick([0, 0.5]) * (flow.width - edges[-1])
    edges = [start + edge for edge in edges]
    levels = [y for y in accumulate(heights, initial=flow.y) if y <= flow.bottom + 0.01]
    levels = [y for y in levels if not any(h[1] < y and h[3] > flow.y and h[0] < flow.right for h in flow.holes)]
    rows = rows[: max(len(levels) - 1, 0)]
    if len(rows) < len(head) + 2 - short:
        flow.y = flow.bottom
        return None
    page.start_block(Role.TABLE)
    page.grids += [len(page.roles) - 1] * (ruling in ("grid", "columns"))
    has_leaders = ruling in ("head", "none") and dice.chance(0.2)
    level, head_level = dice.pick([0, 0, 0, 0.5, 1]), dice.pick([0, 0.5, 1, 1])
    for number, row in enumerate(rows):
        for entry in row:
            end = min(number + entry.rows, len(rows))
            page.cells.append(Cell(len(page.roles) - 1, number, entry.column, end - number, entry.columns))
            left, right, top, bottom = (
                edges[entry.column],
                edges[entry.column + entry.columns],
                levels[number],
                levels[end],
            )
            box = (left + inset, top + padding / 2, right - inset, bottom - padding / 2)
            write_cell(flow, entry, box, pitch, head_level if number < len(head) else level if len(row) > 1 else 1)
            if has_leaders and entry is row[0] and number >= len(head) and len(row) > 1 and entry.text:
                last = page.words[-1]
                page.art.append(("leader", (last.box[2] + size / 3, last.baseline - size / 9, box[2], last.baseline)))
            if ruling in ("grid", "columns") and not (dark and number < len(head)):
                page.rule(right, top, right, bottom)
                page.rule(left, top, left, bottom)
            if ruling in ("grid", "rows") or (ruling == "head" and entry.columns > 1 and number == 0):
                page.rule(left + inset * (ruling == "head"), bottom, right - inset * (ruling == "head"), bottom)
        if ruling == "shaded" and number % 2 and number >= len(head):
            page.art.append(("tint", (edges[0], levels[number], edges[-1], levels[number + 1])))
    if ruling not in ("none", "shaded"):
        for y in {levels[0], levels[len(head)], levels[dice.pick([-1, -1, -2])], levels[-1]}:
            page.rule(edges[0], y, edges[-1], y, dice.pick([0.5, 1]))
    if dark:
        page.art.append(("panel", (edges[0], levels[0], edges[-1], levels[len(head)])))
    flow.y = levels[-1] + size * dice.between(0.3, 0.8)
    if not commercial and dice.chance(0.3):
        note = dice.pick(["Source:", "Note:", "*", "1"])
        flow.text(f"{note} {dice.prose(1)}", body.plain.times(0.88), Role.FOOTNOTE, side=0, leading=1.15)
    flow.skip(dice.between(0.6, 1.8))
    return None


def bill(flow: Flow) -> None:
    table(flow, True)
