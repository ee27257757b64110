# SPDX-License-Identifier: Apache-2.0
"""Trains the network that sees a minus or a decimal point at the end of a number. See nick_ocr's reading/minus.cpp."""

import functools

import cv2
import numpy as np
import torch
from chance import Array, Dice, blurred
from photos.networks import UNet, fit
from PIL import Image, ImageDraw
from torch import Tensor
from torch.nn import functional

from reader.page import font_of, glyph
from reader.prose import HEAVY, MONO, SANS, SCRIPT, SERIF

# The patch has the number's end at its middle, and digits of this height. It is drawn with the other size of type.
PATCH, DIGIT, SIZE = (24, 48), 16, 48
CANVAS, END, BASELINE, MIDDLE = (96, 224), 112, 64, 49
FONTS = sorted({name for family in SERIF + SANS + MONO for name in (family[0], *family)} | {*HEAVY, *SCRIPT})
SAMPLES, STEPS, BATCH = 200_000, 14000, 96


@functools.cache
def cover_of(font: str, character: str) -> Array:
    """As high as the canvas, and as wide as its ink."""
    image = Image.new("L", (2 * SIZE, CANVAS[0]))
    ImageDraw.Draw(image).text((SIZE // 2, BASELINE), character, 255, font_of(font, SIZE), "ls")
    x, _, wide, _ = cv2.boundingRect(np.asarray(image))
    return np.asarray(image)[:, x : x + max(wide, 1)]


def add_glyphs(dice: Dice, canvas: Array, font: str, text: str, x: float, way: int, mirrored: bool) -> float:
    """Sets them from `x` on, to the right if `way` is 1 or to the left, and gives where they end."""
    squeeze = dice.pick([0, dice.between(-2, 3)])
    for i, character in enumerate(text):
        cover = cover_of(font, character)[:, :: -1 if mirrored else 1]
        x += way * (SIZE * glyph(font, character)[0] - cover.shape[1] - squeeze) * (i > 0)
        left = round(x) - cover.shape[1] * (way < 0)
        if 0 <= left <= CANVAS[1] - cover.shape[1]:
            part = canvas[:, left : left + cover.shape[1]]
            np.maximum(part, cover, out=part)
        x += way * cover.shape[1]
    return x


def print_of(dice: Dice) -> tuple[Array, tuple[bool, bool]]:
    """The end of a number is turned to the left. A minus or a point counts if it is close to that, and no word is
    close beyond. Gives whether it has each."""
    font, mirrored, canvas = dice.pick(FONTS), dice.chance(0.25), np.zeros(CANVAS, np.uint8)
    first = dice.pick("01234567894" + ("%€" if mirrored else "$$£££€€¥"))
    add_glyphs(dice, canvas, font, first + "".join(dice.pick("0123456789.,") for _ in range(3)), END, 1, mirrored)
    kind = dice.pick(["minus"] * 8 + ["bare"] * 8 + ["far", "hyphen", "leader", "sign", "sign", "stop"])
    near, dash, x = dice.pick([dice.between(-3, 3), dice.between(0, 13)]), dice.pick("---–−"), END + 0.0
    has_point = (
        not mirrored and first.isdigit() and kind in ("minus", "bare") and dice.chance(0.1 if kind == "minus" else 0.35)
    )
    bearing = (
        SIZE * (glyph(font, ".")[0] + glyph(font, first)[0])
        - cover_of(font, ".").shape[1]
        - cover_of(font, first).shape[1]
    )
    if has_point or kind == "stop":
        x = add_glyphs(dice, canvas, font, ".", x - bearing / 2 - dice.between(-2, 2), -1, mirrored)
    if kind in ("minus", "hyphen", "far"):
        x = add_glyphs(dice, canvas, font, dash, x - (dice.between(21, 50) if kind == "far" else near), -1, mirrored)
    if kind == "leader":
        add_glyphs(dice, canvas, font, dice.pick("..·-_") * 9, END - abs(near) - 2, -1, mirrored)
    if kind == "sign":
        x = add_glyphs(dice, canvas, font, dice.pick("++~=<>(*#±,,'\":/«"), END - max(near, 0), -1, mirrored)
    if kind in ("hyphen", "stop") or dice.chance(0.25):
        word = "".join(dice.pick("aenrstyETLR0247" + ".,:" * (kind != "hyphen")) for _ in range(2))
        gap = dice.between(-1, 7) if kind in ("hyphen", "stop") else dice.between(13, 45)
        add_glyphs(dice, canvas, font, word, x - gap, -1, mirrored)
    return canvas, (kind == "minus", has_point)


def dirt_of(dice: Dice) -> Array:
    """Rules, lines that strike the number out, and dust."""
    image = np.zeros(CANVAS, np.uint8)
    for share, middle in (0.15, dice.whole(BASELINE, BASELINE + 12)), (0.1, dice.whole(18, 30)), (0.02, MIDDLE):
        if dice.chance(share):
            image[middle : middle + dice.whole(1, 4)] = dice.whole(80, 255)
    if dice.chance(0.2):
        x = END - dice.pick([dice.whole(2, 12), dice.whole(2, 50)])
        image[:, x - dice.whole(1, 4) : x] = dice.whole(80, 255)
    for _ in range(dice.pick([0, 0, 1, 2, 6])):
        place, radius = (END + round(dice.normal(18)) - 6, MIDDLE + round(dice.normal(14))), dice.scale(1, 4.5)
        axes, is_pale = (round(radius * dice.scale(1, 1.4)), round(radius)), dice.chance(0.5)
        axes = (axes[0] * 2, axes[1]) if is_pale else axes
        cv2.ellipse(image, place, axes, dice.whole(0, 180), 0, 360, dice.whole(30, 90 if is_pale else 255), -1)
    return image


def sample_of(dice: Dice) -> tuple[Array, tuple[bool, bool]] | None:
    canvas, signs = print_of(dice)
    ink, factor = canvas / np.float32(255), dice.pick([dice.scale(0.26, 0.5), dice.scale(0.35, 1)])
    if dice.chance(0.4):  # too much ink or too little
        soft = blurred(ink, dice.between(0.8, 1.6)) * (1 + dice.between(0, 0.15) * dice.clouds(CANVAS, 6))
        ink = np.clip((soft - dice.between(0.15, 0.42)) * 4 + 0.5, 0, 1) * np.minimum(soft * 8, 1)
    size, blur = (round(CANVAS[1] * factor * dice.scale(0.8, 1.15)), round(CANVAS[0] * factor)), dice.scale(0.15, 1)
    ink, dirt = (
        blurred(cv2.resize(each, size, interpolation=cv2.INTER_AREA), blur)
        for each in (ink, dirt_of(dice) / np.float32(255))
    )
    # The module has taken the rules out of the shapes. It starts from the outermost one that is as tall as a digit.
    boxes = cv2.connectedComponentsWithStats(np.uint8(ink > dice.between(0.2, 0.55) * ink.max()))[2][1:]
    boxes = boxes[(boxes[:, 0] + boxes[:, 2] > size[0] / 2 + 2) & (boxes[:, 3] > 0.35 * SIZE * factor)]
    if len(boxes) == 0:
        return None
    # An engine's box may have missed the first digit.
    left, top, _, high, _ = boxes[boxes[:, 0].argsort()[int(len(boxes) > 1 and not any(signs) and dice.chance(0.05))]]
    picture = np.maximum(ink, dirt * ink.max()) / ink.max() + dice.scale(0.005, 0.07) * dice.noise(ink.shape)
    picture = np.float32(picture > dice.between(0.25, 0.45)) if factor > 0.45 and dice.chance(0.15) else picture
    picture = cv2.convertScaleAbs(1.2 - picture, alpha=dice.between(60, 200))
    if dice.chance(0.5):
        picture = cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, dice.whole(35, 92)])[1], 0)
    step, slope = np.sort(boxes[:, 3])[len(boxes) * 3 // 4] / DIGIT * np.exp(dice.normal(0.05)), dice.normal(0.02)
    way = step / 2 * np.array([[1, -slope], [slope, 1]])
    start = np.array([left, top + high / 2]) + step * dice.noise((2,)) / 2 - 0.5 - way @ (np.array(PATCH[::-1]) - 0.5)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    twice = cv2.warpAffine(
        picture, np.column_stack([way, start]), (2 * PATCH[1], 2 * PATCH[0]), None, flags, cv2.BORDER_REPLICATE
    )
    patch = cv2.resize(twice, PATCH[::-1], interpolation=cv2.INTER_AREA).astype(np.float32)
    paper = np.quantile(patch, 0.8)
    return ((paper - patch) / max(paper - patch[:, PATCH[1] // 2 :].min(), 8)).clip(-1, 2).astype(np.float16), signs


def train(effort: float) -> None:
    dice = Dice(4)
    samples = [sample for _ in range(round(SAMPLES * effort)) if (sample := sample_of(dice))]
    patches, labels = (torch.from_numpy(np.array(each)) for each in zip(*samples, strict=True))
    network = UNet(1, (16, 24, 32, 32), 0, (0, -2))

    def losses_of() -> Tensor:
        chosen = torch.randint(len(patches), (BATCH,))
        inputs = patches[chosen, None].float() * (1 + 0.1 * torch.randn(BATCH, 1, 1, 1))
        odds = network(inputs.contiguous(memory_format=torch.channels_last))[:, :, 1, 1]
        return functional.binary_cross_entropy_with_logits(odds, labels[chosen].float())[None]

    fit(network, losses_of, round(STEPS * effort), 0.015)
    network.export("minus", "train_reader.py")
