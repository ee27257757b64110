# SPDX-License-Identifier: Apache-2.0
"""Whether most of an image's text is light. nick_core's binarize/negative.cpp does the same in integers."""

import functools
import re
from pathlib import Path

import cv2
import numpy as np
from cells import Cells
from chance import Array
from sheet import SQUARE

WEIGHTS = Path(__file__).resolve().parents[3] / "nick_core/src/binarize/negative.inc"
INPUTS, ONE, RARITY = 10, 256, 1.4


def measures_of(cells: Cells) -> tuple[list[float], list[float]]:
    """The shares of the edges that are dark marks of three widths, and then the tones and the share of the rim."""
    grounds = (cells.high, cv2.erode(cells.mean, SQUARE), cells.mean, cv2.erode(cells.high, SQUARE))
    weights, *marks = (np.floor(np.maximum(ground - cells.low, 0)).astype(np.float64) ** 3 for ground in grounds)
    low, high = ((np.floor(plane) * weights).sum() // max(weights.sum(), 1) for plane in (cells.low, cells.high))
    is_rim = np.ones(weights.shape, bool)
    is_rim[1:-1, 1:-1] = False
    greys = np.array([cells.mean.mean(), cells.mean[is_rim].mean()])
    above_edges = np.clip((greys - (low + high) / 2) / (high - low + 1), -1, 1) * weights.any()
    shares = [np.sqrt(each.sum() / (weights.sum() + 1)) for each in marks]
    return shares, [greys[0] / 255, *above_edges, is_rim.mean()]


def inputs_of(cells: Cells) -> Array:
    """A row for dark ink, and one for light ink."""
    (dark, tones), (light, inverted) = measures_of(cells), measures_of(cells.inverted())
    return np.array([dark + light + tones, light + dark + inverted], np.float32)


@functools.cache
def units() -> Array:
    """Each has its bias, its weights, and its weight in the output."""
    numbers = np.array(re.findall(r"-?\d+(?=[,}])", WEIGHTS.read_text()), int) / ONE
    return np.reshape(numbers, (-1, INPUTS + 2))


def is_negative(cells: Cells) -> bool:
    dark, light = np.maximum(inputs_of(cells) @ units()[:, 1:-1].T + units()[:, 0], 0) @ units()[:, -1]
    return bool(light - dark > RARITY)
