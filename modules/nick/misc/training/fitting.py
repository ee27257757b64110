# SPDX-License-Identifier: Apache-2.0
"""Fits the networks to sets of pages."""

from collections.abc import Callable

import cells
import cv2
import networks
import numpy as np
import torch
from cells import CELL
from chance import Array, Dice
from corpus import Corpus
from networks import Pixels, Regions
from sheet import INK, LIGHT, PICTURE, SIDE, UNSURE
from torch import Tensor, nn
from torch.nn import functional

# A page of one of several corpora. The drawn one comes first, then the rare one, then the real ones.
Choice = tuple[int, int]
PAGES_PER_STEP, CROPS_PER_STEP = 8, 10
CROP = 10  # cells


def orthogonalised(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps, with the coefficients of the Muon optimiser (Jordan and colleagues, 2024)."""
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix


def optimise(network: nn.Module, loss_of_a_batch: Callable[[], Tensor], steps: int, rate: float) -> None:
    filters = [weights for weights in network.parameters() if weights.ndim > 1]
    biases = torch.optim.Adam([weights for weights in network.parameters() if weights.ndim == 1], fused=True)
    momenta, total = [torch.zeros_like(weights) for weights in filters], 0.0
    for step in range(1, steps + 1):
        with torch.autocast("cpu", torch.bfloat16):
            loss = loss_of_a_batch()
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1, foreach=True)
        now = rate * min(1, step / 100, (1.005 - step / steps) / 0.8)
        biases.param_groups[0]["lr"] = now / 4
        biases.step()
        with torch.no_grad():
            for weights, momentum in zip(filters, momenta, strict=False):
                direction = weights.grad + 0.93 * momentum.mul_(0.93).add_(weights.grad)
                weights.mul_(1 - 0.04 * now).sub_(orthogonalised(direction.flatten(1)).view(weights.shape), alpha=now)
        total += loss.item()
        if step % 1000 == 0:
            print(f"{type(network).__name__}, step {step} of {steps}: loss {total / 1000:.4f}", flush=True)
            total = 0


def choose(dice: Dice, corpora: list[Corpus]) -> Choice:
    """Half of the pages are real ones, where there are any. Two fifths of the others are rare ones, likewise."""
    sizes = np.array([len(corpus.pixels) for corpus in corpora[2:]])
    if len(sizes) > 0 and dice.chance(0.5):
        which = 2 + int(dice.numbers.choice(len(sizes), p=sizes / sizes.sum()))
    else:
        which = int(len(corpora) > 1 and dice.chance(0.4))
    return which, dice.whole(0, len(corpora[which].pixels) - 1)


def batch(arrays: list[Array]) -> Tensor:
    return torch.from_numpy(np.stack(arrays)).float().contiguous(memory_format=torch.channels_last)


def fit_regions(network: Regions, corpora: list[Corpus], dice: Dice, steps: int, rate: float) -> None:
    # To miss ink or a picture costs more than to run the pixel network in vain.
    cost_of_missing = torch.tensor([1, 1.5, 1.5, 2]).view(-1, 1, 1)
    importance = torch.tensor([1, 1.5, 0.8, 0.5]).view(-1, 1, 1)

    def loss() -> Tensor:
        across, down, whole = dice.pick([1, -1]), dice.pick([1, -1]), SIDE // CELL
        rows = whole if dice.chance(0.85) else dice.whole(3, whole)
        top = dice.whole(0, whole - rows)
        place = np.s_[:, top : top + rows, :]
        chosen = [choose(dice, corpora) for _ in range(PAGES_PER_STEP)]
        turned = dice.chance(0.25)

        def gathered(planes_of: Callable[[Corpus], Array]) -> Tensor:
            planes = [planes_of(corpora[i])[page][place][:, ::down, ::across] for i, page in chosen]
            return batch([each.swapaxes(1, 2) if turned else each for each in planes])

        opinions = network(gathered(lambda corpus: corpus.features[:, 0]), gathered(lambda corpus: corpus.extras))
        truth = gathered(lambda corpus: corpus.opinions)
        # The polarity of text matters most. That of bare paper hardly does, and often cannot be known.
        weights = (truth < 2) * importance
        weights[:, networks.LIGHT] = 0.2 + 2.5 * (truth[:, networks.INK] == 1)
        return functional.binary_cross_entropy_with_logits(
            opinions, truth.clamp(max=1), weights, pos_weight=cost_of_missing
        )

    optimise(network, lambda: 4 * loss(), steps, rate)


def settled(light: Array) -> Array:
    """Neighbours in a row that lean towards light text are inverted together or not at all."""
    leans = light > 0
    runs = np.cumsum(np.diff(leans, prepend=~leans[..., :1])).reshape(light.shape)
    agreed = np.bincount(runs.ravel(), (light - networks.AGREED_LIGHT).ravel())[runs] > 0
    limit = networks.SURELY_LIGHT
    return np.where(agreed, np.maximum(light, limit + 1 / 64), np.minimum(light, limit))


@torch.no_grad()
def contexts(regions: Regions, features: Array, extras: Array) -> tuple[Array, Array]:
    both = torch.from_numpy(features.astype(np.float32))
    opinions = regions(batch(list(features[:, 0])), batch(list(extras)))
    opinions[:, networks.LIGHT] = torch.from_numpy(settled(opinions[:, networks.LIGHT].numpy()))
    context, busy = networks.context_of(both, opinions)
    return context.half().numpy(), busy.numpy()


def is_light(context: Array) -> Array:
    return context[networks.LIGHT - networks.OPINIONS] > networks.SURELY_LIGHT / 4


def as_it_looks(labels: Array, is_inverted: Array) -> Array:
    """Light text that the region network has missed should stay white on black, where it can still be read."""
    missed = (labels & LIGHT != 0) & ~np.kron(is_inverted, np.ones((CELL, CELL), bool))
    text = (labels & INK) * missed
    if np.count_nonzero(text) < CELL**2 / 2:
        return labels
    beside, near = (missed & (cv2.dilate(text, np.ones((side, side), np.uint8)) > 0) for side in (17, 41))
    return np.where(beside, labels ^ INK, np.where(near, labels | UNSURE, labels))


def surprise(chance: Tensor, truth: Tensor) -> Tensor:
    """The cross-entropy, several times faster than PyTorch's own."""
    return -torch.addcmul(1.000001 - truth, chance, 2 * truth - 1).log()


def fit_pixels(network: Pixels, regions: Regions, corpora: list[Corpus], dice: Dice, steps: int, rate: float) -> None:
    def contexts_of(corpus: Corpus) -> tuple[Array, Array]:
        # Thousands of small results among the large temporaries would fragment the heap.
        context, busy = np.empty_like(corpus.features[:, 0]), np.empty_like(corpus.features[:, 0, :1], bool)
        for first in range(0, len(context), 8):
            part = slice(first, first + 8)
            context[part], busy[part] = contexts(regions, corpus.features[part], corpus.extras[part])
        return context, busy

    known = [contexts_of(corpus) for corpus in corpora]

    def crop() -> list[Array]:
        """Lies around a cell that is not plain paper."""
        while True:
            which, page = choose(dice, corpora)
            corpus, (context, busy) = corpora[which], (planes[page] for planes in known[which])
            places = np.flatnonzero(busy)
            if dice.chance(len(places) / CROP**2):
                break
        middle = divmod(int(places[dice.whole(0, len(places) - 1)]), SIDE // CELL)
        y, x = (min(max(at - dice.whole(2, CROP - 3), 0), SIDE // CELL - CROP) for at in middle)
        context, busy = context[:, y : y + CROP, x : x + CROP], busy[:, y : y + CROP, x : x + CROP]
        inside = np.s_[page, y * CELL : (y + CROP) * CELL, x * CELL : (x + CROP) * CELL]
        mean, deviation = corpus.windows[page, :, y : y + CROP + 2, x : x + CROP + 2]
        pixels = cells.normalised(corpus.pixels[inside], mean, deviation, is_light(context))
        return [pixels[None], context, busy, as_it_looks(corpus.labels[inside], is_light(context))[None]]

    def loss() -> Tensor:
        pixels, context, busy, labels = (
            torch.from_numpy(np.stack(a)) for a in zip(*(crop() for _ in range(CROPS_PER_STEP)), strict=False)
        )
        ink, picture = network(pixels.bfloat16(), context.bfloat16(), busy)
        labels = functional.pixel_unshuffle(labels, 4).contiguous(memory_format=torch.channels_last)
        counts = ((labels & UNSURE == 0) & networks.doubled(networks.doubled(busy.byte())).bool()).float()
        is_ink, is_picture, found = (labels & INK).float() * counts, (labels & PICTURE != 0).float(), ink.sigmoid()
        # The F-measure of each crop gives a few faint marks as much say as a crop full of bold ones.
        overlap, both = 2 * (found * is_ink).sum((1, 2, 3)), (found * counts + is_ink).sum((1, 2, 3))
        # To erase a pixel that is plainly dark, or to blacken one that is plainly light, is worse than a ragged edge.
        shade = functional.pixel_unshuffle(pixels, 4).float().contiguous(memory_format=torch.channels_last)
        gravity = 1 + 3 * ((shade < -0.5) * is_ink + (shade > 0.1) * (1 - is_ink))
        entropy = 3 * gravity * surprise(found, is_ink) + 1.5 * surprise(picture.sigmoid(), is_picture)
        return (entropy * counts).mean() + (1 - (overlap + 150) / (both + 150)).mean()

    optimise(network, loss, steps, rate)
