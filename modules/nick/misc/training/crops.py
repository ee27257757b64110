# SPDX-License-Identifier: Apache-2.0
"""Crops of a word or a few lines, in any size, with little or no paper around them."""

import cv2
import numpy as np
from chance import Array, Dice, blurred
from PIL import Image, ImageDraw
from reader.prose import HEAVY
from reader.type_cases import MONO, ROMAN, SANS, files_of, font_with
from writing import LATIN, PRINT, SCRIPT, word

FACES = [(pattern, LATIN) for pattern in ROMAN + SANS + MONO + [f"{name}.*" for name in HEAVY] * 3] + PRINT + SCRIPT


def cover_of(dice: Dice) -> Array:
    """Its capitals are 100 pixels high."""
    (pattern, alphabet), case = dice.pick(FACES), dice.pick([str.lower, str.upper, str.title])
    counts = [dice.pick([1, 1, 2, 3]) for _ in range(dice.pick([1, 1, 1, 2, 3]))]
    text = "\n".join(case(" ".join(word(dice, alphabet) for _ in range(count))) for count in counts)
    image = Image.new("L", (3200, 800))
    ImageDraw.Draw(image).text((100, 100), text, 255, font_with(dice.pick(files_of(pattern)), 100))
    x, y, wide, high = cv2.boundingRect(np.asarray(image))
    if min(wide, high) < 30:
        return cover_of(dice)
    most = dice.pick([0, 0, 5, 15, 50])
    left, top, right, bottom = (dice.whole(0, most) for _ in range(4))
    return np.asarray(image.crop((x - left, y - top, x + wide + right, y + high + bottom)))


def framed(dice: Dice, grey: Array, cover: Array) -> tuple[Array, Array]:
    """As a label, a sign or a plate: with its own rim of paper, and on some sides whatever it is mounted on."""
    rim, beyond = ([[dice.whole(0, share * min(grey.shape)) for _ in "ab"] for _ in "yx"] for share in (0.25, 0.2))
    grey, cover = np.pad(grey, rim, constant_values=grey.max()), np.pad(np.pad(cover, rim), beyond)
    is_paper, ground = np.pad(np.ones(grey.shape, bool), beyond), dice.pick([0.2, 0.5, 1.2]) * dice.between(0.3, 1)
    clutter = 1 + dice.between(0, 0.4) * dice.clouds(cover.shape, dice.scale(0.05, 0.5) * min(cover.shape) + 1)
    return np.where(is_paper, np.pad(grey, beyond), grey.max() * ground * clutter), cover


def drawn(dice: Dice) -> tuple[Array, Array]:
    """Dark text, and its truth in black and white."""
    cover = cover_of(dice)
    zoom = min(dice.scale(0.12, 3.5), 2000 / max(cover.shape))
    cover = cv2.resize(cover, None, None, zoom, zoom, cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC)
    paper = dice.between(120, 255) if dice.chance(0.8) else dice.between(60, 160)
    grey = paper * (1 - cover * np.float32(dice.between(0.25, 1) / 255))
    grey, cover = framed(dice, grey, cover) if min(grey.shape) >= 24 and dice.chance(0.35) else (grey, cover)
    shadow = np.tanh((dice.ramp(grey.shape) - dice.between(0.2, 0.8)) * dice.scale(1, 40))
    grey *= 1 - dice.between(0, 0.25) * dice.chance(0.4) * (1 + shadow)
    grey = blurred(grey, dice.scale(0.3, 1.5) * max(zoom, min(3 * zoom, 1)))
    return (grey + dice.scale(0.5, 7) * dice.noise(grey.shape)).clip(0, 255).astype(np.uint8), ~cover
