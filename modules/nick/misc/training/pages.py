# SPDX-License-Identifier: Apache-2.0
"""Drawn pages to learn from, each with its labels."""

import math
from collections.abc import Callable

import blocks
import numpy as np
import pictures
import wear
from blocks import Hand
from chance import Array, Dice
from sheet import SIDE, Sheet
from wear import SHAPE
from writing import styles, turned, written

Labelled = tuple[Array, Array]
Block = Callable[[Dice, Sheet, Hand], None]


def nothing(_: Dice, __: Sheet, ___: Hand) -> None:
    """Bare paper."""


ON_OLD_PAGES: list[Block] = [blocks.body_text] * 12 + [nothing] * 5
ON_OLD_PAGES += [blocks.fading_text, blocks.other_text, blocks.pencil, blocks.heading]
ON_NEW_PAGES: list[Block] = [blocks.body_text, blocks.table] * 5 + [blocks.panel, blocks.heading] * 4
ON_NEW_PAGES += [nothing, blocks.picture, blocks.chart, blocks.mixed_text] * 3
ON_NEW_PAGES += [blocks.fading_text, blocks.other_text, blocks.pencil, blocks.bar] * 2 + [blocks.outlined]


def divide(dice: Dice, part: Sheet, cuts: int) -> list[Sheet]:
    height, width = part.grey.shape
    across = dice.chance(height / (height + 0.6 * width))
    length, gap = height if across else width, dice.whole(8, 50)
    if cuts == 0 or length < 150:
        return [part]
    at = dice.whole(40, length - 40 - gap)
    if across:
        halves = [part.part(0, 0, width, at), part.part(0, at + gap, width, height)]
    else:
        halves = [part.part(0, 0, at, height), part.part(at + gap, 0, width, height)]
    return [piece for half in halves for piece in divide(dice, half, dice.whole(max(cuts - 2, 0), cuts - 1))]


def lay_out(dice: Dice, sheet: Sheet, hand: Hand, kinds: list[Block], cuts: int) -> None:
    left, top, right, bottom = (dice.whole(10, 110) * dice.chance(0.65) for _ in range(4))
    for part in divide(dice, sheet.part(left, top, SIDE - left - right, SIDE - top - bottom), cuts):
        kind = dice.pick(kinds)
        height, width = part.grey.shape
        # A bar along a whole side cannot be told from a margin.
        kind = blocks.chart if kind is blocks.bar and max(height, width) == SIDE else kind
        kind(dice, part, hand)


def change_support(dice: Dice, sheet: Sheet, contrast: float, share: float) -> None:
    """Not everything is written on a whole sheet of paper."""
    is_fibrous = dice.chance(share)
    if is_fibrous:
        wear.fibres(dice, sheet, contrast)
    if dice.chance(0.5 if is_fibrous else share / 4):
        wear.tear(dice, sheet)


def drawn(seed: int) -> Labelled:
    dice = Dice(6, seed)
    old = dice.chance(0.33)
    by_hand = dice.chance(0.7 if old else 0.12)
    size = min(max(math.exp(dice.normal(0.5)) * (64 if by_hand else 36), 24 if by_hand else 11), 200)
    size = dice.scale(70, 330) if dice.chance(0.07) else dice.between(11, 22) if not old and dice.chance(0.1) else size
    hand = Hand(size, dice.pick(styles(by_hand)), dice.between(0.3, 0.9) if old else 1 - dice.scale(0.03, 0.5))
    sheet = Sheet.blank(np.full(SHAPE, dice.between(130 if old else 200, 255), np.float32))
    if dice.chance(0.1):  # one word, or none
        place = sheet.part(dice.whole(0, 500), dice.whole(0, 500), int(size * dice.scale(1, 6)), int(1.3 * size))
        dice.pick([blocks.body_text, nothing])(dice, place, hand)
    elif not old and dice.chance(0.07):
        margins = [dice.whole(0, 90) * dice.chance(0.25) for _ in range(2)]
        blocks.picture(dice, sheet.part(*margins, *(SIDE - 2 * margin for margin in margins)), hand)
        return finish(dice, sheet, dice.scale(0.3, 1.2), dice.scale(0.5, 5) * dice.chance(0.6))
    elif not old and dice.chance(0.08):
        lay_out(dice, sheet, hand, [blocks.body_text] * 3 + [nothing], 2)
        blocks.waves(dice, sheet.part(0, dice.whole(0, 300) * dice.chance(0.3), SIDE, SIDE), hand)
    elif old and dice.chance(0.1):
        lay_out(dice, sheet, hand, [blocks.poster, blocks.heading, blocks.body_text], 1)
    else:
        lay_out(dice, sheet, hand, ON_OLD_PAGES if old else ON_NEW_PAGES, dice.whole(0, 2) if old else dice.whole(1, 4))
    if not old and dice.chance(0.15):  # never printed
        sheet.grey *= 255 / max(float(np.percentile(sheet.grey[::8, ::8], 90)), 200)
        return finish(dice, sheet, 0, 0)
    return used(dice, sheet, hand, old, by_hand)


def used(dice: Dice, sheet: Sheet, hand: Hand, old: bool, by_hand: bool) -> Labelled:
    """The page gets notes and stains, and its picture is taken."""
    size = hand.size
    if dice.chance(0.05):
        blocks.ruled_paper(dice, sheet, hand)
    if dice.chance(0.75 if old else 0.15) and sheet.ink.mean() > 0.005:
        back = turned(written(dice, SHAPE, size, hand.style), dice.normal(1))
        wear.show_through(dice, sheet, back, hand.contrast * (1 if old else 0.35), size, old and dice.chance(0.45))
    if dice.chance(0.45 if old else 0.08):
        blocks.notes(dice, sheet, size)
    if old or dice.chance(0.1):
        wear.age(dice, sheet, hand.contrast)
    if old:
        change_support(dice, sheet, hand.contrast, 0.2)
    if dice.chance(0.4):
        sheet = wear.turned(sheet, dice.normal(dice.pick([0.7, 3])) + 90 * dice.chance(0.1))
    if dice.chance(0.35):
        wear.shade(dice, sheet)
    blur = min(dice.scale(0.35, 1.3) * (1 + dice.chance(0.2)), size / 20) * dice.chance(0.93)
    if size > 70 and dice.chance(0.3):  # scanned finely
        blur = dice.between(1.2, 2.2)
    if old or by_hand:
        wear.embolden(sheet, blur)
    elif dice.chance(0.08):  # out of focus, and often faint
        blur = min(size / dice.between(13, 25), 2.6)
        sheet.grey += (255 - sheet.grey) * dice.between(0, 0.85)
    elif dice.chance(0.09):
        wear.defocus(dice, sheet, min(size / dice.between(13, 24), 5))
    noise = dice.between(10, 26) if dice.chance(0.03) else dice.scale(0.7, 10) * dice.chance(0.88)
    return finish(dice, sheet, blur, noise)


def finish(dice: Dice, sheet: Sheet, blur: float, noise: float) -> Labelled:
    if dice.chance(0.05):
        at = dice.whole(100, SIDE - 100)
        wear.invert(
            dice.pick([sheet.part(0, at, SIDE, SIDE), sheet.part(0, 0, SIDE, at), sheet.part(at, 0, SIDE, SIDE)])
        )
    framed = dice.chance(0.18)
    padded = dice.chance(0.45 if framed else 0.1)
    if framed:
        wear.frame(dice, sheet, pictures.scene(dice, SHAPE))
    pixels = wear.photograph(dice, sheet, blur, noise)
    if padded:  # by a program, so the frame has no blur and no noise
        sheet.grey = pixels.astype(np.float32)
        wear.frame(dice, sheet, np.full(SHAPE, 0.5, np.float32))
        pixels = sheet.grey.clip(0, 255).astype(np.uint8)
    return pixels, sheet.labels()
