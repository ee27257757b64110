# SPDX-License-Identifier: Apache-2.0
"""Wears a printed line, takes its picture, and prepares that as nick_ocr's layout/strip.cpp would."""

import cv2
import numpy as np
from chance import Array, Dice, blurred

from reader.prose import Author
from reader.type_cases import ASCENT, SHAPE, Print, any_line, recut

SEEN = SHAPE[0] // 2, SHAPE[1] // 2


def inked(dice: Dice, cover: Array) -> Array:
    """Too much ink or too little, as from a worn press or a copier, and print that has faded."""
    if dice.chance(0.45):
        soft = blurred(cover, dice.between(0.8, 2.2))
        grain = dice.scale(0.04, 0.35) * dice.clouds(SHAPE, dice.scale(1.5, 10))
        level = dice.between(0.18, 0.62) * min(1.2 * float(soft.max()), 1)
        cover = np.clip((soft * (1 + grain) - level) * dice.scale(3, 10) + 0.5, 0, 1) * np.minimum(soft * 8, 1)
    if dice.chance(0.4):
        clouds = dice.clouds(SHAPE, dice.scale(3, 80), dice.pick([1, 1, 0.15, 8]))
        cover = cover * np.clip(0.85 + dice.between(0.08, 0.3) * clouds, dice.between(0.05, 0.4), 1)
    return cover


def litter(dice: Dice, other: Array) -> Array:
    """Specks, rules and the ends of the letters of other lines."""
    marks = np.zeros(SHAPE, np.uint8)
    for _ in range(int(dice.scale(1, 25)) * dice.chance(0.35)):
        place = dice.whole(0, SHAPE[1]), dice.whole(0, SHAPE[0])
        size = dice.scale(0.5, dice.pick([2, 2, 6]))
        axes = round(size), round(size * dice.between(0.4, 1))
        cv2.ellipse(marks, place, axes, dice.whole(0, 180), 0, 360, dice.whole(70, 255), -1)
    if dice.chance(0.13):  # an underline, or what is left where one has been cut away
        rule, y, left = np.zeros_like(marks), dice.whole(54, 65), dice.whole(-SHAPE[1], SHAPE[1] / 2)
        ends = (left, y), (left + dice.whole(300, 900), y + dice.whole(-4, 4))
        cv2.line(rule, *ends, dice.pick([255, dice.whole(90, 255)]), dice.whole(1, 4), cv2.LINE_AA)
        marks |= rule * (dice.clouds((1, SHAPE[1]), 5) > dice.pick([-9, -9, dice.between(-1, 1)]))
    if dice.chance(0.06):  # a fold, a scratch or a pencil's stroke
        x = dice.whole(0, SHAPE[1])
        ends = (x, -10), (x + round(dice.normal(dice.pick([2, 90]))), SHAPE[0] + 10)
        cv2.line(marks, *ends, dice.whole(60, 220), dice.whole(1, 3), cv2.LINE_AA)
    if dice.chance(0.12):
        rows = dice.whole(2, 9)
        marks[:rows] = np.maximum(marks[:rows], 255 * other[66 - rows : 66])
        marks[-rows:] = np.maximum(marks[-rows:], 255 * other[12 : 12 + rows, ::-1])
    return marks / np.float32(255)


def ground(dice: Dice, other: Array) -> Array:
    """How much light the paper gives: it has grain, stains, a screen or a pattern, and the other side shows through."""
    light = 1 - dice.scale(0.004, 0.09) * abs(dice.clouds(SHAPE, dice.scale(1.5, 12)))
    if dice.chance(0.15):
        back = np.roll(other[:, ::-1], dice.whole(0, SHAPE[0]), 0)
        light *= 1 - dice.between(0.1, 0.45) * blurred(np.ascontiguousarray(back), dice.between(0.8, 3))
    if dice.chance(0.1):
        light *= 1 - dice.between(0.1, 0.45) * np.clip(2 * dice.rough_clouds(SHAPE, dice.scale(8, 60)) - 1, 0, 1)
    if dice.chance(0.08):
        y, x = np.ogrid[: SHAPE[0], : SHAPE[1]]
        pitch = dice.scale(0.7, 3)
        screen = np.sin((x + y) / pitch) * np.sin((x - y) / pitch)
        waves = np.sin((y + dice.scale(3, 30) * np.sin(x / dice.scale(8, 80))) / (1 + pitch))
        light *= 1 - dice.between(0.15, 0.6) * (dice.pick([screen, waves]) > dice.between(0.4, 0.85)).astype("f4")
    return light


def taken(dice: Dice, sheet: Array) -> Array:
    """Through a lens, a sensor and a codec, and back to the size at which the network sees it."""
    ascent = dice.pick([dice.scale(7, 13), dice.scale(10, 22), dice.scale(18, ASCENT), dice.scale(18, ASCENT)])
    sheet = blurred(sheet, dice.pick([0, dice.scale(0.6, 2), dice.scale(0.6, 2), dice.between(1.5, 3.6)]))
    if dice.chance(0.08):  # a shaking hand
        path, reach = np.zeros((13, 13), np.float32), np.round(2.5 * dice.noise((2,)).clip(-2, 2)).astype(int)
        cv2.line(path, (6 - reach).tolist(), (6 + reach).tolist(), 1)
        sheet = cv2.filter2D(sheet, -1, path / path.sum())
    is_fax = ascent > 11 and dice.chance(0.3)
    size = (
        round(SHAPE[1] * ascent / ASCENT),
        round(SHAPE[0] * ascent / ASCENT / (1 + (is_fax and ascent > 20 and dice.chance(0.3)))),
    )
    small = cv2.resize(sheet, size, interpolation=cv2.INTER_AREA)
    small += dice.scale(0.004, 0.06) * blurred(dice.noise(small.shape), dice.between(0, 0.7))
    if dice.chance(0.2):
        small += dice.between(0.3, 1.5) * (small - blurred(small, dice.between(0.7, 2)))
    if is_fax:
        dark, paper = np.quantile(small[::2, ::2], [0.01, 0.7])
        small = (small > dark + (paper - dark) * dice.between(0.35, 0.75)).astype(np.float32)
        if dice.chance(0.4):  # and a reduced copy of that
            rows = round(SHAPE[0] * dice.scale(6.5, 14) / ASCENT)
            small = cv2.resize(small, (rows * SHAPE[1] // SHAPE[0], rows), interpolation=cv2.INTER_AREA)
    elif dice.chance(0.15):  # a scanner that makes the paper white, and pale ink with it
        small = np.minimum(small + dice.between(0.05, 0.3) * (1 - small.min()), 1)
    grey = (dice.between(150, 245) - dice.scale(35, 150) * (1 - small)).clip(0, 255).astype(np.uint8)
    if not is_fax and dice.chance(0.55):
        grey = cv2.imdecode(cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, dice.whole(35, 95)])[1], 0)
    return cv2.resize(grey, SEEN[::-1], interpolation=cv2.INTER_CUBIC if len(grey) < SEEN[0] else cv2.INTER_AREA)


def picture_of(dice: Dice, line: Print, other: Array) -> Array:
    """The darkness that the network sees, and the cover that was meant, both in bytes."""
    ink = np.maximum(inked(dice, line.printed), litter(dice, other))
    grey = taken(dice, (1 - ink) * ground(dice, other)).astype(np.float32)
    meant = cv2.resize(line.meant, SEEN[::-1], interpolation=cv2.INTER_AREA)
    grey = blurred(grey, dice.pick([0, 0.4, 0.4, 0.4, dice.between(0.5, 1.4)]))
    darkest, paper = np.quantile(grey, [dice.scale(0.002, 0.025), dice.between(0.55, 0.7)])
    darkness = ((paper - grey) / max(paper - darkest, 12) * dice.between(0.85, 1.05)).clip(0, 1)
    return (255 * np.stack([darkness, meant])).round().astype(np.uint8)


def samples_of(count: int, seed: int) -> list[tuple[Array, str]]:
    """A picture ends where its text does, since Tesseract reads signs into a margin. There are few widths."""
    dice, other, samples = Author(False, 9, seed), np.zeros(SHAPE, np.float32), []
    for _ in range(count):
        line = recut(dice, any_line(dice)) if dice.chance(0.6) else any_line(dice)
        picture, other = picture_of(dice, line, other), line.meant
        end = np.flatnonzero(picture[1].max(0) > 40).max(initial=0)
        samples.append((picture[..., : (end + 7) // 6 * 6].copy(), line.text))
    return samples
