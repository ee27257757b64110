# SPDX-License-Identifier: Apache-2.0
"""Pieces of real labelled pages. There are few of those, so each piece is varied in many ways."""

import math
from pathlib import Path

import blocks
import cv2
import numpy as np
import wear
from chance import Array, Dice, blurred
from pages import Labelled, change_support, finish
from scales import enlarged
from sheet import SIDE, UNSURE, Sheet
from wear import SHAPE


def read_collection(folder: Path) -> list[Labelled]:
    """`folder` has the pages in img/ and their truth, black on white, under the same names in gt/."""
    pairs = [(path, next((folder / "gt").glob(path.stem + ".*"))) for path in sorted((folder / "img").iterdir())]
    return [
        (cv2.imread(str(page), cv2.IMREAD_GRAYSCALE), cv2.imread(str(truth), cv2.IMREAD_GRAYSCALE))
        for page, truth in pairs
    ]


def cut(dice: Dice, page: Labelled, zoom: float, beyond: int = cv2.BORDER_REFLECT) -> Sheet:
    way = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    side = math.ceil(SIDE / zoom)
    top, left = (min(max(dice.whole(-side / 4, n - 0.75 * side), 0), max(n - side, 0)) for n in page[0].shape)
    pieces = [
        cv2.resize(p[top : top + side, left : left + side], None, fx=zoom, fy=zoom, interpolation=way) for p in page
    ]
    below, right = (max(SIDE - n, 0) for n in pieces[0].shape)
    grey, truth = (cv2.copyMakeBorder(p, 0, below, 0, right, beyond)[:SIDE, :SIDE].astype(np.float32) for p in pieces)
    return Sheet(grey, 1 - truth / 255, np.zeros(SHAPE, np.uint8))


def slanted(dice: Dice, sheet: Sheet) -> Sheet:
    """Another hand would have written wider or narrower, and at another slant."""
    change = np.eye(2) + dice.noise((2, 2)) * [[0.12, 0.15], [0.04, 0.12]]
    warp = np.hstack([change, (np.eye(2) - change) @ np.full((2, 1), SIDE / 2)])
    grey, ink = (
        cv2.warpAffine(plane, warp, SHAPE, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REFLECT)
        for plane in (sheet.grey, sheet.ink)
    )
    return Sheet(grey, ink, sheet.flags)


def mounted(dice: Dice, page: Labelled) -> Labelled:
    """A whole page, with its own dark edges and stains, on a plain ground."""
    sides = [dice.whole(10, min(0.4 * max(page[0].shape), 300)) for _ in range(4)]
    ground = dice.pick([255, 255, 0, dice.whole(0, 255), dice.whole(180, 255)])
    grey, truth = (
        cv2.copyMakeBorder(p, *sides, cv2.BORDER_CONSTANT, value=v) for p, v in zip(page, (ground, 255), strict=True)
    )
    return grey, truth


def contrast_of(sheet: Sheet) -> float:
    ink = sheet.grey[sheet.ink > 0.5]
    return max(1 - float(np.median(ink) / (np.median(sheet.grey[::4, ::4]) + 1)), 0.05) if ink.size else 0.5


def without_ink(sheet: Sheet, zoom: float) -> Array:
    """The paper, with its stains and with what shows through it."""
    is_bare = 1 - blurred(cv2.dilate((sheet.ink > 0.2).astype(np.float32), None, iterations=round(1 + 2 * zoom)), 0.7)
    paper: Array = np.full(SHAPE, np.median(sheet.grey[::4, ::4]), np.float32)
    for side in (61, 13):
        sums, counts = (cv2.blur(plane, (round(side * zoom),) * 2) for plane in (sheet.grey * is_bare, is_bare))
        paper = (sums + 0.02 * paper) / (counts + 0.02)
    bare: Array = np.maximum(paper + is_bare * (sheet.grey - paper), 1)
    return bare


def strokes_of(sheet: Sheet, zoom: float) -> Array:
    """The ink alone, with its real unevenness. It is near 1 in the strokes."""
    taken = np.maximum(1 - sheet.grey / without_ink(sheet, zoom), 0)
    inside = taken[sheet.ink > 0.5]
    strokes: Array = np.minimum(taken / max(float(np.percentile(inside, 70)) if inside.size else 1, 0.05), 1.3)
    return strokes


def add_note_of(dice: Dice, sheet: Sheet, other: Sheet, zoom: float) -> None:
    """Some words of the other sheet, in a paler ink."""
    wide, high = dice.whole(200, 600), dice.whole(60, 220)
    strokes = Sheet(strokes_of(other, zoom), other.ink, other.flags)
    sources, places = (
        [each.part(dice.whole(0, SIDE - wide), dice.whole(0, SIDE - high), wide, high) for _ in range(4)]
        for each in (strokes, sheet)
    )
    source, place = max(sources, key=lambda each: each.ink.mean()), min(places, key=lambda each: each.ink.mean())
    place.grey *= 1 - source.grey * dice.scale(0.3, 0.55)
    place.flags[(source.ink > 0.5) & (source.grey < 0.3) & (place.ink < 0.5)] |= UNSURE
    np.maximum(place.ink, source.ink, out=place.ink)


def add_marks_of(dice: Dice, sheet: Sheet, other: Sheet, zoom: float) -> None:
    """They are no darker beside this sheet's ink than they were beside the other's."""
    paper = np.flip(without_ink(other, zoom), dice.pick([(), (0,)]))
    marks = np.clip(1 - paper / np.percentile(paper[::4, ::4], 70), -0.2, 0.8)
    sheet.grey *= 1 - marks * min(contrast_of(sheet) / contrast_of(other), 1.2) * dice.between(0.6, 1.1)


def fade(dice: Dice, sheet: Sheet, zoom: float) -> None:
    """In patches, and together with the marks around the ink."""
    paper = cv2.blur(without_ink(sheet, zoom), (31, 31))
    patches = np.clip(dice.rough_clouds(SHAPE, dice.scale(60, 400)) + dice.between(-0.3, 0.6), 0, 1)
    sheet.grey += dice.between(0.4, 0.8) * patches * (paper - sheet.grey)


def add_title(dice: Dice, sheet: Sheet, zoom: float, contrast: float) -> None:
    """In the place of the first lines."""
    title = sheet.part(0, 0, SIDE, dice.whole(200, 550))
    title.grey[:], title.ink[:] = without_ink(sheet, zoom)[: len(title.grey)], 0
    blocks.poster(dice, title, blocks.Hand(0, [], max(contrast, 0.6)))


def change_ink(dice: Dice, sheet: Sheet, zoom: float) -> None:
    """Some lines get a thinner ink, which has run a little. The marks around them become paler too."""
    paper = cv2.blur(without_ink(sheet, zoom), (31, 31))
    paler = paper + dice.between(0.25, 0.6) * blurred(sheet.grey - paper, zoom * dice.between(0, 1.5))
    paler += dice.scale(0.5, 3) * dice.noise(SHAPE)
    rows = slice(dice.whole(200, 600), SIDE) if dice.chance(0.6) else slice(0, dice.whole(150, 550))
    sheet.grey[rows] = paler[rows]


def varied(collection: list[Labelled], *seed: int) -> Labelled:
    """A piece of a real page. Whatever is added to it is drawn, or comes from the other pages."""
    dice = Dice(2, *seed)
    piece = varied_piece(dice, collection)
    return enlarged(dice, piece) if dice.chance(0.1) else piece


def varied_piece(dice: Dice, collection: list[Labelled]) -> Labelled:
    zoom = dice.pick([1] * 4 + [dice.scale(*ends) for ends in [(0.7, 1.4)] * 3 + [(0.4, 0.7), (0.45, 0.6), (1.4, 2.2)]])
    if dice.chance(0.12):
        sheet = cut(dice, mounted(dice, dice.pick(collection)), dice.scale(0.4, 1), cv2.BORDER_REPLICATE)
        return wear.photograph(dice, sheet, 0, dice.scale(0.7, 4) * dice.chance(0.25)), sheet.labels()
    sheet = cut(dice, dice.pick(collection), zoom)
    sheet = slanted(dice, sheet) if dice.chance(0.4) else sheet
    contrast = contrast_of(sheet)
    if dice.chance(0.07):
        add_title(dice, sheet, zoom, contrast)
    if dice.chance(0.2):
        add_marks_of(dice, sheet, cut(dice, dice.pick(collection), zoom), zoom)
    elif dice.chance(0.38):
        other = cut(dice, dice.pick(collection), zoom)
        back = strokes_of(other, zoom) if dice.chance(0.5) else blurred(other.ink.clip(0, 1), 0.5)
        wear.show_through(dice, sheet, back, contrast, 45 * zoom, dice.chance(0.45))
    if dice.chance(0.3):
        dice.pick([fade, change_ink])(dice, sheet, zoom)
    if dice.chance(0.22):
        wear.age(dice, sheet, contrast)
    if dice.chance(0.5):
        blocks.notes(dice, sheet, 60 * zoom)
    elif dice.chance(0.1):
        smaller = zoom * dice.between(0.55, 0.9)
        add_note_of(dice, sheet, cut(dice, dice.pick(collection), smaller), smaller)
    change_support(dice, sheet, contrast, 0.1)
    if dice.chance(0.15):
        wear.shade(dice, sheet)
    pixels, labels = finish(
        dice, sheet, dice.scale(0.4, 1.3) * dice.chance(0.2), dice.scale(0.7, 6) * dice.chance(0.25)
    )
    turns = dice.whole(1, 3) * dice.chance(0.08)
    return np.rot90(pixels, turns).copy(), np.rot90(labels, turns).copy()
