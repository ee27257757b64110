# SPDX-License-Identifier: Apache-2.0
"""What the networks see of a page. nick_core's binarize/features.cpp does the same in integers."""

from dataclasses import dataclass

import cv2
import numpy as np
from chance import Array
from sheet import SQUARE

CELL = 16
FEATURES, EXTRAS = 16, 8
MAX_FEATURE = 8
# The window's deviation counts as at least this share of the page's ink contrast, and as this many grey levels.
MIN_DEVIATION_SHARE, MIN_DEVIATION = 0.15, 2.1


def lg(value: Array | float) -> Array:
    """The binary logarithm, with straight lines between the powers of two."""
    mantissa, exponent = np.frexp(value)
    return 2 * mantissa + exponent - 2


def pooled(plane: Array, ufunc: np.ufunc, side: int = CELL // 2) -> Array:
    rows = ufunc.reduce(plane.reshape(-1, side, plane.shape[1]), 1)
    return ufunc.reduce(rows.reshape(len(rows), -1, side), 2)


def window(plane: Array) -> Array:
    return cv2.blur(plane, (3, 3), borderType=cv2.BORDER_REPLICATE)


@dataclass
class Cells:
    """In grey levels. The first four are taken over the means of 2 x 2 pixels."""

    mean: Array
    variance: Array
    low: Array
    high: Array
    step: Array  # the largest difference between neighbouring pixels
    slope: Array  # the mean gradient
    grain: Array  # the mean diagonal detail, which is mostly noise

    @staticmethod
    def of(pixels: Array) -> "Cells":
        """The sides of `pixels` are whole cells."""
        page = np.pad(pixels, (0, 1), "edge").astype(np.float32)
        a, b, c, d = page[:-1:2, :-1:2], page[:-1:2, 1::2], page[1::2, :-1:2], page[1::2, 1::2]
        means = (a + b + c + d) / 4
        steps = np.maximum.reduce([abs(a - b), abs(b - page[:-1:2, 2::2]), abs(a - c), abs(c - page[2::2, :-1:2])])
        mean, squares, slope, grain = (
            pooled(plane, np.add) / 64
            for plane in (means, means**2, (abs(a + c - b - d) + abs(a + b - c - d)) / 2, abs(a - b - c + d) / 2)
        )
        low, high, step = pooled(means, np.minimum), pooled(means, np.maximum), pooled(steps, np.maximum)
        return Cells(mean, np.maximum(squares - mean**2, 0), low, high, step, slope, grain)

    def inverted(self) -> "Cells":
        return Cells(255 - self.mean, self.variance, 255 - self.high, 255 - self.low, self.step, self.slope, self.grain)

    def marks(self) -> Array:
        """The contrast of thin dark marks. A step, as at a frame, has none."""
        return np.floor(np.maximum(cv2.erode(self.mean, SQUARE) - self.low, 0)).astype(np.float64)

    def ink_and_paper(self) -> tuple[float, float]:
        weights = self.marks() ** 3
        return weighted(self.low, weights), weighted(self.high, weights)


@dataclass
class Survey:
    features: Array  # for dark text and for light text: 2 x FEATURES x rows x columns
    extras: Array  # which only the region network gets, for dark text: EXTRAS x rows x columns
    mean: Array  # of the window around each cell
    deviation: Array
    edge_width: float


def weighted(values: Array, weights: Array) -> float:
    return float(((values * weights).sum() + values.mean()) / (weights.sum() + 1))


def survey(cells: Cells) -> Survey:
    """Most of the text is dark."""
    marks = np.maximum(cells.marks(), cells.inverted().marks())
    extent = cells.high - cells.low
    contrast, clutter = weighted(marks, marks**3) + 2, weighted(marks, marks) + 2
    edge_width = (weighted(extent, marks**3) + 1) / (weighted(cells.step, marks**3) + 1)
    mean = window(cells.mean)
    variance = np.maximum(window(cells.variance + cells.mean**2) - mean**2, 0)
    deviation = np.sqrt(variance + (MIN_DEVIATION_SHARE * contrast) ** 2 + MIN_DEVIATION**2)
    spread = np.sqrt(cells.variance)

    def stacked(planes: list[Array | float]) -> Array:
        stack = np.stack([np.broadcast_to(plane, mean.shape) for plane in planes])
        return np.clip(stack, -MAX_FEATURE, MAX_FEATURE).astype(np.float32)

    def features(side: Cells, around: Array) -> Array:
        ink, paper = side.ink_and_paper()
        return stacked(
            [
                2 * (lg(side.mean + 16) - lg(paper + 16)),
                (side.low - ink) / contrast,
                2 * (side.high - paper) / contrast,
                (side.mean - 128) / 64,
                (lg(extent + 1) - lg(contrast)) / 2,
                lg(side.step + 1) - lg(extent + 1),
                (lg(side.grain + 0.5) - lg(contrast) + 5) / 2,
                lg(deviation) - lg(contrast) + 2,
                lg(contrast) - 6,
                2 * lg(edge_width) - 1,
                2 * (lg(clutter) - lg(contrast)) + 1,
                (around - ink) / deviation / 4,
                2 * (2 * side.mean - side.low - side.high) / (extent + 2),
                2 * (lg(spread + 0.5) - lg(extent + 1) + 2),
                lg(side.slope + 0.5) - lg(spread + 0.5),
                1,
            ]
        )

    ink, paper = cells.ink_and_paper()
    least, most = cv2.erode(cells.mean, SQUARE), cv2.dilate(cells.mean, SQUARE)
    dark, light = np.maximum(least - cells.low, 0), np.maximum(cells.high - most, 0)
    extras = stacked(
        [
            (lg(dark + 1) - lg(contrast)) / 2 + 1,
            (lg(light + 1) - lg(contrast)) / 2 + 1,
            3 * dark / (extent + 2),
            3 * light / (extent + 2),
            (cells.mean - mean) / deviation,
            2 * (lg(cv2.erode(cells.high, SQUARE) + 16) - lg(paper + 16)),
            (cv2.dilate(cells.low, SQUARE) - ink) / contrast,
            2 * (lg(most + 16) - lg(least + 16)),
        ]
    )

    both = np.stack([features(cells, mean), features(cells.inverted(), 255 - mean)])
    return Survey(both, extras, mean, deviation.astype(np.float32), edge_width)
