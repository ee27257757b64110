# SPDX-License-Identifier: Apache-2.0
"""The inputs and the true outputs of the network that finds changes between two takes of a page."""

import cv2
import numpy as np
from chance import Array, Dice, blurred
from reader.capture import wear_type
from reader.kinds import compose

from photos.versions import pencilled, versions_of

TILE, CELL, BLOCK, PRIOR = 64, 8, 16, 25
SAME, CHANGED, EITHER = 0, 1, 2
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


def ink_of(dice: Dice, picture: Array, shape: tuple[int, int], is_stored: bool) -> Array:
    """As mapInk() in match/ink_map.cpp, and with the four levels of a fingerprint if it `is_stored`."""
    grey = cv2.resize(
        picture, shape[::-1], interpolation=cv2.INTER_AREA if len(picture) > shape[0] else cv2.INTER_CUBIC
    )
    grey = blurred(grey, dice.between(0, 0.6))
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((21, 21))).astype(np.float32)
    ink = (paper - grey) / np.maximum(paper, 0.35 * np.quantile(paper[::4, ::4], 0.9) + 1)
    strokes = ink[ink >= 0.5 * np.quantile(ink[::2, ::2], 0.99)]
    ink = cv2.convertScaleAbs(ink, alpha=200 * dice.scale(0.85, 1.15) / max(np.quantile(strokes, 0.8), 0.1))
    return np.minimum((ink.astype(np.int16) + 32) // 64 * 64, 192).astype(np.uint8) if is_stored else ink


def features_of(first: Array, second: Array) -> Array:
    """As match/residual.cpp gives them, but as bytes in which 64 stands for 1."""
    a, b = (cv2.GaussianBlur(each.astype(np.float32) / 128, (7, 7), 1) for each in (first, second))
    mean = (a + b) / 2
    across, down, *bends = (cv2.Sobel(mean, -1, *order, ksize=1) for order in ((1, 0), (0, 1), (2, 0), (0, 2)))
    wide = cv2.GaussianBlur(mean, (13, 13), 2)
    terms = [np.ones_like(a), mean, mean * mean, across, down, *bends, cv2.magnitude(across, down), wide, a - b]
    rows, columns = (side // BLOCK for side in a.shape)
    blocks = (
        np.stack(terms)
        .reshape(-1, rows, BLOCK, columns, BLOCK)
        .transpose(1, 3, 0, 2, 4)
        .reshape(rows, columns, len(terms), -1)
    )
    grams = (blocks @ blocks.swapaxes(2, 3)).astype(np.float64)
    ink = grams[..., 1, 1]
    around = 4 * cv2.GaussianBlur(grams.reshape(rows, columns, -1), (3, 3), 0, borderType=cv2.BORDER_CONSTANT)
    around = around.reshape(grams.shape) + grams.sum((0, 1)) * (PRIOR / (ink.sum() + PRIOR)) + 0.01 * np.eye(len(terms))
    factors = np.linalg.solve(around[..., :-1, :-1], around[..., :-1, -1:]).astype(np.float32)
    rest = blocks[:, :, -1] - (factors * blocks[:, :, :-1]).sum(2)
    energies = (rest * rest).mean(2)[ink > PRIOR]
    noise = np.sqrt(np.quantile(energies, 0.5, method="lower")) + 0.01 if len(energies) else 0.01
    rest = rest.reshape(rows, columns, BLOCK, BLOCK).swapaxes(1, 2).reshape(a.shape)
    misfit, strength, apart = (np.sqrt(np.abs(cv2.blur(each * each, (7, 7)))) for each in (rest, mean - wide, a - b))
    measures = [3 * rest, misfit / noise / 4, misfit / (strength + 0.05), 2 * apart]
    features = [first / 128, second / 128, *(2 * x / (1 + np.abs(x)) for x in measures)]
    return (np.stack(features) * 64).round().clip(-128, 127).astype(np.int8)


def truth_of(first: Array, second: Array, shape: tuple[int, int], size: float) -> Array:
    """A change is to be found where it is strongest, and may be found around that."""
    difference = np.abs(blurred(first - second, size * 0.04))
    cells = cv2.resize(difference, (shape[1] // CELL, shape[0] // CELL), interpolation=cv2.INTER_AREA)
    area = 9 * cv2.blur(cells, (3, 3)) * (CELL * len(first) / shape[0] / size) ** 2
    is_peak = (cells >= 0.6 * cv2.dilate(cells, np.ones((3, 3)))) & (area > 0.012)
    is_peak &= cv2.resize(cv2.dilate(difference, np.ones((7, 7))), cells.shape[::-1]) > FAINTEST
    is_near = cv2.dilate(np.uint8(cells > 0.002), np.ones((3, 3))) > 0
    return np.where(is_peak, CHANGED, np.where(is_near, EITHER, SAME)).astype(np.uint8)


def takes_of(seed: int) -> list[tuple[Array, Array, Array]]:
    """Pairs of maps, each with its truth."""
    dice, page, takes = Dice(seed), compose(False, seed, 0.25), []
    scale = dice.scale(24, 36) / page.size
    size, sheets = page.size * scale, versions_of(dice, page, scale)
    for _ in range(3):
        y, x = (dice.whole(0, max(side - 640, 0)) for side in sheets[0].shape)
        first, second = (sheet[y : y + 640, x : x + 640] for sheet in sheets)
        second, is_stored = first if dice.chance(0.2) else second, dice.chance(0.3)
        second = pencilled(dice, first, size) if dice.chance(PENCILLED) else second
        factor = (dice.scale(13, 22) if is_stored else dice.scale(15, 30)) / size
        shape = (max(int(len(first) * factor / TILE), 1) * TILE, max(int(first.shape[1] * factor / TILE), 1) * TILE)
        harshness = dice.pick([0, 0.3, 0.6, 1])
        one, other = (ink_of(dice, taken(dice, each, size, harshness), shape, is_stored) for each in (first, second))
        takes.append((one, other, truth_of(first, second, shape, size)))
    return takes


def tiles_of(first: Array, second: Array, truth: Array) -> list[tuple[Array, Array]]:
    features, cells, tiles = features_of(first, second), TILE // CELL, []
    is_rim = np.pad(np.zeros((cells - 2, cells - 2), bool), 1, constant_values=True)
    for row, column in np.ndindex(first.shape[0] // TILE, first.shape[1] // TILE):
        tile = features[:, row * TILE : (row + 1) * TILE, column * TILE : (column + 1) * TILE]
        labels = truth[None, row * cells : (row + 1) * cells, column * cells : (column + 1) * cells]
        if tile[:2].max() > 50 or (labels == CHANGED).any() or row == column == 0:
            tiles.append((tile.copy(), np.where((labels == CHANGED) & is_rim, EITHER, labels).astype(np.uint8)))
    return tiles


def samples_of(seed: int) -> list[tuple[Array, Array]]:
    return [tile for take in takes_of(seed) for tile in tiles_of(*take)]
