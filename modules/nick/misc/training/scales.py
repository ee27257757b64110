# SPDX-License-Identifier: Apache-2.0
"""The scale of ink: how many times finer than needed it was taken. binarize reduces a page by its usual scale."""

import blocks
import cv2
import numpy as np
import wear
from cells import CELL, lg
from chance import Array, Dice
from pages import Labelled
from sheet import INK, LIGHT, SIDE, UNSURE, Sheet
from wear import SHAPE
from writing import written

# At a scale of 1, both edges and strokes are at least this wide, in pixels. Real pages scored best with these.
EDGE, STROKE = 2.2, 4.2
LEAST_SCALE, MOST_SCALE = 0.35, 10
# The widths are taken over this many cells each way, if their ink has this many pixels of outline.
WINDOW, LEAST_OUTLINE = 5, 40
# An edge's full height is sought this many pixels to either side.
REACHES = np.array([0, 1, 2, 4, 7, 11])


def around(rows: Array, columns: Array, amounts: Array | None = None) -> Array:
    """The sum of what these pixels hold, in the window around each cell."""
    side = SIDE // CELL
    sums = np.bincount(rows // CELL * side + columns // CELL, amounts, side**2).reshape(side, side).astype(np.float32)
    total: Array = cv2.boxFilter(sums, -1, (WINDOW, WINDOW), normalize=False, borderType=cv2.BORDER_CONSTANT)
    return total


def true_scales(pixels: Array, labels: Array) -> Array:
    """Their logarithm for each cell, or NaN. Differences across the outline keep their sign, so grain cancels out."""
    is_ink = (labels & INK).astype(np.int8)
    grey = np.where(labels & LIGHT != 0, 255 - pixels, pixels).astype(np.int16)
    outline, rises = np.zeros((SIDE // CELL,) * 2), np.zeros((len(REACHES), SIDE // CELL, SIDE // CELL))
    for turn in (np.asarray, np.transpose):
        ways = -np.diff(turn(is_ink)) * (turn(labels)[:, 1:] & UNSURE == 0)
        y, x = np.nonzero(ways)
        outline += turn(around(y, x))
        for rise, reach in zip(rises, REACHES, strict=True):
            before, after = (turn(grey)[y, place.clip(0, SIDE - 1)] for place in (x - reach, x + 1 + reach))
            rise += turn(around(y, x, ways[y, x] * (after - before)))
    # An outline that is counted along the rows and the columns is 4 / pi times as long as it is.
    strokes = 8 / np.pi * around(*np.nonzero(is_ink)) / np.maximum(outline, 1)
    scales = np.minimum(rises.max(0) / np.maximum(rises[0], 1) / EDGE, strokes / STROKE)
    return np.where((outline >= LEAST_OUTLINE) & (rises[0] > 0), lg(scales.clip(LEAST_SCALE, MOST_SCALE)), np.nan)


def enlarged(dice: Dice, page: Labelled) -> Labelled:
    """A part of a page, taken more finely. Some get small crisp print, which must keep the page from being reduced."""
    (pixels, labels), side = page, round(SIDE / dice.scale(1.7, dice.pick([5, 10])))
    corners = [(dice.whole(0, SIDE - side), dice.whole(0, SIDE - side)) for _ in range(4)]
    places = [np.s_[top : top + side, left : left + side] for top, left in corners]
    place = max(places, key=lambda each: min((labels[each] & INK).mean(), 0.03))
    grey, ink = (
        cv2.resize(plane[place].astype(np.float32), SHAPE, interpolation=cv2.INTER_CUBIC)
        for plane in (pixels, labels & INK)
    )
    flags = cv2.resize(labels[place] & ~np.uint8(INK), SHAPE, interpolation=cv2.INTER_NEAREST_EXACT)
    sheet = Sheet(grey, ink, flags)
    if dice.chance(0.2):
        size = dice.scale(13, 45)
        caption = sheet.part(dice.whole(0, 400), dice.whole(0, 680), dice.whole(120, 600), int(1.4 * size))
        if not caption.flags.any() and caption.ink.mean() < 0.1:
            caption.write(written(dice, caption.grey.shape, size, blocks.any_style(dice), 1), dice.scale(0.25, 0.95))
    # Such broad strokes show through grain that would hide thin ones, so the grain makes none of them UNSURE.
    pixels = wear.photograph(dice, sheet, dice.between(0, 0.7), 0)
    noise = dice.scale(0.01, 0.16) * float(np.ptp(np.percentile(pixels[::4, ::4], [1, 99]))) * dice.chance(0.65)
    return (pixels + 0.5 + noise * dice.noise(SHAPE)).clip(0, 255).astype(np.uint8), sheet.labels()
