# SPDX-License-Identifier: Apache-2.0
"""Pages that are full of what ordinary pages seldom hold, and what the networks would otherwise erase."""

import itertools
import math

import blocks
import numpy as np
import pages
import wear
from blocks import Hand
from chance import Dice, blurred
from sheet import LIGHT, PICTURE, SIDE, Sheet
from wear import SHAPE
from writing import styles, written


def halftone(dice: Dice, part: Sheet, hand: Hand) -> None:
    """A photograph in dots of full ink."""
    shape, pitch = part.grey.shape, dice.between(3.5, 9)
    tones = blocks.scene(dice, shape) + dice.between(-0.1, 0.25)
    dots = np.clip(0.5 + (0.5 + 0.48 * blocks.screen(shape, pitch) - tones) * pitch / 2.5, 0, 1)
    part.write(dots, hand.contrast)
    part.flags |= PICTURE


def poster(dice: Dice, part: Sheet, hand: Hand) -> None:
    size = dice.scale(200, 700)
    letters = written(dice, (int(1.4 * size), part.grey.shape[1]), size, dice.pick(styles(False)), 1)
    letters = np.clip((blurred(letters, size / 40) - dice.between(0.15, 0.5)) * size / 14 + 0.5, 0, 1)
    letters = letters[np.argmax(letters.any(1)) :][: part.grey.shape[0]]
    part.part(0, 0, SIDE, len(letters)).write(letters, hand.contrast * dice.pick([1, dice.between(0.35, 1)]))


def banner(dice: Dice, part: Sheet, hand: Hand) -> None:
    """A few light words on a ground of any darkness."""
    paper, ground = float(part.grey.mean()), dice.between(0.2, 0.65)
    part.grey *= ground
    part.flags |= LIGHT
    for _ in range(dice.whole(1, 3)):
        text = blocks.inset(dice, part, hand)
        text = text.part(0, 0, int(hand.size * dice.between(2, 9)), int(hand.size * dice.between(1.2, 3)))
        letters = written(dice, text.grey.shape, min(hand.size, len(text.grey)), hand.style, 1)
        text.paint(letters, paper)
        text.mark(letters)


def spreadsheet(dice: Dice, part: Sheet, hand: Hand) -> None:
    """Small type, with short entries and some rows selected."""
    height, width = part.grey.shape
    size, column = dice.between(13, 26), dice.between(60, 170)
    pitch = int(size * dice.between(1.05, 1.5))
    for top in range(0, height - pitch + 1, pitch):
        row, places = part.part(0, top, width, pitch), np.arange(width)
        lengths = dice.numbers.uniform(0.15, 0.85, width)[(places // column).astype(int)]
        letters = written(dice, (pitch, width), size, hand.style, 1) * (places % column > column * (1 - lengths))
        if dice.chance(0.15):
            paper = float(row.grey.mean())
            row.grey *= dice.between(0.08, 0.55)
            row.paint(letters, paper)
            row.mark(letters)
            row.flags |= LIGHT
        else:
            row.write(letters, hand.contrast)
    if dice.chance(0.7):
        blocks.ruled_paper(dice, part, Hand(size, hand.style, 0.6))


def grid(dice: Dice, part: Sheet, hand: Hand) -> None:
    """A form or a table with heavy, double and close rules, and with tinted cells."""
    height, width = part.grey.shape
    lines, weight, top = np.zeros((height, width), np.float32), dice.scale(1, 2 + hand.size / 6), 0
    choices: list[list[float]] = [[0], [0, 0, dice.between(0.05, 0.35)], [dice.between(0.05, 0.35) for _ in range(2)]]
    tints = dice.pick(choices)
    edges = [0, *sorted(dice.whole(20, width - 20) for _ in range(dice.whole(0, 4))), width]
    while top < height:
        pitch = int(hand.size * dice.pick([dice.between(1, 1.4)] * 4 + [dice.scale(0.15, 3)])) + 2
        lines[top : top + round(weight * dice.pick([1, 1, 1, 2.5]))] = 1
        for left, right in itertools.pairwise(edges):
            cell = part.part(left, top, right - left + 1, pitch)
            cell.grey *= 1 - dice.pick(tints)
            if pitch >= hand.size and dice.chance(0.75):
                text = cell.part(0, 0, dice.whole(20, right - left + 20), pitch)
                text.write(written(dice, text.grey.shape, hand.size, hand.style, 1), hand.contrast)
        top += pitch
    for left in edges[1:-1]:
        for offset in dice.pick([[0], [0], [0, round(2.2 * weight)]]):
            lines[:, left + offset : left + offset + round(weight)] = 1
    border = round(weight * dice.scale(1, 3.5))
    lines[:border] = lines[-border:] = lines[:, :border] = lines[:, -border:] = dice.chance(0.7)
    part.write(lines, hand.contrast)


def divided(dice: Dice, part: Sheet, hand: Hand) -> None:
    """Text under a lone heavy rule."""
    rule = part.part(0, 0, SIDE, dice.whole(2, 16))
    rule.write(np.ones_like(rule.grey), hand.contrast * dice.pick([1, dice.between(0.4, 1)]))
    blocks.body_text(dice, part.part(0, min(dice.whole(20, 90), len(part.grey) - 8), SIDE, SIDE), hand)


def hatched(dice: Dice, part: Sheet, hand: Hand) -> None:
    """The bars of a chart with outlines, and with patterns or greys inside."""
    height, width = part.grey.shape
    wide = dice.whole(14, 90)
    for left in range(2, width - wide, int(wide * dice.pick([1, 1.3, 2]))):
        bar = part.part(left, dice.whole(0, height - 12), wide, height)
        y, x = np.indices(bar.grey.shape, np.float32) * math.tau / dice.between(5, 16)
        waves = dice.pick(
            [np.sin(x + y), np.sin(x), np.sin(y), np.sin(x) * np.sin(y), np.maximum(np.sin(x), np.sin(y))]
        )
        cover = np.clip(3 * (waves - dice.between(-0.3, 0.7)), 0, 1) * dice.chance(0.55)
        if not cover.any():
            blocks.fill(bar, np.ones_like(cover), dice.pick([0.01, dice.between(0.1, 0.9), dice.between(0.3, 0.9)]))
        cover[:2] = cover[-2:] = cover[:, :2] = cover[:, -2:] = 1
        bar.write(cover, hand.contrast)


KINDS: list[pages.Block] = [grid] * 5 + [blocks.body_text, blocks.heading, halftone, poster, banner, spreadsheet] * 2
KINDS += [divided, divided, hatched, hatched, blocks.outlined, blocks.picture, blocks.panel, blocks.mixed_text]


def drawn(seed: int) -> pages.Labelled:
    dice = Dice(8, seed)
    hand = Hand(dice.scale(15, 80), dice.pick(styles(False)), dice.pick([1, 1 - dice.scale(0.03, 0.35)]))
    sheet = Sheet.blank(np.full(SHAPE, dice.pick([255, dice.between(170, 255)]), np.float32))
    pages.lay_out(dice, sheet, hand, KINDS, dice.whole(1, 3))
    if dice.chance(0.25):
        wear.shade(dice, sheet)
    is_scanned = dice.chance(0.6)
    pixels, labels = pages.finish(dice, sheet, dice.scale(0.35, 1.1) * is_scanned, dice.scale(0.7, 7) * is_scanned)
    if dice.chance(0.1):  # dust
        pixels.flat[dice.numbers.integers(pixels.size, size=dice.whole(100, 2000))] = [0, 255]
    return pixels, labels
