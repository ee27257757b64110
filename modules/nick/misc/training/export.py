# SPDX-License-Identifier: Apache-2.0
"""Writes the networks in the integers and in the order that nick_core's binarize/model.hpp describes."""

import textwrap
from pathlib import Path

import torch
from networks import CHANNELS, Pixels, Regions
from torch import Tensor, nn
from torch.nn import functional

WEIGHTS = Path(__file__).resolve().parents[3] / "nick_core/src/binarize/weights.inc"
ACTIVATION_ONE, WEIGHT_ONE = 256, 1024
# A layer's input is at most the sum of two activations.
MAX_INPUT = 2 * 4095


def flat(weights: Tensor) -> Tensor:
    """A row for each output, with the inputs by row, by column and by channel."""
    return weights.permute(0, 2, 3, 1).flatten(1)


def layer(name: str, bias: Tensor, *filters: Tensor) -> str:
    weights = torch.cat([flat(each) for each in filters], 1)
    weights = functional.pad(weights * WEIGHT_ONE, (0, 0, 0, CHANNELS - len(bias))).round().long()
    bias = functional.pad(bias * ACTIVATION_ONE, (0, CHANNELS - len(bias))).round().long()
    largest_sum = (weights.abs().sum(1) * MAX_INPUT + (bias.abs() + 1) * WEIGHT_ONE).max()
    if largest_sum >= 2**31 or max(weights.abs().max(), bias.abs().max()) >= 2**15:
        raise SystemExit(f"The weights of {name} are so large that its sums could overflow. Try another seed.")
    numbers = torch.cat([bias, weights.view(CHANNELS, -1, 2).transpose(0, 1).flatten()]).tolist()
    return f"// {name}\n" + textwrap.fill(" ".join(f"{number}," for number in numbers), 120) + "\n"


@torch.no_grad()
def as_source(regions: Regions, pixels: Pixels) -> str:
    def plain(name: str, convolution: nn.Conv2d) -> str:
        return layer(name, convolution.bias, convolution.weight)

    layers = [layer("FIRST", regions.first.bias + regions.extras.bias, regions.first.weight, regions.extras.weight)]
    layers += [plain("SECOND", regions.second)]
    for sweep in regions.sweeps:
        layers += [plain("GATES", sweep.gates), plain("MERGE", sweep.merge)]
    layers += [plain("LAST", regions.last), plain("OPINIONS", regions.opinions)]
    layers += [plain("PATCHES", pixels.patches), plain("BLOCKS", pixels.blocks), plain("HALVES", pixels.halves)]
    layers += [layer("CELLS", pixels.cells.bias + pixels.context.bias, pixels.cells.weight, pixels.context.weight)]
    layers += [plain("WIDE", pixels.wide), plain("HALVES_UP", pixels.halves_up), plain("BLOCKS_UP", pixels.blocks_up)]
    for bias, guide in zip(pixels.guide.bias.chunk(4), pixels.guide.weight.chunk(4), strict=False):
        layers += [layer("QUARTER", bias, pixels.detail.weight, guide)]
    layers += [plain("INK", pixels.ink), plain("PICTURE", pixels.picture)]
    heading = (
        "// SPDX-License-Identifier: Apache-2.0\n// Written by modules/nick/misc/training/train.py. Do not edit.\n"
    )
    return heading + "".join(layers)
