# SPDX-License-Identifier: Apache-2.0
"""Trains the network that finds and reads raised and lowered type. See nick_ocr's layout/shifts.cpp."""

import string
import unicodedata
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from chance import Array, Dice
from photos.networks import UNet, fit
from torch import Tensor
from torch.nn import functional

from reader import corpus, worn_lines
from reader.prose import Author
from reader.type_cases import (
    ASCENT,
    MONO,
    ROMAN,
    SANS,
    SHAPE,
    Print,
    any_line,
    files_of,
    font_with,
    glyph,
    recut,
    text_of,
)

# The network's first output says where such type is. The second is for no character, and the others are for these.
ALPHABET = string.digits + string.ascii_lowercase + "+-,()[]/"
LINES, STEPS, BATCH = 160_000, 45_000, 16
LOOK_ALIKES = [
    *"““””‘’,,,,“”‘’\"'*°™®%%%^`´~,;†/",
    "**",
    "''",
    "°C",
    "’s",
    ",”",
    ".”",
    "”,",
    "’”",
    "%,",
    "gy",
    "59",
    "é",
    "É",
    "ü",
]
Sample = tuple[Array, str]


@dataclass
class Run:
    text: str
    size: float = 1
    rise: float = 0  # in ascents
    is_shift: bool = False
    is_joined: bool = False  # to the shift before it


def mark_of(dice: Dice) -> str:
    def number() -> str:
        return str(dice.whole(0, dice.pick([9, 9, 99, 99, 999])))

    return dice.pick(
        [number()] * 14
        + [dice.pick(["st", "nd", "rd", "th", "th", "e", "er", "re", "me", "es", "o"])] * 3
        + [dice.pick(string.ascii_lowercase)]
        + [
            dice.pick("--+") + number(),
            "-" + number(),
            number() + dice.pick(",,--") + number(),
            number() + "," + number(),
        ]
        + [dice.pick([f"[{number()}]", f"({number()})", number() + ")", number() + "+", f"{dice.pick('nikt')}-1"])]
    )


def fraction_of(dice: Dice) -> list[Run]:
    """One character of the font, or small figures beside a slash."""
    if dice.chance(0.6):
        return [Run(dice.pick("½½¼¾"), is_shift=True)]
    size, below = dice.between(0.55, 0.68), dice.pick([2, 3, 3, 4, 5, 8, 8, 8, 10, 16, 32])
    above = Run(str(dice.whole(1, below - 1)), size, 0.97 - size, True)
    return [above, Run("/", 1, 0, True, True), Run(str(below), size, 0, True, True)]


def runs_of(dice: Author) -> list[Run]:
    """Words with marks, and with all that could be taken for one."""
    size, rise, drop, runs = dice.between(0.54, 0.8), dice.between(0.38, 0.68), dice.between(0.12, 0.36), []
    for word in text_of(dice, dice.pick([0.05, 0.4])).split():
        word, kind = (
            word[-dice.whole(1, 7) :],
            dice.pick(["raised"] * 7 + ["lowered"] * 2 + ["alike"] * 12 + ["fraction", "other", "other", ""]),
        )
        gap, after = Run(" " * dice.chance(0.15), dice.between(0.3, 1)), Run(dice.pick([""] * 7 + [*".,);"]))
        if kind == "raised":
            mark = Run(mark_of(dice), size, rise, True)
            stop = Run(word + dice.pick([""] * 7 + [".", ".", ",", ",", ".”", "”", "’", ")", "?"]))
            runs += [mark, gap, Run(word)] if dice.chance(0.1) else [stop, gap, mark, after]
        elif kind == "lowered":
            mark = Run(dice.pick([str(dice.whole(0, 9))] * 7 + [mark_of(dice), dice.pick("ijknxt")]), size, -drop, True)
            runs += [Run(dice.pick([word, word.upper()])), mark, dice.pick([after, Run(dice.pick("OHCNSl"))])]
        elif kind == "fraction":
            runs += [
                Run(dice.pick(["", "", str(dice.whole(1, 30))])),
                *fraction_of(dice),
                dice.pick([after, Run('"'), Run("%")]),
            ]
        elif kind == "alike":
            sign = dice.pick(
                [Run(dice.pick(LOOK_ALIKES), dice.scale(0.95, 1.3), dice.normal(0.05) - 0.05)] * 7
                + [Run(dice.pick(["®", "TM", "*", "©", "†"]), size, rise)]
            )
            runs += dice.pick([[Run(word), sign], [Run(word), sign], [sign, Run(word)]])
        elif kind == "other":  # small type on the baseline, a label beside a field, or a word that has slipped
            label = Run(
                f" {''.join(dice.pick(string.ascii_letters[:30]) for _ in range(dice.whole(4, 8)))} ", size, rise
            )
            runs.append(
                dice.pick([Run(word.upper(), size), label, Run(word, dice.between(0.95, 1.1), dice.normal(0.2))])
            )
        else:
            runs.append(Run(word))
        runs.append(Run(" "))
    return runs


def with_shifts(dice: Author) -> Print:
    """What it has as meant are the boxes of the shifts, and its text is theirs."""
    file = dice.pick(files_of(dice.pick(dice.pick([ROMAN] * 4 + [SANS] * 3 + [MONO]))))
    ascent, (boxes, ink) = ASCENT + dice.whole(-12, 3), np.zeros((2, 3 * SHAPE[0], 3 * SHAPE[1]), np.float32)
    x, baseline, text = SHAPE[0] + dice.between(0, 9), SHAPE[0] + dice.between(50, 58), ""
    runs = runs_of(dice)
    if dice.chance(0.15):  # dirt or a fold has made the strip too high for its line, or put it beside that
        ascent = dice.whole(20, 36)
        baseline, runs = SHAPE[0] + dice.between(ascent + 4, 66), [run for run in runs if not run.is_shift]
    tracking, weight = dice.pick([0, 0, dice.between(-1.5, 2)]), dice.pick([1, 1, dice.between(1, 1.7)])
    for run in runs:
        font, own = font_with(file, round(ascent * run.size)), np.zeros(ink.shape, np.uint8)
        if run.is_shift and not run.is_joined and x + font.getlength(run.text) + 8 > SHAPE[0] + SHAPE[1]:
            break
        x -= run.is_joined * ascent * dice.between(0, 0.15)
        for character in run.text:
            cover, left, top, advance = glyph(font, character)
            place = own[round(baseline - run.rise * ascent + top) :, round(x + left) :][: len(cover), : cover.shape[1]]
            np.maximum(place, cover, out=place)
            x += advance + tracking
        left, top, wide, high = cv2.boundingRect(own)
        box = np.s_[top : top + high, left : left + wide]
        ink[box] = np.maximum(ink[box], np.minimum(own[box] * (weight if run.is_shift else 1) / 255, 1))
        boxes[box] += run.is_shift
        text += unicodedata.normalize("NFKC", run.text).replace("\N{FRACTION SLASH}", "/") * run.is_shift
        if x > SHAPE[0] + SHAPE[1]:
            break
    if boxes[:, SHAPE[0] + SHAPE[1] :].any():
        return with_shifts(dice)
    seen = np.s_[SHAPE[0] : 2 * SHAPE[0], SHAPE[0] : SHAPE[0] + SHAPE[1]]
    return Print(boxes[seen].clip(0, 1), ink[seen], text)


def samples_of(seed: int) -> list[Sample]:
    dice, other, samples = Author(False, 10, seed), np.zeros(SHAPE, np.float32), []
    for _ in range(1000):
        line = with_shifts(dice) if dice.chance(0.7) else Print(np.zeros_like(other), any_line(dice).printed)
        line = recut(dice, line) if dice.chance(0.5) else line
        samples.append((worn_lines.picture_of(dice, line, other), line.text))
        other = line.printed
    return samples


def losses_on(network: UNet, samples: list[Sample]) -> Tensor:
    """A row for each sample: how well its shifts are found, and how well they are read."""
    darkness, boxes = (torch.from_numpy(np.stack([picture for picture, _ in samples])) / 255).split(1, 1)
    with torch.autocast("cpu"):
        odds = network(darkness.contiguous(memory_format=torch.channels_last))
    boxes = functional.avg_pool2d(boxes, 2)
    found = functional.binary_cross_entropy_with_logits(odds[:, :1].float(), boxes, reduction="none")
    # Only the columns of a shift and their neighbours are read, so no character can stand elsewhere.
    columns, outside = odds[:, 1:].amax(2).float(), functional.max_pool1d(boxes.amax(2), 3, 1, 1) < 0.3
    columns = torch.cat([columns[:, :1] + 50 * outside, columns[:, 1:]], 1).log_softmax(1).permute(2, 0, 1)
    letters = torch.tensor([1 + ALPHABET.index(each) for _, text in samples for each in text], dtype=torch.long)
    lengths = [len(text) for _, text in samples]
    read = functional.ctc_loss(columns, letters, [len(columns)] * len(samples), lengths, reduction="none")
    return torch.stack([50 * found.mean((1, 2, 3)), read / 3], 1)


def train(effort: float) -> None:
    samples = [
        each for part in corpus.on_all_cores(samples_of, range(round(LINES * effort / 1000) + 1)) for each in part
    ]
    network = UNet(1, (24, 48, 64, 64), 3, (-3, 0, *[-4] * len(ALPHABET)))
    dice = Dice(11)
    fit(
        network,
        lambda: losses_on(network, [dice.pick(samples) for _ in range(BATCH)]).mean(0),
        round(STEPS * effort),
        0.01,
    )
    network.export("shifts", "train_reader.py")
