# SPDX-License-Identifier: Apache-2.0
"""The network of nick_ocr's learned/unet.hpp, and how it is fitted."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import torch
from descent import descend
from reader.models import read_layers, write_layers
from torch import Tensor, nn
from torch.nn import functional

RATE = 0.025


class Layer(nn.Module):
    """A convolution. Its normalisation is folded into its weights when they are written."""

    def __init__(self, inputs: int, outputs: int, side: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, side, stride, side // 2)
        self.normalisation = nn.BatchNorm2d(outputs) if side > 1 else None

    def forward(self, values: Tensor) -> Tensor:
        return self.normalisation(self.convolution(values)) if self.normalisation else self.convolution(values)

    def folded(self) -> tuple[Tensor, Tensor]:
        plain = self.convolution
        plain = nn.utils.fuse_conv_bn_eval(plain, self.normalisation) if self.normalisation else plain
        return plain.bias, plain.weight.permute(0, 2, 3, 1).flatten(1)


class UNet(nn.Module):
    """Each of the `widths` is a level with half the resolution of the last. The output is `ups` above the lowest."""

    def __init__(self, inputs: int, widths: Sequence[int], ups: int, odds: Sequence[float]) -> None:
        super().__init__()
        self.levels = len(widths)
        layers = [Layer(inputs, widths[0], 3, 2)]
        for upper, lower in pairwise(widths):
            layers += [Layer(upper, lower, 3, 2), Layer(lower, lower)]
        for lower, upper in list(pairwise(widths[::-1]))[:ups]:
            layers += [Layer(lower, upper, 1), Layer(upper, upper)]
        self.layers = nn.ModuleList([*layers, Layer(widths[-1 - ups], len(odds), 1)])
        # An output that starts far above its usual log-odds turns all its weights negative, and then never gets sure.
        self.layers[-1].convolution.bias.data = torch.tensor(odds, dtype=torch.float32)

    def forward(self, values: Tensor) -> Tensor:
        levels, down = [self.layers[0](values).relu()], 2 * self.levels - 1
        for halve, mix in zip(self.layers[1:down:2], self.layers[2:down:2], strict=True):
            values = halve(levels[-1]).relu()
            levels.append((values + mix(values)).relu())
        values = levels.pop()
        for narrow, mix in zip(self.layers[down:-1:2], self.layers[down + 1 : -1 : 2], strict=True):
            upper = levels.pop()
            doubled = functional.interpolate(narrow(values), scale_factor=2)
            values = mix(upper + doubled[..., : upper.shape[2], : upper.shape[3]]).relu()
        return self.layers[-1](values)

    def load(self, name: str) -> None:
        """Takes the compiled weights, into which the normalisations are folded."""
        for layer, (biases, rows) in zip(self.layers, read_layers(name), strict=True):
            plain, layer.normalisation = layer.convolution, None
            plain.bias.data = biases.clone()
            plain.weight.data = rows.reshape(len(rows), *plain.kernel_size, -1).permute(0, 3, 1, 2).contiguous()

    def export(self, name: str, script: str) -> None:
        write_layers(name, script, [layer.folded() for layer in self.eval().layers])


def fit(network: UNet, losses_of: Callable[[], Tensor], steps: int, rate: float = RATE) -> None:
    network.to(memory_format=torch.channels_last).train()
    matrices = [layer.convolution.weight for layer in network.layers[:-1]]
    for step, losses in descend(list(network.parameters()), matrices, losses_of, steps, rate):
        print(f"step {step}: {losses}", flush=True)
