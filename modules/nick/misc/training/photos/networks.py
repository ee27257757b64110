# SPDX-License-Identifier: Apache-2.0
"""The network of nick_ocr's learned/unet.hpp, and how it is fitted."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import torch
from reader.models import write_layers
from torch import Tensor, nn
from torch.nn import functional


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

    def export(self, name: str, script: str) -> None:
        write_layers(name, script, [layer.folded() for layer in self.eval().layers])


def orthogonalised(step: Tensor) -> Tensor:
    """By the Newton-Schulz iteration of the Muon optimiser (Jordan and colleagues, 2024)."""
    matrix = step.flatten(1) / (step.norm() + 1e-9)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix.view(step.shape)


def fit(network: UNet, losses_of: Callable[[], Tensor], steps: int, rate: float = 0.025) -> None:
    """The convolutions' weights follow Muon, which needs about half as many steps as Adam."""
    network.to(memory_format=torch.channels_last).train()
    momenta = {layer.convolution.weight: torch.zeros_like(layer.convolution.weight) for layer in network.layers[:-1]}
    others = torch.optim.AdamW([each for each in network.parameters() if each not in momenta], fused=True)
    recent = torch.zeros(1)
    for step in range(1, steps + 1):
        share = min(step / 30, 1, 1.4 * (1 - step / steps) + 0.01)
        losses = losses_of()
        network.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        others.param_groups[0]["lr"] = share * rate / 4
        others.step()
        with torch.no_grad():
            for weight, momentum in momenta.items():
                momentum.lerp_(weight.grad, 0.08)
                weight -= share * rate * (orthogonalised(weight.grad.lerp(momentum, 0.92)) + 0.02 * weight)
        recent = 0.99 * recent + 0.01 * losses.detach()
        if step % max(steps // 20, 1) == 0:
            print(f"step {step}: {recent.numpy().round(4)}", flush=True)
