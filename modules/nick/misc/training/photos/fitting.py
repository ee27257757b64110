# SPDX-License-Identifier: Apache-2.0
"""Fits the three networks to their samples."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from chance import Array, Dice
from descent import Hardness
from torch import Tensor
from torch.nn import functional

from photos import pairs, sheet_samples, tints
from photos.networks import UNet, fit

Samples = list[tuple[Array, Array]]
SHAPES: dict[str, tuple[int, Sequence[int], int, Sequence[float]]] = {
    "sheets": (4, (16, 32, 48, 64, 64, 64, 64), 5, (0, 0, -5, -5, -2, -5)),
    "tints": (6, (16, 24, 32, 32, 32), 2, (-4,)),
    "changes": (6, (32, 48, 48, 48), 1, (-6,)),
}
REPLACEMENT = 4  # what it costs to miss another character, against any other change


def batch_of(dice: Dice, samples: Samples) -> list[Tensor]:
    """Inputs and truths, mirrored and transposed at random."""
    chosen = []
    for sample in samples:
        down, across = dice.pick([-1, 1]), dice.pick([-1, 1])
        chosen.append([each[:, ::down, ::across] for each in sample])
    axes = dice.pick([(0, 2, 3, 1), (0, 3, 2, 1)])
    stacks = (np.ascontiguousarray(np.stack(each).transpose(axes)) for each in zip(*chosen, strict=True))
    return [torch.from_numpy(each).permute(0, 3, 1, 2).float() for each in stacks]


def train_sheets(network: UNet, samples: Samples, steps: int, rate: float) -> None:
    dice, count = Dice(steps), 6
    heights, hardness = np.array([truth.shape[1] for _, truth in samples]), np.ones(len(samples))
    # Notes and fingers are rare, and a note that is missed is cut off.
    weights, positive = torch.tensor([1, 1, 3, 3, 0.3, 6]), torch.tensor([1, 1, 2, 1, 1, 1])[:, None, None]

    def losses_of() -> Tensor:
        # Most scenes soon have little left to teach, so each is shown in proportion to its last loss.
        shares = hardness * (heights == heights[dice.whole(0, len(samples) - 1)])
        chosen = dice.numbers.choice(len(samples), count, p=shares / shares.sum())
        features, truth = batch_of(dice, [sheet_samples.varied(dice, *samples[i]) for i in chosen])
        truth = truth.contiguous() / 255
        with torch.autocast("cpu"):
            odds = network(features).contiguous()
        losses = functional.binary_cross_entropy_with_logits(odds.float(), truth, pos_weight=positive, reduction="none")
        stress = torch.ones_like(truth)
        # The thin gap between two cores is all that keeps their sheets apart.
        stress[:, 0] += 3 * (truth[:, 0] - truth[:, 1]).abs()
        # An outline may stray over bare paper, but not over print, and a small tab counts as much as a note.
        stress[:, :2] += 2 * truth[:, :2] * truth[:, 4:5]
        stress[:, 2] += torch.from_numpy(
            np.stack([note / (cv2.blur(note, (11, 11)) + 0.1) for note in truth[:, 2].numpy()])
        )
        each = weights * (losses * stress).mean((2, 3))
        hardness[chosen] = each.detach().sum(1).clamp(0.03, 0.35).numpy()
        return each.mean(0)

    fit(network, losses_of, steps, rate)


def change_losses(odds: Tensor, truth: Tensor) -> Tensor:
    """A row for each sample. One cell of a change is enough to show it, and so is the worst false one."""
    hits, false = (odds.where(truth == value, -30).amax((1, 2, 3)) for value in (pairs.CHANGED, pairs.SAME))
    cells = functional.binary_cross_entropy_with_logits(odds, (truth == pairs.CHANGED).float(), reduction="none")
    missed, invented = functional.softplus(-hits) * (hits > -30), functional.softplus(false)
    around = functional.max_pool2d(odds, 3, 1, 1)
    missed = missed + REPLACEMENT * (functional.softplus(-around) * (truth == pairs.REPLACED)).sum((1, 2, 3))
    return torch.stack([missed, 4 * invented, 10 * (cells * (truth < pairs.EITHER)).mean((1, 2, 3))], 1)


def train_tints(network: UNet, pieces: list[tints.Piece], steps: int, rate: float) -> None:
    dice = Dice(steps)

    def losses_of() -> Tensor:
        features, truth = batch_of(dice, [tints.sample_of(dice, pieces) for _ in range(12)])
        # To miss a mark may cost a document, and to invent one only keeps a copy.
        return change_losses(network(features), truth).mean(0) * torch.tensor([2, 1, 0.5])

    fit(network, losses_of, steps, 0.8 * rate)


def train_changes(network: UNet, samples: Samples, steps: int, rate: float) -> None:
    dice = Dice(steps)
    hardness = Hardness(dice, len(samples), 0.05, 2)

    def losses_of() -> Tensor:
        chosen, rarities = hardness.draw(24)
        pair, truth = batch_of(dice, [samples[i] for i in chosen])
        swapped = pair[:, [1, 0, 2, 3, 4, 5]] * torch.tensor([1, 1, -1, 1, 1, 1])[:, None, None]
        with torch.autocast("cpu"):
            odds = network(dice.pick([pair, swapped]).to(memory_format=torch.channels_last) / 64)
        each = change_losses(odds.float(), truth)
        hardness.note(each.sum(1))
        # A tile that is drawn more often counts for less, which leaves the odds as they are.
        return (torch.from_numpy(rarities).float()[:, None] * each).mean(0)

    fit(network, losses_of, steps, rate)
