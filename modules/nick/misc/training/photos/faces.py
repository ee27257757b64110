# SPDX-License-Identifier: Apache-2.0
"""What is printed on the sheets of a scene."""

import functools
import pickle
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from chance import Array, Dice, Shape
from reader.capture import printed
from reader.kinds import compose

from photos.desks import colour_of, texture

TABLES = 0.08  # of the faces
Print = tuple[Array, Array]  # a picture, and how far its letters cover each pixel; both are bytes


@dataclass
class Face:
    picture: Array  # from 0 to 1, in three colours
    letters: Array

    def transposed(self) -> "Face":
        return Face(cv2.transpose(self.picture), cv2.transpose(self.letters))


def print_of(scored: bool, width: int, seed: int) -> Print:
    """One of the reader's drawn pages, without its margins."""
    page = compose(scored, seed)
    sheet, ink = printed(Dice(seed), page, max(width / page.width, 0.9), False)
    x, y, wide, high = cv2.boundingRect((sheet.min(2) < 0.9).astype(np.uint8))
    part = np.s_[y : y + max(high, 20), x : x + max(wide, 20)]
    return (sheet[part] * 255).clip(0, 255).astype(np.uint8), (ink[part] * 255).astype(np.uint8)


@functools.cache
def prints_in(file: Path) -> list[Print]:
    return pickle.loads(file.read_bytes())


def scribbled(dice: Dice, shape: Shape, lines: int) -> Print:
    """A few large words, as on a note, a ticket or a sign."""
    ink, pitch = np.zeros(shape, np.uint8), shape[0] / lines
    font, weight, size = dice.pick([0, 2, 3, 6]), dice.scale(0.03, 0.12), pitch * dice.between(0.012, 0.025)
    for line in range(lines):
        text = "".join(dice.pick("eatonis rhl dcu 1208 MW") for _ in range(int(shape[1] / size / dice.between(17, 40))))
        cv2.putText(ink, text, (0, int((line + 0.75) * pitch)), font, size, 255, int(pitch * weight) + 1, cv2.LINE_AA)
    colour = dice.numbers.random(3, np.float32) * dice.pick([0.1, 0.6])
    return (255 - ink[..., None] * (1 - colour)).astype(np.uint8), ink


def content(dice: Dice, prints: list[Print], shape: Shape) -> Print:
    if dice.chance(0.15):
        return scribbled(dice, shape, int(dice.scale(2, max(shape[0] / 7, 3))))
    parts = dice.pick(prints)
    # A narrow sheet has few letters in a line, and a long one has several pages' worth of lines.
    wide = int(parts[1].shape[1] * min(shape[1] / shape[0] * dice.between(1.2, 3), 1)) + 1
    high = int(wide * shape[0] / shape[1]) + 1
    rows = np.arange(high) % (parts[1].shape[0] + 6) if dice.chance(0.8) else np.arange(high)
    picture, ink = (part[rows.clip(max=len(part) - 1), :wide] for part in parts)
    picture[rows >= len(parts[1])], ink[rows >= len(parts[1])] = 255, 0
    way = dice.pick([cv2.INTER_AREA, cv2.INTER_LINEAR])
    return cv2.resize(picture, shape[::-1], interpolation=way), cv2.resize(ink, shape[::-1], interpolation=way)


def decorate(dice: Dice, face: Face) -> None:
    """Adds a band, a panel or a picture, which may run off the edge and look like the desk."""
    high, wide = face.letters.shape
    top, left = (dice.pick([0, dice.between(0.04, 0.6)]) for _ in range(2))
    bottom, right = (
        min(start + dice.pick([dice.between(0.05, 0.5), 1]), dice.pick([1, 0.93])) for start in (top, left)
    )
    part = np.s_[int(top * high) : int(bottom * high) + 1, int(left * wide) : int(right * wide) + 1]
    picture, kind = face.picture[part], dice.whole(0, 2)
    if kind == 0 and (bottom - top) * (right - left) < 0.6:
        picture[:], face.letters[part] = texture(dice, picture.shape[:2], True), 0
    elif kind == 1:
        picture += colour_of(dice, dice.between(0.05, 0.5)) * picture + 1 - 2 * picture
    else:
        picture *= colour_of(dice, dice.between(0.5, 0.95))


def boxed(dice: Dice, face: Face) -> None:
    """Frames and tints, as in a chart, a form or on a screen, which must not pass for sheets."""
    rows, columns = dice.whole(1, 4), dice.whole(1, 4)
    tint, weight = colour_of(dice, dice.between(0.5, 0.97)) ** dice.pick([0, 0.3, 1]), dice.pick([0, 1, 1, 2])
    pitch = np.array(face.letters.shape[::-1]) / (columns, rows) * dice.between(0.7, 0.95)
    start = (face.letters.shape[::-1] - pitch * (columns, rows)) * dice.numbers.random(2)
    for place in np.ndindex(columns, rows):
        (left, top), (right, bottom) = ((start + pitch * (np.array(place) + end)).astype(int) for end in (0.1, 0.9))
        if dice.chance(0.8):
            face.picture[top:bottom, left:right] *= tint
            if weight:
                cv2.rectangle(face.picture, (left, top), (right, bottom), (0.2, 0.2, 0.2), weight)


def tabled(dice: Dice, face: Face) -> None:
    """A large table with tinted rows, whose outline is plainer than that of the paper."""
    high, wide = face.letters.shape
    rows, columns = (
        np.linspace(side * dice.between(0.04, 0.35), side * dice.between(0.75, 0.96), dice.whole(2, 12)).astype(int)
        for side in (high, wide)
    )
    tints = [colour_of(dice, 1) ** dice.between(0, 0.5) * dice.between(least, 1) for least in (0.3, 0.6, 0.8)]
    rule = (dice.between(0.1, 0.7),) * 3
    for i, (top, bottom) in enumerate(pairwise(rows)):
        face.picture[top:bottom, columns[0] : columns[-1]] *= tints[i and 1 + i % 2]
        for left, right in pairwise(columns):
            cv2.rectangle(face.picture, (left, top), (right, bottom), rule)


def face_of(dice: Dice, prints: list[Print], shape: Shape, paper: Array, plain: bool = False) -> Face:
    face = Face(np.ones((*shape, 3), np.float32), np.zeros(shape, np.float32))
    y, x = (int(min(shape) * dice.scale(0.025, 0.24)) + 1 for _ in range(2))
    if min(shape[0] - 2 * y, shape[1] - 2 * x) > 3 and dice.chance(0.98):
        picture, ink = content(dice, prints, (shape[0] - 2 * y, shape[1] - 2 * x))
        face.picture[y:-y, x:-x], face.letters[y:-y, x:-x] = picture / np.float32(255), ink / np.float32(255)
    if dice.chance(0.15):
        face.picture += (1 - face.picture) * dice.between(0, 0.65)
    for _ in range(0 if plain else dice.pick([0, 0, 0, 0, 0, 0, 1, 1, 1, 2])):
        decorate(dice, face)
    if not plain and dice.chance(0.15):
        boxed(dice, face)
    if not plain and dice.chance(TABLES):
        tabled(dice, face)
    face.picture *= paper
    return face
