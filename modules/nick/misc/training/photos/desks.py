# SPDX-License-Identifier: Apache-2.0
"""What sheets lie on, and what lies around them. Colours run from 0 to 1."""

import math

import cv2
import numpy as np
from chance import Array, Dice, Shape, blurred

WOOD, SKIN = np.array([0.45, 0.75, 1.1], np.float32), np.array([0.55, 0.72, 1], np.float32)


def colour_of(dice: Dice, level: float) -> Array:
    tint = (
        WOOD ** dice.between(0.3, 1.4) if dice.chance(0.25) else np.exp(dice.noise((3,)) * dice.pick([0.02, 0.1, 0.6]))
    )
    return (level * tint).clip(0, 1).astype(np.float32)


def heap(dice: Dice, image: Array) -> None:
    """Shapes of all sizes that cover each other, which have the statistics of real photographs."""
    side, palette = max(image.shape), [colour_of(dice, dice.between(0.05, 0.9)) for _ in range(dice.whole(1, 5))]
    largest, angle, unrest = side * dice.scale(0.02, 0.3), dice.between(0, 180), dice.pick([5, 180])
    for _ in range(int(dice.scale(8, 300))):
        middle, radius = dice.numbers.random(2) * image.shape[1::-1], largest * dice.scale(0.15, 1)
        axes = (int(radius) + 1, int(radius * dice.scale(0.08, 1)) + 1)
        points = cv2.ellipse2Poly(
            middle.astype(int), axes, int(angle + dice.normal(unrest)), 0, 360, dice.pick([20, 100])
        )
        cv2.fillPoly(image, [points], (dice.pick(palette) * dice.scale(0.5, 1.3)).tolist())


def stripes(dice: Dice, image: Array) -> None:
    """Planks, slats, tiles or a cloth."""
    side = max(image.shape)
    pitch, colour = side * dice.scale(0.015, 0.5), colour_of(dice, dice.between(0.03, 0.9)).tolist()
    weight, angle = int(pitch * dice.scale(0.02, 0.5)) + 1, dice.pick([0, dice.normal(0.1), dice.between(0, 3)])
    for turn in (angle, angle + math.pi / 2)[:: dice.pick([1, -1])][: dice.whole(1, 2)]:
        along, across = np.array([math.cos(turn), math.sin(turn)]), np.array([-math.sin(turn), math.cos(turn)])
        for offset in np.arange(-1.5 * side, 1.5 * side, pitch):
            ends = (across * offset + along * reach * side for reach in (-2, 2))
            cv2.line(image, *(end.astype(int) for end in ends), colour, weight)


def swirls(dice: Dice, image: Array) -> None:
    """Cables, stems or a painted pattern."""
    side = max(image.shape)
    for _ in range(int(dice.scale(2, 50))):
        turns = dice.between(0, 7) + np.cumsum(dice.normal(0.2) + dice.noise((dice.whole(5, 30),)) * 0.15)
        steps = np.stack([np.cos(turns), np.sin(turns)], 1) * side * dice.scale(0.005, 0.03)
        points = dice.numbers.random(2) * image.shape[1::-1] + steps.cumsum(0)
        colour, weight = colour_of(dice, dice.between(0.05, 1)).tolist(), int(side * dice.scale(0.003, 0.06)) + 1
        cv2.polylines(image, [points.astype(np.int32)], False, colour, weight)


def texture(dice: Dice, shape: Shape, busy: bool = False) -> Array:
    side, kind = max(shape), 0 if busy else dice.whole(-1, 6)
    image = np.tile(colour_of(dice, dice.pick([dice.between(0.03, 0.6), dice.between(0.2, 0.95)])), (*shape, 1))
    if kind < 2:
        (heap, stripes, swirls)[kind](dice, image)
    if kind < 2 and not busy and dice.chance(0.4):
        dice.pick([heap, stripes, swirls])(dice, image)
    light = np.ones(shape, np.float32)
    for _ in range(dice.whole(kind < 5, 2 + (kind < 4))):
        size, depth = max(side * dice.scale(0.003, 0.3), 1.2), dice.scale(0.01, 0.2)
        if dice.chance(0.5):
            light += depth * dice.clouds(shape, size, dice.pick([1, 1, 8, 40]))
        else:
            light += depth * cv2.transpose(dice.clouds(shape[::-1], size, dice.pick([1, 8, 40])))
    return blurred(image * light[..., None], side * dice.pick([0, 0.001, 0.003])).clip(0, 1)


def desk(dice: Dice, shape: Shape) -> Array:
    image = texture(dice, shape)
    if dice.chance(0.25):  # the edge of the table, or a mat
        np.copyto(image, texture(dice, shape), where=(dice.ramp(shape) > dice.between(0.4, 0.9))[..., None])
    if dice.chance(0.12):  # a poster or a packet
        colour, start = colour_of(dice, dice.between(0.05, 1)).tolist(), dice.numbers.random(2) * shape[::-1] * 0.8
        size = max(shape) * dice.scale(0.0007, 0.004)
        for line in range(dice.whole(1, 4)):
            text = "".join(dice.pick("AEGMORST 20") for _ in range(dice.whole(3, 10)))
            mask = np.zeros(shape, np.uint8)
            cv2.putText(mask, text, (int(start[0]), int(start[1] + 35 * size * line)), 2, size, 255, int(2 * size) + 1)
            image[mask > 127] = colour
    for _ in range(dice.pick([0, 0, 1, 2, 4])):
        add_thing(dice, image)
    return image


def add_thing(dice: Dice, image: Array) -> None:
    """A pen, a cup, a phone or a keyboard."""
    side, kind, turn = max(image.shape), dice.whole(0, 3), dice.between(0, 7)
    middle, length = dice.numbers.random(2) * image.shape[1::-1], side * dice.between(0.05, 0.2)
    along = np.array([math.cos(turn), math.sin(turn)]) * length
    axes = np.array([along, [-along[1] / 2, along[0] / 2]])
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) @ axes
    dark, light = (colour_of(dice, dice.between(*levels)).tolist() for levels in ((0.02, 0.3), (0.3, 1)))
    if kind == 0:
        ends = ((middle + way * along).astype(int) for way in (-1, 1))
        cv2.line(image, *ends, dice.pick([dark, light]), int(length / 10) + 1)
    elif kind == 1:
        for share, colour in (0.6, light), (0.5, dark):
            cv2.circle(image, middle.astype(int), int(length * share), colour, -1)
    else:
        cv2.fillPoly(image, [(middle + square).astype(np.int32)], dark)
        for place in np.mgrid[-0.85:0.9:0.19, -0.75:0.8:0.37].reshape(2, -1).T if kind == 3 else []:
            cv2.fillPoly(image, [(middle + place @ axes + square * 0.08).astype(np.int32)], light)


def add_fingers(dice: Dice, image: Array, tip: Array, outward: Array, width: float) -> Array:
    """Draws a hand that reaches as far as `tip`, and returns its mask."""
    mask, beside = np.zeros(image.shape[:2], np.uint8), np.array([-outward[1], outward[0]])
    for i in range(dice.pick([1, 1, 1, 2, 3])):
        start = tip + width * (outward * (0.5 + i * dice.between(0, 0.6)) + beside * i * 1.1)
        cv2.line(mask, start.astype(int), (start + outward * width * 4).astype(int), 255, int(width) + 1)
    palm = tip + width * (outward * dice.between(5, 6) + beside * dice.normal(1))
    cv2.line(mask, palm.astype(int), (palm + outward * width * 40).astype(int), 255, int(width * dice.pick([1, 4])) + 1)
    colour, cover = SKIN ** dice.between(0.5, 1.5) * dice.between(0.3, 0.95), mask / np.float32(255)
    soft = cv2.blur(cover, (int(width * 0.6) + 1,) * 2)
    image *= (1 - dice.between(0, 0.6) * np.roll(soft, (dice.noise((2,)) * width / 6).astype(int), (0, 1)))[..., None]
    image[mask > 0] = colour * (1 - dice.pick([0, 0.4, 0.8]) * (1 - soft[mask > 0]))[:, None]
    if dice.chance(0.6):
        nail = (colour * dice.between(0.9, 1.3)).tolist()
        cv2.circle(image, (tip + outward * width * 0.55).astype(int), int(width * 0.33), nail, -1)
    return mask
