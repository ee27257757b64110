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
    spread = (dice.scale(1.1, 2.2) if soaked else dice.scale(1.5, 3.2)) * math.sqrt(max(size, 25) / 45)
    ghost = blurred(np.ascontiguousarray(back[:, ::-1]), spread)
    if soaked:  # it comes through between the fibres, and most where the strokes are thick
        pores = 1 + dice.between(0.1, 0.35) * dice.clouds(SHAPE, dice.scale(2, 9))
        ghost = np.clip(ghost * pores / (float(ghost.max()) + 0.1), 0, 1.1) ** dice.between(1, 2)
    patchy = np.clip(1 + dice.between(0, 0.5) * dice.rough_clouds(SHAPE, dice.scale(12, 300)), 0, 1.25)
    sheet.grey *= 1 - ghost * patchy * contrast * dice.between(0.1 + 0.2 * soaked, 0.72)


def fibres(dice: Dice, sheet: Sheet, contrast: float) -> None:
    """The streaks of papyrus, of a palm leaf, of cloth or of laid paper."""
    streaks = np.zeros(SHAPE, np.float32)
    for way in range(dice.whole(1, 2)):
        for size in (dice.scale(1.5, 5), dice.scale(5, 25)):
            field = dice.clouds(SHAPE, size, dice.scale(6, 40)) * dice.scale(0.02, 0.11) / (1 + way)
            streaks += field.T if way else field
    turn = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), dice.normal(4) + 90 * dice.chance(0.25), 1)
    streaks = cv2.warpAffine(streaks, turn, SHAPE, borderMode=cv2.BORDER_REFLECT)
    sheet.grey *= np.clip(1 - streaks * min(contrast + 0.15, 1), 0.5, 1.3)


def tear(dice: Dice, sheet: Sheet) -> None:
    """A fragment with ragged edges, cracks and holes, on a lighter mount. Its edges cast a little shadow."""
    left = dice.rough_clouds(SHAPE, dice.scale(120, 500)) + dice.between(0.5, 1.8)
    holes = dice.between(1.7, 3) - dice.rough_clouds(SHAPE, dice.scale(10, 60))
    cracks = np.abs(dice.clouds(SHAPE, dice.scale(30, 90), 6)) * 8 + dice.clouds(SHAPE, 50) + dice.between(0, 2)
    ragged = 0.06 * dice.clouds(SHAPE, dice.scale(3, 12), 3)
    gone = (np.minimum.reduce([left, holes, cracks.T if dice.chance(0.5) else cracks]) + ragged < 0).astype(np.float32)
    mount = dice.between(170, 255)
    sheet.grey *= min(mount * dice.between(0.45, 0.85) / float(sheet.grey.mean()), 1)
    near = np.roll(blurred(1 - gone, dice.scale(1, 5)), (dice.whole(-3, 3), dice.whole(-3, 3)), (0, 1))
    sheet.paint(blurred(gone, 0.7), mount * (1 - dice.between(0, 0.45) * near))
    sheet.flags[gone > 0] = 0


def crumple(dice: Dice, sheet: Sheet) -> None:
    """Facets that each catch the light in their own way."""
    relief = sum(np.abs(dice.clouds((SIDE // 2, SIDE // 2), size)) * size for size in (dice.scale(60, 200), 35))
    slope = np.gradient(relief, axis=dice.whole(0, 1))
    sheet.grey *= 0.9 + cv2.resize(np.clip(slope * dice.scale(0.008, 0.04), -0.35, 0.1), SHAPE)


def shade(dice: Dice, sheet: Sheet) -> None:
    light = 1 - dice.between(0, 0.7) * dice.ramp(SHAPE) ** dice.scale(0.7, 5)
    if dice.chance(0.5):
        side = dice.ramp(SHAPE) - dice.between(0.3, 0.8) + dice.between(0, 0.2) * dice.clouds(SHAPE, 200)
        light *= 1 - dice.between(0.15, 0.65) * (0.5 + 0.5 * np.tanh(side * SIDE / dice.scale(2, 60)))
    sheet.grey *= light
    if dice.chance(0.25):
        crumple(dice, sheet)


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


def lay_on_desk(dice: Dice, sheet: Sheet, things: Array) -> Sheet:
    """The whole sheet shows, at any angle, with much of a desk around it."""
    middle = tuple(SIDE / 2 + 50 * dice.noise((2,)).astype(float))
    turn = cv2.getRotationMatrix2D(middle, dice.normal(dice.pick([3, 20])), dice.between(0.6, 0.95))
    turn[0] *= dice.between(0.75, 1)
    turn[0, 2] += SIDE / 2 - turn[0] @ [*middle, 1]
    grey, ink, cover = (cv2.warpAffine(plane, turn, SHAPE) for plane in (sheet.grey, sheet.ink, np.ones(SHAPE, "f4")))
    desk: Array = 1 + dice.pick([0, 0.3, 1]) * (things - 0.5)
    for stretch in (1, dice.pick([1, 8, 40])):
        grain = dice.scale(0.005, 0.2) * dice.clouds(SHAPE, dice.scale(1.5, 30), stretch)
        desk += grain.T if dice.chance(0.5) else grain
    shadow = np.roll(blurred(cover, dice.scale(2, 14)), (dice.whole(-9, 9), dice.whole(-9, 9)), (0, 1))
    desk = np.clip(desk * dice.between(30, 200), 0, 255) * (1 - dice.between(0, 0.6) * shadow)
    flags = cv2.warpAffine(sheet.flags, turn, SHAPE, flags=cv2.INTER_NEAREST)
    return Sheet((grey + (1 - cover) * desk).astype(np.float32), ink, flags)


def turned(sheet: Sheet, degrees: float) -> Sheet:
    turn = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), degrees, 1)
    planes = ((sheet.grey, cv2.INTER_LINEAR), (sheet.ink, cv2.INTER_LINEAR), (sheet.flags, cv2.INTER_NEAREST))
    return Sheet(*(cv2.warpAffine(p, turn, SHAPE, flags=way, borderMode=cv2.BORDER_REPLICATE) for p, way in planes))


def fade(dice: Dice, sheet: Sheet) -> float:
    """As a till roll does: towards one side, in patches or in streaks. Gives the least share of ink that is left."""
    streaks = np.clip(0.6 + dice.clouds((1, SIDE), dice.scale(4, 80)) / 2, 0, 1)
    patches = np.clip(0.5 + dice.clouds(SHAPE, dice.scale(40, 200)) / 2, 0, 1)
    least, left = dice.scale(0.06, 0.4), dice.pick([dice.ramp(SHAPE), patches, streaks])
    sheet.grey += (1 - least) * (1 - left) * (float(sheet.grey.max()) - sheet.grey)
    return least


def embolden(sheet: Sheet, blur: float) -> None:
    """Moves the truth out to the edge of a stroke as it looks when blurred, where the contests' labels have it."""
    np.maximum(sheet.ink, 1.4 * blurred(np.minimum(sheet.ink, 1.1), max(blur, 0.7)), out=sheet.ink)


def defocus(dice: Dice, sheet: Sheet, blur: float) -> None:
    """A part of the page lies out of focus. The darker part of what is left of each stroke is ink too."""
    depth = np.clip((dice.ramp(SHAPE) - dice.between(0, 0.6)) * dice.scale(1.5, 6), 0, 1)
    soft = sheet.ink.copy()
    for sigma, share in ((0.5 * blur, np.minimum(2 * depth, 1)), (0.87 * blur, np.maximum(2 * depth - 1, 0))):
        for plane in (sheet.grey, soft):
            plane += share * (blurred(plane, sigma) - plane)
    darkest = cv2.dilate(soft, np.ones((2 * round(2 * blur) + 1,) * 2, np.uint8))
    np.maximum(sheet.ink, soft / np.clip(1.5 * darkest, 0.3, 1), out=sheet.ink)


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
    if dice.chance(0.06):  # dead and hot pixels
        pixels.flat[dice.numbers.integers(pixels.size, size=dice.whole(20, 1500))] = [0, 255]
    if dice.chance(0.3):
        quality = [cv2.IMWRITE_JPEG_QUALITY, dice.whole(25, 92)]
        pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, quality)[1], cv2.IMREAD_GRAYSCALE)
    return pixels
