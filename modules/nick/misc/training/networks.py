# SPDX-License-Identifier: Apache-2.0
"""The two networks of binarize. nick_core's binarize/model.hpp describes their layers."""

from typing import Any

import torch
from cells import EXTRAS, FEATURES
from torch import Tensor, nn
from torch.nn import functional

CHANNELS, COARSE_CHANNELS = 16, 32
# What the region network says of a cell: four log-odds, how far to move its window's mean, in deviations, and the
# logarithm of its ink's scale.
LIGHT, SOLID, PICTURE, INK, SHIFT, SCALE = range(6)
# A cell is plain paper if the log-odds of both ink and a picture are below this.
PLAIN = -4.5
# Neighbours whose log-odds of light text exceed the first are inverted together, if their mean exceeds the second.
MAYBE_LIGHT, AGREED_LIGHT = -1.5, 2


def layer(inputs: int, side: int = 1, stride: int = 1, outputs: int = CHANNELS, gain: float = 1.3) -> nn.Conv2d:
    convolution = nn.Conv2d(inputs, outputs, side, stride, side // 2)
    nn.init.orthogonal_(convolution.weight, gain)
    nn.init.constant_(convolution.bias, 0.05)
    return convolution


@torch.no_grad()
def passing(convolution: nn.Conv2d) -> nn.Conv2d:
    """Makes a layer start by mostly passing its input on, which lets a deep network learn sooner."""
    middle, count = convolution.kernel_size[0] // 2, convolution.out_channels
    convolution.weight.mul_(0.35)[:, :count, middle, middle] += 0.85 * torch.eye(count)
    return convolution


def mixed(convolution: nn.Conv2d, planes: Tensor) -> Tensor:
    """A 1 x 1 layer as a product of matrices, which is several times faster and keeps the channels last."""
    return functional.linear(planes.permute(0, 2, 3, 1), convolution.weight.flatten(1), convolution.bias).permute(
        0, 3, 1, 2
    )


def rectified(values: Tensor) -> Tensor:
    """The gradient is laid out like the values, or it would take several times as long to mask it."""
    values = values.relu_()
    if values.requires_grad:
        order = torch.contiguous_format if values.is_contiguous() else torch.channels_last
        values.register_hook(lambda slopes: slopes.contiguous(memory_format=order))
    return values


def carry(values: Tensor, shares: Tensor, backwards: bool) -> Tensor:
    """Along the first axis, adds to each value a share of the sum before it. The shares lie between the values."""
    steps, links = (planes.unbind()[:: -1 if backwards else 1] for planes in (values, shares))
    for before, step, share in zip(steps, steps[1:], links, strict=False):
        step.addcmul_(share, before)
    return values


class Recurrence(torch.autograd.Function):
    """state = state + opening * (value - state) along the first axis, forwards and backwards."""

    @staticmethod
    def forward(context: Any, values: Tensor, gates: Tensor) -> tuple[Tensor, Tensor]:
        opening = gates.clamp(0, 1).square_()
        kept, added = 1 - opening, opening * values
        forth, back = carry(added.clone(), kept[1:], False), carry(added, kept[:-1], True)
        context.save_for_backward(values, gates, opening, kept, forth, back)
        return forth, back

    @staticmethod
    def backward(context: Any, of_forth: Tensor, of_back: Tensor) -> tuple[Tensor, Tensor]:
        values, gates, opening, kept, forth, back = context.saved_tensors
        of_forth, of_back = carry(of_forth.clone(), kept[1:], True), carry(of_back.clone(), kept[:-1], False)
        of_added = of_forth + of_back
        of_gates = of_added * values
        of_gates[1:].addcmul_(of_forth[1:], forth[:-1], value=-1)
        of_gates[:-1].addcmul_(of_back[:-1], back[1:], value=-1)
        # A gate beyond its limit gets a little of the gradient that leads back, or it could never return.
        is_inside, leads_back = (opening * kept).sign_(), (of_gates * gates).sign_().relu_()
        return of_added.mul_(opening), of_gates.mul_(leads_back.mul_(0.02).lerp_(2 * gates, is_inside))


class Sweep(nn.Module):
    """Carries values across the page, both ways, until a gate lets a cell's own value in."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.gates = layer(channels, outputs=channels, gain=0.6)
        self.merge = passing(layer(2 * channels, outputs=channels))
        nn.init.constant_(self.gates.bias[channels // 2 :], 0.25)

    def forward(self, cells: Tensor) -> Tensor:
        """The axes are the way of the sweep, the pages, the other way and the channels. The ways change places."""
        values, gates = (
            functional.linear(cells, weights, bias).float()
            for bias, weights in zip(self.gates.bias.chunk(2), self.gates.weight.flatten(1).chunk(2), strict=True)
        )
        inputs = torch.cat([cells, *(each.to(cells.dtype) for each in Recurrence.apply(values, gates))], 3)
        merged = functional.linear(inputs, self.merge.weight.flatten(1), self.merge.bias)
        return rectified(merged).transpose(0, 2).contiguous()


class Round(nn.Module):
    """A sweep along the rows, one along the columns, and a 3 x 3 layer."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.sweeps = nn.Sequential(Sweep(channels), Sweep(channels))
        self.mix = passing(layer(channels, 3, outputs=channels))

    def forward(self, cells: Tensor) -> Tensor:
        swept = self.sweeps(cells.permute(3, 0, 2, 1).contiguous()).permute(1, 3, 2, 0)
        return rectified(self.mix(swept.contiguous(memory_format=torch.channels_last)))


def doubled(image: Tensor) -> Tensor:
    return functional.interpolate(image, scale_factor=2)


class Regions(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = layer(FEATURES, 3), passing(layer(CHANNELS, 3))
        self.extras = layer(EXTRAS, gain=0.7)
        self.down, self.up = layer(CHANNELS, 3, 2, COARSE_CHANNELS), layer(COARSE_CHANNELS, gain=0.7)
        self.coarse, self.fine = nn.Sequential(Round(COARSE_CHANNELS), Round(COARSE_CHANNELS)), Round(CHANNELS)
        self.opinions = layer(CHANNELS, outputs=SCALE + 1, gain=0.2)
        self.context = passing(layer(FEATURES + CHANNELS))

    def forward(self, features: Tensor, extras: Tensor) -> tuple[Tensor, Tensor]:
        """Gives the opinions, and the values from which `context` makes what the pixel network is told."""
        cells = rectified(self.second(rectified(self.first(features) + mixed(self.extras, extras))))
        wide = doubled(mixed(self.up, self.coarse(rectified(self.down(cells)))).relu())
        cells = self.fine(cells + wide[:, :, : cells.shape[2], : cells.shape[3]])
        return mixed(self.opinions, cells).float() * torch.tensor([4, 4, 4, 4, 1, 1]).view(-1, 1, 1), cells


class Pixels(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.patches, self.detail = layer(1, 8, 4), layer(1, 6, 2)
        self.blocks, self.halves, self.cells = layer(CHANNELS, 3), layer(CHANNELS, 3, 2), layer(CHANNELS, 3, 2)
        self.context = layer(CHANNELS, gain=0.5)
        self.wide, self.halves_up, self.blocks_up = (layer(CHANNELS, 3, gain=1) for _ in range(3))
        self.guide = layer(CHANNELS, outputs=4 * CHANNELS)
        self.ink, self.picture = layer(4 * CHANNELS, gain=0.3), layer(CHANNELS, gain=0.1)
        self.any_ink = layer(CHANNELS, outputs=1, gain=0.1)

    def detail_of_quarters(self) -> Tensor:
        """The filters of `detail` for each 2 x 2 quarter of a block, as filters of the block's whole patch."""
        return torch.cat([functional.pad(self.detail.weight, (x, 2 - x, y, 2 - y)) for y in (0, 2) for x in (0, 2)])

    def forward(self, pixels: Tensor, context: Tensor, busy: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Gives the log-odds of ink and of a picture for the 16 pixels of each block, and of any ink among them."""
        folded = functional.pixel_unshuffle(functional.pad(pixels, (2, 2, 2, 2)), 4)
        folded = folded.to(context.dtype, memory_format=torch.channels_last)
        in_cells = busy.to(context.dtype)
        in_halves = doubled(in_cells)
        in_blocks = doubled(in_halves)
        patches = functional.conv2d(folded, functional.pixel_unshuffle(self.patches.weight, 4), self.patches.bias)
        blocks = rectified(self.blocks(rectified(patches * in_blocks)) * in_blocks)
        halves = rectified(self.halves(blocks) * in_halves)
        cells = (self.cells(halves) + mixed(self.context, context)).relu() * in_cells
        halves = rectified(self.halves_up(halves + doubled(self.wide(cells).relu() * in_cells)) * in_halves)
        blocks = rectified(self.blocks_up(blocks + doubled(halves)))
        detail = functional.conv2d(folded, functional.pixel_unshuffle(self.detail_of_quarters(), 4))
        ink = mixed(self.ink, rectified(detail.add_(mixed(self.guide, blocks))))
        return 4 * ink.float(), 4 * mixed(self.picture, blocks).float(), 4 * mixed(self.any_ink, blocks).float()
