# SPDX-License-Identifier: Apache-2.0
"""Samples for the layout and order networks. Most are a page's true words with the flaws of a reading put on them."""

from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from chance import Array, Dice

from reader import mishaps, probe
from reader.art import PICTURES
from reader.page import BAR, Page, Role, Word

Sample = dict[str, Array]
UNKNOWN = -1
PAIRS = 150


def lines_of(page: Page) -> list[list[int]]:
    """The words that the module would find as one line, which ends at a wide gap."""
    lines: list[list[int]] = []
    for _, members in groupby(range(len(page.words)), lambda i: page.words[i].line):
        end = -np.inf
        for i in sorted((i for i in members if BAR not in page.words[i].text), key=lambda i: page.words[i].box[0]):
            if (
                page.words[i].box[0] > end + 2.5 * page.size
                or abs(page.words[i].baseline - page.words[lines[-1][0]].baseline) > 3
            ):
                lines.append([])
            lines[-1].append(i)
            end = page.words[i].box[2]
    return lines


def ascent_of(word: Word, size: float) -> float:
    stands_alone = word.upwards or not any(map(str.isalnum, word.text))
    return 0.7 * (word.type.size if word.type else size) if stands_alone else max(word.baseline - word.box[1], 1)


def misread(dice: Dice, text: str) -> str:
    place = dice.pick([0, len(text) - 1, dice.whole(0, len(text) - 1)])
    return text[:place] + dice.pick(["", "", *"eaoI1l.,'-|S"]) + text[place + 1 :] or "i"


def bent(dice: Dice, page: Page, words: Array, boxes: list[Array]) -> None:
    """What is left of a slant, a curl and a perspective after straightening, and type that is narrower or wider."""
    taper = dice.normal(0.08) * dice.chance(0.15) / page.height
    slope, shear, stretch = dice.normal(0.003), dice.normal(0.012) * dice.chance(0.5), dice.scale(0.85, 1.2)
    curl, length, phase = (
        page.size * dice.scale(0.1, 1) * dice.chance(0.25),
        page.width / dice.between(2, 6),
        dice.between(0, 7),
    )

    def drop(x: Array) -> Array:
        return slope * x + curl * np.sin(x / length + phase)

    words[:, 5:7] += drop(words[:, [0, 2]])
    words[:, 7] = drop(words[:, 0] + 1) - drop(words[:, 0])
    for each in (words, *boxes):
        each[:, [1, 3]] += drop(each[:, [0, 2]].mean(1, keepdims=True))
        x, y = each[:, [0, 2]], each[:, [1, 3]].mean(1, keepdims=True)
        each[:, [0, 2]] = stretch * (x + shear * y + taper * (y - page.height / 2) * (x - page.width / 2))


def imitate(build: Path, page: Page, dice: Dice) -> Sample | None:
    rows, texts, owners = [], [], []
    noise, lost, wrong = dice.scale(0.01, 0.1), dice.scale(0.001, 0.06), dice.scale(0.003, 0.3)
    has_case, has_weight = dice.chance(0.92), dice.chance(0.9)
    # Some types have wide spaces, and some texts have neither capitals nor stops.
    space, is_bare = dice.between(0.2, 0.6) * dice.chance(0.2), dice.chance(0.08)
    frame, streaks = mishaps.frame_of(dice, page), mishaps.streaks_of(dice, page)
    top, bottom, is_hidden = frame[1], frame[3], mishaps.hider_of(dice, page, frame, streaks)
    for number, line in enumerate(line for line in lines_of(page) if top < page.words[line[0]].baseline < bottom):
        height = max(ascent_of(page.words[i], page.size) for i in line) * np.exp(dice.normal(noise))
        descent = max(max(page.words[i].box[3] - page.words[i].baseline for i in line), 0.05 * height)
        jitter = dice.normal(noise * height / 2)
        for i in [] if dice.chance(lost / 3) else line:
            word = page.words[i]
            if dice.chance(lost / 2) or is_hidden(word):
                continue
            left, right, y = word.box[0] + dice.normal(noise * height / 2), word.box[2], word.baseline + jitter
            right = max(right - space * height, (left + right) / 2)
            weight = word.weight * np.exp(dice.normal(0.12 + noise)) * has_weight
            light = bool(word.type and word.type.light)
            rows.append(
                [
                    min(left, right - 1),
                    y - height,
                    right,
                    y + descent,
                    height,
                    *[y - height / 2] * 2,
                    0,
                    weight,
                    light,
                    number,
                ]
            )
            text = misread(dice, word.text) if dice.chance(wrong) else word.text
            text = text.lower().strip(".,;:?!") or text if is_bare else text
            texts.append(text if has_case else text.upper())
            owners.append(i)
    for number, (text, x, y, height) in enumerate(mishaps.strays_of(dice, page, frame)):
        texts.append(text)
        rows.append(
            [x, y - height, x + height * len(text) * 0.6, y, height, *[y - height / 2] * 2, 0, 0, 0, -1 - number]
        )
        owners.append(UNKNOWN)
    if len(rows) < 2:
        return None
    words, rules = np.array(rows, np.float32), np.array(page.rules, np.float32).reshape(-1, 4)
    rules = rules[(rules[:, 2:] - rules[:, :2]).max(1, initial=0) > page.size]
    rules = np.vstack([rules[dice.numbers.random(len(rules)) >= dice.pick([0, 0, 0, 0.1, 0.4, 1])], streaks])
    pictures = np.array([box for name, box in page.art if name in PICTURES and dice.chance(0.75)], np.float32).reshape(
        -1, 4
    )
    pictures += page.size * dice.noise(pictures.shape) / 2
    bounds = np.array([[0, 0, page.width, page.height]], np.float32)
    rules, pictures = (each[(each[:, 3] > top) & (each[:, 1] < bottom)] for each in (rules, pictures))
    if dice.chance(0.75) or top > -np.inf:  # or the margins would tell the network where a page has come from
        margins = [dice.scale(1, 14), dice.scale(1, 10), dice.scale(1, 14), dice.scale(1, dice.pick([10, 10, 50]))]
        bounds[0] = np.hstack([words[:, :2].min(0), words[:, 2:4].max(0)]) + page.size * np.array(margins) * [
            -1,
            -1,
            1,
            1,
        ]
    bent(dice, page, words, [rules, pictures, bounds])
    return labelled(build, page, dice, (words, texts, np.array(owners)), (bounds, rules, pictures))


def run_together(dice: Dice, page: Page) -> Array:
    """For each block, the first of those that it is found with, since the end of a paragraph is easily missed."""
    firsts, chance = np.arange(len(page.roles) + 1), dice.pick([0, 0, 0.3, 0.9])
    for above, word in pairwise(page.words):
        is_below = 0 < word.baseline - above.baseline < 2.5 * page.size and word.box[0] < above.box[2]
        if page.roles[above.block] == page.roles[word.block] == Role.PARAGRAPH and is_below and dice.chance(chance):
            firsts[word.block] = firsts[above.block]
    return firsts


def grid_labels(page: Page, members: Array, blocks: Array) -> Array:
    """Each of the `members` is a grid and one of its phrases, whose true `blocks` are given."""
    by_role = [UNKNOWN if role == Role.UNKNOWN else role == Role.TABLE for role in page.roles] + [0]
    kinds = np.where(np.isin(np.arange(len(by_role)), page.tabular), UNKNOWN, by_role)
    grids, own = members[:, 0], kinds[blocks[members[:, 1]]]
    table, other = (np.bincount(grids, own == kind) / np.bincount(grids) for kind in (1, 0))
    return np.where(table > 0.6, 1, np.where(other > 0.8, 0, UNKNOWN))


def labelled(
    build: Path, page: Page, dice: Dice, found: tuple[Array, list[str], Array], around: tuple[Array, Array, Array]
) -> Sample:
    """`found` has the words as the probe takes them, their texts, and the true word of each."""
    words, texts, owners = found
    truth = np.array(
        [(word.block, word.line, word.cell, page.roles[word.block]) for word in page.words] + [(UNKNOWN,) * 4]
    )[owners]
    # Blocks may be found in pieces, which have to be ordered too.
    piece = truth[:, 1] // dice.pick([9999] * 5 + [1, 3, 6]) * (truth[:, 2] < 0)
    if dice.chance(0.5):  # so may a running head or foot, at its wide gaps
        is_running = np.isin(truth[:, 3], [Role.HEADER, Role.FOOTER])
        piece = np.where(is_running, words[:, 10].astype(int), piece)
    ranks = np.where(owners < 0, 1e7 + np.arange(len(owners)), run_together(dice, page)[truth[:, 0]] * 1e4 + piece)
    answer = probe.of_layout(build, np.column_stack([words, ranks]), texts, *around)
    first, last = answer["ends"].astype(int).T
    neighbours, (block, line, cell, role) = answer["neighbours"].astype(int), truth[first].T
    same_block = ((block[neighbours] == block[:, None]) & (block[:, None] >= 0)).astype(np.int8)
    if page.source:  # only its lines, their order and its plain paragraphs are known
        steps = np.minimum(
            abs(owners[first][neighbours] - owners[last][:, None]),
            abs(owners[last][neighbours] - owners[first][:, None]),
        )
        is_prose = (role[:, None] >= 0) & ((role[neighbours] >= 0) | (steps > 40))
        is_prose[:, :2] |= (steps[:, :2] > 60) | (line[neighbours[:, :2]] == line[:, None])
        same_block = np.where(is_prose, same_block, UNKNOWN)
    same_cell = np.where((same_block > 0) & (cell[:, None] >= 0), cell[neighbours] == cell[:, None], UNKNOWN)
    links = np.where(np.tile(neighbours, 2) < 0, UNKNOWN, np.hstack([same_block, same_cell]))

    kinds, groups = np.unique(ranks[first], return_inverse=True)
    earlier, later = np.triu_indices(int((kinds < 1e7).sum()), 1)
    # Blocks that are close in the order matter most.
    chosen = np.argsort(dice.numbers.exponential(1, len(earlier)) * (later - earlier) ** 0.7)[:PAIRS]
    pairs = np.stack([earlier[chosen], later[chosen]], 1)
    return {
        "grid features": answer["grid features"].astype(np.float16),
        "grid labels": grid_labels(page, answer["grid members"].astype(int), block).astype(np.int8),
        "features": answer["features"].astype(np.float16),
        "neighbours": neighbours.astype(np.int16),
        "labels": links.astype(np.int8),
        "roles": role.astype(np.int8),
        "groups": groups.astype(np.int16),
        "pairs": pairs.astype(np.int16),
        "pair features": answer["pairs"][pairs * len(kinds) + pairs[:, ::-1]].astype(np.float16),
    }
