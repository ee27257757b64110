# SPDX-License-Identifier: Apache-2.0
"""What a column may hold, apart from tables."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace

from reader.charts import chart, diagram
from reader.flow import Flow, Full, split
from reader.page import Role, Type, fitted
from reader.prose import FIGURES, MONO, MONTHS, SCRIPT

Part = Callable[[Flow], None]
FIGURE_KINDS = ("photo", "photo", "halftone", "drawing", "drawing", "chart", "chart", "diagram")


def fill(flow: Flow, parts: Sequence[Part], most: int = 1000) -> None:
    with contextlib.suppress(Full):
        for _ in range(most):
            flow.dice.pick(parts)(flow)


def paragraph(flow: Flow) -> None:
    style = flow.style
    flow.skip(style.skip)
    text = flow.dice.prose(flow.dice.whole(1, style.sentences))
    if not flow.page.words and flow.dice.chance(0.5):  # it began on the page before
        flow.text(text.split(maxsplit=1)[1], style.body.plain)
    else:
        flow.text(text, style.body.plain, indents=(style.indent * flow.size, 0))


def heading(flow: Flow) -> None:
    dice, style = flow.dice, flow.style
    factor = dice.pick([1, dice.scale(1, 1.9)])
    face = dice.pick([style.display.bold] * 4 + [style.display.plain if factor > 1.2 else style.display.italic])
    flow.skip(dice.between(0.6, 2))
    flow.room(5 * flow.size)
    number = dice.pick(["", "", f"{dice.whole(1, 12)}.", f"{dice.whole(1, 9)}.{dice.whole(1, 9)}"])
    hang = dice.between(1, 3) * flow.size * bool(number) * (style.heading_side == 0)
    text = dice.title(1, 7) if hang else f"{number} {dice.title(1, 7)}"
    flow.text(text, face.times(factor), Role.HEADING, (0, hang), style.heading_side, number * bool(hang), 1.2)
    flow.skip(dice.between(0, 0.7))


def section(flow: Flow) -> None:
    heading(flow)
    paragraph(flow)


def items(flow: Flow) -> None:
    dice = flow.dice
    mark = dice.pick(["•", "•", "•", "-", "–", "■", "*", "{n}.", "{n}.", "{n})", "({a})", "{a}.", "[{n}]", "☐"])
    inset, hang = dice.pick([0, dice.between(0, 3)]) * flow.size, dice.between(1, 3.2) * flow.size
    gap, long, first = dice.pick([0, dice.between(0, 1)]), dice.chance(0.5), dice.pick([1, 1, dice.whole(2, 40)])
    flow.skip(dice.between(0.2, 1))
    for i in range(dice.whole(2, 9)):
        text = dice.prose(dice.whole(1, 2)) if long else dice.phrase(1, 8)
        label = mark.format(n=first + i, a=chr(97 + i))
        flow.text(text, flow.style.body.plain, Role.LIST_ITEM, (inset, inset + hang), mark=label)
        flow.skip(gap)
    flow.skip(dice.between(0.2, 1))


def entries(flow: Flow, count: int = 8) -> None:
    """A chronicle, a directory, an index or a glossary, whose entries are short and alike."""
    dice, face = flow.dice, flow.style.body.plain
    kind, style, gap = dice.whole(0, 5), dice.whole(0, 999), dice.pick([0, 0, dice.between(0, 0.8)])
    longest, hang = (
        dice.pick([2, 4, 8, 14, 25]),
        dice.pick([0, 1, 1, 2, min(6, flow.width / flow.size / 3)]) * flow.size,
    )
    flow.skip(0.5)
    for _ in range(count):
        text = dice.phrase(1, longest)
        if kind < 2:
            day = dice.figure("date", style) if kind else f"{dice.pick(MONTHS)}. {dice.whole(1, 31)}."
            flow.text(text + ".", face, indents=(0, hang), mark=day)
        elif kind == 2:
            flow.text(f"{text}, {dice.whole(1, 400)}", face, indents=(0, hang), side=0)
        elif kind == 3:
            flow.text(f"{text}, {dice.figure('date', style)}", face, indents=(hang / 2, 0))
        elif kind == 4:
            flow.text(dice.prose(1), face, indents=(0, hang), mark=dice.phrase(1, 1))
        else:
            flow.text(text, face, indents=(0, hang), side=0)
        flow.skip(gap)
        if dice.chance(0.04):
            heading(flow)


def index(flow: Flow, count: int = 8) -> None:
    """Terms with their pages, or names with their numbers. Some stand under a letter or another term."""
    dice, page = flow.dice, flow.page
    face = dice.pick([flow.style.body.plain] * 3 + [dice.family(MONO, flow.size * 0.85).plain])
    is_flush, dotted, most = dice.chance(0.55), dice.chance(0.7), dice.pick([1, 2, 5, 12])
    nested, lettered, longest = dice.pick([0, 0.3, 0.7]), dice.pick([0, 0.04, 0.15]), dice.pick([1, 2, 4])
    kind, style = dice.pick(["count"] * 4 + ["code", "large", "amount"]), dice.whole(0, 99) * 12 + 5
    page.start_block()
    for _ in range(count):
        if dice.chance(lettered):
            flow.skip(dice.between(0.4, 1.2))
            flow.text(dice.phrase(1, 1)[0], flow.style.body.bold, Role.HEADING, side=flow.style.heading_side)
            page.start_block()
        figures = [dice.figure(kind, style) for _ in range(int(dice.scale(1, most + 1)) if kind == "count" else 1)]
        rest, indent = ", ".join(figures), face.size * dice.chance(nested)
        baseline, term = flow.row(face), fitted(dice.phrase(1, longest), face, 0.6 * flow.width)
        x = page.write(term + "," * (not is_flush), flow.left + indent, baseline, face)
        while rest:
            shown = fitted(rest, face, flow.right - x - face.size)
            start = flow.right - face.width(shown) if is_flush else x + face.width(" ")
            if is_flush and dotted and start - x > 2 * face.size:
                page.art.append(
                    ("leader", (x + face.size / 2, baseline - face.size / 9, start - face.size / 2, baseline))
                )
            page.write(shown, start, baseline, face)
            if rest := rest[len(shown) :].strip():
                baseline, x = flow.row(face), flow.left + 2 * face.size


def verse(flow: Flow) -> None:
    """Short lines of one block, as in an address, a poem or the head of a letter."""
    dice, face = flow.dice, flow.style.body.plain
    side, most = dice.pick([0, 0, 0, 0.5, 1]), dice.pick([3, 4, 7])
    flow.skip(dice.between(0.7, 2))
    flow.page.start_block()
    for _ in range(dice.whole(1, 6)):
        text = fitted(dice.pick([dice.title(1, most), f"{dice.whole(1, 9999)} {dice.title(1, 2)}"]), face, flow.width)
        baseline = flow.row(face)
        flow.page.align(text, flow.left, flow.right, baseline, face, side)
    flow.skip(dice.between(0.7, 2))


def aside(flow: Flow) -> None:
    """Short lines anywhere across the column, such as a date or a greeting. They are read in their place."""
    dice = flow.dice
    face = dice.pick([flow.style.body.plain] * 3 + [flow.style.body.italic.times(dice.between(0.7, 1.2))])
    x, step = flow.left + flow.width * dice.pick([0, dice.between(0, 0.75)]), dice.pick([0, 0, 3]) * flow.size
    flow.skip(dice.pick([0, dice.between(0, 3)]))
    flow.page.start_block()
    for number in range(dice.whole(1, 3)):
        left, baseline = min(x + number * step, flow.right - 3 * flow.size), flow.row(face)
        flow.page.write(fitted(dice.value() + dice.pick(["", ",", "."]), face, flow.right - left), left, baseline, face)
    flow.skip(dice.pick([0, dice.between(0, 3)]))


def river(flow: Flow) -> None:
    """A paragraph in which a space happens to fall at one place in each line."""
    dice = flow.dice
    face = dice.family(MONO, flow.size).plain if dice.chance(0.7) else flow.style.body.plain
    place, leading = flow.width * dice.between(0.25, 0.7), dice.scale(1.1, 2)
    words = dice.prose(60).split()
    flow.page.start_block()
    for _ in range(dice.whole(3, 12)):
        heads = [" ".join(words[start : start + count]) for start in range(20) for count in range(1, 10)]
        head = min(heads, key=lambda text: abs(face.width(text) - place))
        rest = words[heads.index(head) // 9 + len(head.split()) :]
        line = fitted(f"{head} {' '.join(rest[:20])}", face, flow.width)
        flow.page.write(line, flow.left, flow.row(face, leading), face)
        words = rest[20:] + words[:30]
    flow.skip(1)


def code(flow: Flow) -> None:
    dice, depth = flow.dice, 0
    face = dice.family(MONO, flow.size * dice.between(0.8, 1)).plain
    column, numbered = dice.pick([0, dice.whole(18, 36)]), dice.chance(0.15)
    flow.skip(dice.between(0.4, 1))
    flow.page.start_block()
    for number in range(dice.whole(2, 14)):
        a, b, c = (dice.phrase(1, 1).lower() for _ in range(3))
        text = dice.pick([f"{a} = {b}({c}, {number});", f"if ({a} < {b}) {{", "}", f"$ {a} --{b}", f"{a}: {b}"])
        baseline, pitch = flow.row(face, 1.2), face.width(" ")
        if numbered:
            flow.page.write(str(number + 1), flow.left, baseline, face)
        x = flow.left + (4 * numbered + 2 * depth) * pitch
        end = flow.page.write(fitted(text, face, flow.right - x), x, baseline, face)
        if end + pitch < (x := flow.left + column * pitch) < flow.right - 8 * pitch and dice.chance(0.7):
            flow.page.write(fitted("# " + dice.phrase(2, 6), face, flow.right - x), x, baseline, face)
        depth = min(max(depth + dice.whole(0, 2) - 1, 0), 3)
    flow.skip(dice.between(0.4, 1))


def formula(flow: Flow) -> None:
    dice, face, page = flow.dice, flow.style.body.italic, flow.page
    flow.skip(0.6)
    page.start_block()
    baseline, x = flow.row(face, 2.6) + 0.7 * face.size, flow.left + flow.width * dice.between(0.05, 0.3)
    while x < flow.left + 0.6 * flow.width:
        terms = [dice.pick(["x", "2a", "f(t)", "n", "=", "+", "dy", "k - 1", "p(x, y)"]) for _ in range(2)]
        if dice.chance(0.3):
            width = max(map(face.width, terms))
            for term, rise in zip(terms, (0.65, -0.65), strict=True):
                page.align(term, x, x + width, baseline - rise * face.size, face, 0.5)
            x += width + face.size * dice.between(0.3, 1)
        else:
            x = page.write(terms[0], x, baseline, face) + face.size * dice.between(0.3, 1)
    if dice.chance(0.7):
        page.align(f"({dice.whole(1, 40)})", flow.left, flow.right, baseline, flow.style.body.plain, 1)
    flow.skip(0.5)


def contents(flow: Flow, count: int = 8) -> None:
    """Entries at the left with a figure at the right, as in a table of contents or a menu."""
    dice, face, page = flow.dice, flow.style.body.plain, flow.page
    dotted, numbered, kind = dice.chance(0.5), dice.chance(0.5), dice.pick(["count", "count", "amount"])
    flow.skip(0.8)
    page.start_block()
    for number in range(count):
        if number and dice.chance(0.12):
            flow.skip(1)
            page.start_block()
        baseline, figure = flow.row(face), dice.figure(kind, 1)
        x, end = flow.left + 2.8 * face.size * numbered, flow.right - face.width(figure)
        if numbered:
            page.write(f"{number // 4 + 1}.{number % 4 + 1}", flow.left, baseline, face)
        x = page.write(fitted(dice.phrase(1, 7), face, end - x - face.size), x, baseline, face)
        if dotted and end - x > 4 * face.size:
            page.art.append(("leader", (x + face.size / 2, baseline - face.size / 9, end - face.size / 2, baseline)))
        page.write(figure, end, baseline, face)
    flow.skip(0.8)


def fields(flow: Flow) -> None:
    """Labels with their values, one pair or more to a row."""
    dice, page, body = flow.dice, flow.page, flow.style.body
    pairs = split((flow.left, 0, flow.right, 0), dice.whole(1, min(max(flow.width / flow.size / 17, 1), 3)), flow.size)
    label, colon = dice.pick([body.plain, body.bold]), dice.pick([":", ":", "", " :"])
    value = dice.pick([body.plain] * 3 + [Type(dice.pick(SCRIPT), flow.size * 1.3), dice.family(MONO, flow.size).plain])
    tab, side, ruled = dice.pick([0, dice.between(0.2, 0.55)]), dice.pick([0, 0, 1]), dice.chance(0.3)
    leading, label_side = dice.scale(1.15, 2.6), dice.pick([0, 0, 0, 1]) * bool(tab)
    flow.skip(dice.between(0.7, 1.5))
    page.start_block(is_tabular=True)
    for _ in range(dice.whole(1, 7)):
        baseline = flow.row(label, leading)
        for left, _, right, _ in pairs[: dice.pick([1, 3, 3, 3])]:
            stop = left + (tab or 0.5) * (right - left)
            name = fitted(dice.title(1, 3), label, stop - left - 2 * flow.size) + colon * (not tab or colon != " :")
            page.align(name, left, stop - flow.size / 2, baseline, label, label_side)
            if tab and colon == " :":
                page.write(":", stop - flow.size * 0.4, baseline, label)
            x = stop + flow.size / 2 if tab else page.words[-1].box[2] + flow.size * dice.between(0.4, 2)
            if ruled:
                page.rule(x, baseline + 0.2 * flow.size, right, baseline + 0.2 * flow.size)
            if dice.chance(0.88):
                text = fitted(dice.value(), value, right - x)
                page.align(text, x, right, baseline - ruled * dice.between(0, 2), value, side)
    flow.skip(dice.between(0.7, 1.5))


def boxed_fields(flow: Flow) -> None:
    """Each character of a value has a box of its own."""
    dice, page, label = flow.dice, flow.page, flow.style.body.plain
    face = dice.pick([label, label, flow.style.body.bold, Type(dice.pick(SCRIPT), flow.size * 1.3)])
    side, gap = face.size * dice.between(1.1, 2), flow.size * dice.pick([0, *[dice.between(0.15, 1)] * 3])
    wide, first = side * dice.pick([1, 1, dice.between(0.75, 1)]), flow.left + flow.width * dice.between(0.25, 0.5)
    flow.skip(1)
    page.start_block(is_tabular=True)
    for _ in range(dice.whole(1, 4)):
        baseline = flow.row(label, side / label.size + dice.between(0.4, 1.5))
        page.write(fitted(dice.title(1, 3), label, first - flow.left - flow.size), flow.left, baseline, label)
        text, top = (
            dice.pick([str(dice.whole(1, 99999999))] * 2 + [dice.title(1, 1).upper()]),
            baseline - 0.35 * face.size - side / 2,
        )
        for i, character in enumerate(text[: int((flow.right - first) / (wide + gap))].replace("X", "K")):
            left = first + i * (wide + gap)
            page.frame(left, top, left + wide, top + side)
            page.align(character, left, left + wide, baseline, face, dice.pick([0.5, dice.between(0.3, 0.7)]))
    flow.skip(1)


def drawn_boxes(flow: Flow) -> None:
    """Boxes to cross that are made of rules, with a typed or a written mark in some."""
    dice, page, label = flow.dice, flow.page, flow.style.body.plain
    side, is_first = flow.size * dice.between(0.7, 1.7), dice.chance(0.5)
    mark, font = dice.pick(
        [("X", label.font), ("x", label.font), ("X", dice.pick(SCRIPT)), *[(each, "DejaVuSans") for each in "✓✗✕"]]
    )
    flow.skip(1)
    page.start_block(is_tabular=True)
    for _ in range(dice.whole(1, 5)):
        baseline, text = flow.row(label, side / label.size + dice.between(0.4, 1.2)), dice.phrase(1, 3)
        page.write(
            fitted(text, label, flow.width / 2), flow.left + is_first * (side + flow.size * 0.6), baseline, label
        )
        left, top = flow.left + (not is_first) * flow.width * 0.6, baseline - 0.35 * flow.size - side / 2
        box, is_crossed = (left, top, left + side, top + side), dice.chance(0.5)
        page.frame(*box)
        page.words.append(replace(page.words[-1], text="☐☒"[is_crossed], box=box, type=None))
        face = Type(font, side * dice.between(0.7, 1.2))
        page.align(mark * is_crossed, left, left + side, top + side / 2 + 0.33 * face.size, face, 0.5)
    flow.skip(1)


def foreign(flow: Flow) -> None:
    """Random words in another script, some of whose letters look like a box or a dash."""
    dice, page = flow.dice, flow.page
    letters = dice.pick(["אבגדהוזחטיכלמנסעפצקרשתםםםם", "ΑΓΔΘΞΟΠΦοθπι", "ВДЖНОПШЩопнш", "ՈՍԹԿՕոսօպ"])
    face, spacing = Type("DejaVuSans", flow.size), flow.size * dice.pick([0, 0, dice.between(0, 0.15)])
    page.start_block()
    for _ in range(dice.whole(1, 3)):
        baseline, x = flow.row(face), flow.left
        while x < flow.right - 6 * flow.size:
            for _ in range(dice.whole(2, 6)):
                x = page.write(dice.pick(letters), x, baseline, face) + spacing
            x += flow.size * dice.pick([0.3, 0.3, dice.scale(1, 15)])


def on_rules(flow: Flow) -> None:
    """A paragraph that is written on the lines of a form."""
    first, drop = len(flow.page.words), flow.size * flow.dice.between(-0.03, 0.15)
    weight = flow.dice.scale(0.4, 1.1)
    paragraph(flow)
    for baseline in sorted({word.baseline for word in flow.page.words[first:]}):
        flow.page.rule(flow.left, baseline + drop, flow.right, baseline + drop, weight)


def questions(flow: Flow) -> None:
    dice, page, face = flow.dice, flow.page, flow.style.body.plain
    answers = dice.pick([["Yes", "No"], ["", "", ""], [dice.phrase(1, 1) for _ in range(3)], [""]])
    step = max(map(face.width, answers)) + flow.size * dice.between(2, 4)
    first, box = flow.right - step * len(answers), face.times(dice.between(0.9, 1.4))
    if first < flow.left + 5 * flow.size:
        return fields(flow)
    flow.skip(1)
    page.start_block(is_tabular=True)
    leading = dice.between(1.4, 2.2)
    for _ in range(dice.whole(1, 7)):
        baseline = flow.row(face, leading)
        page.write(fitted(dice.phrase(1, 8), face, first - flow.left - flow.size), flow.left, baseline, face)
        for i, answer in enumerate(answers):
            end = page.write(dice.pick("☐☐☒"), first + i * step, baseline, box)
            page.write(answer, end + flow.size * 0.3, baseline, face)
    flow.skip(1)


def caption(flow: Flow, name: str) -> None:
    dice, body = flow.dice, flow.style.body
    label = dice.pick([f"{name} {dice.whole(1, 20)}{dice.pick('.: ')}"] * 3 + [""] * (name != "Table"))
    face = dice.pick([body.plain, body.italic, body.bold]).times(dice.between(0.78, 1))
    text = dice.pick([dice.phrase(2, 9), dice.prose(1)])
    if label and dice.chance(0.3):
        flow.text(text, face, Role.CAPTION, (0, face.width(label) + face.size), 0, label, 1.15)
    else:
        flow.text(f"{label} {text}", face, Role.CAPTION, side=dice.pick([0, 0.5]), leading=1.15)


def figure(flow: Flow, kinds: Sequence[str] = FIGURE_KINDS) -> None:
    dice, page = flow.dice, flow.page
    height = min(flow.width * dice.between(0.3, 0.9), (flow.bottom - flow.top) / 2)
    flow.skip(1)
    flow.room(height + 3 * flow.size)
    inset = flow.width * dice.pick([0, dice.between(0, 0.2)])
    box = (flow.left + inset, flow.y, flow.right - inset, flow.y + height)
    kind = dice.pick(kinds)
    face = flow.style.display.plain.times(dice.between(0.65, 0.95))
    if kind == "chart" and height > 6 * flow.size:
        chart(flow, box, face)
    elif kind == "diagram":
        diagram(flow, box, face)
    else:
        page.art.append((kind, box))
    flow.y += height + flow.size * dice.between(0.3, 1)
    if dice.chance(0.8):
        caption(flow, dice.pick(["Figure", "Fig.", "FIGURE", "Abb."]))
    flow.skip(dice.between(0.7, 1.6))


def beside_picture(flow: Flow) -> None:
    """Text that runs down one side of a picture."""
    dice, height = flow.dice, flow.size * flow.dice.between(5, 18)
    flow.skip(1)
    flow.room(height)
    width = flow.width * dice.between(0.25, 0.55)
    left = dice.pick([flow.left, flow.right - width])
    flow.page.art.append((dice.pick(["photo", "drawing"]), (left, flow.y, left + width, flow.y + height)))
    flow.holes.append((left - flow.size, flow.y, left + width + flow.size, flow.y + height + flow.size / 2))
    if dice.chance(0.5):
        flow.text(dice.prose(dice.whole(1, 4)), flow.style.body.plain)
        flow.y = max(flow.y, flow.holes[-1][3]) + flow.size * dice.between(0, 1)
    paragraph(flow)


def message(flow: Flow) -> None:
    """One turn of a conversation on a screen."""
    dice, width = flow.dice, flow.width * flow.dice.between(0.4, 0.75)
    left = dice.pick([flow.left, flow.right - width])
    flow.room(3 * flow.size)
    own = Flow(flow.page, dice, flow.style, [(left, flow.y, left + width, flow.bottom)])
    light = left > flow.left and dice.chance(0.5)
    text = dice.pick([dice.prose(1), dice.phrase(1, 8)])
    fill(own, [lambda _: own.text(text, replace(flow.style.body.plain, light=light), side=0)], 1)
    bubble = (left - flow.size / 2, flow.y - flow.size / 2, left + width + flow.size / 2, own.y + flow.size / 3)
    flow.page.art.append(("panel" if light else "tint", bubble))
    flow.y = own.y + flow.size * dice.between(1.2, 3)


def signature(flow: Flow) -> None:
    dice, face = flow.dice, flow.style.body.plain
    x = dice.pick([0, flow.width / 2])
    flow.skip(1)
    flow.text(dice.phrase(1, 2) + ",", face, indents=(x, x))
    flow.room(7 * flow.size)
    top = flow.y + flow.size * dice.between(0, 1.5)
    flow.page.art.append(("signature", (flow.left + x, top, flow.left + x + flow.width * 0.4, top + 3 * flow.size)))
    flow.y += flow.size * dice.between(2, 4.5)
    flow.text(dice.title(2, 3), face, indents=(x, x))


def totals(flow: Flow) -> None:
    dice, page, face = flow.dice, flow.page, flow.style.body.plain
    left, style = flow.right - min(flow.size * dice.between(14, 24), flow.width), dice.whole(0, 999)
    side, leading = dice.pick([0, 1]), dice.between(1.2, 1.9)
    flow.skip(dice.between(0.7, 1.5))
    page.start_block(is_tabular=True)
    for _ in range(dice.whole(1, 5)):
        baseline, amount = flow.row(face, leading), dice.figure(FIGURES[0], style)
        end = flow.right - max(face.width(amount) + flow.size, 6 * flow.size)
        page.align(fitted(dice.title(1, 2), face, end - left), left, end, baseline, face, side)
        page.align(amount, left, flow.right, baseline, face, 1)
    flow.skip(1)
