# SPDX-License-Identifier: Apache-2.0
"""Sets of labelled pages with their surveys, kept on disk so that several trainings share them."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from multiprocessing import get_context
from pathlib import Path

import cells
import cv2
import numpy as np
from cells import CELL, pooled
from chance import Array, Dice
from negatives import is_negative
from pages import Labelled
from scales import true_scales
from sheet import BAND, INK, LIGHT, PICTURE, SIDE, UNSURE

MOST_PAGES = 100_000
NARROWEST_INVERTED = 45  # pixels


@dataclass
class Corpus:
    """Each array has one entry for each page. A page that is mostly light text has been inverted."""

    pixels: Array
    labels: Array
    features: Array
    extras: Array
    windows: Array  # the mean and the deviation around each cell
    opinions: Array  # what the region network should say of each cell; 2 where that is unsure
    scales: Array  # the logarithm of the scale of its ink; NaN where there is too little


def true_opinions(labels: Array) -> Array:
    ink, light, picture, unsure, light_ink = (
        pooled((labels & bits == bits).astype(np.int16), np.add, CELL)
        for bits in (INK, LIGHT, PICTURE, UNSURE, INK | LIGHT)
    )
    is_light = np.where(ink > 0, 2 * light_ink > ink, 2 * light > CELL**2)
    rest = [np.where(unsure > 0, 2, opinion) for opinion in (ink > 0.9 * CELL**2, picture > 0, ink > 0)]
    return np.stack([is_light, *rest]).astype(np.uint8)


def with_bands(labels: Array) -> Array:
    """Most letters of a narrow band share their cells with the paper around it, so to invert those would cut them."""
    light = labels & LIGHT
    wide = cv2.morphologyEx(light, cv2.MORPH_OPEN, np.ones((NARROWEST_INVERTED,) * 2, np.uint8))
    _, parts = cv2.connectedComponents(light & ~cv2.dilate(wide, np.ones((2 * CELL + 1,) * 2, np.uint8)))
    has_text = np.bincount(parts.ravel(), (labels & INK).ravel()) > CELL
    has_text[0] = False
    return np.where(has_text[parts], labels ^ (INK | LIGHT | BAND), labels)


def ending_inside_cells(dice: Dice, page: Labelled) -> Labelled:
    """Few real pages are whole cells. Their last row and column repeat, which turns grain into streaks."""
    below, right = (dice.whole(0, CELL - 1) * dice.chance(0.5) for _ in range(2))
    pixels, labels = (np.pad(p[: SIDE - below, : SIDE - right], ((0, below), (0, right)), "edge") for p in page)
    return pixels, labels


def surveyed(pixels: Array, labels: Array) -> Corpus:
    """One page, without the first axis."""
    measured, scales = cells.Cells.of(pixels), true_scales(pixels, labels)
    if is_negative(measured):
        pixels, labels, measured = 255 - pixels, labels ^ LIGHT, measured.inverted()
    elif (labels & LIGHT).any():
        labels = with_bands(labels)
    survey = cells.survey(measured)
    windows = np.stack([survey.mean, survey.deviation])
    return Corpus(
        pixels,
        labels,
        survey.features.astype(np.float16),
        survey.extras.astype(np.float16),
        windows,
        true_opinions(labels),
        scales.astype(np.float16),
    )


def load(folder: Path, seed: int, count: int, make: Callable[[int], Labelled]) -> Corpus:
    """Fills a folder with `count` pages that no other seed has, unless that was done before."""
    folder, start = folder / str(seed), seed * MOST_PAGES
    paths = {field.name: folder / f"{field.name}.npy" for field in fields(Corpus)}
    if not (folder / "complete").exists():
        folder.mkdir(parents=True, exist_ok=True)
        create: Callable[..., Array] = np.lib.format.open_memmap
        first = vars(surveyed(*make(0)))
        arrays = {name: create(paths[name], "w+", value.dtype, (count, *value.shape)) for name, value in first.items()}

        def fill(numbers: range) -> None:
            for number in numbers:
                page = ending_inside_cells(Dice(13, start + number), make(start + number))
                for name, value in vars(surveyed(*page)).items():
                    arrays[name][number] = value

        workers = [get_context("fork").Process(target=fill, args=(range(i, count, 2),)) for i in range(2)]
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join()
        if any(worker.exitcode != 0 for worker in workers):
            raise SystemExit(f"The pages of {folder} could not be made.")
        (folder / "complete").touch()
    return Corpus(**{name: np.asarray(np.load(path, "r")) for name, path in paths.items()})
