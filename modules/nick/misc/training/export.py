# SPDX-License-Identifier: Apache-2.0
"""Writes the networks in the integers and in the order that nick_core's binarize/model.hpp describes."""

import textwrap
from pathlib import Path

import torch
from networks import CHANNELS, Pixels, Regions, Round
from torch import Tensor, nn
from torch.nn import functional

WEIGHTS = Path(__file__).resolve().parents[3] / "nick_core/src/binarize/weights.inc"
ACTIVATION_ONE, WEIGHT_ONE = 256, 1024
# A layer's input is at most the sum of two activations.
MAX_INPUT = 2 * 4095


def flat(weights: Tensor) -> Tensor:
    """A row for each output, with the inputs by row, by column and by channel."""
    return weights.permute(0, 2, 3, 1).flatten(1)


def layer(name: str, bias: Tensor, weights: Tensor) -> str:
    """One with more than CHANNELS outputs is written as several."""
    if len(bias) > CHANNELS:
        return "".join(layer(name, *part) for part in zip(bias.split(CHANNELS), weights.split(CHANNELS), strict=True))
    weights = functional.pad(weights * WEIGHT_ONE, (0, 0, 0, CHANNELS - len(bias))).round().long()
    bias = functional.pad(bias * ACTIVATION_ONE, (0, CHANNELS - len(bias))).round().long()
    largest_sum = (weights.abs().sum(1) * MAX_INPUT + (bias.abs() + 1) * WEIGHT_ONE).max()
    # The CPU doubles the sums of a 3 x 3 layer, and adds up three of its weights.
    if 2 * largest_sum >= 2**31 or max(3 * weights.abs().max(), bias.abs().max()) >= 2**15:
        raise SystemExit(f"The weights of {name} are so large that its sums could overflow. Try another seed.")
    numbers = torch.cat([bias, weights.view(CHANNELS, -1, 2).transpose(0, 1).flatten()]).tolist()
    return f"// {name}\n" + textwrap.fill(" ".join(f"{number}," for number in numbers), 120) + "\n"


def summed(name: str, *convolutions: nn.Conv2d) -> str:
    """The layer that adds up what these give, each from inputs of its own."""
    return layer(
        name, sum(each.bias for each in convolutions), torch.cat([flat(each.weight) for each in convolutions], 1)
    )


def round_of(network: Round) -> str:
    """Each group of CHANNELS has eight values and their gates, and then what it carried forwards and backwards."""
    count = network.mix.out_channels
    order, source = torch.arange(count).view(2, -1, CHANNELS // 2).transpose(0, 1).flatten(), ""
    for sweep in network.sweeps:
        source += layer("GATES", sweep.gates.bias[order], flat(sweep.gates.weight)[order])
        own, carried = flat(sweep.merge.weight).chunk(2, 1)
        source += layer("MERGE", sweep.merge.bias, torch.cat([own, carried[:, order]], 1))
    return source + summed("MIX", network.mix)


@torch.no_grad()
def as_source(regions: Regions, pixels: Pixels) -> str:
    layers = [summed("FIRST", regions.first, regions.extras), summed("SECOND", regions.second)]
    layers += [summed("DOWN", regions.down), *map(round_of, regions.coarse), summed("UP", regions.up)]
    layers += [round_of(regions.fine), summed("OPINIONS", regions.opinions), summed("CONTEXT", regions.context)]
    layers += [summed("PATCHES", pixels.patches), summed("BLOCKS", pixels.blocks), summed("HALVES", pixels.halves)]
    layers += [summed("CELLS", pixels.cells, pixels.context), summed("WIDE", pixels.wide)]
    layers += [summed("HALVES_UP", pixels.halves_up), summed("BLOCKS_UP", pixels.blocks_up)]
    detail = flat(pixels.detail.weight).repeat(4, 1)
    layers += [layer("QUARTER", pixels.guide.bias, torch.cat([detail, flat(pixels.guide.weight)], 1))]
    layers += [summed("INK", pixels.ink), summed("PICTURE", pixels.picture)]
    layers += [layer("ANY_INK", pixels.any_ink.bias.repeat(CHANNELS), flat(pixels.any_ink.weight).repeat(CHANNELS, 1))]
    heading = (
        "// SPDX-License-Identifier: Apache-2.0\n// Written by modules/nick/misc/training/train.py. Do not edit.\n"
    )
    return heading + "".join(layers)
