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
import rare_pages
import torch
import writing
from chance import Dice
from corpus import Corpus
from networks import Pixels, Regions

DRAWN_PAGES, RARE_PAGES, PIECES_PER_REAL_PAGE = 7000, 1800, 24
# The steps and the learning rate of each stage.
FIRST_REGIONS, MORE_REGIONS, FIRST_PIXELS = (3000, 0.002), (42000, 0.0015), (56000, 0.006)
RARE_REGIONS, RARE_PIXELS = (9000, 0.001), (11000, 0.005)
LAST_REGIONS, LAST_PIXELS = (2500, 0.0006), (11000, 0.004)


def drawn_corpora(work: Path) -> list[Corpus]:
    for by_hand in (False, True):
        writing.styles(by_hand)  # once, and not in each process that draws
    return [
        corpus.load(work / "drawn", DRAWN_PAGES, pages.drawn),
        corpus.load(work / "rare", RARE_PAGES, rare_pages.drawn),
    ]


def real_corpus(work: Path, folder: Path) -> Corpus:
    collection = pages.read_collection(folder)
    make = functools.partial(pages.varied, collection, zlib.crc32(folder.name.encode()))
    return corpus.load(work / "real" / folder.name, PIECES_PER_REAL_PAGE * len(collection), make)


def fit_on_drawn_pages(regions: Regions, pixels: Pixels, drawn: list[Corpus], seed: int) -> None:
    """The pixel network first learns beside a region network that still errs often, so it learns not to rely on it."""
    fitting.fit_regions(regions, drawn[:1], Dice(3, seed), *FIRST_REGIONS)
    fitting.fit_pixels(pixels, regions, drawn[:1], Dice(4, seed), *FIRST_PIXELS)
    fitting.fit_regions(regions, drawn[:1], Dice(5, seed), *MORE_REGIONS)
    fitting.fit_pixels(pixels, regions, drawn, Dice(10, seed), *RARE_PIXELS)
    fitting.fit_regions(regions, drawn, Dice(9, seed), *RARE_REGIONS)


def fit_on_all_pages(regions: Regions, pixels: Pixels, corpora: list[Corpus], seed: int) -> None:
    fitting.fit_regions(regions, corpora, Dice(6, seed), *LAST_REGIONS)
    fitting.fit_pixels(pixels, regions, corpora, Dice(7, seed), *LAST_PIXELS)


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
    if first_stage.exists():
        both.load_state_dict(torch.load(first_stage))
    else:
        fit_on_drawn_pages(regions, pixels, corpora[:2], options.seed)
        torch.save(both.state_dict(), first_stage)
    fit_on_all_pages(regions, pixels, corpora, options.seed)
    options.output.write_text(export.as_source(regions, pixels))


if __name__ == "__main__":
    main()
