# SPDX-License-Identifier: Apache-2.0
"""Trains the network that finds the text under a rule or the strokes of a pen. See nick_ocr's layout/tangles.cpp."""

import math

import cv2
import numpy as np
import torch
from chance import Array, Dice, blurred
from photos.networks import UNet, fit
from torch import Tensor
from torch.nn import functional
from writing import penned, styles, turned, written

from reader.prose import Author
from reader.type_cases import MONO, ROMAN, SANS, TYPEWRITER, typeset

# The layers are drawn apart, and combined anew for each step. The module scales a page's letters to about 20 pixels.
LAYER, CROP, LAYERS, CROPS = (160, 480), (80, 160), 6000, 10
STEPS = 60_000


def text_layer(dice: Dice) -> Array:
    """Handwriting of the page's own size is text too."""
    by_hand = dice.chance(0.12)
    size = dice.scale(38, 72) * (1.15 if by_hand else 1)
    cover = written(dice, LAYER, size, dice.pick(styles(by_hand)), dice.pick([1, 0.6, 0.2]))
    if dice.chance(0.3):  # too much ink or too little
        soft = blurred(cover, dice.between(0.6, 1.2)) * (1 + 0.2 * dice.clouds(LAYER, dice.scale(2, 8)))
        cover = np.clip((soft - dice.between(0.25, 0.5)) * 4 + 0.5, 0, 1) * np.minimum(soft * 8, 1)
    return turned(cover, dice.normal(1.2)) * dice.chance(0.93)


def entry_layer(dice: Author) -> Array:
    """One line, often of figures, as it is typed into a form."""
    cover = typeset(dice, dice.pick([ROMAN, SANS, MONO, TYPEWRITER]), figures=dice.pick([0.1, 0.7])).meant
    zoom = dice.scale(0.44, 0.85)
    cover = cv2.resize(cover, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    soft = blurred(cover, 0.8)
    cover = dice.pick(
        [cover, cover, np.clip((soft - dice.between(0.2, 0.45)) * 4 + 0.5, 0, 1) * np.minimum(soft * 8, 1)]
    )
    top = dice.whole(0, CROP[0] - len(cover))
    return np.pad(cover, ((top, CROP[0] - len(cover) - top), (dice.whole(0, 20), 0)))


def rules_over(dice: Dice, text: Array) -> Array:
    """Most run near the baseline, where they hide the most. Some belong to a grid."""
    y, x = np.ogrid[: CROP[0], : CROP[1]]
    baseline = np.diff(text.sum(1)).argmin() + dice.pick(
        [dice.between(-3, 4), dice.between(-3, 4), dice.between(-26, 8)]
    )
    down = y - baseline - dice.normal(dice.pick([0.002, 0.015])) * (x - CROP[1] / 2)
    if dice.chance(0.2):
        pitch = dice.scale(22, 200)
        across = (x + dice.between(0, pitch) + dice.normal(0.01) * y) % pitch - pitch / 2
        down = np.minimum(abs((down + pitch / 2) % pitch - pitch / 2), abs(across))
    half = dice.scale(0.35, 2.2) * (1 + dice.between(0, 0.15) * dice.clouds(CROP, dice.scale(2, 30)))
    ends = dice.pick([np.ones_like(x)] * 4 + [x > dice.whole(0, 99), x < dice.whole(60, 160)])
    return (np.clip(half + 0.5 - abs(down), 0, 1) * ends).astype(np.float32)


def gesture(dice: Dice) -> Array:
    """The points of a ring, of a tick, of a scribble or of a row of loops."""
    turns = np.linspace(0, dice.pick([0.4, 1.1, dice.between(2, 9), dice.between(2, 9)]), 700)
    wide, high = dice.scale(12, 130) * dice.chance(0.85), dice.scale(18, 75)
    x, y = (
        reach * (1 + dice.between(0, 0.3) * dice.clouds((1, 700), 700 / (1 + turns[-1]))[0]) * wave(math.tau * turns)
        for reach, wave in ((wide / max(turns[-1] / 2, 1) ** 0.7, np.cos), (high, np.sin))
    )
    if dice.chance(0.2):
        y = high * np.arcsin(np.sin(math.tau * turns))
    x += dice.normal(0.4) * y + dice.between(12, 75) * (turns - turns.mean()) * (turns[-1] > 1.5)
    path = (x + 1j * y) * np.exp(1j * dice.normal(dice.pick([0.05, 0.6])))
    return np.stack([path.real + dice.between(80, 400), path.imag + dice.between(40, 120)], 1)


def pen_layer(dice: Dice) -> Array:
    if dice.chance(0.2):
        line = penned(dice, dice)[:, : dice.whole(250, 480)]
        return turned(cv2.resize(line, LAYER[::-1]).astype(np.float32) / 255, dice.normal(8))
    if dice.chance(0.2):
        style = dice.pick(styles(dice.chance(0.8)))
        return turned(written(dice, LAYER, dice.scale(130, 260), style, 1), dice.normal(8))
    image, weight = np.zeros((3 * LAYER[0], 3 * LAYER[1]), np.uint8), round(dice.scale(3.5, 15))
    for _ in range(dice.whole(1, 3)):
        cv2.polylines(image, [(48 * gesture(dice)).astype(np.int32)], False, 255, weight, cv2.LINE_8, 4)
    return cv2.resize(image, LAYER[::-1], interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def crop_of(dice: Dice, layers: list[Array]) -> Array:
    layer = dice.pick(layers)
    top, left = (dice.whole(0, whole - part) for whole, part in zip(layer.shape, CROP, strict=True))
    return layer[top : top + CROP[0], left : left + CROP[1]].astype(np.float32)


def sample_of(dice: Dice, texts: list[Array], pens: list[Array]) -> Array:
    """How dark each pixel is, how far the text covers it, and how far the pen does."""
    text = crop_of(dice, texts)
    pen = rules_over(dice, text) if dice.chance(0.3) else crop_of(dice, pens) * dice.chance(0.95)
    of_text, of_pen = (dice.pick([1, 1, dice.between(0.4, 1)]) * dice.between(0.85, 1) for _ in range(2))
    of_pen *= np.clip(1 + dice.between(0, 0.2) * dice.clouds(CROP, dice.scale(2, 30)), 0.3, 1)
    blur = dice.scale(0.4, dice.pick([1.3, 1.9]))
    dark = blurred(1 - (1 - of_text * text) * (1 - of_pen * pen), blur)
    dark = dark / max(float(dark.max()), 0.3) * dice.between(0.9, 1.25) + dice.scale(0.005, 0.06) * dice.noise(CROP)
    if dice.chance(0.15):  # a fax
        dark = blurred((dark > dice.between(0.3, 0.5)).astype(np.float32), dice.between(0, 0.7))
    dark += dice.between(0, 0.06) * dice.clouds(CROP, 40)
    return np.stack([dark, blurred(text, 0.5), blurred(pen, 1)]).astype(np.float32)


def train(effort: float) -> None:
    dice, makers = Author(False, 3), (text_layer, entry_layer, pen_layer)
    *kinds, pens = ([make(dice).astype(np.float16) for _ in range(LAYERS)] for make in makers)
    texts, network = [layer for kind in kinds for layer in kind], UNet(1, (16, 32, 48, 64), 3, (-2,) * 4)

    def losses_of() -> Tensor:
        dark, text, pen = torch.from_numpy(np.stack([sample_of(dice, texts, pens) for _ in range(CROPS)])).split(1, 1)
        with torch.autocast("cpu"):
            odds = functional.pixel_shuffle(network(dark.contiguous(memory_format=torch.channels_last)).float(), 2)
        return functional.binary_cross_entropy_with_logits(odds, text.clamp(0, 1), 1 + 6 * pen)[None]

    fit(network, losses_of, round(STEPS * effort), 0.015)
    network.export("tangles", "train_reader.py")
