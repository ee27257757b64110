#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0
"""Scores the tables that `nick ocr` finds on drawn invoices and bank statements. See doc/training.md."""

import argparse
import csv
import io
import subprocess
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import cv2
from rapidfuzz.distance import Levenshtein
from reader.bills import bill_of
from reader.corpus import on_all_cores


def is_in_place(read: list[str], true: list[str]) -> bool:
    """Each cell may have a misread character or two, but no word of another."""
    return len(read) == len(true) and all(
        bool(a) == bool(b) and Levenshtein.distance(a, b) <= min(max(len(b) // 4, 1), 2)
        for a, b in zip(read, true, strict=True)
    )


def score(program: str, engine: str, seed: int) -> Counter[str]:
    bill, picture = bill_of(seed)
    with tempfile.TemporaryDirectory() as folder:
        cv2.imwrite(file := str(Path(folder, "bill.jpg")), picture, [cv2.IMWRITE_JPEG_QUALITY, 80])
        command = [program, "ocr", file, "--format", "csv", "--engine", engine, "--device", "cpu", "--jobs=1"]
        text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rows, items = (
        [["".join(cell.split()).removeprefix("'") for cell in row] for row in each]
        for each in (csv.reader(io.StringIO(text)), bill.items)
    )
    placed = [any(is_in_place(row, item) for row in rows) for item in items]
    exact = [item in rows for item in items]
    if not all(placed):
        print(f"{bill.kind} {seed}: {sum(placed)} of {len(items)} items are in place", flush=True)
    return Counter(
        {
            "pages": 1,
            "pages with every item in its cells": all(placed),
            "pages with every item read exactly": all(exact),
            "items": len(items),
            "items in their cells": sum(placed),
            "items read exactly": sum(exact),
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nick", default="build/bin/nick", help="the program")
    parser.add_argument("--engine", default="auto")
    parser.add_argument("--first", type=int, default=1000, help="the seed of the first page")
    parser.add_argument("--count", type=int, default=200)
    args = parser.parse_args()
    counts = on_all_cores(partial(score, args.nick, args.engine), range(args.first, args.first + args.count))
    for name, count in sum(counts, Counter[str]()).items():
        print(f"{name}: {count}")


if __name__ == "__main__":
    main()
