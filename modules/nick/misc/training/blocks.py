# SPDX-License-Identifier: Apache-2.0
"""What a part of a page may hold: text, panels, tables, charts, pictures and patterns."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from chance import Array, Dice, Shape, blurred
from pictures import photograph
from sheet import LIGHT, PICTURE, SIDE, UNSURE, Sheet
from writing import styles, turned, written

# A fill with no text on it is ink from this contrast up. A paler one is dithered, down to the second contrast.
SOLID_CONTRAST, FILL_CONTRAST = 0.22, 0.1


@dataclass
class Hand:
    """The main writing of a page."""

    size: float
    style: list[Array]
    contrast: float


def screen(shape: Shape, pitch: float) -> Array:
    """A halftone's dots, from -1 to 1."""
    y, x = np.indices(shape, np.float32) * math.tau / (1.4 * pitch)
    return np.sin(x + y) * np.sin(x - y)


def uneven(dice: Dice, shape: Shape, size: float) -> Array:
    """How a pen's pressure, a ribbon or a pencil's grain weakens the strokes."""
    field = 1 + dice.between(0, 0.22) * dice.clouds(shape, size * dice.scale(0.15, 3) + 1)
    if dice.chance(0.4):
        field += dice.between(0.03, 0.22) * dice.clouds(shape, dice.scale(1.2, 4))
    if dice.chance(0.05):  # a dot-matrix printer
        field *= 0.8 + 0.4 * screen(shape, max(size / 9, 3))
    return np.clip(field, 0.3, 1.1) / 1.1


def pressed(dice: Dice, cover: Array, size: float) -> Array:
    """Type squeezes its ink to the rim of a broad stroke, and leaves the inside mottled."""
    inside = np.clip(2 * blurred(cover, 1 + size / 60) - 1, 0, 1)
    return 1 - inside * (dice.between(0, 0.4) + 0.06 * dice.clouds(cover.shape, dice.scale(2, 12)))


def any_style(dice: Dice) -> list[Array]:
    return dice.pick(styles(dice.chance(0.25)))


def body_text(dice: Dice, part: Sheet, hand: Hand) -> None:
    cover = written(dice, part.grey.shape, hand.size, hand.style, dice.pick([0.9, 0.7, 0.1]))
    part.write(cover, hand.contrast * (uneven(dice, cover.shape, hand.size) if dice.chance(0.5) else 1))


def fading_text(dice: Dice, part: Sheet, hand: Hand) -> None:
    shape = part.grey.shape
    left = dice.ramp(shape) if dice.chance(0.7) else np.clip(0.5 + dice.clouds(shape, dice.scale(40, 200)) / 2, 0, 1)
    least = dice.scale(0.04, 0.3)
    part.write(written(dice, shape, hand.size, hand.style, 0.7), hand.contrast * (least + (1 - least) * left))


def other_text(dice: Dice, part: Sheet, hand: Hand) -> None:
    size = min(max(hand.size * dice.scale(0.4, 2.2), 11), part.grey.shape[0])
    contrast = dice.scale(0.12, 0.95)
    part.write(written(dice, part.grey.shape, size, any_style(dice), 0.5), contrast)


def mixed_text(dice: Dice, part: Sheet, hand: Hand) -> None:
    """Lines in two inks, and some words blacked out."""
    height, width = part.grey.shape
    pitch, pale, share = int(hand.size * dice.between(1.1, 1.6)), dice.scale(0.14, 0.7), dice.between(0.1, 0.8)
    redacts = dice.chance(0.3)
    for top in range(0, height - pitch + 1, pitch):
        row = part.part(0, top, width, pitch)
        row.write(written(dice, (pitch, width), hand.size, hand.style), pale if dice.chance(share) else hand.contrast)
        if redacts and dice.chance(0.4):
            place = row.part(dice.whole(0, width - 8), 0, dice.whole(8, 300), int(pitch * dice.between(0.3, 0.9)))
            place.write(np.ones_like(place.grey), hand.contrast)


def pencil(dice: Dice, part: Sheet, hand: Hand) -> None:
    size = min(max(hand.size * dice.scale(0.8, 2), 24), part.grey.shape[0])
    cover = turned(written(dice, part.grey.shape, size, dice.pick(styles(True)), 0.3), dice.normal(8))
    part.write(cover, dice.scale(0.1, 0.45) * uneven(dice, cover.shape, size))


def notes(dice: Dice, sheet: Sheet, size: float) -> None:
    """A few words in a pencil or a paler ink, in a margin or across the text. They are crisp, unlike show-through."""
    for _ in range(dice.whole(1, 5)):
        own = min(max(size * dice.scale(0.4, 1.3), 22), 130)
        high, wide = int(own * dice.between(1.3, 2.5)), dice.whole(150, 500)
        places = [sheet.part(dice.whole(0, SIDE - wide), dice.whole(0, SIDE - high), wide, high) for _ in range(5)]
        place = min(places, key=lambda each: each.ink.mean())
        cover = turned(written(dice, (high, wide), own, dice.pick(styles(dice.chance(0.5))), 0.8), dice.normal(4))
        if own > 28 and dice.chance(0.5):  # a felt pen, or a rubber stamp
            cover = np.minimum(2.2 * blurred(cover, own / 50), 1) ** 2
        depth = dice.scale(0.15, 0.45) * uneven(dice, cover.shape, own)
        place.grey *= 1 - blurred(cover, dice.between(0.2, 0.9)) * depth
        place.mark(cover)


def heading(dice: Dice, part: Sheet, _: Hand) -> None:
    size = min(dice.scale(50, 420), part.grey.shape[0] * dice.between(0.8, 1.3))
    cover = written(dice, part.grey.shape, size, any_style(dice), 0.6)
    part.write(cover, (1 - dice.scale(0.04, 0.75)) * (pressed(dice, cover, size) if dice.chance(0.4) else 1))


def poster(dice: Dice, part: Sheet, hand: Hand) -> None:
    """Very large letters, often in a paler colour, with a dark rim where the ink has gathered."""
    size = min(dice.scale(200, 1000), 2.5 * max(len(part.grey), 80))
    letters = written(dice, (int(1.4 * size), part.grey.shape[1]), size, any_style(dice), 1)
    rough = dice.scale(0.002, 0.03) * dice.clouds(letters.shape, dice.scale(4, 20))
    letters = blurred(letters, size / dice.between(40, 90)) + rough - dice.between(0.15, 0.5)
    letters = np.clip(letters * size / 14 + 0.5, 0, 1)
    letters = letters[np.argmax(letters.any(1)) :][: part.grey.shape[0]]
    contrast: Array | float = hand.contrast * dice.pick([1, dice.between(0.3, 1), dice.between(0.3, 1)])
    if dice.chance(0.6):
        inside = np.roll(blurred(letters, dice.scale(1.5, 5)), (dice.whole(-6, 6), dice.whole(-6, 6)), (0, 1))
        rim = dice.between(0, 0.6) * (1 - inside) * np.clip(0.7 + dice.clouds(letters.shape, 60), 0, 1.5)
        contrast = np.minimum(contrast * (1 + rim + dice.scale(0.01, 0.08) * dice.rough_clouds(rim.shape, 12)), 0.97)
    part.part(0, 0, SIDE, len(letters)).write(letters, contrast)


def shape_of(dice: Dice, shape: Shape) -> Array:
    """Fills a part, with square or round corners."""
    cover = np.ones(shape, np.float32)
    if dice.chance(0.3):
        radius = int(min(*shape, 120) * dice.between(0.1, 0.45))
        core = np.ones(shape, np.uint8)
        core[radius : shape[0] - radius, radius : shape[1] - radius] = 0
        cover = np.clip(radius - cv2.distanceTransform(core, cv2.DIST_L2, 5), 0, 1)
    return cover


def inset(dice: Dice, part: Sheet, hand: Hand) -> Sheet:
    """Where the text of a panel goes. It often leaves much of the panel empty."""
    height, width = part.grey.shape
    x, y = (int(min(hand.size * dice.between(0.1, 1.2), side / 5)) for side in (width, height))
    wide, high = (
        int(min(side, max(side * dice.pick([1, dice.between(0.15, 1)]), least * hand.size)))
        for side, least in ((width - 2 * x, 3), (height - 2 * y, 1.3))
    )
    return part.part(dice.whole(x, width - x - wide), dice.whole(y, height - y - high), wide, high)


def panel(dice: Dice, part: Sheet, hand: Hand, paper: float = 0) -> None:
    """Dark text on a tint, or light text on a dark ground. One inside another is given the page's `paper`."""
    cover, light = shape_of(dice, part.grey.shape), paper == 0 and dice.chance(0.6)
    ground = dice.between(0.04, 0.62) if light else 1 - dice.scale(0.05, 0.6)
    slope = 1 + dice.normal(0.2) * dice.chance(0.25) * (dice.ramp(cover.shape) - 0.5)
    if not light and dice.chance(0.15):
        slope = 1 + (1 - ground) * screen(cover.shape, dice.between(2.5, 5))
    paper = paper or float(part.grey.mean())
    part.paint(cover, paper * ground * slope)
    part.flags[cover > 0.5] = LIGHT * light
    text = inset(dice, part, hand)
    size = min(hand.size * dice.scale(0.7, 2.6), text.grey.shape[0] * dice.between(0.8, 1.1))
    letters = written(dice, text.grey.shape, size, dice.pick(styles(False)), dice.pick([1, 0.8]))
    text.paint(letters, paper * (dice.between(ground + 0.3, 1.05) if light else ground * dice.between(0.03, 0.6)))
    text.mark(letters)
    if light and min(cover.shape) > 150 and dice.chance(0.2):
        height, width = cover.shape
        x, y = dice.whole(20, width // 2), dice.whole(20, height // 2)
        panel(dice, part.part(x, y, dice.whole(50, width - 20 - x), dice.whole(30, height - 20 - y)), hand, paper)


def fill(part: Sheet, cover: Array, contrast: float) -> None:
    part.grey *= 1 - cover * contrast
    if contrast > SOLID_CONTRAST:
        part.mark(cover)
    if contrast < 1.5 * SOLID_CONTRAST:
        part.flags[cover > 0.5] |= PICTURE if contrast > FILL_CONTRAST else UNSURE


def bar(dice: Dice, part: Sheet, _: Hand) -> None:
    fill(part, shape_of(dice, part.grey.shape), 1 - dice.scale(0.03, 0.7))


def rules(dice: Dice, shape: Shape, across: float, down: float, weight: float) -> Array:
    """Horizontal and vertical lines that lie this far apart."""
    rows, columns = (
        np.clip(weight - (np.arange(side, dtype=np.float32) + dice.between(0, pitch)) % pitch, 0, 1)
        for side, pitch in zip(shape, (across, down), strict=False)
    )
    return np.maximum(rows[:, None], columns)


def table(dice: Dice, part: Sheet, hand: Hand) -> None:
    height, width = part.grey.shape
    pitch, weight = int(hand.size * dice.between(1.1, 2)), dice.whole(1, 1 + hand.size / 14)
    tint, ruled = dice.pick([0, dice.scale(0.05, 0.35)]), dice.chance(0.7)
    column, rule_contrast = dice.between(80, 300), hand.contrast * dice.pick([1, dice.scale(0.12, 1)])
    filled = column * dice.between(0.3, 0.95)
    for number, top in enumerate(range(0, height - pitch + 1, pitch)):
        row = part.part(0, top, width, pitch)
        letters = written(dice, (pitch, width), hand.size, hand.style, 0.8)
        letters = np.roll(letters, max(int(pitch - hand.size) // 2, 0), 0) * (np.arange(width) % column < filled)
        if dice.chance(0.6 if number == 0 else 0.08):
            paper, ground = float(row.grey.mean()), dice.between(0.04, 0.6)
            row.grey *= ground
            row.paint(letters, paper * dice.between(ground + 0.35, 1.03))
            row.mark(letters)
            row.flags |= LIGHT
            continue
        row.grey *= 1 - (dice.between(0.1, 0.5) if dice.chance(0.1) else tint * (number % 2))
        row.write(letters, hand.contrast)
        row.part(0, 0, width, weight).write(np.full((weight, width), ruled, np.float32), rule_contrast)
    if ruled and dice.chance(0.7):
        part.write(rules(dice, (height, width), 1e6, column, weight) * (part.flags & LIGHT == 0), rule_contrast)


def chart(dice: Dice, part: Sheet, hand: Hand) -> None:
    """Bars, a pie, or curves with their markers."""
    if dice.chance(0.3):
        part = Sheet(part.grey.T, part.ink.T, part.flags.T)
    height, width = part.grey.shape
    kind, step, contrast = dice.whole(0, 4), dice.whole(16, max(width / 2, 16)), dice.between(0.1, 0.95)
    lines = np.zeros((height, width), np.uint8)
    if kind < 3:
        wide, varies = int(step * dice.between(0.4, 0.9)), dice.chance(0.5)
        for left in range(6, width - wide, step):
            high = dice.whole(4, height - 2)
            contrast = dice.between(0.1, 0.95) if varies else contrast
            fill(part.part(left, height - high, wide, high), np.ones((high, wide), np.float32), contrast)
    elif kind == 3:
        cuts, radius = [0, *sorted(dice.whole(0, 360) for _ in range(3)), 360], min(height, width) // 2 - 2
        for start, end in zip(cuts, cuts[1:], strict=False):
            sector = cv2.ellipse(lines.copy(), (width // 2, height // 2), (radius, radius), 0, start, end, 255, -1)
            part.grey *= 1 - blurred(sector.astype(np.float32) / 255, 0.5) * dice.between(0.12, 0.9)
            part.flags[sector > 0] |= PICTURE  # in solid black, the sectors would merge
    else:
        for _ in range(dice.whole(1, 3)):
            curve = height * (0.5 + 0.2 * dice.clouds((1, width), dice.between(30, 200))[0])
            points = np.stack([np.arange(width), curve], 1)[:: dice.pick([2, 40])].astype(np.int32)
            cv2.polylines(lines, [points], False, 255, dice.whole(1, 4), cv2.LINE_AA)
    cv2.polylines(lines, [np.array([[1, 0], [1, height - 2], [width, height - 2]])], False, 255, dice.whole(1, 3))
    part.write(lines.astype(np.float32) / 255, hand.contrast)


def picture(dice: Dice, part: Sheet, hand: Hand) -> None:
    height, width = part.grey.shape
    if dice.chance(0.3) and min(height, width) < SIDE:
        wide, high = (min(side, dice.whole(40, 180)) for side in (width, height))
        part = part.part(dice.whole(0, width - wide), dice.whole(0, height - high), wide, high)
    tones = photograph(dice, part.grey.shape)
    if dice.chance(0.15):
        tones = np.clip(tones + dice.scale(0.1, 1.5) * screen(tones.shape, dice.between(2.5, 8)), 0.03, 1)
    part.grey *= tones
    part.flags |= PICTURE
    if dice.chance(0.25) and min(tones.shape) > 100:
        lettering(dice, part, hand)


def lettering(dice: Dice, part: Sheet, hand: Hand) -> None:
    """A sign in a photograph, or a title over it. Light letters show by the dots around them."""
    height, width = part.grey.shape
    wide, high = dice.whole(width / 6, width / 1.7), dice.whole(max(height / 10, 20), height / 2.5)
    sign = part.part(dice.whole(8, width - wide - 8), dice.whole(8, height - high - 8), wide, high)
    paper = float(part.grey.max())
    if dice.chance(0.6):
        sign.grey[:] = paper * dice.between(0.1, 0.95)
    letters = written(dice, (high, wide), min(hand.size * dice.scale(0.8, 3), high), any_style(dice), 0.8)
    if sign.grey.mean() > 0.45 * paper:
        sign.write(letters, dice.between(0.6, 0.95))
    else:
        sign.paint(letters, paper * dice.between(0.75, 1))


def outlined(dice: Dice, part: Sheet, _: Hand) -> None:
    """Letters whose inside differs from the ground are ink, inside and all."""
    size = min(dice.scale(70, 240), part.grey.shape[0])
    inside = written(dice, part.grey.shape, size, dice.pick(styles(False)), 0.8)
    reach = 2 * max(round(size * dice.between(0.012, 0.03)), 1) + 1
    whole = cv2.dilate(inside, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach)))
    paper, light = float(part.grey.mean()), dice.chance(0.3)
    if light:
        part.grey *= dice.between(0.3, 0.85) + 0.05 * dice.clouds(inside.shape, 90)
        part.flags |= LIGHT
    part.paint(whole, paper * dice.between(0.03, 0.25))
    part.paint(inside, paper * (dice.between(0.97, 1.05) if light else dice.between(0.5, 0.78)))
    part.mark(inside if light else whole)


def waves(dice: Dice, part: Sheet, hand: Hand) -> None:
    """The fine pattern of a card or a certificate, which lies under the text and is no ink."""
    y, x = np.indices(part.grey.shape, np.float32)
    strength, weight = hand.contrast * dice.between(0.12, 0.55), dice.between(0.8, 2.2)
    for _ in range(dice.whole(1, 3)):
        pitch, length = dice.scale(7, 24), dice.scale(18, 110)
        phase = x / length + y / (dice.pick([-1, 1]) * dice.scale(60, 600)) + dice.between(0, 7)
        level = y + length * dice.between(0.15, 0.7) * np.sin(phase) + x * dice.normal(0.15)
        steepness = np.hypot(*np.gradient(level)) + 0.01
        part.grey *= 1 - strength * np.clip(weight / 2 + 0.5 - np.abs(level % pitch - pitch / 2) / steepness, 0, 1)


def ruled_paper(dice: Dice, part: Sheet, hand: Hand) -> None:
    """Pale rules may stay or go."""
    pitch = hand.size * dice.scale(0.7, 2) + 8
    cover = rules(dice, part.grey.shape, pitch, dice.pick([pitch, 1e6]), dice.between(1, 2.5))
    part.grey *= 1 - cover * hand.contrast * dice.between(0.1, 0.4)
    part.flags[(cover > 0) & (part.ink < 0.5)] |= UNSURE
