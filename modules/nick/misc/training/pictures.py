# SPDX-License-Identifier: Apache-2.0
"""Photographs to put on pages: pieces of real ones whose licence allows any use, and drawn ones."""

import functools
from pathlib import Path

import cv2
import numpy as np
from chance import Array, Dice, Shape, blurred

# These are in the public domain, or under CC0 or CC BY 4.0. doc/training.md credits them.
REAL = {
    Path("/usr/share/backgrounds"): ["*Berasategi.jpg", "*freespace.jpg", "seeding*.jpg", "umang*.jpg", "Wine*.jpg"],
    Path("/usr/lib/python3/dist-packages/skimage/data"): [
        *(f"{name}.png" for name in ("astronaut", "camera", "chelsea", "coffee", "coins")),
        "rocket.jpg",
    ],
}
LONGEST = 1600


@functools.cache
def real_photographs() -> list[Array]:
    found = []
    for folder, patterns in REAL.items():
        for pattern in patterns:
            paths = sorted(folder.glob(pattern))
            if not paths:
                raise SystemExit(f"Nothing matches {folder / pattern}. doc/training.md lists the packages it needs.")
            for path in paths:
                colours = cv2.imread(str(path))
                zoom = min(LONGEST / max(colours.shape), 1)
                found.append(cv2.resize(colours, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    return found


def piece_of_real(dice: Dice, shape: Shape) -> Array:
    colours = dice.pick(real_photographs())
    whole = np.rot90(colours[:, :: dice.pick([1, -1]), dice.whole(0, 2)], dice.pick([0, 0, 0, 1, 2, 3]))
    zoom = max(np.divide(shape, whole.shape)) * dice.scale(1, 2.2)
    high, wide = (max(int(side / zoom), 2) for side in shape)
    top, left = dice.whole(0, whole.shape[0] - high), dice.whole(0, whole.shape[1] - wide)
    piece = whole[top : top + high, left : left + wide].astype(np.float32) / 255
    piece = cv2.resize(piece, shape[::-1], interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC)
    piece = np.clip(1 - piece if dice.chance(0.1) else piece, 0, 1) ** dice.scale(0.5, 1.6)
    black = dice.scale(0.02, 0.3)
    return black + (dice.between(0.8, 1) - black) * piece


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


def with_sky(dice: Dice, tones: Array) -> Array:
    """Much of a photograph is often smooth: a sky, a wall, or what lies out of focus."""
    shape, size = tones.shape, max(tones.shape)
    sky = dice.between(0.1, 0.85) + dice.normal(0.2) * (dice.ramp(shape) - 0.5)
    sky = sky + dice.between(0, 0.1) * dice.rough_clouds(shape, 4 + size * dice.scale(0.1, 0.8))
    height = dice.ramp(shape) + dice.scale(0.01, 0.4) * dice.rough_clouds(shape, 4 + size * dice.scale(0.05, 0.5))
    cover = np.clip((height - np.quantile(height[::4, ::4], dice.between(0.2, 0.7))) * size / 2, 0, 1)
    return np.clip(tones + cover * (sky - tones), 0.03, 1).astype(np.float32)


def landscape(dice: Dice, shape: Shape) -> Array:
    """Textured things that each hide a part of what lies behind them."""
    tones = np.full(shape, dice.between(0.5, 0.95), np.float32)
    size, depth = max(shape), dice.ramp(shape)
    for start in sorted(dice.between(0.15, 0.9) for _ in range(dice.whole(2, 5))):
        edge = depth + dice.scale(0.02, 0.15) * dice.rough_clouds(shape, 4 + size * dice.scale(0.1, 0.5)) - start
        thing = dice.between(0.1, 0.7) + dice.between(0, 0.08) * dice.clouds(shape, 4 + size * dice.scale(0.03, 0.3))
        thing = thing + dice.scale(0.005, 0.1) * dice.clouds(shape, dice.scale(2, 14))
        tones += np.clip(edge * size / 2, 0, 1) * (thing - tones)
    return np.clip(tones, 0.03, 1)


def photograph(dice: Dice, shape: Shape) -> Array:
    """The share of the light that each pixel gives back."""
    if dice.chance(0.6):
        return piece_of_real(dice, shape)
    if dice.chance(0.25):
        return landscape(dice, shape)
    return with_sky(dice, scene(dice, shape)) if dice.chance(0.5) else scene(dice, shape)
