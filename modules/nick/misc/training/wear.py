# SPDX-License-Identifier: Apache-2.0
"""What age, light and a camera do to a page."""

import math

import cv2
import numpy as np
from chance import Array, Dice, blurred
from sheet import LIGHT, SIDE, UNSURE, Sheet

SHAPE = (SIDE, SIDE)


def age(dice: Dice, sheet: Sheet, contrast: float) -> None:
    """Texture, fibres, foxing and stains, all of which stay paler than ink of this contrast."""
    marks = dice.scale(0.005, 0.07) * dice.rough_clouds(SHAPE, dice.scale(12, 200))
    marks += dice.scale(0.004, 0.06) * dice.clouds(SHAPE, dice.scale(1.5, 7), dice.pick([1, 1, 1, 0.3, 6]))
    if dice.chance(0.5):
        spots = dice.rough_clouds(SHAPE, dice.scale(6, 40)) - dice.between(1.2, 2.6)
        marks += dice.between(0.1, 0.6) * blurred(np.clip(spots, 0, 1), dice.between(1, 3))
    for _ in range(dice.whole(0, 2)):
        depth = (dice.rough_clouds(SHAPE, dice.scale(60, 400)) - dice.between(0.3, 1.6)) * dice.scale(1, 25)
        tide_line = dice.between(0, 0.8) * dice.chance(0.5) * np.exp(-np.clip(depth, 0, 9))
        marks += dice.between(0.08, 0.55) * blurred(np.clip(depth, 0, 1) * (1 + tide_line), 1.5)
    if dice.chance(0.2):  # a fold
        distance = (dice.ramp(SHAPE) - dice.between(0.2, 0.8) + 0.004 * dice.clouds(SHAPE, 90)) * SIDE
        marks += dice.between(0.1, 0.45) * np.exp(
            -np.abs(distance) / np.where(distance > 0, dice.scale(2, 60), 2)
        ).astype("f4")
    sheet.grey *= 1 - np.clip(marks, -0.3, 0.8) * min(contrast + 0.15, 1)


def show_through(dice: Dice, sheet: Sheet, back: Array, contrast: float, size: float, soaked: bool) -> None:
    """The paper mirrors and spreads the ink of its other side, `back`."""
    spread = (dice.scale(0.7, 2) if soaked else dice.scale(1.2, 3.2)) * math.sqrt(max(size, 25) / 45)
    ghost = blurred(np.ascontiguousarray(back[:, ::-1]), spread)
    if soaked:  # it comes through between the fibres, and most where the strokes are thick
        pores = 1 + dice.between(0.1, 0.35) * dice.clouds(SHAPE, dice.scale(2, 9))
        ghost = np.clip(ghost * pores / (float(ghost.max()) + 0.1), 0, 1.1) ** dice.between(1, 2)
    patchy = np.clip(1 + dice.between(0, 0.5) * dice.rough_clouds(SHAPE, dice.scale(12, 300)), 0, 1.25)
    sheet.grey *= 1 - ghost * patchy * contrast * dice.between(0.1 + 0.2 * soaked, 0.72)


def shade(dice: Dice, sheet: Sheet) -> None:
    light = 1 - dice.between(0, 0.7) * dice.ramp(SHAPE) ** dice.scale(0.7, 5)
    if dice.chance(0.5):
        side = dice.ramp(SHAPE) - dice.between(0.3, 0.8) + dice.between(0, 0.2) * dice.clouds(SHAPE, 200)
        light *= 1 - dice.between(0.15, 0.65) * (0.5 + 0.5 * np.tanh(side * SIDE / dice.scale(2, 60)))
    sheet.grey *= light


def frame(dice: Dice, sheet: Sheet, desk: Array) -> None:
    """A scanner's lid, a desk or the leaves of a book, along whole sides of the page."""
    sides = [dice.scale(4, 260) if dice.chance(0.7) else -80 for _ in range(4)]
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (SIDE - np.add(sides[:2], sides[2:])) + sides[:2]
    corners = corners + dice.pick([0, 0, 4, 25, 70]) * dice.noise((4, 2))
    inside = cv2.fillConvexPoly(np.zeros(SHAPE, np.uint8), corners.astype(np.int32), 255)
    ground: Array | float = dice.pick([0, 255, dice.between(0, 60), dice.between(0, 255), dice.between(40, 180)])
    kind = dice.whole(0, 5)
    if kind == 0:
        ground = ground * (1 + 0.4 * (desk - 0.5))
    elif kind == 2:  # wood or cloth
        grain = dice.clouds(SHAPE, dice.scale(2, 16), dice.pick([1, 12, 30]))
        ground = ground * (1 + dice.between(0.03, 0.15) * (grain.T if dice.chance(0.5) else grain))
    elif kind == 1:
        away = cv2.distanceTransform(255 - inside, cv2.DIST_C, 3).astype(np.int32).clip(0, SIDE - 1)
        leaves = (0.6 + 0.13 * dice.clouds((1, SIDE), dice.scale(1.5, 6))[0]) * float(sheet.grey.mean())
        ground = np.where(away < dice.between(10, 90), leaves[away], ground / 3).astype(np.float32)
    sheet.paint(1 - inside.astype(np.float32) / 255, ground)
    sheet.flags[inside == 0] = 0


def embolden(sheet: Sheet, blur: float) -> None:
    """Moves the truth out to the edge of a stroke as it looks when blurred, where the contests' labels have it."""
    np.maximum(sheet.ink, 1.4 * blurred(np.minimum(sheet.ink, 1.1), max(blur, 0.7)), out=sheet.ink)


def invert(part: Sheet) -> None:
    part.grey[:] = 255 - part.grey
    part.flags ^= LIGHT


def photograph(dice: Dice, sheet: Sheet, blur: float, noise: float) -> Array:
    """Gives the pixels. Ink that they no longer show well enough to be read becomes UNSURE."""
    grey = blurred(sheet.grey, blur)
    if dice.chance(0.12):
        grey = grey + dice.between(0.3, 1.3) * (grey - blurred(grey, dice.between(1, 2.5)))
    grey = cv2.pow(np.clip(grey / 255, 0, 1), math.exp(dice.normal(0.15))) * 255
    if dice.chance(0.25):
        kept = dice.scale(0.15, 1)
        grey, noise = (
            grey * kept + (1 - kept) * 255 * dice.between(0.1, 1) ** 0.5,
            noise * max(kept, dice.between(0, 0.6)),
        )
    if dice.chance(0.08):
        grey = np.minimum(grey * 255 / float(np.percentile(grey[::8, ::8], 60) + 1), 270)
    near = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((9, 9), np.uint8))
    is_stroke = cv2.dilate(cv2.morphologyEx(sheet.ink, cv2.MORPH_GRADIENT, None), None) > 0.5
    sheet.flags[is_stroke & (near < 2 + 1.8 * noise)] |= UNSURE
    if noise > 0:
        grey = grey + noise * (dice.noise(SHAPE) if dice.chance(0.65) else 0.8 * dice.clouds(SHAPE, dice.scale(1.2, 3)))
    pixels = np.clip(grey + 0.5, 0, 255).astype(np.uint8)
    if dice.chance(0.03):  # dead and hot pixels
        pixels.flat[dice.numbers.integers(pixels.size, size=dice.whole(20, 1500))] = [0, 255]
    if dice.chance(0.3):
        quality = [cv2.IMWRITE_JPEG_QUALITY, dice.whole(25, 92)]
        pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, quality)[1], cv2.IMREAD_GRAYSCALE)
    return pixels
