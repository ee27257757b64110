#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0
"""Trains the networks that find sheets and changes, and writes their weights into nick_ocr. See doc/training.md."""

import argparse
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from chance import Array
from photos import faces, pairs, sheet_samples, tints
from reader.corpus import stored

Tile = tuple[Array, Array]
NETWORKS = ("sheets", "changes", "tints")
PRINTS, SCENES, SHEET_STEPS = 600, 40000, 45000
PAGES, CHARACTERS, NUMBERS, CHANGE_STEPS = 2200, 1500, 600, 150000
TINTED_PAGES, TINT_STEPS = 1200, 24000
RATE_AGAIN = 0.0015


def tiles_from(work: Path, name: str, make: Callable[[int], list[Tile]], count: int) -> list[Tile]:
    """In ten files, since a file takes twice its size of memory while it is written."""
    parts = (stored(work / f"{name} {part}.pickle", make, range(part, count, 10)) for part in range(10))
    return [tile for part in parts for tiles in part for tile in tiles]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help="keeps the samples")
    parser.add_argument("--build", type=Path, default=Path("build"), help="a configured build folder")
    parser.add_argument("--only", choices=NETWORKS, nargs="*", default=NETWORKS)
    parser.add_argument("--effort", type=float, default=1, help="scales the steps")
    parser.add_argument("--again", action="store_true", help="refines the compiled weights")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    # The processes that make the samples load this file too, and have no use for PyTorch.
    import torch
    from photos import fitting, networks

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    for name in args.only:
        torch.manual_seed(0)
        network, rate = networks.UNet(*fitting.SHAPES[name]), RATE_AGAIN if args.again else networks.RATE
        if args.again:
            network.load(name)
        before = {key: own.clone() for key, own in network.state_dict().items()}
        if name == "sheets":
            prints = args.work / "prints.pickle"
            stored(prints, partial(faces.print_of, False, 420), range(PRINTS))
            scenes = stored(args.work / "scenes.pickle", partial(sheet_samples.sample_of, prints), range(SCENES))
            fitting.train_sheets(network, scenes, round(SHEET_STEPS * args.effort), rate)
        elif name == "tints":
            pieces = stored(args.work / "tints.pickle", tints.pieces_of, range(TINTED_PAGES))
            fitting.train_tints(network, sum(pieces, []), round(TINT_STEPS * args.effort), rate)
        else:
            subprocess.run(["cmake", "--build", args.build, "--target", "nick_probe"], check=True)
            tiles = tiles_from(args.work, "pages", partial(pairs.page_samples, args.build), PAGES)
            tiles += tiles_from(args.work, "characters", partial(pairs.character_samples, args.build), CHARACTERS)
            tiles += tiles_from(args.work, "numbers", partial(pairs.number_samples, args.build), NUMBERS)
            fitting.train_changes(network, tiles, round(CHANGE_STEPS * args.effort), rate)
        if args.again:
            # The mean of a network and its gently refitted copy errs less than either (Wortsman and others, 2022).
            network.load_state_dict({key: (own + before[key]) / 2 for key, own in network.state_dict().items()})
        network.export(name, "train_photos.py")


if __name__ == "__main__":
    main()
