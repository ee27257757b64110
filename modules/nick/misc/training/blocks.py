# SPDX-License-Identifier: Apache-2.0
"""What a part of a page may hold: text, panels, tables, charts, pictures and patterns."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from chance import Array, Dice, Shape, blurred
from sheet import LIGHT, PICTURE, UNSURE, Sheet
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


def heading(dice: Dice, part: Sheet, _: Hand) -> None:
    size = min(dice.scale(50, 420), part.grey.shape[0] * dice.between(0.8, 1.3))
    part.write(written(dice, part.grey.shape, size, any_style(dice), 0.6), 1 - dice.scale(0.04, 0.75))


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
    column, rule_contrast = dice.between(80, 300), hand.contrast * dice.pick([1, dice.scale(0.2, 1)])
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


def scene(dice: Dice, shape: Shape) -> Array:
    """Has the statistics of a photograph: shaded, textured shapes of all sizes that hide each other."""
    things = np.zeros(shape, np.uint8)
    largest = max(shape) * dice.between(0.15, 0.6)
    radii = sorted((largest * dice.scale(0.05, 1) ** 1.5 + 1 for _ in range(int(dice.scale(4, 400)))), reverse=True)
    centre, spread = dice.numbers.random(2) * shape[::-1], dice.pick([0.2, 0.5, 0.5]) * np.array(shape[::-1])
    for radius in radii:
        place, thing = centre + spread * dice.noise((2,)), dice.whole(1, 255)
        if dice.chance(0.5):
            axes = (int(radius), int(radius * dice.between(0.3, 1)))
            cv2.ellipse(things, tuple(map(int, place)), axes, dice.between(0, 180), 0, 360, thing, -1)
        else:
            cv2.fillPoly(things, [(place + radius * dice.noise((dice.whole(3, 5), 2))).astype(np.int32)], thing)
    tone, shading, texture = (dice.numbers.random(256, np.float32)[things] for _ in range(3))
    picture = (tone - 0.5) * dice.pick([0.3, 0.6, 0.8, 1]) + dice.between(0.35, 0.65)
    picture += (shading - 0.3) * dice.rough_clouds(shape, 8 + largest * dice.scale(0.2, 1)) * dice.between(0.1, 0.3)
    picture += texture**3 * dice.clouds(shape, dice.scale(1.5, 12)) * dice.between(0, 0.2)
    return np.clip(blurred(picture, dice.scale(0.4, 4)), 0.03, 1)


def picture(dice: Dice, part: Sheet, _: Hand) -> None:
    height, width = part.grey.shape
    if dice.chance(0.4):
        wide, high = (min(side, dice.whole(40, 180)) for side in (width, height))
        part = part.part(dice.whole(0, width - wide), dice.whole(0, height - high), wide, high)
    tones = scene(dice, part.grey.shape)
    if dice.chance(0.15):
        tones = np.clip(tones + dice.scale(0.1, 1.5) * screen(tones.shape, dice.between(2.5, 8)), 0.03, 1)
    part.grey *= tones
    part.flags |= PICTURE


def outlined(dice: Dice, part: Sheet, _: Hand) -> None:
    """Letters whose inside differs from the ground are ink, inside and all."""
    size = min(dice.scale(40, 220), part.grey.shape[0])
    inside = written(dice, part.grey.shape, size, dice.pick(styles(False)), 0.8)
    reach = 2 * max(round(size * dice.between(0.015, 0.045)), 1) + 1
    whole = cv2.dilate(inside, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach)))
    paper, light = float(part.grey.mean()), dice.chance(0.5)
    if light:
        part.grey *= dice.between(0.3, 0.85) + 0.05 * dice.clouds(inside.shape, 90)
        part.flags |= LIGHT
    part.paint(whole, paper * dice.between(0.03, 0.25))
    part.paint(inside, paper * (dice.between(0.97, 1.05) if light else dice.between(0.4, 0.9)))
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
