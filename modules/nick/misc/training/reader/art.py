# SPDX-License-Identifier: Apache-2.0
"""What is printed on a page and is no text. Each function gives the share of the light that is left, from 0 to 1."""

import math
from collections.abc import Callable

import cv2
import numpy as np
from blocks import rules, screen
from chance import Array, Dice, Shape
from pictures import scene
from writing import penned


def canvas(shape: Shape) -> Array:
    return np.full(shape, 255, np.uint8)


def stroke(image: Array, points: Array, size: float, weight: float = 0.06) -> None:
    cv2.polylines(image, [points.astype(np.int32)], False, 0, max(round(size * weight), 1), cv2.LINE_AA)


def tinted(dice: Dice, grey: Array, chance: float = 0.5) -> Array:
    """As if printed in a coloured ink."""
    ink = dice.numbers.random(3, np.float32) * 0.8 * dice.chance(chance)
    return 1 - (1 - grey[..., None]) * (1 - ink)


def photo(dice: Dice, shape: Shape, _: float) -> Array:
    small = (max(shape[0] // 2, 8), max(shape[1] // 2, 8))
    return tinted(dice, cv2.resize(scene(dice, small).astype(np.float32), shape[::-1]))


def halftone(dice: Dice, shape: Shape, size: float) -> Array:
    dots = screen(shape, max(size * dice.between(0.1, 0.25), 3))
    return np.clip(0.5 + 5 * (photo(dice, shape, size)[..., 1] - 0.5 + dots / 2), 0, 1)


def flourish(dice: Dice, size: float) -> Callable[[], Array]:
    """Gives the points of a stroke that a drawing repeats: a blade, an arc, a window, a zigzag or a squiggle."""
    kind, scale, slant = dice.whole(0, 4), size * dice.scale(0.3, 1.6), dice.normal(0.5)
    unrest, turns = dice.pick([0, 0.2, 0.4]), np.linspace(0, dice.between(2, 6.3), 12)

    def points() -> Array:
        if kind == 0:
            own = np.array([[0, 0], [slant + dice.normal(unrest), -1]])
        elif kind == 1:
            own = np.stack([np.cos(angles := turns + 15 * dice.normal(unrest)), np.sin(angles)], 1) / 2
        elif kind == 2:
            own = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]) * [0.75 + abs(slant) / 2, 1]
        else:
            own = np.cumsum(dice.noise((3 if kind == 3 else 8, 2)), 0) / 3
        return own * scale * math.exp(dice.normal(unrest))

    return points


def drawing(dice: Dice, shape: Shape, size: float) -> Array:
    """Outlines, and strokes in rows, in bands and in clumps, such as hatching, grass and leaves."""
    image, far, weight = canvas(shape), np.array(shape[::-1]), dice.scale(0.03, 0.12)
    for _ in range(int(dice.scale(2, 14))):
        start, kind, points = dice.numbers.random(2) * far * [0.7, 1], dice.whole(0, 3), flourish(dice, size)
        if kind == 0:
            stroke(
                image, start + np.cumsum(np.cumsum(dice.noise((dice.whole(3, 30), 2)), 0), 0) * size / 5, size, weight
            )
            stroke(image, start + 8 * points(), size, weight)
        elif kind == 1:
            pitch, rows = np.ptp(points()[:, 0]) * dice.pick([0, 1, 1]) + size * dice.scale(0.2, 1.2), dice.whole(1, 3)
            for i in range(rows * dice.whole(3, 20)):
                stroke(image, start + [i // rows * pitch, i % rows * 2 * size] + points(), size, weight)
        else:
            spread = size * np.array([dice.scale(2, 40) if kind == 2 else dice.scale(2, 7), dice.scale(0.2, 5)])
            for _ in range(int(spread[0] * (spread[1] + size) / size**2 * dice.scale(0.5, 4))):
                stroke(image, start + dice.numbers.random(2) * spread + points(), size, weight)
    return image / np.float32(255)


def chart(dice: Dice, shape: Shape, size: float) -> Array:
    image, (height, width) = canvas(shape), shape
    step, tone = int(size * dice.scale(0.6, 4)) + 2, dice.whole(0, 190)
    levels = height * (0.5 + 0.2 * dice.clouds((1, width), width / dice.between(2, 9))[0])
    points = np.stack([np.arange(width), levels], 1)[step // 2 :: step].astype(int)
    if dice.chance(0.5):
        for x, y in points:
            cv2.rectangle(image, (x - step // 3, y), (x + step // 3, height), tone, -1)
    else:
        stroke(image, points[: len(points) * dice.chance(0.7) + 1], size)
        for point in points:
            cv2.drawMarker(image, point, 0, dice.pick([0, 1, 3, 4, 5]), int(size / 2), max(int(size / 15), 1))
    stroke(image, np.array([[1, 0], [1, height - 2], [width, height - 2]]), size)
    return tinted(dice, image / np.float32(255))


def hatching(dice: Dice, shape: Shape, size: float) -> Array:
    (y, x), pitch = np.indices(shape), size * dice.scale(0.2, 0.7) + 2
    lines = [
        (x * across + y * down) % pitch < pitch * dice.between(0.15, 0.5) for across, down in ((1, 1), (1, -1), (0, 1))
    ]
    return 1 - np.array(dice.pick([*lines, lines[0] & lines[1], lines[0] | lines[1]]), np.float32)


def curve(dice: Dice, shape: Shape, size: float) -> Array:
    image, (height, width) = canvas(shape), shape
    x = np.arange(0, width, int(size * dice.scale(0.15, 6)) + 2)
    y = height * (dice.between(0.3, 0.8) + dice.scale(0.04, 0.2) * dice.rough_clouds((1, width), width / 3)[0, x])
    stroke(image, points := np.stack([x, y], 1).astype(int), size, dice.scale(0.05, 0.2))
    for point in points if dice.chance(0.5) else []:
        cv2.drawMarker(image, point, 0, width % 6, int(size / 2), max(int(size / 10), 1))
    return tinted(dice, image / np.float32(255))


def logo(dice: Dice, shape: Shape, size: float) -> Array:
    if dice.chance(0.3):  # a matrix code
        modules = (dice.numbers.random((25, 25)) > 0.5).astype(np.float32)
        return cv2.resize(modules, shape[::-1], interpolation=cv2.INTER_NEAREST)
    y, x = np.indices(shape, np.float32)
    within = np.hypot(x / shape[1] - 0.5, y / shape[0] - 0.5) < 0.48
    marks = np.abs(dice.clouds(shape, size * dice.scale(0.3, 2))) < dice.between(0.15, 0.9)
    return tinted(dice, 1 - (within & marks).astype(np.float32))


def barcode(dice: Dice, shape: Shape, size: float) -> Array:
    bars = np.repeat(dice.numbers.random(shape[1]) > 0.5, max(int(size / 8), 2))[: shape[1]].astype(np.float32)
    image = np.ones(shape, np.float32)
    image[shape[0] // 6 : -shape[0] // 6, shape[1] // 6 : -shape[1] // 6] = bars[shape[1] // 6 : -shape[1] // 6]
    return image


def leader(dice: Dice, shape: Shape, size: float) -> Array:
    return np.tile(
        np.arange(shape[1]) % int(size * dice.between(0.3, 0.7) + 2) >= shape[0], (shape[0], 1)
    ) * np.float32(1)


def dashes(dice: Dice, shape: Shape, size: float) -> Array:
    image, mark = canvas(shape), dice.pick("--=*~")
    for x in range(0, shape[1], int(size * 0.6) + 1):
        cv2.putText(image, mark, (x, int(shape[0] * 0.75)), cv2.FONT_HERSHEY_SIMPLEX, size / 50, 0, int(size / 20) + 1)
    return image / np.float32(255)


def signature(dice: Dice, shape: Shape, _: float) -> Array:
    line = penned(dice, dice)[:, : int(128 * shape[1] / shape[0] * dice.between(0.5, 1)) + 1]
    return tinted(dice, 1 - cv2.resize(line, shape[::-1], interpolation=cv2.INTER_AREA) / np.float32(255))


def tint(dice: Dice, shape: Shape, size: float) -> Array:
    if dice.chance(0.15):
        return np.clip(5 * (screen(shape, max(size / 6, 3)) + 0.8), 0, 1)
    return tinted(dice, np.full(shape, dice.between(0.68, 0.93), np.float32))


def panel(dice: Dice, shape: Shape, _: float) -> Array:
    return np.ones((*shape, 1), np.float32) * dice.numbers.random(dice.pick([1, 3]), np.float32) * [0.7, 0.4, 0.5]


def squares(dice: Dice, shape: Shape, size: float, down: bool = True) -> Array:
    pitch = size * dice.between(0.9, 2)
    lines = rules(dice, shape, pitch, pitch if down else 1e6, max(size / 18, 1))
    return tinted(dice, 1 - lines * dice.between(0.15, 0.7))


def waves(dice: Dice, shape: Shape, size: float) -> Array:
    y, x = np.indices(shape, np.float32)
    image = np.ones((*shape, 3), np.float32)
    for _ in range(dice.whole(1, 2)):
        pitch, length = size * dice.scale(0.3, 0.9), size * dice.scale(1, 4)
        level = y + length * dice.between(0.2, 0.6) * np.sin(x / length + y / length / dice.between(1, 9))
        line = np.clip(size / 30 + 0.5 - np.abs(level % pitch - pitch / 2), 0, 1)
        image *= tinted(dice, 1 - line * dice.between(0.2, 0.6), 0.9)
    return image


def stamp(dice: Dice, shape: Shape, size: float) -> Array:
    image, middle, radius = canvas(shape), np.array(shape[::-1]) / 2, min(shape) / 2 - 3
    for share in (1, 0.9, 0.6)[: dice.whole(1, 3)]:
        turn = np.linspace(0, math.tau, dice.pick([5, 60])) + dice.between(0, 1)
        stroke(image, middle + radius * share * np.stack([np.cos(turn), np.sin(turn)], 1), size, dice.scale(0.06, 0.25))
    worn = np.clip(dice.clouds(shape, size / 3) + dice.between(0, 2), 0, 1)
    return tinted(
        dice, 1 - (1 - image / np.float32(255) * logo(dice, shape, size / 2).reshape(*shape, -1)[..., 0]) * worn, 0.9
    )


def hole(dice: Dice, shape: Shape, _: float) -> Array:
    radius = min(shape) // 2 - 1
    return cv2.circle(canvas(shape), (radius, radius), radius, dice.whole(0, 160), dice.pick([-1, -1, 2])) / np.float32(
        255
    )


ARTISTS: dict[str, Callable[[Dice, Shape, float], Array]] = {
    "feint": lambda dice, shape, size: squares(dice, shape, size, False),
    "chart": chart,
    **{each.__name__: each for each in (photo, halftone, drawing, logo, barcode, leader, dashes, signature)},
    **{each.__name__: each for each in (tint, panel, squares, waves, stamp, hole, hatching, curve)},
}
PICTURES = ("photo", "halftone", "drawing")
