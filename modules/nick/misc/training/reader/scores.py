# SPDX-License-Identifier: Apache-2.0
"""Compares what was read with the truth about a page."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein

from reader.capture import Capture
from reader.page import BAR, SIGNS, Page, Role

Result = dict[str, Any]


def words_of(text: str) -> list[str]:
    return text.lower().replace("’", "'").split()


def error_of(text: str, truth: str) -> float:
    read, true = (" ".join(words_of(each)) for each in (text, truth))
    return 100 * min(Levenshtein.distance(read, true) / len(true), 1)


def disorder_of(text: str, truth: str) -> float:
    """The share of the rightly read words that stand in the wrong order."""
    read, true = words_of(text), words_of(truth)
    right = (Counter(read) & Counter(true)).total()
    return 100 * (right - LCSseq.similarity(read, true)) / max(right, 1)


def errors(page: Page, text: str, plain: str) -> dict[str, float]:
    truth = page.text()
    return {
        "error": error_of(text, truth),
        "plain": error_of(plain, truth),
        "order": disorder_of(text, truth),
        "plain order": disorder_of(plain, truth),
    }


def covered(page: Page, capture: Capture, boxes: list[list[int]]) -> list[int]:
    """For each true word, the box of the picture that covers most of it, or -1."""
    if not boxes:
        return [-1] * len(page.words)
    x, y, width, height = np.array(boxes, np.float32).T
    corners = capture.on_page(np.stack([x, y, x + width, y, x + width, y + height, x, y + height], 1).reshape(-1, 4, 2))
    low, high, true = corners.min(1), corners.max(1), np.array([word.box for word in page.words])[:, None]
    shared = np.maximum(np.minimum(high, true[..., 2:]) - np.maximum(low, true[..., :2]), 0).prod(2)
    return np.where(shared.max(1) > 0.3 * (true[:, 0, 2:] - true[:, 0, :2]).prod(1), shared.argmax(1), -1).tolist()


def neighbours_of(cells: list[tuple[int, int, int, str]]) -> set[tuple[int, str, str]]:
    """Each filled cell with the next one in its row and in its column. A cell is its table, row, column and name."""
    pairs = set()
    for axis in (1, 2):
        lines = defaultdict(list)
        for cell in sorted(cells):
            lines[cell[0], cell[axis]].append(cell[3])
        pairs |= {(axis, a, b) for line in lines.values() for a, b in zip(line, line[1:], strict=False)}
    return pairs


def table_counts(page: Page, result: Result, read_as: list[int]) -> Counter[str]:
    """A cell is named by the true words in it, so that a misread letter does not count here."""
    cell_of = {
        cell["firstWord"] + i: number for number, cell in enumerate(result["cells"]) for i in range(cell["wordCount"])
    }
    true, found = defaultdict[int, str](str), defaultdict[int, str](str)
    for number, word in enumerate(page.words):
        if any(map(str.isalnum, word.text)):
            true[word.cell] += f"{number} "
            found[cell_of.get(read_as[number], -1)] += f"{number} "
    wanted = neighbours_of(
        [(page.cells[i].block, page.cells[i].row, page.cells[i].column, true[i]) for i in true if i >= 0]
    )
    places = [(cell["region"], cell["row"], cell["column"]) for cell in result["cells"]]
    got = neighbours_of([(places[i][0], places[i][1], places[i][2], found[i]) for i in found if i >= 0])
    counts = Counter(
        {"neighbouring cells, F1": 2 * len(wanted & got), "all neighbouring cells, F1": len(wanted) + len(got)}
    )
    if page.kind == "invoice" and wanted:
        counts.update({"invoices with every cell right": wanted <= got, "all invoices with every cell right": 1})
    return counts


def sign_counts(page: Page, capture: Capture, result: Result) -> Counter[str]:
    """Of the signs that stand alone. One that is joined to the word beside it is read too."""
    # The box of a thin dash may be a pixel or two off.
    boxes = [[x - 2, y - 2, width + 4, height + 4] for x, y, width, height in (word["box"] for word in result["words"])]
    read_as, kinds = covered(page, capture, boxes), [{*map(SIGNS.get, word["text"])} for word in result["words"]]
    true = [(SIGNS[word.text], i) for word, i in zip(page.words, read_as, strict=True) if word.text in {*SIGNS} - {BAR}]
    given = [i for i, word in enumerate(result["words"]) if word["text"] in SIGNS]
    return Counter(
        {
            "lone signs read": sum(i >= 0 and kind in kinds[i] for kind, i in true),
            "all lone signs read": len(true),
            "lone signs invented": sum(i not in read_as for i in given),
            "all lone signs invented": len(given),
        }
    )


def counts(page: Page, capture: Capture, result: Result, plain: str) -> Counter[str]:
    """Each count has its total under the same name after "all"."""
    read_as = covered(page, capture, [word["box"] for word in result["words"]])
    listed = covered(page, capture, [region["box"] for region in result["regions"] if region["type"] == "unread"])
    # Which of two equal words plain Tesseract has read is not known, so the count errs against the module.
    plain_words, found = Counter(words_of(plain)), Counter[str]()
    for word, read, unread in zip(page.words, read_as, listed, strict=True):
        text = words_of(word.text)[0]
        if text in plain_words and BAR not in text and any(map(str.isalnum, text)):
            found.update({"words lost in silence": read < 0 and unread < 0, "all words lost in silence": 1})
    if page.source:
        return found
    found += sign_counts(page, capture, result)
    if Role.TABLE in page.roles:
        found += table_counts(page, result, read_as)
    elif page.kind in ("book", "journal", "magazine", "newspaper", "letter", "typescript", "spread", "annotated"):
        found.update({"pages of prose with a table": bool(result["cells"]), "all pages of prose with a table": 1})
    return found
