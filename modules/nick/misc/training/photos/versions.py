# SPDX-License-Identifier: Apache-2.0
"""Prints a page twice, with small changes all over the second copy."""

from dataclasses import replace

import cv2
import numpy as np
from chance import Array, Dice
from reader.capture import add_art, letters, printed
from reader.page import BAR, Page, Role, Word

from photos.faces import scribbled

DIGITS = "0123456789"


def spelt(word: Word, text: str) -> list[Word]:
    """A word for each character, so that those before a changed one stay exactly where they are."""
    assert word.type
    line, x = Page(0, 0, 0, roles=[Role.PARAGRAPH]), word.box[0]
    for character in text:
        line.write(character, x, word.baseline, word.type)
        x += word.type.width(character)
    return line.words


def retyped(dice: Dice, word: Word) -> tuple[list[Word], list[Word]]:
    """The word, or a number in its place, before and after a change."""
    text = word.text
    if dice.chance(0.5):
        text = "".join(dice.pick(DIGITS + ",.") for _ in range(max(len(text) * 3 // 4, 1)))
    at = dice.whole(0, len(text) - 1)
    kind = DIGITS if text[at] in DIGITS + ",." else "abcdefghkmnopqrstuvwxyz"
    other = dice.pick([each.upper() if text[at].isupper() else each for each in kind if each != text[at].lower()])
    other = dice.pick([other] * 12 + [text[at]] * 8 + [" "])
    changed = dice.pick([text[:at] + other + text[at + 1 :]] * 20 + ["", text[1:], text[:-1]])
    if dice.chance(0.15):  # a sign comes or goes, and all else stays in its place
        signed = spelt(word, dice.pick("---–+(") + text)
        return (signed, signed[1:]) if dice.chance(0.5) else (signed[1:], signed)
    return spelt(word, text), spelt(word, changed)


def layer_of(dice: Dice, kind: str, high: int, wide: int, size: float) -> Array:
    """The light that a note or a piece of art leaves, in colour."""
    if kind == "ring":  # around a word, or a part of a stamp's rim
        ring, width = np.full((high, wide, 3), 255, np.uint8), int(size * dice.between(0.05, 0.2)) + 1
        axes = [max(side // 2 - width, 1) for side in (dice.pick([high, wide]), high)]
        start, turn = dice.whole(0, 360), dice.pick([360, dice.whole(150, 360)])
        cv2.ellipse(ring, (wide // 2, high // 2), axes, 0, start, start + turn, (0, 0, 0), width, cv2.LINE_AA)
        return ring / np.float32(255)
    if kind == "note":
        note: Array = scribbled(dice, (high, wide), 1)[0] / np.float32(255)
        return note
    layer = np.ones((high, wide, 3), np.float32)
    add_art(dice, layer, kind, (0, 0, wide, high), 1, size)
    return layer


def annotate(dice: Dice, sheet: Array, size: float) -> None:
    """Adds a stamp, a signature, a note, a tick, a ring or a stroke."""
    x, y = (dice.whole(0, side - 1) for side in sheet.shape[1::-1])
    kind = dice.pick(
        ["stamp", "signature", "signature", "note", "note", "tick", "stroke", "bar", "logo", "ring", "ring"]
    )
    part = sheet[y : y + int(size * dice.scale(1, 7)), x : x + int(size * dice.scale(3, 14))]
    if min(part.shape[:2]) < size:
        return
    if kind in ("tick", "stroke", "bar"):
        layer: Array = np.ones((*part.shape[:2], 3), np.float32)
        tick = dice.pick(
            [[(0.1, 0.5), (0.35, 0.9), (0.9, 0.1)], [(0.1, 0.1), (0.9, 0.9), (0.5, 0.5), (0.9, 0.1), (0.1, 0.9)]]
        )
        points = (
            np.array(tick if kind == "tick" else [(0.5, 0.5), (dice.between(1.2, 3), 0.5 + dice.normal(0.1))]) * size
        )
        width = size * (0.8 if kind == "bar" else dice.between(0.06, 0.14))
        cv2.polylines(layer, [points.astype(np.int32)], False, (0, 0, 0), int(width) + 1)
    else:
        layer = layer_of(dice, kind, part.shape[0], part.shape[1], size)
    part *= 1 - (1 - layer[..., 1]) * dice.between(0.6 if kind == "stroke" else 0.3, 1)


def pencilled(dice: Dice, sheet: Array, size: float) -> Array:
    """A copy with some pale signatures, notes and stamps."""
    copy = sheet.copy()
    for _ in range(dice.whole(3, 8)):
        high, wide = int(size * dice.scale(1.5, 4)), int(size * dice.scale(4, 12))
        layer = layer_of(dice, dice.pick(["signature"] * 4 + ["stamp", "note", "ring"]), high, wide, size)
        top, left = (dice.whole(0, max(side - own, 0)) for side, own in zip(copy.shape, (high, wide), strict=True))
        part, dark = copy[top : top + high, left : left + wide], 1 - layer.min(2)
        part *= 1 - (dark / (dark.max() + 1e-3))[: len(part), : part.shape[1]] * dice.between(0.2, 0.55)
    return copy


def versions_of(dice: Dice, page: Page, scale: float) -> tuple[Array, Array]:
    """Both are grey, from 0 to 1."""
    words: tuple[list[Word], list[Word]] = ([], [])
    for word in page.words:
        is_plain = word.type and not word.upwards and BAR not in word.text and word.text.isascii()
        for own, added in zip(
            words, retyped(dice, word) if is_plain and dice.chance(0.25) else ([word], [word]), strict=True
        ):
            own += added
    ground = printed(dice, replace(page, words=[], rules=[]), scale, False)[0][..., 1]
    sheets, strength = [], dice.pick([1, dice.between(0.5, 1)])
    for own in words:
        copy = replace(page, words=own)
        light = letters(copy, scale, True) * (1 - ground) if any(word.type and word.type.light for word in own) else 0
        sheets.append((ground + light) * (1 - strength * letters(copy, scale, False)))
    shared = np.ones_like(ground)
    for layer in [shared] * dice.pick([0, 2, 8]) + [sheets[1]] * dice.whole(1, 6):
        annotate(dice, layer, page.size * scale)
    return sheets[0] * shared, sheets[1] * shared
