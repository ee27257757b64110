#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0
"""Scores `nick ocr` beside plain Tesseract, on pages that no network was fitted on. See doc/training.md."""

import argparse
import json
import os
import subprocess
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean

from chance import Dice
from reader import corpus, scores
from reader.capture import Capture
from reader.kinds import compose
from reader.page import Page


def picture(folder: Path, job: tuple[int, Page | None]) -> tuple[Path, Page, Capture]:
    seed, page = job
    return corpus.picture_of(
        folder, f"{'document' if page else 'drawn'}-{seed}", page or compose(True, seed), Dice(seed, 1)
    )


def plain_text(file: Path, language: str) -> str:
    kept = file.with_suffix(".txt")
    if not kept.exists():
        environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
        subprocess.run(
            ["tesseract", file, kept.with_suffix(""), "-l", language], env=environment, capture_output=True, check=True
        )
    return kept.read_text()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help="keeps the pages and plain Tesseract's texts")
    parser.add_argument("--nick", default="build/bin/nick", help="the program")
    parser.add_argument("--engine", default="auto")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first page")
    parser.add_argument("--drawn", type=int, default=1000, help="how many pages to draw")
    parser.add_argument("--documents", type=int, default=400, help="how many pages to take from Debian's documentation")
    parser.add_argument("--most-error", type=float, default=100, help="fail above this mean character error")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    jobs: list[tuple[int, Page | None]] = [(args.first + seed, None) for seed in range(args.drawn)]
    if args.documents:
        documents = corpus.born_digital(args.work, True)
        jobs += [
            (i, documents[i])
            for i in Dice(0).numbers.permutation(len(documents))[args.first :][: args.documents].tolist()
        ]
    pages = [each for each in corpus.on_all_cores(partial(picture, args.work / "scored"), jobs) if each[1].words]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        plain = list(pool.map(lambda each: plain_text(each[0], each[1].language), pages))
    results = args.work / f"read by {args.engine}"
    for language in {page.language for _, page, _ in pages}:
        files = [file for file, page, _ in pages if page.language == language]
        options = ["--format", "json", "-l", language, "--engine", args.engine, "--device", "cpu"]
        subprocess.run([args.nick, "ocr", *files, "-o", f"{results}/", *options], capture_output=True, check=True)

    rows: defaultdict[str, list[dict[str, float]]] = defaultdict(list)
    totals, worst = Counter[str](), []
    for (file, page, capture), text in zip(pages, plain, strict=True):
        result = json.loads((results / f"{file.stem}.json").read_text())["pages"][0]
        row = scores.errors(page, result["text"], text)
        for name in page.kind, f"({capture.way})", "all":
            rows[name].append(row)
        totals += scores.counts(page, capture, result, text)
        worst.append((row["error"] - row["plain"], row["error"], file.name, page.kind, capture.way))
    print(f"{'':12}{'pages':>6}", *(f"{name:>12}" for name in rows["all"][0]))
    for name, own in sorted(rows.items(), key=lambda item: (item[0] == "all", item[0])):
        print(f"{name:12}{len(own):6}", *(f"{mean(row[key] for row in own):12.2f}" for key in own[0]))
    for name in sorted(key for key in totals if key.startswith("all ")):
        print(f"{name[4:]}: {totals[name[4:]]} of {totals[name]}, {100 * totals[name[4:]] / totals[name]:.2f}%")
    print(f"pages over 2 points worse than plain Tesseract: {sum(each[0] > 2 for each in worst)}")
    for lead, error, *names in sorted(worst, reverse=True)[:10]:
        print(f"  {error:5.1f} against {error - lead:5.1f}", *names)
    if (error := mean(row["error"] for row in rows["all"])) > args.most_error:
        raise SystemExit(f"The mean error is {error:.2f}%, and may be at most {args.most_error}%.")


if __name__ == "__main__":
    main()
