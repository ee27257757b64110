# SPDX-License-Identifier: Apache-2.0
"""Prints a sheet twice. In the second copy, some characters give way to ones of like shape."""

import functools
import string
from dataclasses import replace

import cv2
import numpy as np
from chance import Array, Dice, blurred
from PIL.ImageFont import FreeTypeFont
from reader.capture import printed
from reader.page import BAR, Page, Word, font_of
from reader.type_cases import MONO, ROMAN, SANS, files_of, font_with, glyph
from writing import PRINT, SCRIPT, word

from photos.versions import spelt

Versions = tuple[Array, Array, Array]  # both sheets, from 0 to 1, and the box of each replaced character
SIDE, SIZE = 512, 32  # of the sheet and of its usual type, in pixels
REPLACED = 0.14  # of the characters; more would raise the noise by which a difference is judged
LEAST = 0.012  # of the type's square: a smaller difference, such as an accent, cannot be told from a speck


@functools.lru_cache(2000)
def cover_of(font: FreeTypeFont, character: str) -> Array:
    """In the middle of a square, whose baseline is a quarter from its bottom."""
    ink, left, top, advance = glyph(font, character)
    side = 2 * round(font.size)
    shift = np.array([[1, 0, (side - advance) // 2 + left], [0, 1, side * 3 // 4 + top]], np.float32)
    return cv2.warpAffine(ink, shift, (side, side), flags=cv2.INTER_NEAREST) / np.float32(255)


def likeness_of(dice: Dice, font: FreeTypeFont, character: str, alphabet: str = "") -> str:
    """The nearest among a few other characters of its kind, or itself if none differs enough."""
    kinds = (string.digits, string.ascii_uppercase, alphabet)
    kind, own = next((each for each in kinds if character in each), character), cover_of(font, character)
    others = [dice.pick(kind) for _ in range(dice.pick([3, 7, 12]))]
    distances = [(float(np.abs(blurred(own - cover_of(font, each), 1)).sum()), each) for each in others]
    return min((each for each in distances if each[0] > LEAST * font.size**2), default=(0, character))[1]


def text_of(dice: Dice, alphabet: str, numbers: float) -> str:
    if not dice.chance(numbers):
        return word(dice, alphabet)
    return "".join(dice.pick(string.digits * 2 + ",.") for _ in range(dice.whole(1, 7)))


def crowded_sheets(dice: Dice) -> Versions:
    """They are full of numbers and words, in many typefaces."""
    pad, replaced = 10 * SIZE, []
    inks, ground = np.zeros((2, SIDE + 2 * pad, SIDE + 2 * pad), np.float32), np.ones((SIDE, 1), np.float32)
    faces = [(pattern, PRINT[0][1]) for pattern in ROMAN + SANS + MONO] * 2 + PRINT + SCRIPT
    (pattern, alphabet), numbers, y = dice.pick(faces), dice.pick([0.3, 0.8, 1, 1]), 0
    numbers *= dice.chance(0.5) or alphabet.isascii() or alphabet == PRINT[0][1]
    while y < SIDE:
        ascent = round(0.7 * SIZE * dice.pick([1] * 5 + [dice.scale(0.75, 1.4)] * 3 + [dice.scale(1.4, 4)]))
        font, leading = font_with(dice.pick(files_of(pattern)), ascent), round(ascent * dice.scale(1.5, 2.8))
        x, spacing = -dice.between(0, SIZE), dice.pick([0, 0, dice.between(-0.05, 0.2)]) * ascent
        while x < SIDE:
            for character in text_of(dice, alphabet, numbers):
                own, advance = cover_of(font, character), glyph(font, character)[3]
                corner = np.array([round(x + (advance - len(own)) / 2), y + ascent - len(own) * 3 // 4])
                part = inks[:, corner[1] + pad :, corner[0] + pad :][:, : len(own), : len(own)]
                like = likeness_of(dice, font, character, alphabet) if dice.chance(REPLACED) else character
                other = cover_of(font, like)
                if x < SIDE:
                    np.maximum(part, [own, other], out=part)
                if x < SIDE and like != character:
                    left, top, wide, high = cv2.boundingRect(np.uint8(np.maximum(own, other) > 0))
                    replaced.append(np.tile(corner, 2) + (left, top, left + wide, top + high))
                x += advance + spacing
            x += ascent * dice.pick([0.4, 0.5, dice.scale(0.5, 6)])
            if x < SIDE and dice.chance(0.03):  # a table's rule
                inks[:, pad + y - 4 : pad + y + leading, pad + int(x) - 7 :][..., : dice.whole(1, 3)] = 1
        if dice.chance(0.15):
            inks[:, pad + y + round(ascent * dice.between(1.1, 1.4)) :][:, : dice.whole(1, 3)] = 1
        if dice.chance(0.04):
            ground[max(y - ascent // 3, 0) :][:leading] = dice.pick([dice.between(0, 0.35), dice.between(0.6, 0.9)])
        y += leading
    inks = inks[:, pad:-pad, pad:-pad] * dice.pick([1, dice.between(0.7, 1)])
    first, second = ground + inks * ((ground < 0.45) - ground)
    return first, second, np.reshape(replaced, (-1, 4))


def numbered_pages(dice: Dice, page: Page, count: int) -> Versions:
    """So many of its words give way to numbers, if it has them."""
    words: tuple[list[Word], list[Word]] = ([], [])
    scale, replaced = SIZE / page.size, []
    plain = [i for i, own in enumerate(page.words) if not own.upwards and BAR not in own.text and len(own.text) > 1]
    chosen = set(dice.numbers.permutation(plain)[:count])
    for i, own in enumerate(page.words):
        first = second = [own]
        if own.type and i in chosen:
            number = "".join(dice.pick(string.digits) for _ in range(len(own.text) * 3 // 4))
            at = dice.whole(0, len(number) - 1)
            like = likeness_of(dice, font_of(own.type.font, SIZE), number[at])
            first = spelt(own, number)
            second = [*first[:at], spelt(own, number[:at] + like)[at], *first[at + 1 :]]
            boxes = np.array([first[at].box, second[at].box]) * scale
            replaced += [[*boxes.min(0)[:2], *boxes.max(0)[2:]]] * (like != number[at])
        words[0].extend(first)
        words[1].extend(second)
    seed = dice.whole(0, 2**30)  # both have the same pictures and ink
    one, other = (printed(Dice(seed), replace(page, words=each), scale, False)[0][..., 1] for each in words)
    return one, other, np.reshape(replaced, (-1, 4))
