# SPDX-License-Identifier: Apache-2.0
"""The Muon optimiser (Jordan and colleagues, 2024), which needs about half as many steps as Adam."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from chance import Array, Dice
from torch import Tensor, nn


class Hardness:
    """Most samples soon have little left to teach, so each is drawn in proportion to its recent loss."""

    def __init__(self, dice: Dice, count: int, least: float, most: float) -> None:
        self.dice, self.least, self.most, self.losses = dice, least, most, np.full(count, most / 2)

    def draw(self, count: int) -> tuple[Array, Array]:
        """The numbers of some samples, and by how much each is drawn more seldom than by pure chance."""
        some = self.dice.numbers.integers(len(self.losses), size=2000)
        self.drawn = self.dice.numbers.choice(some, count, p=self.losses[some] / self.losses[some].sum())
        return self.drawn, self.losses[some].mean() / self.losses[self.drawn]

    def note(self, losses: Tensor) -> None:
        """Those of the samples that were drawn last."""
        self.losses[self.drawn] = (self.losses[self.drawn] / 3 + losses.detach().numpy()).clip(self.least, self.most)


def orthogonalised(matrices: Tensor) -> Tensor:
    """Each of a stack, by the Newton-Schulz iteration."""
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-9)
    for _ in range(5):
        square = matrices @ matrices.mT
        factor = torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315)
        matrices = torch.baddbmm(matrices, factor, matrices, beta=3.4445)
    return matrices


def descend(
    weights: list[Tensor], matrices: list[Tensor], losses_of: Callable[[], Tensor], steps: int, rate: float
) -> Iterator[tuple[int, Array]]:
    """The weights that are not among the `matrices` follow Adam. Yields twenty steps with their recent losses."""
    momenta = {matrix: torch.zeros_like(matrix) for matrix in matrices}
    others = torch.optim.AdamW([each for each in weights if each not in momenta], fused=True)
    recent = torch.zeros(1)
    for step in range(1, steps + 1):
        share = min(step / 30, 1, 1.4 * (1 - step / steps) + 0.01)
        losses = losses_of()
        for weight in weights:
            weight.grad = None
        losses.sum().backward()
        if not nn.utils.clip_grad_norm_(weights, 1).isfinite():
            print(f"step {step} is left out, since its gradient is not finite: {losses.detach()}", flush=True)
            continue
        others.param_groups[0]["lr"] = share * rate / 4
        others.step()
        with torch.no_grad():
            for weight, momentum in momenta.items():
                momentum.lerp_(weight.grad, 0.08)
                direction = orthogonalised(weight.grad.lerp(momentum, 0.92).flatten(1)[None]).view(weight.shape)
                weight -= share * rate * (direction + 0.02 * weight)
        recent = 0.99 * recent + 0.01 * losses.detach()
        if step % max(steps // 20, 1) == 0:
            yield step, recent.numpy().round(4)
