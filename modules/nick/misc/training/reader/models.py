# SPDX-License-Identifier: Apache-2.0
"""The networks of nick_ocr's learned/model.hpp, and how they are fitted."""

import re
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from chance import Dice
from descent import Hardness, descend
from torch import Tensor, nn
from torch.nn import functional

from reader.layout_samples import Sample
from reader.page import SIGNS, Role

FOLDER = Path(__file__).resolve().parents[4] / "nick_ocr/src/learned"
NEIGHBOURS, SUMMARY, WEIGHT_ONE = 6, 10, 512
ROLES = len(Role) - 1
OPINIONS = 3  # the first features of a grid come from the layout network


class Batch:
    """The samples of some pages, one after another."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = samples
        self.sizes = torch.tensor([len(each["features"]) for each in samples])
        self.pages = torch.repeat_interleave(self.sizes)
        # A long page counts for more than a short one, but not in proportion.
        self.weights = self.sizes[self.pages].clamp(min=30) ** -0.5

    def __getitem__(self, name: str) -> Tensor:
        values = torch.from_numpy(np.concatenate([each[name] for each in self.samples]))
        return values.float() if values.is_floating_point() else values.long()

    def reaches(self) -> list[Tensor]:
        """Each row itself, its neighbours that lie 1, 2 or 4 steps away, and its page.

        A missing neighbour is the row after the last, and the pages come after that.
        """
        own, none = self["neighbours"], len(self.pages)
        reaches = [torch.where(own < 0, none, own + (self.sizes.cumsum(0) - self.sizes)[self.pages, None])]
        for _ in range(2):
            further = functional.pad(reaches[-1], (0, 0, 0, 1), value=none).gather(0, reaches[-1])
            reaches.append(torch.where(further == none, reaches[-1], further))
        return [torch.column_stack([torch.arange(none), each, none + 1 + self.pages]) for each in reaches]


def means(values: Tensor, groups: Tensor) -> Tensor:
    counts = torch.bincount(groups)
    sums = torch.zeros(len(counts), values.shape[1]).index_add(0, groups, values.float())
    return (sums / counts[:, None]).to(values.dtype)


class Model(nn.Module):
    def __init__(self, features: int, width: int, rounds: int, outputs: int, neighbours: int = 0) -> None:
        super().__init__()
        self.layers = nn.ModuleList([nn.Linear(features, width)])
        for size in [width] * rounds + [outputs]:
            self.layers += [
                nn.Linear(width * (neighbours + 2 if neighbours else 1), width * 3 // 2),
                nn.Linear(width * 3 // 2, size),
            ]

    def forward(self, features: Tensor, batch: Batch | None = None) -> Tensor:
        # PyTorch keeps code and memory for each shape that it meets in bfloat16, so the rows are padded to few shapes.
        count, spare = len(features), -len(features) % 256
        states = self.layers[0](functional.pad(features, (0, 0) * (features.ndim - 1) + (0, spare))).relu()
        reaches = [functional.pad(each, (0, 0, 0, spare)).flatten() for each in batch.reaches()] if batch else []
        for number, (mix, back) in enumerate(zip(self.layers[1::2], self.layers[2::2], strict=True)):
            is_last, inputs = back is self.layers[-1], states
            if batch:
                rows = torch.cat([states[:count], torch.zeros_like(states[:1]), means(states[:count], batch.pages)])
                inputs = rows.index_select(0, reaches[0 if is_last else number % 3]).view(len(states), -1)
            states = back(mix(inputs).relu()) + (0 if is_last else states)
        return states[:count]

    def start(self, name: str, again: bool) -> "Model":
        """To be trained `again`, it takes the compiled weights."""
        for layer, (biases, rows) in zip(self.layers, read_layers(name), strict=True) if again else []:
            layer.bias.data, layer.weight.data = biases.clone(), rows.contiguous()
        return self

    def export(self, name: str) -> None:
        write_layers(name, "train_reader.py", [(layer.bias, layer.weight) for layer in self.layers])


def write_layers(name: str, script: str, layers: list[tuple[Tensor, Tensor]]) -> None:
    """Each layer is its biases, and a row of weights for each output."""
    lines = [
        "// SPDX-License-Identifier: Apache-2.0",
        f"// Written by modules/nick/misc/training/{script}. Do not edit.",
    ]
    for biases, rows in layers:
        weights = (torch.cat([biases, rows.T.flatten()]) * WEIGHT_ONE).round().long().tolist()
        numbers = " ".join(f"{number}," for number in [*rows.T.shape, *weights])
        lines += [line.replace(" ", "") for line in textwrap.wrap(numbers, 150)]
    (FOLDER / f"{name}.inc").write_text("\n".join(lines) + "\n")


def read_layers(name: str) -> list[tuple[Tensor, Tensor]]:
    """Undoes `write_layers`."""
    numbers, layers = [int(each) for each in re.findall(r"(-?\d+),", (FOLDER / f"{name}.inc").read_text())], []
    while numbers:
        inputs, outputs, *numbers = numbers
        count = (inputs + 1) * outputs
        rows, numbers = torch.tensor(numbers[:count]).view(-1, outputs) / WEIGHT_ONE, numbers[count:]
        layers.append((rows[0], rows[1:].T))
    return layers


def noisy(features: Tensor, deviation: float) -> Tensor:
    """Keeps a network from relying on small differences, which real pages would not share with drawn ones."""
    return features + deviation * torch.randn_like(features) if torch.is_grad_enabled() else features


def yes_or_no(outputs: Tensor, labels: Tensor, weights: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(outputs, labels.clamp(min=0).float(), reduction="none")
    return (losses * (labels >= 0) * weights[:, None]).sum() / weights.sum()


def fit(
    models: list[Model], samples: list[Sample], loss_of: Callable[[Batch], Tensor], steps: int, pages: int, decay: float
) -> None:
    """`loss_of` gives several losses. Those of one sample in thirty, which is left out, are printed."""
    weights, dice, left_out = (
        [each for model in models for each in model.parameters()],
        Dice(steps),
        len(samples) // 30 + 1,
    )
    samples = [samples[i] for i in dice.numbers.permutation(len(samples))]
    optimiser = torch.optim.AdamW(weights, weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.08)
    recent = torch.zeros(1)
    for step in range(1, steps + 1):
        losses = loss_of(Batch([samples[dice.whole(left_out, len(samples) - 1)] for _ in range(pages)]))
        optimiser.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(weights, 1)
        optimiser.step()
        schedule.step()
        recent = 0.99 * recent + 0.01 * losses.detach()
        if step % max(steps // 5, 1) == 0:
            with torch.no_grad():
                unseen = loss_of(Batch(samples[:left_out]))
            print(f"step {step}: fitted {recent.numpy().round(4)}, left out {unseen.numpy().round(4)}", flush=True)


def train_sign(samples: list[Sample], effort: float, again: bool) -> None:
    features, labels = (
        torch.from_numpy(np.concatenate([each[name] for each in samples])) for name in ("features", "labels")
    )
    model = Model(features.shape[1], 64, 2, max(SIGNS.values()) + 1).start("sign", again)
    signs, others = (labels > 0).nonzero()[:, 0], (labels == 0).nonzero()[:, 0]

    def losses_of() -> Tensor:
        # Most marks are dust. It is drawn less often and counts for more, so that the odds stay true.
        losses = []
        for pool in signs, others:
            chosen = pool[torch.randint(len(pool), (256,))]
            outputs = model(noisy(features[chosen].float(), 0.1))
            losses.append(functional.cross_entropy(outputs, labels[chosen].long()) * len(pool) / len(signs))
        return torch.stack(losses)

    matrices = [layer.weight for layer in model.layers[:-1]]
    for step, losses in descend([*model.parameters()], matrices, losses_of, round(10000 * effort), 0.01):
        print(f"step {step}: {losses}", flush=True)
    model.export("sign")


def train_text(samples: list[Sample], effort: float, again: bool) -> None:
    model = Model(samples[0]["features"].shape[1], 20, 2, 2, NEIGHBOURS).start("text", again)

    def loss_of(batch: Batch) -> Tensor:
        outputs = model(noisy(batch["features"], 0.12), batch)
        return torch.stack([yes_or_no(outputs[:, [i]], batch["labels"][:, [i]], batch.weights) for i in (0, 1)])

    fit([model], samples, loss_of, round(7000 * effort), 12, 0.1)
    model.export("text")


def train_choice(samples: list[Sample], effort: float, again: bool) -> None:
    model = Model(samples[0]["features"].shape[1], 16, 0, 1).start("choice", again)

    def loss_of(batch: Batch) -> Tensor:
        leads = batch["labels"]
        weights = leads.abs().clamp(max=6) * batch.weights
        return yes_or_no(model(noisy(batch["features"], 0.15)), (leads > 0)[:, None].long(), weights)[None]

    fit([model], samples, loss_of, round(4000 * effort), 16, 0.5)
    model.export("choice")


def train_table(samples: list[Sample], effort: float, again: bool) -> None:
    grids = [
        {"features": each["grid features"][known], "labels": each["grid labels"][known, None]}
        for each in samples
        if (known := each["grid labels"] >= 0).any()
    ]
    model = Model(grids[0]["features"].shape[1], 32, 1, 1).start("table", again)

    def loss_of(batch: Batch) -> Tensor:
        features = batch["features"]
        # The layout network is surer of drawn pages than of real ones, so the grid's own shape has to count.
        if torch.is_grad_enabled():
            features[:, :OPINIONS] += 0.5 * torch.randn(len(features), 1)
        return yes_or_no(model(noisy(features, 0.12)), batch["labels"], batch.weights)[None]

    fit([model], grids, loss_of, round(12000 * effort), 48, 0.2)
    model.export("table")


def layout_losses(layout: Model, order: Model, batch: Batch) -> Tensor:
    """A row for each page. The first two columns are those of the mistakes that scramble its text."""
    with torch.autocast("cpu"):
        outputs = layout(noisy(batch["features"], 0.04), batch)
    links, roles, summaries = outputs.float().split([2 * NEIGHBOURS, ROLES, SUMMARY], 1)
    counts = torch.tensor([int(each["groups"].max()) + 1 for each in batch.samples])
    starts = counts.cumsum(0) - counts
    # What a block is taken for is less sure on a real page than where it lies, so the order must do without it too.
    blocks = functional.dropout1d(means(summaries, batch["groups"] + starts[batch.pages]), 0.3, torch.is_grad_enabled())
    pages = torch.repeat_interleave(torch.tensor([len(each["pairs"]) for each in batch.samples]))
    pairs = batch["pairs"] + starts[pages, None]
    odds = order(torch.cat([noisy(batch["pair features"], 0.04), blocks[pairs], blocks[pairs.flip(1)]], 2))
    is_next = (pairs.flip(1) - pairs == 1).float()
    role_losses = functional.cross_entropy(roles, batch["roles"], ignore_index=Role.UNKNOWN, reduction="none")
    labels = batch["labels"]
    wrong = functional.binary_cross_entropy_with_logits(links, labels.clamp(min=0).float(), reduction="none")
    across, down, cells = (part.sum(1) for part in (wrong * (labels >= 0)).split([2, NEIGHBOURS - 2, NEIGHBOURS], 1))
    of_order = 2 * functional.softplus(odds[:, 1, 0] - odds[:, 0, 0])
    of_next = functional.binary_cross_entropy_with_logits(odds[..., 1], is_next, reduction="none").sum(1)

    def by_page(losses: Tensor, owners: Tensor) -> Tensor:
        return torch.zeros(len(counts)).index_add(0, owners, losses) * len(counts)

    shares = batch.weights / batch.weights.sum()
    # A wrong link across a gutter scrambles the text, and a wrong one down a column only moves a paragraph's end.
    of_phrases = [by_page(own * shares, batch.pages) for own in (2 * across, 0.5 * down, cells, 0.5 * role_losses)]
    of_pairs = [by_page(own / (len(odds) + 1), pages) for own in (of_order, of_next)]
    return torch.stack([of_phrases[0], *of_pairs, *of_phrases[1:]], 1)


def train_layout(samples: list[Sample], effort: float, again: bool) -> None:
    layout = Model(samples[0]["features"].shape[1], 48, 6, 2 * NEIGHBOURS + ROLES + SUMMARY, NEIGHBOURS).start(
        "layout", again
    )
    order = Model(samples[0]["pair features"].shape[2] + 2 * SUMMARY, 48, 2, 2).start("order", again)
    dice, weights = Dice(0), [*layout.parameters(), *order.parameters()]
    matrices = [layer.weight for model in (layout, order) for layer in model.layers[:-1]]
    hardness = Hardness(dice, len(samples), 0.03, 0.25)

    def losses_of() -> Tensor:
        losses = layout_losses(layout, order, Batch([samples[i] for i in hardness.draw(16)[0]]))
        hardness.note(losses[:, :2].sum(1))
        return losses.mean(0)

    for step, losses in descend(weights, matrices, losses_of, round(70000 * effort), 0.003 if again else 0.006):
        print(f"step {step}: {losses}", flush=True)
    layout.export("layout")
    order.export("order")
