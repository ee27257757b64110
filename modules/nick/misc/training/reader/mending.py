# SPDX-License-Identifier: Apache-2.0
"""Trains the network that redraws worn lines. See nick_ocr's layout/mending.hpp.

It is judged by its pixels, and by how well Tesseract's own networks read them. Those of several languages take turns,
so that it learns what makes a letter plain to all of them.
"""

from collections import defaultdict
from functools import partial

import numpy as np
import torch
from chance import Array, Dice
from photos.networks import UNet, fit
from torch import Tensor
from torch.nn import functional

from reader import corpus, worn_lines
from reader.tesseract_network import Recogniser

Line = tuple[Array, str]
LANGUAGES = ("eng", "eng", "eng", "eng", "fra", "fra", "deu", "spa", "ita", "nld")
LINES, STEPS, BATCH = 240_000, 48_000, 12
NARROWEST = 12  # pixels
# The weight of a misread letter against that of the pixels. More of it bends the letters further towards Tesseract.
READING = 0.15


def losses_on(network: UNet, reader: Recogniser, lines: list[Line]) -> Tensor:
    darkness, meant = (torch.from_numpy(np.stack([picture for picture, _ in lines])) / 255).split(1, 1)
    texts = [text for _, text in lines]
    with torch.autocast("cpu"):
        odds = functional.pixel_shuffle(network(darkness.contiguous(memory_format=torch.channels_last)).float(), 2)
        # Tesseract stretches the contrast by itself. The noise keeps the network from relying on faint tricks.
        seen = odds.sigmoid() * (1 + 0.15 * torch.rand(len(odds), 1, 1, 1)) + 0.02 * torch.randn_like(odds)
        misread = reader.losses(seen, texts).sum() / (sum(map(len, texts)) + 1)
    return torch.stack([functional.binary_cross_entropy_with_logits(odds, meant), READING * misread])


def train(effort: float) -> None:
    parts = corpus.on_all_cores(partial(worn_lines.samples_of, 1000), range(round(LINES * effort / 1000) + 1))
    network, steps = UNet(1, (32, 64, 96, 96), 3, (-2,) * 4), round(STEPS * effort)
    lines = [line for part in parts for line in part if line[0].shape[2] > NARROWEST]
    dice, readers, by_width = Dice(steps), [Recogniser(name) for name in LANGUAGES], defaultdict(list)
    for line in lines:
        by_width[line[0].shape[2]].append(line)

    def losses_of() -> Tensor:
        alike = by_width[dice.pick(lines)[0].shape[2]]
        return losses_on(network, dice.pick(readers), [dice.pick(alike) for _ in range(BATCH)])

    fit(network, losses_of, steps, 0.008)
    network.export("mending", "train_reader.py")
