# SPDX-License-Identifier: Apache-2.0
"""Samples from the module's own analysis and reading of a picture, labelled from the truth about its page."""

from pathlib import Path

import numpy as np
from chance import Array, Dice
from rapidfuzz.distance import LCSseq, Levenshtein

from reader import probe
from reader.capture import Capture
from reader.layout_samples import UNKNOWN, Sample, labelled
from reader.page import BAR, SIGNS, Page

# A reading is worth keeping if this share of its characters is right.
ENOUGH = 0.3
# The share of the pictures that the slower neural engine reads too.
WITH_NEURAL = 0.3


class Truth:
    def __init__(self, page: Page, capture: Capture) -> None:
        self.page, self.capture = page, capture
        self.boxes = np.array([word.box for word in page.words])
        self.sizes = np.array([word.type.size if word.type else page.size for word in page.words])
        self.middles = np.array([word.baseline for word in page.words]) - 0.3 * self.sizes

    def overlaps(self, places: Array) -> tuple[Array, Array]:
        """How far each stretch of a line runs through each word of its size, and the ends of those stretches."""
        ends = self.capture.on_page(places[:, :4].reshape(-1, 2, 2))
        (left, first), (right, last) = ends[:, 0].T[..., None], ends[:, 1].T[..., None]
        along = np.minimum(right, self.boxes[:, 2] + 0.2 * self.sizes) - np.maximum(
            left, self.boxes[:, 0] - 0.2 * self.sizes
        )
        level = first + (last - first) * np.clip((self.boxes[:, [0, 2]].mean(1) - left) / (right - left + 1e-3), 0, 1)
        ratio = places[:, 4:] / self.capture.scale / self.sizes
        fits = (abs(level - self.middles) < 0.45 * self.sizes) & (ratio > 0.3) & (ratio < 1.8)
        return np.maximum(along, 0) * (fits & (not self.page.hides_words)) / (right - left + 1e-3), ends

    def lies_on(self, ends: Array, boxes: list[tuple[float, float, float, float]]) -> Array:
        middles, corners = ends.mean(1)[:, None], np.array(boxes).reshape(-1, 4)
        return ((middles > corners[:, :2]) & (middles < corners[:, 2:])).all(2).any(1)


def text_sample(answer: probe.Answer, name: str, truth: Truth) -> Sample:
    page, places = truth.page, answer[f"{name} places"]
    overlaps, ends = truth.overlaps(places)
    overlaps *= [BAR not in word.text for word in page.words]
    is_text, is_read = overlaps.sum(1) > 0.4, np.full(len(places), UNKNOWN)
    for i, text in enumerate(answer.texts[f"{name} places"]):
        if text:
            true = "".join(page.words[k].text for k in np.flatnonzero(overlaps[i] > 0.1))
            is_read[i] = is_text[i] and LCSseq.similarity(text.lower(), true.lower()) >= ENOUGH * len(text)
    is_long = ends[:, 1, 0] - ends[:, 0, 0] > 2 * page.size
    is_signature = truth.lies_on(ends, [box for kind, box in page.art if kind == "signature"])
    labels = np.stack([is_text | (is_signature & is_long), is_read], 1)
    labels[truth.lies_on(ends, [word.box for word in page.words if word.upwards])] = UNKNOWN
    return {
        "features": answer[f"{name} features"].astype(np.float16),
        "neighbours": answer[f"{name} neighbours"].astype(np.int16),
        "labels": labels.astype(np.int8),
    }


def sign_sample(build: Path, page: Page, picture: Array, capture: Capture) -> Sample | None:
    answer, truth = probe.of_signs(build, picture), Truth(page, capture)
    if not answer.has("sign boxes"):
        return None
    corners = capture.on_page(answer["sign boxes"].reshape(-1, 2, 2)).reshape(-1, 1, 4)
    found, true = (each[..., 2:] - each[..., :2] for each in (corners, truth.boxes))
    is_same = (abs(corners - truth.boxes).max(2) < 0.25 * truth.sizes) & (found > 0.6 * true - 0.05 * page.size).all(2)
    kinds = np.array([SIGNS.get(word.text.replace(BAR, "") or BAR, 0) for word in page.words])
    labels = (is_same * kinds).max(1)
    # A sign at the end of a word, or in it, looks no different from one with a narrow space beside it.
    with_signs = [word.box for word in page.words if len(word.text) > 1 and {*word.text} & ({*SIGNS} - {BAR})]
    labels[(labels == 0) & truth.lies_on(corners.reshape(-1, 2, 2), with_signs)] = UNKNOWN
    return {"features": answer["sign features"].astype(np.float16), "labels": labels.astype(np.int8)}


def choice_sample(answer: probe.Answer, truth: Truth) -> Sample:
    """A label is how many more characters Tesseract has wrong than the neural engine."""
    overlaps, ends = truth.overlaps(answer["choice places"])
    lengths = (ends[:, 1, 0] - ends[:, 0, 0])[:, None]
    covered = overlaps * lengths > 0.5 * np.minimum(lengths, truth.boxes[:, 2] - truth.boxes[:, 0] + 0.4 * truth.sizes)
    texts, leads = answer.texts["choice places"], []
    for own, first, second in zip(covered, texts[::2], texts[1::2], strict=True):
        words = sorted((truth.page.words[k] for k in np.flatnonzero(own)), key=lambda word: word.box[0])
        true = " ".join(word.text for word in words if BAR not in word.text)
        # A signature has no true text, so of two readings of it, the shorter is no better.
        leads.append(
            (Levenshtein.distance(first, true) - Levenshtein.distance(second, true)) * (bool(true) or not second)
        )
    differs = np.array(leads) != 0
    return {"features": answer["choice features"][differs].astype(np.float16), "labels": np.array(leads)[differs]}


def layout_sample(build: Path, answer: probe.Answer, truth: Truth, dice: Dice) -> Sample:
    overlaps, _ = truth.overlaps(answer["found places"])
    owners = np.where(overlaps.sum(1) > 0.4, overlaps.argmax(1), UNKNOWN)
    # The text network drops most of the stray words.
    kept = np.flatnonzero((owners >= 0) | (dice.numbers.random(len(owners)) < 0.05) | (np.arange(len(owners)) == 0))
    found = answer["found words"][kept], [answer.texts["found places"][i] for i in kept], owners[kept]
    sample = labelled(build, truth.page, dice, found, (answer["found bounds"], answer["found rules"], np.zeros((0, 4))))
    # A word that matches no true one is often a piece of one, and must not teach the network to make holes in a block.
    is_stray = sample["roles"] == UNKNOWN
    sample["labels"][np.tile(is_stray[:, None] | is_stray[sample["neighbours"]], 2)] = UNKNOWN
    return sample


def samples_of(build: Path, page: Page, picture: Array, capture: Capture, dice: Dice) -> dict[str, list[Sample]]:
    """By the name of the network."""
    answer, truth = probe.of_picture(build, picture, dice.chance(WITH_NEURAL)), Truth(page, capture)
    choices = [choice_sample(answer, truth)] if answer.has("choice places") else []
    return {
        "text": [
            text_sample(answer, name, truth) for name in ("line", "word", "neural") if answer.has(f"{name} places")
        ],
        "choice": [each for each in choices if len(each["labels"])],
        "layout": [layout_sample(build, answer, truth, dice)]
        if answer.has("found places") and not page.hides_words
        else [],
    }
