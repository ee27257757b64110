# SPDX-License-Identifier: Apache-2.0
"""Makes the pages and the samples on all cores, and keeps them in a work folder."""

import multiprocessing
import pickle
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import cv2
from chance import Dice

from reader import documents, kinds
from reader.capture import Capture, take
from reader.kinds import compose
from reader.layout_samples import Sample, imitate
from reader.page import Page
from reader.picture_samples import samples_of, sign_sample

Result = TypeVar("Result")
Samples = dict[str, list[Sample]]
# Seeds from here on draw the pages that are fitted on as pictures. Small pages have more to teach for their time.
PICTURE_SEEDS, SIGN_SEEDS, SMALL = 1_000_000, 2_000_000, 0.3
# Four pictures in seven are of the kinds that have most signs and headlines, and most things that only look like text.
RICH = {1: kinds.checklist, 2: kinds.plate, 3: kinds.report, 4: kinds.magazine}
RICH_LAYOUTS = {
    **dict.fromkeys((1, 2, 3), kinds.report),
    4: kinds.rivers,
    5: kinds.newsletter,
    6: kinds.short_tables,
    7: kinds.reference,
    **dict.fromkeys((8, 9, 10, 11), kinds.magazine),
}  # of each thirty
RICH_IN_SIGNS = [
    None,
    *[kinds.checklist] * 2,
    kinds.form,
    kinds.statistics,
    kinds.invoice,
    kinds.application,
    kinds.receipt,
]
PAGES_OF_A_DOCUMENT, PAGES_IN_COLUMNS, TAKES_OF_COLUMNS = 1, 6, 3
NETWORKS = ("text", "choice", "layout")


def on_all_cores(make: Callable[[Any], Result], jobs: Sequence[Any]) -> list[Result]:
    with multiprocessing.get_context("spawn").Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        return pool.map(make, jobs, 4)


def stored(file: Path, make: Callable[[Any], Result], jobs: Sequence[Any]) -> list[Result]:
    if not file.exists():
        print(f"Making {file.stem}", flush=True)
        file.write_bytes(pickle.dumps(on_all_cores(make, jobs)))
    return pickle.loads(file.read_bytes())


def born_digital(work: Path, scored: bool) -> list[Page]:
    fetched = documents.fetch(work / "documents", documents.PACKAGES + documents.MORE_PACKAGES)
    files = [file for file in fetched if documents.is_scored(file) == scored]
    name = "scored documents" if scored else "fitted documents"
    read = partial(documents.read, most=PAGES_OF_A_DOCUMENT, in_columns=PAGES_IN_COLUMNS)
    return [page for some in stored(work / f"{name}.pickle", read, files) for page in some]


def picture_of(folder: Path, name: str, page: Page, dice: Dice) -> tuple[Path, Page, Capture]:
    """Taking the picture adds its stamps and signatures to the page."""
    record = folder / f"{name}.pickle"
    if not record.exists():
        picture, capture = take(page, dice)
        file = folder / (name + (".png" if capture.way in ("clean", "fax") else ".jpg"))
        folder.mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(file), picture, [cv2.IMWRITE_JPEG_QUALITY, dice.whole(45, 92)] if file.suffix == ".jpg" else [])
        record.write_bytes(pickle.dumps((file, page, capture)))
    return pickle.loads(record.read_bytes())


def from_picture(build: Path, work: Path, seed: int) -> Samples:
    page = compose(False, seed, SMALL, RICH.get(seed % 7))
    if not page.words:
        return {}
    page.hides_words = seed % 30 == 0
    file, page, capture = picture_of(work / "fitted", str(seed), page, Dice(seed))
    return samples_of(build, page, cv2.imread(str(file), cv2.IMREAD_UNCHANGED), capture, Dice(seed))


def with_signs(build: Path, work: Path, seed: int) -> Sample | None:
    page = compose(False, seed, SMALL, RICH_IN_SIGNS[seed % len(RICH_IN_SIGNS)])
    if not page.words:
        return None
    file, page, capture = picture_of(work / "signs", str(seed), page, Dice(seed))
    return sign_sample(build, page, cv2.imread(str(file), cv2.IMREAD_UNCHANGED), capture)


def sign_samples(build: Path, work: Path, pictures: int) -> list[Sample]:
    """These pictures need not be read, so there can be many more of them."""
    seeds = range(SIGN_SEEDS, SIGN_SEEDS + pictures)
    return [each for each in stored(work / "samples of signs.pickle", partial(with_signs, build, work), seeds) if each]


def from_truth(build: Path, job: tuple[int, Page | None]) -> Samples:
    seed, page = job
    sample = imitate(build, page or compose(False, seed, only=RICH_LAYOUTS.get(seed % 30)), Dice(seed))
    return {"layout": [sample] if sample else []}


def samples(build: Path, work: Path, pictures: int, layouts: int) -> Samples:
    """By the name of the network. None is from a page that is scored."""
    seeds = range(PICTURE_SEEDS, PICTURE_SEEDS + pictures)
    made = stored(work / "samples of pictures.pickle", partial(from_picture, build, work), seeds)
    if layouts:
        real = born_digital(work, False)
        real += [page for page in real if page.kind == "in columns"] * (TAKES_OF_COLUMNS - 1)
        jobs = list(enumerate([*[None] * layouts, *real]))
        made += stored(work / "samples of layouts.pickle", partial(from_truth, build), jobs)
    return {name: [each for some in made for each in some.get(name, [])] for name in NETWORKS}
