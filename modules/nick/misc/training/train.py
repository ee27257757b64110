#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0
"""Trains the networks of binarize and writes their weights as C++. doc/training.md describes the method."""

import argparse
import functools
import zlib
from pathlib import Path

import corpus
import cv2
import export
import fitting
import pages
import pictures
import rare_pages
import torch
import writing
from chance import Dice
from corpus import Corpus
from fitting import Stage
from networks import Pixels, Regions

DRAWN_PAGES, RARE_PAGES, PIECES_PER_REAL_PAGE = 6400, 2600, 30
ON_DRAWN_PAGES, ON_ALL_PAGES = Stage(44000, 0.007, 0.0022), Stage(20000, 0.003, 0.00002)
PROCESSES = 2


def drawn_corpora(work: Path) -> list[Corpus]:
    for by_hand in (False, True):
        writing.styles(by_hand)  # once, and not in each process that draws
    pictures.real_photographs()
    return [
        corpus.load(work / "drawn", DRAWN_PAGES, pages.drawn),
        corpus.load(work / "rare", RARE_PAGES, rare_pages.drawn),
    ]


def real_corpus(work: Path, folder: Path) -> Corpus:
    collection = pages.read_collection(folder)
    make = functools.partial(pages.varied, collection, zlib.crc32(folder.name.encode()))
    return corpus.load(work / "real" / folder.name, PIECES_PER_REAL_PAGE * len(collection), make)


def fit_on_drawn_pages(rank: int, both: torch.nn.ModuleList, drawn: list[Corpus], seed: int, result: Path) -> None:
    """One of PROCESSES, which keep the same weights."""
    meeting = result.with_suffix(".meeting").resolve().as_uri()
    torch.distributed.init_process_group("gloo", meeting, world_size=PROCESSES, rank=rank)
    fitting.fit(both[0], both[1], drawn, Dice(3, seed, rank), ON_DRAWN_PAGES)
    if rank == 0:
        torch.save(both.state_dict(), result)
    torch.distributed.destroy_process_group()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="*", type=Path, help="folders of real pages, each with img/ and gt/")
    parser.add_argument("--work", type=Path, required=True, help="keeps the pages and the first stage between runs")
    parser.add_argument("--output", type=Path, default=export.WEIGHTS)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    # Such small networks gain little from threads, and one thread makes a run repeatable.
    torch.set_num_threads(1)
    cv2.setNumThreads(0)
    torch.manual_seed(options.seed)

    corpora = drawn_corpora(options.work) + [real_corpus(options.work, folder) for folder in options.collections]
    both = torch.nn.ModuleList([regions := Regions(), pixels := Pixels()])
    first_stage = options.work / f"drawn-{options.seed}.pt"
    if not first_stage.exists():
        first_stage.with_suffix(".meeting").unlink(missing_ok=True)
        arguments = (both, corpora[:2], options.seed, first_stage)
        torch.multiprocessing.start_processes(fit_on_drawn_pages, arguments, PROCESSES, start_method="fork")
    both.load_state_dict(torch.load(first_stage))
    fitting.fit(regions, pixels, corpora, Dice(4, options.seed), ON_ALL_PAGES)
    options.output.write_text(export.as_source(regions, pixels))


if __name__ == "__main__":
    main()
