# SPDX-License-Identifier: Apache-2.0
"""Fits both networks together, so that the region network learns what the pixel network needs to be told."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import networks
import torch
from batches import CROP, Batch, Crops, Library
from cells import CELL, EXTRAS, MAX_FEATURE
from chance import Dice
from corpus import Corpus
from descent import orthogonalised
from networks import Pixels, Regions
from sheet import BAND, INK, PICTURE, UNSURE
from torch import Tensor, distributed, nn
from torch.nn import functional

# Interpolates between the middles of a crop's cells, which have a margin of one.
BETWEEN_CELLS = functional.interpolate(torch.eye(CROP + 2)[None], scale_factor=CELL, mode="linear")[0, :, CELL:-CELL]
# Three of the features measure the whole page, and the last one is a sign.
FEATURE_SHAKE, EXTRA_SHAKE = [0.12] * 8 + [0.3] * 3 + [0.12] * 4 + [0], [0.12] * EXTRAS


class Stage(NamedTuple):
    steps: int
    first_rate: float
    last_rate: float


def region_losses(opinions: Tensor, truth: Tensor) -> Tensor:
    """One for each page."""
    # To miss ink or a picture costs more than to run the pixel network in vain.
    cost_of_missing = torch.tensor([1, 1.5, 2.5, 2]).view(-1, 1, 1)
    weights = (truth < 2) * torch.tensor([1, 1, 0.8, 0.5]).view(-1, 1, 1)
    # The polarity of text matters most. That of bare paper hardly does, and often cannot be known.
    weights[:, networks.LIGHT] = 0.2 + 2.5 * (truth[:, networks.INK] == 1)
    return functional.binary_cross_entropy_with_logits(
        opinions[:, : networks.SHIFT], truth.clamp(max=1), weights, pos_weight=cost_of_missing, reduction="none"
    ).mean((1, 2, 3))


def scale_loss(opinions: Tensor, truth: Tensor, scales: Tensor) -> Tensor:
    counts = (truth[:, networks.INK] == 1) & scales.isfinite()
    errors = functional.smooth_l1_loss(opinions[:, networks.SCALE], scales.nan_to_num(), reduction="none", beta=0.3)
    # Large scales are rare, and are all that leads to a reduction.
    return (errors * counts * (1 + 2 * (scales > 1))).mean()


def surprise(chance: Tensor, truth: Tensor) -> Tensor:
    """The cross-entropy, several times faster than PyTorch's own."""
    return -torch.addcmul(1.000001 - truth, chance, 2 * truth - 1).log()


def by_blocks(crops: Tensor) -> Tensor:
    """A row for each crop, with its pixels in the order that the pixel network gives them."""
    return crops.view(len(crops), -1, 4, crops.shape[3] // 4, 4).transpose(2, 3).flatten(1)


def erasure(hits: Tensor, is_mark: Tensor) -> Tensor:
    """To lose a mark is worse than to keep a stain. This grows when a cell loses most of its marks, however small."""
    kept, whole = (each.view(-1, CROP, 4, CROP, 4 * CELL).sum((2, 4)).flatten(1) for each in (hits, is_mark))
    counts = whole >= 4
    return (((0.6 * whole + 0.1) / (kept + 0.03 * whole + 0.1)).log().relu() * counts).sum(1) / (counts.sum(1) + 8)


@torch.compile(dynamic=False)
def loss_of_odds(ink: Tensor, picture: Tensor, truths: list[Tensor], counts: Tensor, shade: Tensor) -> Tensor:
    """Each has a row for each crop."""
    is_ink, is_picture, in_band = (each * counts for each in truths)
    found = ink.sigmoid()
    # The marks on a band are what stays white.
    marks, is_mark = (in_band - found).abs() * counts, (in_band - is_ink).abs()
    hits = marks * is_mark
    # The F-measure of each crop gives a few faint marks as much say as a crop full of bold ones.
    agreement = (2 * hits.sum(1) + 150) / ((marks + is_mark).sum(1) + 150)
    # To erase a pixel that is plainly dark, or to blacken one that is plainly light, is worse than a ragged edge.
    gravity = 1 + 3 * torch.where(is_ink > 0, shade < -0.5, shade > 0.1).float()
    entropy = 3 * gravity * surprise(found, is_ink) + 1.5 * surprise(picture.sigmoid(), is_picture)
    # A crop that is wholly mistaken is a matter for the region network, and must not drown what the others teach.
    return ((entropy * counts).mean(1).log1p() + 1 - agreement + 0.2 * erasure(hits, is_mark)).mean()


def pixel_loss(network: Pixels, crops: Crops, shift: Tensor, context: Tensor) -> Tensor:
    mean, deviation = crops.windows.split(1, 1)
    shifted = (mean + shift * deviation).clamp(0, 255)
    means, shifted, gains = (BETWEEN_CELLS.T @ plane @ BETWEEN_CELLS for plane in (mean, shifted, 0.5 / deviation))
    grey, gains = crops.pixels.float(), gains * functional.interpolate(crops.features[:, -1:], scale_factor=CELL)
    with torch.autocast("cpu"):
        odds = network(((grey - shifted) * gains).clamp(-MAX_FEATURE, MAX_FEATURE), context, crops.busy)
    labels = by_blocks(crops.labels)
    runs = functional.interpolate(crops.busy.byte(), scale_factor=4).flatten(1).repeat_interleave(16, 1)
    is_unsure, *truths = ((labels & bit).clamp_(max=1).float() for bit in (UNSURE, INK, PICTURE, BAND))
    ink, picture, any_ink = (each.permute(0, 2, 3, 1).flatten(1) for each in odds)
    loss = loss_of_odds(ink, picture, truths, (1 - is_unsure) * runs, by_blocks((grey - means) * gains))
    # This only foretells what the last layers will say, so that they can be skipped.
    comes_near = (ink.detach().view(len(ink), -1, 16).amax(2) > -0.5).float()
    return loss + 0.4 * (surprise(any_ink.sigmoid(), comes_near) * (1 + 4 * comes_near) * runs[:, ::16]).mean()


def losses(regions: Regions, pixels: Pixels, library: Library, dice: Dice) -> Tensor:
    batch = Batch(dice, library)
    features, extras = batch.gathered(lambda each: each.features[:, 0]), batch.gathered(lambda each: each.extras)
    with torch.autocast("cpu"):
        opinions, values = regions(batch.shaken(features, FEATURE_SHAKE), batch.shaken(extras, EXTRA_SHAKE))
    truth, scales = batch.gathered(lambda each: each.opinions), batch.gathered(lambda each: each.scales[:, None])[:, 0]
    of_pages = 8 * region_losses(opinions, truth)
    of_regions = of_pages.mean() + scale_loss(opinions, truth, scales)
    if len(batch.rows) < CROP:
        return torch.stack([of_regions, torch.zeros(())])
    library.note(batch.numbers, of_pages.detach().numpy())
    crops = batch.crops(opinions.detach().numpy(), truth.numpy())
    inner = values.permute(0, 2, 3, 1)[crops.places][:, 1:-1, 1:-1].permute(0, 3, 1, 2)
    with torch.autocast("cpu"):
        context = networks.mixed(regions.context, torch.cat([crops.features, inner], 1))
    shift = opinions[:, networks.SHIFT][crops.places][:, None]
    return torch.stack([of_regions, pixel_loss(pixels, crops, shift, context)])


class Optimiser:
    """Muon for the filters of a network, and Adam for its biases."""

    def __init__(self, network: nn.Module) -> None:
        filters = sorted((each for each in network.parameters() if each.ndim > 1), key=lambda each: each.shape)
        self.groups = [list(group) for _, group in itertools.groupby(filters, lambda each: each.shape)]
        self.momenta = [torch.zeros(len(group), *group[0].shape) for group in self.groups]
        self.biases = torch.optim.Adam([each for each in network.parameters() if each.ndim == 1], fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self.biases.param_groups[0]["lr"] = rate / 4
        self.biases.step()
        for group, momentum in zip(self.groups, self.momenta, strict=True):
            slopes = torch.stack([weights.grad for weights in group])
            directions = orthogonalised((slopes + 0.93 * momentum.mul_(0.93).add_(slopes)).flatten(2))
            for weights, direction in zip(group, directions, strict=True):
                weights.mul_(1 - 0.04 * rate).sub_(direction.view(weights.shape), alpha=rate)


def fit(regions: Regions, pixels: Pixels, corpora: list[Corpus], dice: Dice, stage: Stage) -> Iterator[str]:
    """Processes of a group each draw batches of their own, and add up their gradients. Yields reports."""
    everything = [*regions.parameters(), *pixels.parameters()]
    slopes = torch.zeros(sum(weights.numel() for weights in everything))
    for weights, part in zip(everything, slopes.split([each.numel() for each in everything]), strict=True):
        weights.grad = part.view(weights.shape)
    of_regions, of_pixels, total = Optimiser(regions), Optimiser(pixels), torch.zeros(2)
    library = Library(corpora)
    for step in range(1, stage.steps + 1):
        slopes.zero_()
        both = losses(regions, pixels, library, dice)
        both.sum().backward()
        nn.utils.clip_grad_norm_(regions.parameters(), 20, foreach=True)
        nn.utils.clip_grad_norm_(pixels.parameters(), 1.5, foreach=True)
        if distributed.is_initialized():
            distributed.all_reduce(slopes)
        now = (stage.first_rate + (stage.last_rate - stage.first_rate) * step / stage.steps) * min(step / 100, 1)
        of_regions.step(0.3 * now)
        of_pixels.step(now)
        total += both.detach()
        if step % 1000 == 0:
            yield f"Step {step} of {stage.steps}: regions {total[0] / 1000:.4f}, pixels {total[1] / 1000:.4f}"
            total.zero_()
