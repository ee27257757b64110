# SPDX-License-Identifier: Apache-2.0
"""The inputs and the true outputs of the network that finds broad marks, which only one take of a page has."""

from typing import NamedTuple

import cv2
import numpy as np
from chance import Array, Dice, blurred
from PIL import Image, ImageDraw
from reader import prose
from reader.capture import printed
from reader.kinds import compose
from reader.page import font_of

from photos.pairs import CELL, CHANGED, EITHER, SAME, taken

# As in match/tints.cpp, where a page is about 400 of these pixels across.
SHRINK, STROKE, AROUND = 4, 11, 12
SIDE = 144
SQUARE = (SIDE, SIDE)
WORDS = "VOID COPY DRAFT PAID CANCELLED SAMPLE CONFIDENTIAL DUPLICATE SPECIMEN ORIGINAL OVERDUE X 2".split()  # noqa: SIM905
FONTS = [*prose.HEAVY, *prose.SCRIPT, *(font for family in prose.SERIF + prose.SANS for font in family[:2])]


class Piece(NamedTuple):
    takes: Array  # of one part of a page, each with its paper alone and with its print
    marks: list[Array]  # how far each covers the pixels, from 0 to 255


def lettering(dice: Dice, image: Image.Image) -> None:
    word = dice.pick([dice.pick(WORDS), dice.pick(WORDS).title(), dice.pick(prose.sentences(False))[:12]])
    size = round(image.width * dice.scale(0.08, 0.6))
    font, draw = font_of(dice.pick([dice.pick(FONTS), dice.pick(prose.HEAVY)]), size), ImageDraw.Draw(image)
    place = (image.width * dice.between(0.3, 0.7), image.height * dice.between(0.3, 0.7))
    outline = dice.whole(2, 6) * dice.chance(0.12)
    draw.text(place, word, 0 if outline else 255, font, "mm", stroke_width=outline, stroke_fill=255)
    if dice.chance(0.2):
        left, top, right, bottom = draw.textbbox(place, word, font, "mm")
        box = (left - size / 4, top - size / 4, right + size / 4, bottom + size / 4)
        draw.rounded_rectangle(box, size // 5, None, 255, size // 9)


def mark(dice: Dice) -> Array:
    """A word, a seal, a cross, a box, or strokes of a marker."""
    side, turn = 3 * SIDE, dice.pick([0, 0, 30, 45, dice.between(0, 360)])
    image = Image.new("L", (side, side))
    draw, (x, y) = ImageDraw.Draw(image), (side * dice.between(0.3, 0.5) for _ in range(2))
    kind, extent = (
        dice.pick(["word"] * 7 + ["seal", "cross", "box", "strokes", "strokes"]),
        side * dice.scale(0.15, 0.4),
    )
    if kind == "word":
        lettering(dice, image)
    elif kind == "seal":
        draw.ellipse((x, y, x + extent, y + extent), None, 255, dice.whole(4, 12))
        draw.regular_polygon((x + extent / 2, y + extent / 2, extent / 3), dice.whole(3, 5), fill=255)
    elif kind == "cross":
        for top, bottom in (y, y + extent), (y + extent, y):
            draw.line((x, top, x + extent, bottom), 255, dice.whole(6, 24))
    elif kind == "box":
        draw.rectangle((x, y, x + extent, y + extent * dice.scale(0.25, 1)), 255)
        turn = 0
    else:
        width, turn = dice.whole(8, 26), dice.normal(1)
        for row in np.arange(dice.whole(1, 3)) * width * dice.between(1.2, 2):
            draw.line((x, y + row, x + extent * dice.between(0.5, 1), y + row + dice.normal(2)), 255, width)
    cover = np.asarray(image.rotate(turn, Image.Resampling.BILINEAR))[SIDE // 2 : -SIDE // 2, SIDE // 2 : -SIDE // 2]
    return cv2.resize(cover, SQUARE, interpolation=cv2.INTER_AREA)


def paper_and_print(dice: Dice, sheet: Array, size: float) -> Array:
    picture = taken(dice, sheet, size, dice.pick([0, 0.3, 0.6, 1]), may_be_bitonal=False)
    grey = cv2.resize(picture, sheet.shape[::-1])
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((STROKE, STROKE)))
    return np.stack([cv2.resize(each, SQUARE, interpolation=cv2.INTER_AREA) for each in (paper, grey)])


def pieces_of(seed: int) -> list[Piece]:
    dice, page, side = Dice(seed, 2), compose(False, seed, 0.4), SIDE * SHRINK
    scale = min(dice.scale(14, 70) / page.size, 2400 / max(page.width, page.height))
    sheet = printed(dice, page, scale, False)[0][..., 1]
    sheet, pieces = np.pad(sheet, [(0, max(side - length, 0)) for length in sheet.shape], constant_values=1), []
    for _ in range(2):
        y, x = (dice.whole(0, length - side) for length in sheet.shape)
        takes = [paper_and_print(dice, sheet[y : y + side, x : x + side], page.size * scale) for _ in range(3)]
        pieces.append(Piece(np.stack(takes), [mark(dice) for _ in range(4)]))
    return pieces


def lighting(dice: Dice) -> Array:
    """Shadows come in from the side, or are soft."""
    light = np.ones(SQUARE, np.float32)
    for _ in range(dice.pick([0, 0, 1, 1, 2, 3])):
        kind, shade = dice.whole(0, 4), np.zeros(SQUARE, np.float32)
        if kind == 0:  # a finger, a cable or the corner of a phone
            start, way = dice.numbers.random(2) * SIDE, dice.noise((2,))
            way /= np.linalg.norm(way)
            ends = np.array([start, start + 2 * SIDE * way], np.int32)
            cv2.polylines(shade, [ends], False, 1, int(dice.scale(10, 90)))
            shade = blurred(shade, dice.scale(1.1, 8))
        elif kind == 1:  # crumpled paper, stains and reflections
            shade = dice.scale(0.1, 0.5) * dice.rough_clouds(SQUARE, dice.scale(12, 80)).clip(dice.between(-3, 1.5), 3)
        else:
            side = (dice.ramp(SQUARE) - dice.between(0, 1)) * SIDE + dice.scale(0.5, 20) * dice.clouds(SQUARE, 70)
            shade = 0.5 + 0.5 * np.tanh(side / dice.scale(0.6, 20))
        light *= 1 - dice.scale(0.05, 0.55 if kind < 4 else 0.85) * shade.clip(-1, 1)
    return light


def rim(dice: Dice, width: float) -> Array:
    """Up to this many pixels along some of the sides."""
    inner = np.zeros(SQUARE, np.float32)
    corners = np.array([(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)], np.float32)
    left, top, right, bottom = (dice.between(0, width) if dice.chance(0.5) else -width for _ in range(4))
    corners += (
        np.array([(left, top), (-right, top), (-right, -bottom), (left, -bottom)]) + dice.noise((4, 2)) * width / 5
    )
    return 1 - cv2.fillConvexPoly(inner, (corners * 16).astype(np.int32), 1, shift=4)


def marked(dice: Dice, cover: Array, depth: float) -> Array:
    """The light that a mark leaves of the paper alone, which lacks its thin strokes, and of the print."""
    light = blurred(1 - depth * cover, dice.scale(0.2, 0.8))
    return np.stack([(cv2.morphologyEx(light, cv2.MORPH_CLOSE, np.ones((3, 3))) + light) / 2, light])


def tints_of(take: Array) -> Array:
    """As tintsOf() in match/tints.cpp."""
    paper, grey = np.log(take + 16)
    return np.stack([128 + 160 * (blurred(paper, AROUND) - paper), 128 * (paper - grey)]).clip(0, 255).round()


def features_of(first: Array, second: Array) -> Array:
    """As featuresOf() in match/tints.cpp."""
    apart = (first - second) / 12
    bounded = 2 * apart / (1 + np.abs(apart))
    return np.stack([*((tint - 128) / 48 for tint in (first[0], second[0])), first[1] / 64, second[1] / 64, *bounded])


def truth_of(difference: Array) -> Array:
    """A change has to be found if enough of it is in view."""
    cells = cv2.resize(difference, None, None, 1 / CELL, 1 / CELL, cv2.INTER_AREA)
    is_near = cv2.dilate(np.uint8(cells > 0.01), np.ones((3, 3))) > 0
    is_plain = (cells > 0.15) & (cells[2:-2, 2:-2].sum() > 1.5)
    return np.where(is_plain, CHANGED, np.where(is_near, EITHER, SAME)).astype(np.uint8)[None]


def sample_of(dice: Dice, pieces: list[Piece]) -> tuple[Array, Array]:
    """Lights two takes, and gives a mark to neither, to one or to both. Where both have one, it is mostly the same."""
    cover, other = (dice.pick(dice.pick(pieces).marks) / np.float32(255) for _ in range(2))
    covers = dice.pick(
        [(0 * cover, 0 * cover)] * 3 + [(cover, 0 * cover)] * 4 + [(cover, cover)] * 2 + [(cover, other)]
    )
    depth, both = dice.pick([dice.scale(0.05, 0.2), dice.scale(0.05, 0.9)]), []
    for take, own in zip(dice.numbers.permutation(dice.pick(pieces).takes), covers, strict=False):
        light = (marked(dice, own, depth) * lighting(dice)) ** dice.scale(0.75, 1.35)
        if dice.chance(0.2):  # the desk, or the lid of a scanner
            light *= 1 - dice.scale(0.1, 0.9) * blurred(rim(dice, 16), 0.6)
        tints = tints_of(take * light * (1 + dice.scale(0.001, 0.008) * dice.noise(SQUARE)))
        # Away from the print, nothing guides the alignment.
        shift = np.column_stack([np.eye(2), dice.noise((2,)) * dice.pick([0.1, 0.2, 0.6])])
        both.append(np.stack([cv2.warpAffine(each, shift, SQUARE, borderMode=cv2.BORDER_REFLECT) for each in tints]))
    is_reliable = 1 - rim(dice, dice.scale(5, 30)) if dice.chance(0.4) else np.ones(SQUARE, np.float32)
    difference = np.abs(covers[0] - covers[1])
    return features_of(*both[:: dice.pick([1, -1])]) * is_reliable, truth_of(difference * is_reliable)
