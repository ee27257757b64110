# SPDX-License-Identifier: Apache-2.0
"""The inputs and the true outputs of the network that finds changes between two takes of a page."""

from pathlib import Path

import cv2
import numpy as np
from chance import Array, Dice, blurred
from reader.capture import wear_type
from reader.kinds import compose
from reader.probe import library

from photos import characters
from photos.versions import pencilled, versions_of

TILE, CELL = 64, 8
# One cell that has CHANGED is enough to show a tile's change, whereas each character that is REPLACED must be found.
SAME, CHANGED, EITHER, REPLACED = 0, 1, 2, 3
STORED, BENT = 0.25, 0.15  # the shares of the pairs that are fingerprints, and that are seen as in a second look
PENCILLED = 0.2  # the share of the pairs that differ only in pale writing
FAINTEST = 0.11  # the share of the light that a change takes at least, such as a hairline in pencil


def dirt(dice: Dice, sheet: Array, size: float) -> Array:
    """The light that is left by what one take has and another lacks, although the page is the same."""
    shape = sheet.shape
    marks = np.zeros(shape, np.uint8)

    def place() -> tuple[int, int]:
        return dice.whole(0, shape[1]), dice.whole(0, shape[0])

    for _ in range(int(dice.scale(1, 300)) * dice.chance(0.6)):
        axes = (int(size * dice.scale(0.02, 0.16)), int(size * dice.scale(0.02, 0.1)))
        cv2.ellipse(marks, place(), axes, dice.whole(0, 180), 0, 360, dice.whole(60, 255), -1)
    for _ in range(dice.pick([0, 0, 0, 1, 3])):  # holes, fingers and clips
        cv2.circle(marks, place(), int(size * dice.scale(0.9, 3)), dice.whole(40, 220), -1)
    for _ in range(dice.pick([0, 0, 1, 3])):  # a scanner's streaks, and the edges of sheets
        (x, y), slope, is_upright = place(), int(dice.normal(30)), dice.chance(0.7)
        ends = ((x, 0), (x + slope, shape[0])) if is_upright else ((0, y), (shape[1], y + slope))
        ends = (dice.pick(ends), (x, y)) if dice.chance(0.4) else ends  # a map may end before it does
        cv2.line(marks, *ends, dice.whole(20, 220), int(size * dice.scale(0.03, 0.4)) + 1, cv2.LINE_AA)
    light = 1 - marks / np.float32(255)
    for _ in range(dice.pick([0, 0, 1, 2, 6])):  # creases, and the edges of shadows
        side = (dice.ramp(shape) - dice.between(0, 1)) * max(shape) + dice.scale(0.1, 2) * size * dice.rough_clouds(
            shape, 9 * size
        )
        side /= size * dice.scale(0.05, 0.6)
        shade = np.exp(-np.abs(side) * np.where(side > 0, 1, np.float32(dice.scale(0.03, 1))))
        light *= 1 - dice.scale(0.06, 0.55) * shade * (0.7 + 0.4 * dice.clouds(shape, 3 * size)).clip(0, 1)
    if dice.chance(0.25):
        back = np.roll(sheet[:, ::-1], dice.whole(0, shape[0]), 0)
        light *= 1 - dice.between(0.04, 0.22) * blurred(1 - back, size * dice.between(0.03, 0.08))
    if dice.chance(0.25):
        light *= 1 - dice.between(0, 0.35) * np.clip(dice.rough_clouds(shape, size * dice.scale(2, 20)) - 1.2, 0, 1)
    return light * (1 + dice.scale(0.003, 0.045) * dice.clouds(shape, dice.scale(1.5, size)))


def taken(dice: Dice, sheet: Array, size: float, harshness: float, may_be_bitonal: bool = True) -> Array:
    """As a scanner or a camera sees it, and as far from its true place as a registration may leave it.

    The harshness runs from 0, for a clean sheet that lies flat, to 1.
    """
    shape = sheet.shape
    sheet = 1 - wear_type(dice, 1 - sheet, size) if dice.chance(0.1 * harshness) else sheet
    sheet = sheet * dirt(dice, sheet, size) if dice.chance(harshness) else sheet
    if dice.chance(0.2 * harshness):  # glare
        sheet = sheet + (1 - sheet) * (0.3 * dice.clouds(shape, size * dice.scale(3, 12))).clip(0, 0.45)
    reach, length = dice.pick([(0.02, 5), (0.04, 4)] if dice.chance(harshness / 2) else [(0.004, 5), (0.015, 20)])
    places = np.dstack(np.meshgrid(*(np.arange(side, dtype=np.float32) for side in shape[::-1])))
    places += size * reach * np.dstack([dice.clouds(shape, size * length) for _ in range(2)])
    for _ in range(3 * dice.chance(harshness / 3)):  # the paper has a step at a crease
        side = (dice.ramp(shape) - dice.between(0, 1)) * max(shape) / size / dice.scale(0.3, 1.5)
        places += (side * np.exp(-np.abs(side)))[..., None] * dice.noise((2,)) * np.float32(size * 0.12)
    sheet = blurred(
        cv2.remap(sheet, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT), size * dice.scale(0.008, 0.06)
    )
    if dice.chance(0.15 * harshness):
        sheet = cv2.blur(sheet, dice.pick([(int(size * 0.18) | 1, 1), (1, int(size * 0.18) | 1)]))
    factor = min(dice.scale(14, 45) / size, 1)
    sheet = cv2.resize(sheet, None, None, factor, factor, dice.pick([cv2.INTER_AREA, cv2.INTER_AREA, cv2.INTER_LINEAR]))
    sheet = sheet + dice.scale(0.003, 0.035) * dice.noise(sheet.shape)
    if dice.chance(0.2):
        sheet += dice.between(0.3, 1.5) * (sheet - blurred(sheet, 1.5))
    if dice.chance(0.1) and size * factor > 18 and may_be_bitonal:
        low, high = (change(blurred(sheet, 0.7), np.ones((25, 25))) for change in (cv2.erode, cv2.dilate))
        sheet = (sheet > high - np.maximum(dice.between(0.35, 0.55) * (high - low), 0.17)).astype(np.float32)
    black, white = dice.between(0, 70), dice.between(170, 275)
    picture = (black + (white - black) * sheet.clip(0, 2) ** dice.scale(0.65, 1.6)).clip(0, 255).astype(np.uint8)
    if dice.chance(0.6):
        picture = cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, dice.whole(30, 95)])[1], 0)
    return picture


def features_of(build: Path, dice: Dice, takes: list[Array], shape: tuple[int, int], is_stored: bool) -> Array:
    """As bytes in which 64 stands for 1. Those of a fingerprint if it `is_stored`."""
    ways = [cv2.INTER_AREA if len(each) > shape[0] else cv2.INTER_CUBIC for each in takes]
    resized = (cv2.resize(each, shape[::-1], interpolation=way) for each, way in zip(takes, ways, strict=True))
    greys = np.stack([blurred(each, dice.between(0, 0.6)) for each in resized])
    factors, features = np.array([dice.scale(0.85, 1.15) for _ in takes]), np.empty((*shape, 6), np.int8)
    library(build).probe_takes(greys.ctypes, *shape, factors.ctypes, is_stored, dice.chance(BENT), features.ctypes)
    return features.transpose(2, 0, 1)


def truth_of(first: Array, second: Array, shape: tuple[int, int], size: float) -> Array:
    """A change is to be found where it is strongest, and may be found around that."""
    difference = np.abs(blurred(first - second, size * 0.04))
    cells = cv2.resize(difference, (shape[1] // CELL, shape[0] // CELL), interpolation=cv2.INTER_AREA)
    area = 9 * cv2.blur(cells, (3, 3)) * (CELL * len(first) / shape[0] / size) ** 2
    is_peak = (cells >= 0.6 * cv2.dilate(cells, np.ones((3, 3)))) & (area > 0.012)
    is_peak &= cv2.resize(cv2.dilate(difference, np.ones((7, 7))), cells.shape[::-1]) > FAINTEST
    is_near = cv2.dilate(np.uint8(cells > 0.002), np.ones((3, 3))) > 0
    return np.where(is_peak, CHANGED, np.where(is_near, EITHER, SAME)).astype(np.uint8)


def replacements_in(first: Array, second: Array, boxes: Array, shape: tuple[int, int]) -> Array:
    """The truth of sheets that differ in the characters in these `boxes`. Each is to be found where it differs most."""
    truth = np.full((shape[0] // CELL, shape[1] // CELL), SAME, np.uint8)
    difference = cv2.resize(blurred(np.abs(first - second), 2), truth.shape[::-1], interpolation=cv2.INTER_AREA)
    cells = np.floor(boxes * np.tile(np.divide(truth.shape, first.shape)[::-1], 2)).astype(int)
    for left, top, right, bottom in (cells + [-1, -1, 2, 2]).clip(0):
        truth[top:bottom, left:right] = EITHER
    for left, top, right, bottom in (cells + [0, 0, 1, 1])[cells.min(1) >= 0]:
        if (own := difference[top:bottom, left:right]).max(initial=0) > 0.02:
            truth[top:bottom, left:right].flat[own.argmax()] = REPLACED
    return truth


def tiles_of(features: Array, truth: Array) -> list[tuple[Array, Array]]:
    cells, tiles = TILE // CELL, []
    is_rim = np.pad(np.zeros((cells - 2, cells - 2), bool), 1, constant_values=True)
    for row, column in np.ndindex(truth.shape[0] // cells, truth.shape[1] // cells):
        tile = features[:, row * TILE : (row + 1) * TILE, column * TILE : (column + 1) * TILE]
        labels = truth[None, row * cells : (row + 1) * cells, column * cells : (column + 1) * cells]
        if tile[:2].max() > 25 or (labels == CHANGED).any() or row == column == 0:
            tiles.append((tile.copy(), np.where((labels != SAME) & is_rim, EITHER, labels).astype(np.uint8)))
    return tiles


def shape_for(dice: Dice, sheet: Array, size: float, is_stored: bool) -> tuple[int, int]:
    """That of a map in whole tiles."""
    factor = (dice.scale(13, 22) if is_stored else dice.scale(14, 30)) / size
    high, wide = (max(round(side * factor / TILE), 1) * TILE for side in sheet.shape)
    return high, wide


def page_samples(build: Path, seed: int) -> list[tuple[Array, Array]]:
    dice, page, tiles = Dice(seed), compose(False, seed, 0.25), []
    scale = dice.scale(24, 36) / page.size
    size, sheets = page.size * scale, versions_of(dice, page, scale)
    for _ in range(5):
        y, x = (dice.whole(0, max(side - 640, 0)) for side in sheets[0].shape)
        first, second = (sheet[y : y + 640, x : x + 640] for sheet in sheets)
        second, is_stored = first if dice.chance(0.3) else second, dice.chance(STORED)
        second = pencilled(dice, first, size) if dice.chance(PENCILLED) else second
        shape, harshness = shape_for(dice, first, size, is_stored), dice.pick([0, 0.3, 0.6, 1, 1])
        takes = [taken(dice, each, size, harshness) for each in (first, second)]
        tiles += tiles_of(features_of(build, dice, takes, shape, is_stored), truth_of(first, second, shape, size))
    return tiles


def mild_samples(build: Path, dice: Dice, versions: characters.Versions) -> list[tuple[Array, Array]]:
    """The network would learn nothing but doubt from characters that nobody can read."""
    (*sheets, boxes), size, is_stored = versions, characters.SIZE, dice.chance(STORED * 2 / 3)
    shape = shape_for(dice, sheets[0], size, is_stored)
    soiled = [each * dirt(dice, each, size) if dice.chance(0.3) else each for each in sheets]
    features = features_of(build, dice, [taken(dice, each, size, 0, False) for each in soiled], shape, is_stored)
    return tiles_of(features, replacements_in(sheets[0], sheets[1], boxes, shape))


def character_samples(build: Path, seed: int) -> list[tuple[Array, Array]]:
    versions = characters.crowded_sheets(dice := Dice(seed, 1))
    return [tile for _ in range(3) for tile in mild_samples(build, dice, versions)]


def number_samples(build: Path, seed: int) -> list[tuple[Array, Array]]:
    dice, page, tiles = Dice(seed, 2), compose(False, seed, 0.1), []
    first, second, boxes = characters.numbered_pages(dice, page, len(page.words) // 4)
    for _ in range(8):
        y, x = (dice.whole(0, max(side - 640, 0)) for side in first.shape)
        piece = np.s_[y : y + 640, x : x + 640]
        tiles += mild_samples(build, dice, (first[piece], second[piece], boxes - [x, y, x, y]))
    return tiles
