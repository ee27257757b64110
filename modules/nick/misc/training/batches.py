# SPDX-License-Identifier: Apache-2.0
"""The pages of one training step, and the crops of them that the pixel network learns from."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import networks
import numpy as np
import torch
from cells import CELL, pooled
from chance import Array, Dice
from corpus import Corpus
from sheet import BAND, INK, LIGHT, SIDE, SQUARE, UNSURE
from torch import Tensor

WHOLE, CROP = SIDE // CELL, 10  # cells
PAGES_PER_STEP, CROPS_PER_STEP = 4, 14
# Of all pages, and among the drawn ones: the usual, the rare, the typeset and the enlarged.
REAL_SHARE, DRAWN_SHARES = 0.45, [0.25, 0.42, 0.19, 0.14]


class Library:
    """The drawn corpora, and then any real one. Many pages soon have little to teach, so hard ones are shown more."""

    def __init__(self, corpora: list[Corpus]) -> None:
        self.corpora, self.hardness = corpora, [np.full(len(corpus.pixels), 0.6) for corpus in corpora]

    def choose(self, dice: Dice) -> tuple[int, int]:
        """A corpus and a page of it."""
        is_real = len(self.corpora) > len(DRAWN_SHARES) and dice.chance(REAL_SHARE)
        which = len(DRAWN_SHARES) if is_real else int(dice.numbers.choice(len(DRAWN_SHARES), p=DRAWN_SHARES))
        return which, int(
            dice.numbers.choice(len(self.hardness[which]), p=self.hardness[which] / self.hardness[which].sum())
        )

    def note(self, pages: list[tuple[int, int]], losses: Array) -> None:
        for (which, page), loss in zip(pages, losses, strict=True):
            self.hardness[which][page] = np.clip(loss, 0.45, 1)


def walk(dice: Dice, length: int) -> Array:
    """Lines of cells, each beside the one before. A long walk turns back in places, which stretches what lies there."""
    if length <= WHOLE:
        lines = np.arange(length) + dice.whole(0, WHOLE - length)
    else:
        turns = dice.whole(1, 2)
        back = min((length - WHOLE) // (2 * turns), WHOLE - 1)
        steps = np.ones(WHOLE - 1, int)
        for at in sorted((dice.whole(back, WHOLE - 1) for _ in range(turns)), reverse=True):
            steps = np.insert(steps, at, [-1] * back + [1] * back)
        lines = np.cumsum([0, *steps])
    return lines[:: dice.pick([1, -1])]


def settled(light: Array) -> Array:
    """Neighbours on a page that may hold light text are inverted together or not at all."""
    _, groups = cv2.connectedComponents((light > networks.MAYBE_LIGHT).astype(np.uint8), connectivity=4)
    return np.bincount(groups.ravel(), (light - networks.AGREED_LIGHT).ravel())[groups] > 0


def as_it_looks(labels: Array, is_inverted: Array) -> Array:
    """Light text that the region network has missed should stay white on black, where it can still be read.

    A cell beside inverted text follows that, or the letters of a band would change their colour halfway down.
    """
    is_light = labels & LIGHT != 0
    if not is_light.any():
        return labels
    light_text = is_light & (labels & INK != 0)
    opened = is_inverted | cv2.dilate((is_inverted & pooled(light_text, np.logical_or, CELL)).astype(np.uint8), SQUARE)
    missed = is_light & (opened == 0).repeat(CELL, 0).repeat(CELL, 1)
    beside = missed & (cv2.dilate((light_text & missed).astype(np.uint8), np.ones((17, 17), np.uint8)) > 0)
    # Further from its text, such a ground cannot be told from a solid bar.
    return np.where(beside, labels ^ (INK | BAND), np.where(missed, labels | UNSURE, labels))


def worth_of(opinions: Array, truth: Array, busy: Array) -> Array:
    """The chance of each cell to be cropped. It is high where ink is hard to tell, as at pale notes and stains."""
    # A photograph is soon learned, and a page of a large scale is mostly reduced before the pixel network sees it.
    is_minor = (opinions[:, networks.PICTURE] > 2) | (opinions[:, networks.SCALE] > 1.3)
    plain = busy * np.where(is_minor, 0.25, 1) + 1e-4
    chance = 0.5 + 0.5 * np.tanh(opinions[:, networks.INK] / 2)
    doubt = np.abs(chance - truth[:, networks.INK]) * (truth[:, networks.INK] < 2) * (truth[:, networks.PICTURE] == 0)
    worth: Array = plain * (1 + 3 * doubt)
    return worth / np.maximum(busy.sum((1, 2), keepdims=True), CROP**2)


def stacked(arrays: list[Array]) -> Tensor:
    return torch.from_numpy(np.stack(arrays)).contiguous(memory_format=torch.channels_last)


@dataclass
class Crops:
    pixels: Tensor
    labels: Tensor
    windows: Tensor  # the mean and the deviation, with a margin of one cell
    features: Tensor  # for the polarity of each cell's text; the last one is its sign
    busy: Tensor
    places: tuple[Array, Array, Array]  # the pages, rows and columns of the batch's cells, with the margin


class Batch:
    """Pages as the region network sees them: mirrored, and some cut to a strip or stretched to a real size."""

    def __init__(self, dice: Dice, library: Library) -> None:
        self.dice = dice
        sides = dice.pick([(1, 1)] * 5 + [(1, 2)] * 4 + [(2, 2)])
        lengths = [WHOLE * side for side in sides[:: dice.pick([1, -1])]]
        count = max(PAGES_PER_STEP // (sides[0] * sides[1]), 1)
        if dice.chance(0.12):
            lengths, count = [dice.pick([2, 3, 5, 7, 10, 13, 17, 24]), WHOLE], 3 * PAGES_PER_STEP
        self.rows, self.columns = (walk(dice, length) for length in lengths)
        self.numbers = [library.choose(dice) for _ in range(count)]
        self.pages = [(library.corpora[which], page) for which, page in self.numbers]
        self.is_real = torch.tensor([which == len(DRAWN_SHARES) for which, _ in self.numbers])

    def shaken(self, planes: Tensor, deviations: list[float]) -> Tensor:
        """Shifts each feature of a real page, so that the network cannot know the page again by its measures."""
        offsets = torch.from_numpy(self.dice.noise((*planes.shape[:2], 1, 1))) * self.is_real.view(-1, 1, 1, 1)
        return planes + offsets * torch.tensor(deviations).view(-1, 1, 1)

    def gathered(self, planes_of: Callable[[Corpus], Array]) -> Tensor:
        planes = torch.from_numpy(np.stack([planes_of(corpus)[page] for corpus, page in self.pages]))
        cells = planes.float().permute(0, 2, 3, 1).contiguous()
        return cells[:, self.rows.copy()][:, :, self.columns.copy()].permute(0, 3, 1, 2)

    def span(self, lines: Array, middle: int) -> Array:
        """The places in a walk of a crop near `middle` and of its margin, in the order that the page has them."""
        starts = np.flatnonzero(np.abs(lines[CROP - 1 :] - lines[: 1 - CROP]) == CROP - 1)
        start = starts[np.abs(starts - middle + self.dice.whole(2, CROP - 3)).argmin()]
        places = np.arange(start - 1, start + CROP + 1).clip(0, len(lines) - 1)
        return places if lines[start + 1] > lines[start] else places[::-1]

    def crops(self, opinions: Array, truth: Array) -> Crops:
        """They lie around cells that are not plain paper."""
        is_light = np.stack([settled(page) for page in opinions[:, networks.LIGHT]])
        busy = np.maximum(opinions[:, networks.INK], opinions[:, networks.PICTURE]) >= networks.PLAIN
        worth = worth_of(opinions, truth, busy).cumsum()
        parts, places = [], []
        for chosen in np.searchsorted(worth, self.dice.numbers.random(CROPS_PER_STEP) * worth[-1]):
            number, row, column = (int(at) for at in np.unravel_index(chosen, busy.shape))
            (corpus, page), rows, columns = (
                self.pages[number],
                self.span(self.rows, row),
                self.span(self.columns, column),
            )
            inner, y, x = (number, rows[1:-1, None], columns[1:-1]), self.rows[rows[1]], self.columns[columns[1]]
            inside = np.s_[page, y * CELL : (y + CROP) * CELL, x * CELL : (x + CROP) * CELL]
            dark, light = corpus.features[page, :, :, y : y + CROP, x : x + CROP]
            features = np.where(is_light[inner], light, dark).astype(np.float32)
            features[-1] = 1 - 2 * is_light[inner]
            labels = as_it_looks(corpus.labels[inside], is_light[inner])
            windows = corpus.windows[page][:, self.rows[rows, None], self.columns[columns]]
            parts.append([corpus.pixels[inside][None], labels[None], windows, features, busy[inner][None]])
            places.append([np.full((1, 1), number), rows[:, None], columns[None]])
        numbers, ys, xs = (np.stack(each) for each in zip(*places, strict=True))
        pixels, known, around, own, runs = (stacked(list(each)) for each in zip(*parts, strict=True))
        return Crops(pixels, known, around, own, runs, (numbers, ys, xs))
