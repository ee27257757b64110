# SPDX-License-Identifier: Apache-2.0
"""The inputs and the true outputs of the network that finds sheets."""

from pathlib import Path

import cv2
import numpy as np
from chance import Array, Dice

from photos.faces import prints_in
from photos.scenes import Stage

SIDE, CELL, ONE = 480, 4, 60
HEIGHTS = (360, 360, 360, 272, 360, 340, 360, 440, 360, 272, 360, 200, 360, 120)


def shrunk(image: Array, factor: int) -> Array:
    return cv2.resize(image, [-(-side // factor) for side in image.shape[1::-1]], interpolation=cv2.INTER_AREA)


def features_of(picture: Array) -> Array:
    """As featuresOf() in photo/labels.cpp."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    rough = shrunk(cv2.absdiff(grey, cv2.blur(grey, (3, 3))).astype(np.float32), 2)
    colours, level = (shrunk(each, 2).astype(np.float32) for each in (picture, grey))
    white, around = max(float(np.quantile(level, 0.98)), 32), cv2.blur(level, (5, 5))
    tints = [4 * (colours[..., i] - level) / white for i in (0, 2)]
    details = [24 * each / (around + 16) for each in (rough, level - around)]
    return np.dstack([3 * np.minimum(level / white, 1.2) - 2, *(2 * x / (1 + np.abs(x)) for x in tints + details)])


def sample_of(prints: Path, seed: int) -> tuple[Array, Array]:
    """Both are bytes, with the longer side across. The outputs are in the order of photo/labels.hpp."""
    scene = Stage(Dice(seed), prints_in(prints), (HEIGHTS[seed % len(HEIGHTS)], SIDE)).take()
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))
    is_core = (cv2.erode(scene.sheets, disc) == cv2.dilate(scene.sheets, disc)) & (scene.sheets > 0)
    letters = cv2.blur(scene.letters, (5, 5)) > 0.04
    masks = [is_core, scene.sheets > 0, scene.attached > 0, scene.fingers > 0, letters]
    truth = np.dstack([shrunk(mask * np.uint8(255), CELL) for mask in masks])
    features = (ONE * features_of(scene.picture)).round().astype(np.int8)
    axes = (2, 0, 1) if features.shape[0] < features.shape[1] else (2, 1, 0)
    return features.transpose(axes).copy(), truth.transpose(axes).copy()
