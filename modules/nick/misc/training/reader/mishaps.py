# SPDX-License-Identifier: Apache-2.0
"""What a picture adds to a page's words and rules, and what it takes away."""

from collections.abc import Callable, Iterator

import numpy as np
from chance import Array, Dice

from reader.art import PICTURES
from reader.page import Box, Page, Word

Stray = tuple[str, float, float, float]  # its text, its left end, its baseline and its height
SCRAPS = ["|", "a", "I", "-", "ee", "fo", "4", "Sy", "the", "i", ".", "ot", "=", "wae", "bne", "ti", "Ae"]


def frame_of(dice: Dice, page: Page) -> Box:
    """What is seen of a page. People also read clippings of a few lines, and photograph a part of a newspaper."""
    left, top, right, bottom = -np.inf, -np.inf, np.inf, np.inf
    if page.words and dice.chance(0.22):
        middle, half = dice.pick(page.words).baseline, page.size * dice.scale(3.5, 14)
        top, bottom = middle - half, middle + half
    if page.width > 60 * page.size and dice.chance(0.15):
        left, right = page.width * dice.between(0, 0.25), page.width * dice.between(0.75, 1)
    return left, top, right, bottom


def streaks_of(dice: Dice, page: Page) -> Array:
    """Folds, a scanner's streaks and the edges of the sheet, which are found as rules."""
    streaks = []
    for _ in range(dice.pick([0] * 10 + [1, 1, 2, 3])):
        place, ends = dice.pick([0.01, 0.98, *[dice.between(0, 1)] * 3]), [0.0, 1.0]
        ends = sorted([dice.pick(ends), dice.between(0, 1)]) if dice.chance(0.4) else ends
        is_upright = dice.chance(0.6)
        streak = (place, ends[0], place, ends[1]) if is_upright else (ends[0], place, ends[1], place)
        streaks.append(np.array(streak) * ([page.width, page.height] * 2) + [0, 0, 1, 1])
    return np.array(streaks, np.float32).reshape(-1, 4)


def hider_of(dice: Dice, page: Page, frame: Box, streaks: Array) -> Callable[[Word], bool]:
    """Glare or blur takes all the words around one place, and a streak takes some of those that it crosses."""
    x, y = dice.between(0, page.width), dice.between(0, page.height)
    radius, crossed = page.size * dice.scale(2, 14) * dice.chance(0.2), dice.between(0, 0.6)

    def is_hidden(word: Word) -> bool:
        left, top, right, bottom = word.box
        on_streak = any(left < own[2] and right > own[0] and top < own[3] and bottom > own[1] for own in streaks)
        is_outside = left < frame[0] or right > frame[2]
        return is_outside or (left - x) ** 2 + (top - y) ** 2 < radius**2 or (on_streak and dice.chance(crossed))

    return is_hidden


def strays_of(dice: Dice, page: Page, frame: Box) -> Iterator[Stray]:
    """Words that are read from dirt, from pictures, and from the other side showing through."""
    top, bottom = max(frame[1], 0), min(frame[3], page.height)

    def scrap(x: float, y: float) -> Stray:
        return dice.pick(SCRAPS), x, y, page.size * dice.scale(0.4, 1.6)

    for _ in range(dice.pick([0, 0, 0, 1, 2, 5])):
        yield scrap(page.width * dice.pick([0, 0.97, dice.between(0, 1)]), dice.between(top, bottom))
    for name, box in page.art:
        for _ in range(dice.pick([0, 0, 0, 2, 8]) * (name in PICTURES and top < box[1] and box[3] < bottom)):
            yield scrap(dice.between(box[0], box[2]), dice.between(box[1], box[3]))
    if dice.chance(0.1):
        share, boxes = dice.scale(0.02, 0.4), np.array([word.box for word in page.words]).reshape(-1, 4)
        across, down = page.size * dice.normal(2), page.size * dice.normal(3)
        for word in page.words:
            x, y, height = page.width - word.box[2] + across, word.baseline + down, 0.7 * page.size
            if top < y < bottom and dice.chance(share):
                corners = np.array([x + 0.6 * height * len(word.text), y, x, y - height])
                if not ((boxes[:, :2] < corners[:2]) & (boxes[:, 2:] > corners[2:])).all(1).any():
                    yield word.text[::-1].lower(), x, y, height
