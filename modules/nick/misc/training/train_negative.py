#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0
"""Trains the network that tells binarize whether an image is a negative. See doc/training.md."""

import argparse
from pathlib import Path

import crops
import cv2
import numpy as np
import pages
import rare_pages
from cells import CELL, Cells
from chance import Array, Dice
from negatives import INPUTS, ONE, WEIGHTS, inputs_of
from reader.corpus import stored
from sheet import INK, LIGHT, PICTURE, SIDE

CROPS, PAGES, BLANKS, UNITS, STEPS = 10000, 1000, 2000, 48, 6000
PAGE_WEIGHT = 2  # a page is more common than a crop


def inputs_for(pixels: Array) -> Array:
    if min(pixels.shape) < 24:  # as in binarize/margin.cpp
        rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
        is_light = rim.mean() > rim.min() / 2 + rim.max() / 2
        pixels = np.pad(pixels, CELL, constant_values=np.quantile(rim, 0.75 if is_light else 0.25))
    return inputs_of(Cells.of(np.pad(pixels, [(0, -side % CELL) for side in pixels.shape], "edge")))


def crop_sample(seed: int) -> Array:
    """In each sample, the first row is that of the true ink."""
    return inputs_for(crops.drawn(Dice(15, seed))[0])


def blank_sample(seed: int) -> Array:
    """Bare paper is light, so a dark image without any mark is a negative."""
    dice = Dice(17, seed)
    noise = dice.scale(0.3, 30) * dice.noise((int(dice.scale(64, SIDE)), int(dice.scale(64, SIDE))))
    return inputs_for((dice.between(150, 260) + noise).clip(0, 255).astype(np.uint8))


def page_samples(seed: int) -> list[Array]:
    """A page, some pieces of it, and the boxes of some marks. One without ink has the polarity of its paper."""
    dice, samples = Dice(16, seed), []
    pixels, labels = dice.pick([pages.drawn, rare_pages.drawn])(seed)
    sizes = [(SIDE, SIDE), *((int(dice.scale(150, SIDE)), int(dice.scale(40, SIDE))) for _ in range(3))]
    boxes = [(dice.whole(0, SIDE - wide), dice.whole(0, SIDE - high), wide, high) for wide, high in sizes]
    words = cv2.connectedComponentsWithStats(cv2.dilate(labels & INK, np.ones((1, dice.pick([1, 5, 11])))))[2][1:, :4]
    for left, top, wide, high in [*boxes, *dice.numbers.permutation(words[words[:, 2:].min(1) >= 10])[:4]]:
        place = np.s_[top : top + high, left : left + wide]
        own = labels[place]
        is_light = (own[own & INK != 0] if (own & INK).any() else own) & LIGHT != 0
        if (own & PICTURE != 0).mean() < 0.5 and (own & INK).mean() < 0.7:
            samples.append(inputs_for(pixels[place])[:: -1 if is_light.mean() > 0.5 else 1])
    return samples


def fitted(samples: Array, weights: Array) -> Array:
    """A row for each hidden unit."""
    # The processes that make the samples load this file too, and have no use for PyTorch.
    import torch

    torch.set_num_threads(1)
    torch.manual_seed(0)
    hidden, output = torch.nn.Linear(INPUTS, UNITS), torch.nn.Linear(UNITS, 1, False)
    optimiser = torch.optim.AdamW([*hidden.parameters(), output.weight], weight_decay=0.02)
    inputs = torch.from_numpy(samples)
    for step in range(STEPS):
        # The noise keeps it from relying on small differences, which real images would not share with drawn ones.
        true, false = output(hidden(inputs + 0.02 * torch.randn_like(inputs)).relu())[..., 0].T
        optimiser.zero_grad()
        (torch.nn.functional.softplus(false - true) * torch.from_numpy(weights)).mean().backward()
        optimiser.param_groups[0]["lr"] = 0.02 * (1 - step / STEPS)
        optimiser.step()
    return np.hstack([each.detach().numpy() for each in (hidden.bias[:, None], hidden.weight, output.weight.T)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help="keeps the samples")
    work = parser.parse_args().work
    work.mkdir(parents=True, exist_ok=True)
    of_crops = stored(work / "polarity of crops.pickle", crop_sample, range(CROPS))
    of_pages = sum(stored(work / "polarity of pages.pickle", page_samples, range(PAGES)), [])
    of_pages += map(blank_sample, range(BLANKS))
    units = fitted(np.stack(of_crops + of_pages), np.repeat([1, PAGE_WEIGHT], [len(of_crops), len(of_pages)]))
    lines = [
        "// SPDX-License-Identifier: Apache-2.0",
        "// Written by modules/nick/misc/training/train_negative.py. Do not edit.",
    ]
    for bias, *weights, say in (units * ONE).round().astype(int).tolist():
        lines.append(f"{{{bias}, {{{', '.join(map(str, weights))}}}, {say}}},")
    WEIGHTS.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
