# SPDX-License-Identifier: Apache-2.0
"""Whole pages: books, journals, magazines, newspapers, letters, bills, receipts, forms, slides and cards."""

import contextlib
from collections.abc import Callable
from functools import partial

from chance import Dice

from reader import parts
from reader.flow import Flow, Full, Style, split
from reader.page import Box, Page, Role, Type, fitted
from reader.parts import Part, fill, paragraph
from reader.prose import HEAVY, MONO, SANS, SCRIPT, SERIF, Author
from reader.tables import bill, table

SIZE = 10
PROSE: list[Part] = [*[paragraph] * 12, parts.section, parts.section]
MIXED: list[Part] = [*PROSE, parts.section, parts.items, parts.items, parts.figure, table, table, parts.verse]
MIXED += [parts.beside_picture, parts.aside]
TECHNICAL: list[Part] = [*MIXED, parts.code, parts.code, parts.formula, parts.formula, parts.entries, parts.contents]
OFFICE: list[Part] = [
    *[parts.fields] * 5,
    parts.questions,
    parts.questions,
    paragraph,
    parts.heading,
    parts.verse,
    parts.aside,
    table,
]


def margin_line(flow: Flow, role: Role, baseline: float) -> None:
    """A running head or foot, in up to three parts."""
    dice = flow.dice
    face = dice.pick([flow.style.body.plain, flow.style.display.italic]).times(dice.between(0.7, 1.05))
    number = dice.pick(["{}", "{}", "{}", "Page {}", "- {} -", "Page {} of 400"]).format(dice.whole(1, 399))
    texts = [number, *(fitted(dice.title(1, 6), face, flow.width / 3.3) for _ in range(2))]
    flow.page.start_block(role)
    if dice.chance(0.35):  # they stand together at one end, with small print at the other
        is_left, gap = dice.chance(0.5), face.size * dice.between(0.4, 2.5)
        texts = [fitted(text, face, flow.width / 6) for text in texts[: dice.whole(2, 3)]][:: 1 if is_left else -1]
        small, note = face.times(dice.between(0.6, 1)), dice.phrase(2, 9) * dice.chance(0.4)
        flow.page.write(fitted(note, small, flow.width / 3) * (not is_left), flow.left, baseline, small)
        x = flow.left if is_left else flow.right - sum(face.width(text) + gap for text in texts) + gap
        for text in texts:
            x = flow.page.write(text, x, baseline, face) + gap
        flow.page.align(fitted(note, small, flow.width / 3) * is_left, flow.left, flow.right, baseline, small, 1)
    else:
        for side, i in zip((0, 0.5, 1), dice.numbers.permutation(3), strict=True):
            if dice.chance(0.7 if i == 0 else 0.5):
                flow.page.align(texts[i], flow.left, flow.right, baseline, face, side)
    if dice.chance(0.25):
        y = baseline + SIZE * (0.5 if role == Role.HEADER else -1.3)
        flow.page.rule(flow.left, y, flow.right, y)


def title(flow: Flow, largest: float) -> None:
    dice, display = flow.dice, flow.style.display
    face = dice.pick([display.bold, display.bold, display.plain, Type(dice.pick(HEAVY), SIZE)]).times(
        dice.scale(1.3, largest)
    )
    face, side = face.times(min(flow.width / face.size / 9, 1)), dice.pick([0, 0.5])
    role = Role.HEADING if Role.TITLE in flow.page.roles or flow.y > flow.page.height / 3 else Role.TITLE
    if dice.chance(0.15):  # the name of the section
        flow.text(dice.title(1, 3), display.bold.times(dice.between(0.7, 1.2)), Role.UNKNOWN, side=side)
        flow.y += SIZE * dice.between(0.2, 3)
    flow.text(dice.title(1, 9), face, role, side=side, leading=dice.between(1, 1.25))
    for _ in range(dice.pick([0, 0, 1, 2])):
        flow.y += SIZE * dice.between(0.2, 1.2)
        flow.text(
            dice.phrase(2, 18), dice.pick([display.plain, display.italic]).times(dice.between(0.9, 1.5)), side=side
        )
    flow.y += SIZE * dice.between(0.3, 2.2)


def side_by_side(flow: Flow, choices: list[Part]) -> None:
    ends = []
    count = flow.dice.whole(2, 2 + (flow.width > 42 * SIZE))
    for box in split((flow.left, flow.y, flow.right, flow.bottom), count, SIZE * flow.dice.between(3, 7)):
        if flow.dice.chance(0.9):
            own = Flow(flow.page, flow.dice, flow.style, [box])
            fill(own, choices, 1)
            ends.append(own.y)
    flow.y = max(ends, default=flow.y) + SIZE


def inset(flow: Flow, box: Box) -> None:
    """What stands in a hole of a story: a picture, a quotation, a panel, or another story."""
    dice, page, kind = flow.dice, flow.page, flow.dice.pick([0, 1, 1, 2, 2, 3, 3])
    if box[2] - box[0] > 16 * SIZE and box[3] - box[1] > 12 * SIZE and dice.chance(0.5):
        page.frame(*box)
        inner = (box[0] + 6, box[1] + 6, box[2] - 6, box[3] - 6)
        count = max(int((box[2] - box[0]) / SIZE / dice.between(10, 20)), 1)
        own = flow.within(inner, dice.pick([1, dice.between(0.7, 1.2)]))
        end = inner[3] - dice.chance(0.4) * min(SIZE * dice.between(3, 9), (inner[3] - inner[1]) / 3)
        choices: list[Part] = [*PROSE, parts.verse, parts.fields, parts.items]
        story(own, (*inner[:3], end), count, own.size * dice.scale(0.65, 2), choices, 3.5)
        if end < inner[3]:  # an advertisement ends in an address or a coupon
            foot = flow.within((inner[0], end, *inner[2:]), dice.between(0.6, 1))
            ending: list[Part] = [parts.verse, parts.fields, paragraph]
            fill(foot, [partial(side_by_side, choices=ending)] * 3 + ending, 1)
    elif kind == 0:
        page.art.append((dice.pick(["photo", "halftone", "drawing"]), box))
    elif kind == 1:
        page.art.append(("photo", (*box[:3], box[3] - 3.5 * SIZE)))
        with contextlib.suppress(Full):
            parts.caption(flow.within((box[0], box[3] - 3 * SIZE, *box[2:])), "Fig.")
    elif kind == 2:
        own = flow.within(box, min(dice.between(1.2, 1.9), (box[2] - box[0]) / 8 / SIZE))
        with contextlib.suppress(Full):
            face = dice.pick([own.style.display.bold, own.style.body.italic, own.style.body.plain])
            own.text(dice.prose(dice.whole(1, 2)), face, side=dice.pick([0, 0.5, 0.5]))
            own.skip(dice.between(0.2, 1.5))
            own.text(dice.title(2, 3), face.times(dice.between(0.7, 1)), side=dice.pick([0.5, 1]))
    else:
        light = dice.chance(0.3)
        if light or dice.chance(0.5):
            page.art.append(("panel" if light else "tint", box))
        else:
            page.frame(*box)
        own = flow.within((box[0] + 6, box[1] + 6, box[2] - 6, box[3] - 6), dice.pick([0.78, 0.86, 1.15]), light)
        fill(own, [parts.section], 1)
        fill(own, [paragraph, paragraph, parts.items])


def outline_of(dice: Dice, box: Box) -> list[Box]:
    """A round or a slanting shape within the box, in slices."""
    (left, top, right, bottom), count, lean = box, 12, dice.between(0.2, 0.8)
    shares = [(1 - (2 * (i + 0.5) / count - 1) ** 2) ** 0.5 for i in range(count)]
    shares = dice.pick([shares, shares, sorted(shares), sorted(shares)[::-1]])
    spare, step = [(1 - share) * (right - left) for share in shares], (bottom - top) / count
    return [
        (left + lean * own, top + i * step, right - (1 - lean) * own, top + (i + 1) * step)
        for i, own in enumerate(spare)
    ]


def story(flow: Flow, box: Box, count: int, gutter: float, choices: list[Part], headline: float) -> float:
    """Columns under an optional headline. Gives where the last of them ends."""
    dice, page = flow.dice, flow.page
    head = Flow(page, dice, flow.style, [box])
    if headline:
        fill(head, [partial(title, largest=headline)], 1)
    columns = split((box[0], head.y, box[2], box[3]), count, gutter)
    own, holes = Flow(page, dice, flow.style, columns), []
    height, pitch = box[3] - head.y, columns[0][2] - box[0] + gutter
    if height > 14 * SIZE and dice.chance(0.55 if count > 1 else 0.15):
        first, high = dice.whole(0, count - 1), height * dice.scale(0.15, 0.6)
        left, right = columns[first][0], columns[dice.whole(first, max(count - 1 - (first == 0), first))][2]
        if dice.chance(0.4) or count == 1:  # the text flows around it
            middle = columns[first][0] - gutter / 2 if first else columns[0][2] - 0.2 * pitch
            left, right = (
                middle - pitch * dice.between(0.25, 0.45),
                middle + pitch * (0.4 if first else 0.2) - gutter / 2,
            )
        top = head.y + (height - high) * dice.pick([0, 1, dice.between(0.15, 0.85)])
        holes = [(left, top, right, top + high)] if right - left > 7 * SIZE else []
        clear = SIZE * dice.scale(0.6, 1.8)
        own.holes = [(left - clear, top - SIZE / 2, right + clear, top + high + SIZE / 2)] * len(holes)
        if holes and dice.chance(0.12):  # the text follows the outline of a picture
            own.holes = outline_of(dice, own.holes[0])
            lefts, tops, rights, ends = zip(*sorted(own.holes, key=lambda part: part[0] - part[2])[:7], strict=True)
            page.art.append(("drawing", (max(lefts), min(tops), min(rights), max(ends))))
            holes = []
    ruled = dice.chance(0.45 if gutter < 1.1 * SIZE else 0.12)
    for column in columns[1:] if ruled and not own.holes else []:
        page.rule(column[0] - gutter / 2, head.y, column[0] - gutter / 2, box[3])
    if count > 1 and dice.chance(0.25):  # the last column is short
        own.columns[-1] = (*columns[-1][:3], head.y + height * dice.between(0.1, 1))
    fill(own, choices)
    for hole in holes:
        inset(flow, hole)
    return box[3]


def with_notes(flow: Flow, box: Box, choices: list[Part], headline: float) -> None:
    """One column, often with footnotes."""
    dice, (left, top, right, bottom) = flow.dice, box
    notes = bottom - dice.pick([0, dice.between(3, 14)]) * SIZE * (bottom - top > 18 * SIZE)
    story(flow, (left, top, right, notes), 1, 0, choices, headline)
    if notes < bottom:
        if dice.chance(0.7):
            flow.page.rule(left, notes + SIZE / 2, left + (right - left) * dice.between(0.25, 0.6), notes + SIZE / 2)
        own = flow.within((left, notes + SIZE, right, bottom), dice.between(0.72, 0.88))
        with contextlib.suppress(Full):
            for number in range(dice.whole(1, 20), 99):
                text = dice.prose(dice.pick([1, 1, 4]))
                own.text(text, own.style.body.plain, Role.FOOTNOTE, mark=str(number), leading=1.15)


def book(flow: Flow) -> None:
    dice = flow.dice
    tabular: list[Part] = [table, table, paragraph, parts.section]
    choices = dice.pick([PROSE, MIXED, TECHNICAL, TECHNICAL, tabular])
    with_notes(flow, (flow.left, flow.y, flow.right, flow.bottom), choices, dice.pick([0, 0, 2.5]))


def journal(flow: Flow) -> None:
    """Columns, with what spans them above, between or below."""
    dice = flow.dice
    if dice.chance(0.3):
        fill(flow, [partial(title, largest=dice.pick([2.5, 6]))], 1)
        fill(flow, [partial(side_by_side, choices=[parts.verse]), paragraph], dice.whole(0, 2))
    wide: list[Part] = [parts.figure, table, table, paragraph, parts.heading]
    fill(flow, wide, dice.pick([0, 0, 1]))
    count, gutter = max(min(dice.pick([2, 2, 2, 3]), int(flow.width / SIZE / 13)), 1), SIZE * dice.scale(1, 4)
    choices = dice.pick([PROSE, PROSE, MIXED, TECHNICAL])
    if dice.chance(0.25):
        for column in split((flow.left, flow.y, flow.right, flow.bottom), count, gutter):
            with_notes(flow, column, choices, 0)
        return
    while flow.y < flow.bottom - 5 * SIZE:
        end = flow.bottom if dice.chance(0.6) else dice.between(flow.y + 5 * SIZE, flow.bottom)
        story(flow, (flow.left, flow.y + SIZE * (flow.y > flow.top), flow.right, end), count, gutter, choices, 0)
        flow.y, before = end + SIZE * dice.between(0.5, 2), len(flow.page.words)
        fill(flow, wide, 1)
        if len(flow.page.words) == before:
            break


def magazine(flow: Flow) -> None:
    newspaper(flow, 4)


def newsletter(flow: Flow) -> None:
    """Short sections in columns. Each heading stands over all of them, though it may be narrower than the first."""
    dice, style = flow.dice, flow.style
    count, gutter = max(min(dice.pick([2, 2, 3, 4]), int(flow.width / SIZE / 12)), 2), SIZE * dice.scale(1, 4)
    face = dice.pick([style.display.bold, style.display.plain]).times(dice.scale(1.15, 2.4))
    side, longest, ruled = dice.pick([0, 0, 0, 0.5]), dice.pick([1, 3, 6]), dice.chance(0.15)
    above, below = dice.between(0.5, 3), dice.between(0.1, 1.2)
    contents: list[list[Part]] = [[paragraph], PROSE, [parts.items]]
    choices = dice.pick(contents)
    with contextlib.suppress(Full):
        while True:
            if flow.y > flow.top or dice.chance(0.7):
                flow.room(face.size * 1.2 + 4 * SIZE * style.leading)
                flow.text(dice.title(1, longest), face, Role.HEADING, side=side, leading=1.2)
                if ruled:
                    flow.page.rule(flow.left, flow.y, flow.right, flow.y)
                flow.y += SIZE * below
            end = min(flow.y + SIZE * style.leading * dice.scale(3, 18), flow.bottom)
            flow.y = story(flow, (flow.left, flow.y, flow.right, end), count, gutter, choices, 0) + SIZE * above


def conversation(flow: Flow) -> None:
    fill(flow, [parts.message])


def reference(flow: Flow) -> None:
    dice = flow.dice
    count = max(min(dice.whole(1, 4), int(flow.width / SIZE / 12)), 1)
    part = partial(
        dice.pick([parts.entries] * 4 + [parts.contents] + [parts.index] * 3), count=dice.pick([12, 40, 300])
    )
    box = (flow.left, flow.y, flow.right, flow.bottom)
    story(flow, box, count, SIZE * dice.scale(0.8, 3), [part, part, parts.heading], dice.pick([0, 0, 2]))


def newspaper(flow: Flow, most: int = 7) -> None:
    """The page is cut, across or down, until each piece holds one story."""
    dice, gutter = flow.dice, SIZE * flow.dice.scale(0.7, 2.2)
    count = max(min(int(flow.width / SIZE / dice.between(11, 20)), most), 1)
    columns, ruled = split((flow.left, 0, flow.right, 0), count, gutter), dice.chance(0.5)

    def divide(first: int, end: int, top: float, bottom: float) -> None:
        left, right, more = columns[first][0], columns[end - 1][2], 0.62 if most > 4 else 0.25
        if end - first > 2 and dice.chance(more / 2):
            cut = dice.whole(first + 1, end - 1)
            divide(first, cut, top, bottom)
            if ruled:
                flow.page.rule(columns[cut][0] - gutter / 2, top, columns[cut][0] - gutter / 2, bottom)
            divide(cut, end, top, bottom)
        elif bottom - top > 24 * SIZE and dice.chance(more):
            y, gap = dice.between(top + 9 * SIZE, bottom - 11 * SIZE), SIZE * dice.between(1.2, 3)
            divide(first, end, top, y)
            if ruled:
                flow.page.rule(left, y + gap / 2, right, y + gap / 2)
            divide(first, end, y + gap, bottom)
        elif flow.page.roles[1:] and right - left < 45 * SIZE and dice.chance(0.2):
            inset(flow, (left, top, right, bottom))
        else:
            across = dice.pick([end - first] * 3 + [max(end - first - 1, 1)])
            headline = 2 + 1.2 * across if flow.page.roles[1:] or dice.chance(0.6) else 0
            story(flow, (left, top, right, bottom), across, gutter, PROSE * 3 + [parts.figure, parts.items], headline)

    divide(0, count, flow.y, flow.bottom)


def statistics(flow: Flow) -> None:
    fill(flow, [paragraph, parts.section], flow.dice.whole(0, 2))
    fill(flow, [table, table, table, paragraph], 3)


def report(flow: Flow) -> None:
    """Charts, and the tables that they are not to be taken for."""
    charts = partial(parts.figure, kinds=("chart", "chart", "chart", "chart", "diagram"))
    fill(
        flow,
        [charts, charts, charts, table, partial(table, commercial=flow.dice.chance(0.5), sparse=True), paragraph],
        3,
    )


def annotated(flow: Flow) -> None:
    """A main column with a narrow one beside it."""
    dice, gutter = flow.dice, SIZE * flow.dice.between(1.5, 4)
    cut = flow.left + flow.width * dice.pick([dice.between(0.25, 0.36), dice.between(0.64, 0.75)])
    fill(flow, [partial(title, largest=3)], dice.whole(0, 1))
    for box in (flow.left, flow.y, cut - gutter / 2, flow.bottom), (cut + gutter / 2, flow.y, flow.right, flow.bottom):
        if box[2] - box[0] > flow.width / 2:
            fill(Flow(flow.page, dice, flow.style, [box]), MIXED)
        else:
            choices: list[Part] = [parts.section, parts.verse, parts.items, parts.figure, lambda own: own.skip(5)]
            fill(flow.within(box, dice.between(0.75, 1)), choices)


def letter(flow: Flow) -> None:
    fill(flow, [parts.verse, parts.aside, parts.aside, partial(side_by_side, choices=[parts.verse]), parts.fields], 3)
    fill(flow, [paragraph] * 6 + [parts.items, parts.aside, parts.section], flow.dice.whole(1, 6))
    fill(flow, [parts.signature, parts.aside], flow.dice.whole(1, 2))


def typescript(flow: Flow) -> None:
    dice, style = flow.dice, flow.style
    style.body = style.display = dice.family(MONO, SIZE)
    style.leading, style.after_stop = dice.pick([1.05, 1.2, 1.6, 2.1]), dice.whole(0, 2)
    style.justified, style.indent = dice.chance(0.1), dice.pick([0, 3, 5, 9])
    style.skip = dice.pick([0, 1]) if style.indent else 1
    if dice.chance(0.4):
        return letter(flow)
    first = len(flow.page.words)
    fill(flow, PROSE + [parts.items, parts.verse, parts.aside] + [table, parts.fields] * dice.chance(0.3))
    if dice.chance(0.2):
        number_lines(flow.page, first, flow.left, style.body.plain)


def number_lines(page: Page, first: int, left: float, face: Type) -> None:
    """As in a court's papers. Each number is read with its line."""
    words, page.words, last, count = page.words[first:], page.words[:first], 0.0, 0
    for word in words:
        if word.baseline > last + SIZE / 2 and word.cell < 0:
            last, count = word.baseline, count + 1
            page.align(str(count), 0, left - 1.5 * SIZE, last, face, 1)
            page.words[-1].block, page.words[-1].line, page.words[-1].cell = word.block, word.line, -1
        page.words.append(word)


def manuscript(flow: Flow) -> None:
    face = Type(flow.dice.pick(SCRIPT), SIZE * 1.3)
    flow.style.body.plain, flow.style.justified = face, False
    if flow.dice.chance(0.6):
        flow.page.art.append((flow.dice.pick(["squares", "feint"]), (0, 0, flow.page.width, flow.page.height)))
    fill(flow, [paragraph] * 4 + [parts.items, parts.verse], flow.dice.whole(1, 8))


def invoice(flow: Flow, items: Part = bill) -> None:
    dice = flow.dice
    if dice.chance(0.15):
        flow.style.body = flow.style.display = dice.family(MONO, SIZE)
    if dice.chance(0.5):
        flow.page.art.append(("logo", (flow.right - 5 * SIZE, flow.y, flow.right, flow.y + 4 * SIZE)))
        flow.y += 2 * SIZE
    fill(flow, [partial(title, largest=2.6)], dice.whole(0, 1))
    fill(
        flow, [partial(side_by_side, choices=[parts.verse, parts.verse, parts.fields]), parts.fields], dice.whole(1, 2)
    )
    for choices in ([items], [parts.totals], [paragraph, parts.verse, parts.fields, bill]):
        fill(flow, list(choices), 1)


def short_tables(flow: Flow) -> None:
    if flow.dice.chance(0.6):
        return invoice(flow, partial(table, commercial=True, short=True))
    fill(flow, [*[partial(table, short=True)] * 3, paragraph, parts.section, parts.fields], flow.dice.whole(1, 4))


def form(flow: Flow) -> None:
    fill(flow, [partial(title, largest=2)], flow.dice.whole(0, 1))
    fill(flow, OFFICE, flow.dice.whole(3, 14))
    fill(flow, [parts.signature], flow.dice.whole(0, 1))


def checklist(flow: Flow) -> None:
    """It is full of signs that stand alone."""
    flow.style.redacts = flow.dice.chance(0.5)
    fill(flow, [parts.questions, parts.items, paragraph, *[partial(table, kinds=("mark", "mark", "amount"))] * 3])


def application(flow: Flow) -> None:
    """It is full of things that look like signs, and has a note that runs up its margin."""
    dice, page, face = flow.dice, flow.page, flow.style.body.plain.times(flow.dice.between(0.7, 1.1))
    flow.style.sentences, flow.style.set_apart = 3, dice.pick(["", ":;?!"])
    fill(
        flow,
        [
            parts.boxed_fields,
            parts.drawn_boxes,
            parts.on_rules,
            parts.foreign,
            parts.questions,
            parts.items,
            parts.code,
        ],
    )
    page.start_block(Role.UNKNOWN)
    middle = dice.pick([flow.left - SIZE * dice.between(1.3, 3), flow.right + SIZE * dice.between(1.3, 3)])
    page.write_upwards(fitted(dice.prose(1), face, flow.y - flow.top), middle, flow.y, face)


def plate(flow: Flow) -> None:
    """A picture that may pass for text, with a little text around it."""
    dice = flow.dice
    flow.style.sentences = 2
    fill(flow, [paragraph], dice.whole(0, 1))
    height = (flow.bottom - flow.y) * dice.between(0.5, 0.8)
    kind = dice.pick(["drawing"] * 6 + ["photo", "halftone", "chart"])
    flow.page.art.append((kind, (flow.left, flow.y + SIZE / 2, flow.right, flow.y + height)))
    flow.y += height + SIZE * dice.between(0.3, 2)
    fill(flow, [partial(parts.caption, name="Fig."), paragraph, parts.heading], 1)


def till_roll(flow: Flow) -> None:
    """The items of a receipt, each on one line or on two."""
    dice, page, face = flow.dice, flow.page, flow.style.body.plain
    two_lines, counted, priced, taxed = (dice.chance(share) for share in (0.4, 0.6, 0.5, 0.3))
    right = flow.right - 2 * SIZE * taxed
    page.start_block(Role.UNKNOWN)
    for _ in range(dice.whole(1, 10)):
        baseline, x = flow.row(face), flow.left
        if counted and not two_lines:
            x = page.write(dice.figure("count"), x, baseline, face) + SIZE * 1.2
        room = flow.width if two_lines else right - x - SIZE * (5 + 4.5 * priced)
        page.write(fitted(dice.phrase(1, 4).upper(), face, room), x, baseline, face)
        if not two_lines and dice.chance(0.2):  # a remark under the item
            page.align(dice.figure("amount", 8), x, right, baseline, face, 1)
            page.write(f"@ {dice.figure('count')} x {dice.figure('amount', 8)}", x + SIZE, flow.row(face), face)
            continue
        if two_lines:
            baseline = flow.row(face)
            page.write(dice.figure("code", 3) if priced else "", x, baseline, face)
            page.align(dice.figure("count") + " x" * counted, x, right - 10 * SIZE, baseline, face, 1)
        for end in [right - 5 * SIZE] * priced + [right]:
            page.align(dice.figure("amount", 8), x, end, baseline, face, 1)
        page.align(dice.pick(["A", "SR", "*"]) * taxed, x, flow.right, baseline, face, 1)


def receipt(flow: Flow) -> None:
    dice, style = flow.dice, flow.style
    style.body = style.display = dice.family(MONO + MONO + SANS, SIZE)
    style.leading = dice.between(1.05, 1.4)

    def centred(own: Flow) -> None:
        own.page.start_block()
        for _ in range(dice.whole(1, 5)):
            text = fitted(f"{dice.title(1, 4)} {dice.value() * dice.chance(0.4)}", style.body.plain, own.width)
            own.page.align(text.strip(), own.left, own.right, own.row(style.body.plain), style.body.plain, 0.5)

    def divider(own: Flow) -> None:
        kind, height = dice.pick([("dashes", SIZE), ("dashes", SIZE), ("", SIZE / 2), ("barcode", 3 * SIZE)])
        own.room(height)
        own.page.art += [(kind, (own.left, own.y, own.right, own.y + height))] * bool(kind)
        own.y += height

    for part in (
        centred,
        parts.fields,
        divider,
        dice.pick([till_roll, till_roll, bill]),
        divider,
        parts.totals,
        parts.totals,
        parts.fields,
        divider,
        centred,
    ):
        fill(flow, [part], dice.chance(0.85))


def slide(flow: Flow) -> None:
    fill(flow, [partial(title, largest=2.2)], 1)
    choices: list[Part] = [parts.items, parts.items, parts.figure, parts.section]
    fill(flow, [*choices, table, partial(side_by_side, choices=choices)], 2)


def card(flow: Flow) -> None:
    dice, page = flow.dice, flow.page
    if dice.chance(0.6):
        page.art.append(("waves", (0, 0, page.width, page.height)))
    if dice.chance(0.6):
        page.art.append((dice.pick(["photo", "logo"]), (flow.left, flow.y, flow.left + 7 * SIZE, flow.y + 9 * SIZE)))
        flow.left += 9 * SIZE
    with contextlib.suppress(Full):
        for _ in range(dice.whole(1, 6)):
            flow.text(dice.phrase(1, 2), flow.style.body.plain.times(0.75), side=0)
            flow.text(dice.value(), flow.style.body.bold.times(1.2), side=0)
            flow.skip(dice.between(0.3, 1))


def cutting(flow: Flow) -> None:
    """A few lines, as cut from a page or a screen."""
    if flow.dice.chance(0.15):
        story(flow, (flow.left, flow.y, flow.right, flow.bottom), 2, SIZE * flow.dice.scale(1, 5), [paragraph], 0)
        return
    choices: list[Part] = [
        *TECHNICAL,
        *OFFICE,
        bill,
        bill,
        bill,
        table,
        table,
        partial(side_by_side, choices=[*[paragraph] * 3, *MIXED]),
    ]
    fill(flow, choices, flow.dice.whole(1, 2))


def rivers(flow: Flow) -> None:
    fill(flow, [parts.river, parts.river, parts.river, paragraph], flow.dice.pick([1, 1, 3]))


def spread(flow: Flow) -> None:
    """Two pages of a book. The left one is read first, with its head and its foot."""
    kind = flow.dice.pick([book, book, reference])
    for box in split((flow.left, flow.y, flow.right, flow.bottom), 2, SIZE * flow.dice.between(4, 12)):
        with_margins(Flow(flow.page, flow.dice, flow.style, [box]), kind, 0.7)


def facing_strip(flow: Flow, is_left: bool) -> None:
    """The ends or the beginnings of the lines of another page, which the picture cuts off."""
    dice, page, face = flow.dice, flow.page, flow.style.body.plain
    width, top = min(flow.left - 2 * SIZE, SIZE * dice.between(1.5, 5)), dice.between(0, page.height * 0.7)
    page.start_block(Role.UNKNOWN)
    for y in range(int(top + SIZE), int(dice.between(top, page.height)), round(SIZE * flow.style.leading)):
        page.start_line()
        page.align(fitted(dice.phrase(3, 3).lower(), face, width), 0, page.width, y, face, not is_left)


def with_margins(flow: Flow, kind: Callable[[Flow], None], chance: float) -> None:
    dice, bottom = flow.dice, flow.bottom
    if dice.chance(chance):
        margin_line(flow, Role.HEADER, flow.y + SIZE)
        flow.top = flow.y = flow.y + SIZE * dice.between(2.2, 5)
    has_foot = dice.chance(chance)
    flow.bottom -= SIZE * dice.between(1.5, 4.5) * has_foot
    left = flow.left
    kind(flow)
    flow.left = left
    if has_foot:
        margin_line(flow, Role.FOOTER, bottom)


# Each with its share of the pages, its least and greatest width and height in type sizes, and a running head's chance.
KINDS: list[tuple[Callable[[Flow], None], int, Box, float]] = [
    (book, 7, (26, 20, 56, 72), 0.6),
    (journal, 5, (40, 20, 62, 80), 0.6),
    (reference, 3, (32, 20, 64, 75), 0.6),
    (magazine, 4, (42, 25, 70, 85), 0.6),
    (newspaper, 2, (60, 30, 110, 130), 0.5),
    (annotated, 1, (48, 25, 64, 75), 0.4),
    (letter, 3, (36, 30, 54, 70), 0.1),
    (typescript, 3, (34, 20, 52, 66), 0.3),
    (manuscript, 1, (30, 14, 46, 50), 0),
    (invoice, 6, (42, 30, 62, 78), 0.2),
    (form, 3, (36, 20, 60, 75), 0.2),
    (checklist, 2, (30, 16, 52, 50), 0.1),
    (conversation, 1, (18, 14, 44, 50), 0),
    (statistics, 4, (36, 24, 66, 78), 0.6),
    (plate, 1, (26, 18, 44, 40), 0.1),
    (receipt, 3, (20, 30, 30, 75), 0),
    (cutting, 6, (24, 8, 55, 24), 0),
    (slide, 1, (30, 18, 44, 30), 0.3),
    (card, 1, (24, 10, 34, 20), 0),
    (spread, 1, (64, 30, 90, 60), 0),
    (rivers, 0, (24, 10, 50, 40), 0),
    (newsletter, 0, (28, 16, 66, 75), 0.2),
    (application, 0, (30, 16, 52, 50), 0.1),
    (short_tables, 0, (22, 20, 62, 78), 0.2),
    (report, 0, (32, 36, 60, 75), 0.3),
]


def compose(scored: bool, seed: int, largest: float = 1, only: Callable[[Flow], None] | None = None) -> Page:
    """`largest` limits the page's height, as a share of the range of its kind."""
    dice = Author(scored, seed)
    kinds = [each for each in KINDS if only in (None, each[0]) for _ in range(each[1] or bool(only))]
    kind, _, sizes, margins = dice.pick(kinds)
    width = SIZE * dice.between(sizes[0], sizes[2])
    height = SIZE * (sizes[1] + (sizes[3] - sizes[1]) * largest * dice.between(0, 1) ** 0.6)
    x, y = SIZE * dice.between(3.5, 8), SIZE * dice.between(1, 7)
    page = Page(width + 2 * x, height + 2 * y, SIZE, kind.__name__)
    style = Style(dice, dice.family(SERIF + SANS, SIZE))
    flow, has_strip = Flow(page, dice, style, [(x, y, x + width, y + height)]), margins >= 0.5 and dice.chance(0.08)
    with_margins(flow, kind, margins)
    if has_strip:
        facing_strip(flow, dice.chance(0.5))
    bottom = max((box[3] for box in [*(word.box for word in page.words), *(box for _, box in page.art)]), default=y)
    page.height = min(page.height, bottom + y) if largest < 1 or dice.chance(0.6) else page.height
    return page
