# SPDX-License-Identifier: Apache-2.0
"""The networks in the integers and in the order that nick_core's binarize/model.hpp describes."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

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


class Layer(NamedTuple):
    """It has CHANNELS outputs. The numbers are scaled, but not rounded yet."""

    name: str
    bias: Tensor
    weights: Tensor

    def numbers(self) -> Tensor:
        return torch.cat([self.bias, self.weights.view(CHANNELS, -1, 2).transpose(0, 1).flatten()])

    def source(self) -> str:
        bias, weights = self.bias.round().long().abs(), self.weights.round().long().abs()
        largest_sum = (weights.sum(1) * MAX_INPUT + (bias + 1) * WEIGHT_ONE).max()
        # The CPU doubles the sums of a 3 x 3 layer, and adds up three of its weights.
        if 2 * largest_sum >= 2**31 or max(3 * weights.max(), bias.max()) >= 2**15:
            raise SystemExit(f"The weights of {self.name} are so large that its sums could overflow. Try another seed.")
        text = " ".join(f"{number}," for number in self.numbers().round().long().tolist())
        return f"// {self.name}\n{textwrap.fill(text, 120)}\n"


def split(name: str, bias: Tensor, weights: Tensor) -> list[Layer]:
    """One with more than CHANNELS outputs is written as several, and one with fewer is filled up with zeros."""
    missing = -len(bias) % CHANNELS
    biases = functional.pad(bias * ACTIVATION_ONE, (0, missing)).split(CHANNELS)
    rows = functional.pad(weights * WEIGHT_ONE, (0, 0, 0, missing)).split(CHANNELS)
    return [Layer(name, *part) for part in zip(biases, rows, strict=True)]


def summed(name: str, *convolutions: nn.Conv2d) -> list[Layer]:
    """The layer that adds up what these give, each from inputs of its own."""
    return split(
        name, sum(each.bias for each in convolutions), torch.cat([flat(each.weight) for each in convolutions], 1)
    )


def round_of(network: Round) -> list[Layer]:
    """Each group of CHANNELS has eight values and their gates, and then what it carried forwards and backwards."""
    count = network.mix.out_channels
    order, layers = torch.arange(count).view(2, -1, CHANNELS // 2).transpose(0, 1).flatten(), []
    for sweep in network.sweeps:
        layers += split("GATES", sweep.gates.bias[order], flat(sweep.gates.weight)[order])
        own, carried = flat(sweep.merge.weight).chunk(2, 1)
        layers += split("MERGE", sweep.merge.bias, torch.cat([own, carried[:, order]], 1))
    return layers + summed("MIX", network.mix)


def layers_of(regions: Regions, pixels: Pixels) -> list[Layer]:
    parts = [summed("FIRST", regions.first, regions.extras), summed("SECOND", regions.second)]
    parts += [summed("DOWN", regions.down), *map(round_of, regions.coarse), summed("UP", regions.up)]
    parts += [round_of(regions.fine), summed("OPINIONS", regions.opinions), summed("CONTEXT", regions.context)]
    parts += [summed("PATCHES", pixels.patches), summed("BLOCKS", pixels.blocks), summed("HALVES", pixels.halves)]
    parts += [summed("CELLS", pixels.cells, pixels.context), summed("WIDE", pixels.wide)]
    parts += [summed("HALVES_UP", pixels.halves_up), summed("BLOCKS_UP", pixels.blocks_up)]
    detail = flat(pixels.detail.weight).repeat(4, 1)
    parts += [split("QUARTER", pixels.guide.bias, torch.cat([detail, flat(pixels.guide.weight)], 1))]
    parts += [summed("INK", pixels.ink), summed("PICTURE", pixels.picture)]
    parts += [split("ANY_INK", pixels.any_ink.bias.repeat(CHANNELS), flat(pixels.any_ink.weight).repeat(CHANNELS, 1))]
    return sum(parts, [])


def as_source(regions: Regions, pixels: Pixels) -> str:
    heading = (
        "// SPDX-License-Identifier: Apache-2.0\n// Written by modules/nick/misc/training/train.py. Do not edit.\n"
    )
    return heading + "".join(layer.source() for layer in layers_of(regions, pixels))


def load(source: str, regions: Regions, pixels: Pixels) -> None:
    """Undoes `as_source`. Each number there is a scaled weight or a sum of some, and its gradient tells of which."""
    everything = [*regions.parameters(), *pixels.parameters()]
    for weights in everything:
        nn.init.ones_(weights)
    units = torch.cat([layer.numbers() for layer in layers_of(regions, pixels)])
    numbers = torch.tensor([int(number) for number in re.findall(r"(-?\d+),", source)])
    sums, counts = (
        torch.autograd.grad(units, everything, each, retain_graph=True, materialize_grads=True)
        for each in (numbers / units.detach().clamp(min=1), torch.ones_like(units))
    )
    for weights, total, count in zip(everything, sums, counts, strict=True):
        weights.data.copy_(total / count.clamp(min=1))
