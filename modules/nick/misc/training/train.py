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
import real_pages
import scales
import torch
import typeset_pages
import writing
from chance import Dice
from corpus import Corpus
from fitting import Stage
from networks import Pixels, Regions

DRAWN_PAGES, RARE_PAGES, TYPESET_PAGES, ENLARGED_PAGES, PIECES_PER_REAL_PAGE = 2400, 4800, 2000, 1700, 60
ON_DRAWN_PAGES, ON_ALL_PAGES = Stage(68000, 0.007, 0.002), Stage(60000, 0.0025, 0.00002)
PROCESSES = 2


def enlarged(seed: int) -> pages.Labelled:
    dice = Dice(14, seed)
    return scales.enlarged(dice, dice.pick([pages.drawn] * 3 + [rare_pages.drawn])(seed + DRAWN_PAGES + RARE_PAGES))


def drawn_corpora(work: Path, seed: int) -> list[Corpus]:
    for by_hand in (False, True):
        writing.styles(by_hand)  # once, and not in each process that draws
    pictures.real_photographs()
    typeset_pages.real_documents(work / "documents")
    return [
        corpus.load(work / "drawn", seed, DRAWN_PAGES, pages.drawn),
        corpus.load(work / "rare", seed, RARE_PAGES, rare_pages.drawn),
        corpus.load(work / "typeset", seed, TYPESET_PAGES, functools.partial(typeset_pages.piece, work / "documents")),
        corpus.load(work / "enlarged", seed, ENLARGED_PAGES, enlarged),
    ]


def real_corpus(work: Path, seed: int, folders: list[Path]) -> Corpus:
    real = [page for folder in folders for page in real_pages.read_collection(folder)]
    name = f"real-{zlib.crc32(' '.join(folder.name for folder in folders).encode()):08x}"
    return corpus.load(work / name, seed, PIECES_PER_REAL_PAGE * len(real), functools.partial(real_pages.varied, real))


def fit(both: torch.nn.ModuleList, corpora: list[Corpus], stage: Stage, seed: int, result: Path) -> None:
    """Runs in PROCESSES, which keep the same weights. Those are saved as `result`, and loaded into `both`."""
    meeting, latest = result.with_suffix(".meeting").resolve(), result.with_suffix(".latest")
    meeting.unlink(missing_ok=True)

    def run(rank: int) -> None:
        torch.distributed.init_process_group("gloo", meeting.as_uri(), world_size=PROCESSES, rank=rank)
        for report in fitting.fit(both[0], both[1], corpora, Dice(stage.steps, seed, rank), stage):
            if rank == 0:
                print(report, flush=True)
                torch.save(both.state_dict(), latest)
        torch.distributed.destroy_process_group()

    torch.multiprocessing.start_processes(run, nprocs=PROCESSES, start_method="fork")
    both.load_state_dict(torch.load(latest.replace(result)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="*", type=Path, help="folders of real pages, each with img/ and gt/")
    parser.add_argument("--work", type=Path, required=True, help="keeps the pages and the first stage between runs")
    parser.add_argument("--output", type=Path, default=export.WEIGHTS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--again", action="store_true", help="refines the compiled weights, and skips the first stage")
    options = parser.parse_args()
    # Such small networks gain little from threads, and one thread makes a run repeatable.
    torch.set_num_threads(1)
    cv2.setNumThreads(0)
    torch.manual_seed(options.seed)

    drawn = drawn_corpora(options.work, options.seed)
    corpora = [*drawn, real_corpus(options.work, options.seed, options.collections)] if options.collections else drawn
    both = torch.nn.ModuleList([regions := Regions(), pixels := Pixels()])
    first_stage = options.work / f"drawn-{options.seed}.pt"
    if options.again:
        export.load(export.WEIGHTS.read_text(), regions, pixels)
    elif first_stage.exists():
        both.load_state_dict(torch.load(first_stage))
    else:
        fit(both, drawn, ON_DRAWN_PAGES, options.seed, first_stage)
    fit(both, corpora, ON_ALL_PAGES, options.seed, options.work / "all.pt")
    options.output.write_text(export.as_source(regions, pixels))


if __name__ == "__main__":
    main()
