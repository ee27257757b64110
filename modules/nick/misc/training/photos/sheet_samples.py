# SPDX-License-Identifier: Apache-2.0
"""The inputs and the true outputs of the network that finds sheets."""

from pathlib import Path

import cv2
import numpy as np
from chance import Array, Dice, Shape

from photos.faces import prints_in
from photos.scenes import Stage

SIDE, CELL = 480, 4
HEIGHTS = (360, 360, 360, 272, 360, 340, 360, 440, 360, 272, 360, 200, 360, 120)


def shrunk(image: Array, factor: int) -> Array:
    return cv2.resize(image, [-(-side // factor) for side in image.shape[1::-1]], interpolation=cv2.INTER_AREA)


def features_of(picture: Array) -> Array:
    """As featuresOf() in photo/labels.cpp, with the channels first."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    level, white = grey.astype(np.float32), max(float(np.quantile(grey[::4, ::4], 0.98)), 32)
    around = cv2.blur(level, (9, 9))
    tints = [(picture[..., i] - level) * (4 / white) for i in (0, 2)]
    details = [*tints, 24 * (level - around) / (around + 16)]
    return np.stack([np.minimum(level * (3 / white), 3.6) - 2, *(2 * x / (1 + np.abs(x)) for x in details)])


def varied(dice: Dice, file: Array, truth: Array) -> tuple[Array, Array]:
    """The inputs and the outputs of a sample, as another camera would take it."""
    picture = cv2.imdecode(file, cv2.IMREAD_COLOR)
    if dice.chance(0.3):
        sharpness = dice.between(-0.8, 0.8)
        picture = cv2.addWeighted(picture, 1 + sharpness, cv2.blur(picture, (3, 3)), -sharpness, 0)
    if dice.chance(0.5):
        powers = np.exp(dice.normal(0.2) + 0.04 * dice.noise((3,)))
        picture = cv2.LUT(picture, (255 * np.linspace(0, 1, 256)[:, None, None] ** powers).round().astype(np.uint8))
    gains = 1 + dice.noise((4,)) * np.array([0.1, 0.2, 0.2, 0.1], np.float32)
    gains[1:3] *= dice.chance(0.88)  # or the photograph is grey
    return features_of(picture) * gains[:, None, None], truth


def spots_at(places: list[Array], shape: Shape) -> Array:
    """Each has the deviation of one cell."""
    spots, (y, x) = np.zeros(shape), (np.arange(length) + 0.5 for length in shape)
    for across, down in np.reshape(places, (-1, 2)) / CELL:
        spots = np.maximum(spots, np.outer(np.exp(-((y - down) ** 2) / 2), np.exp(-((x - across) ** 2) / 2)))
    return (255 * spots).round().astype(np.uint8)


def sample_of(prints: Path, seed: int) -> tuple[Array, Array]:
    """A JPEG file, and the outputs in the order of photo/labels.hpp. Both have the longer side across."""
    dice = Dice(seed)
    scene = Stage(dice, prints_in(prints), (HEIGHTS[seed % len(HEIGHTS)], SIDE)).take()
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))
    is_core = (cv2.erode(scene.sheets, disc) == cv2.dilate(scene.sheets, disc)) & (scene.sheets > 0)
    letters = cv2.blur(scene.letters, (5, 5)) > 0.04
    masks = [is_core, scene.sheets > 0, scene.attached > 0, scene.fingers > 0, letters]
    truth = np.dstack([shrunk(mask * np.uint8(255), CELL) for mask in masks])
    picture, truth = scene.picture, np.dstack([truth, spots_at(scene.corners, truth.shape[:2])])
    if picture.shape[0] > picture.shape[1]:
        picture, truth = picture.swapaxes(0, 1), truth.swapaxes(0, 1)
    options = [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444, cv2.IMWRITE_JPEG_QUALITY]
    return cv2.imencode(".jpg", picture, [*options, dice.whole(90, 100)])[1], truth.transpose(2, 0, 1).copy()
