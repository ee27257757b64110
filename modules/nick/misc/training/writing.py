# SPDX-License-Identifier: Apache-2.0
"""Lines of print and of handwriting, as the share of each pixel that ink covers."""

import functools
import math
import string
from pathlib import Path

import cv2
import numpy as np
from chance import Array, Dice, Shape
from PIL import Image, ImageDraw, ImageFont

FONTS = Path("/usr/share/fonts")
# Lines are drawn once at this size, and scaled for each page.
HEIGHT, WIDTH = 128, 4096
LINES_PER_STYLE = 3
PENS = 160
LATIN = "eeeeettttaaaooonnniiisssrrhhlldcumfpgwybvkxjqzéüç"


def letters(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


PRINT = [
    ("Liberation*.ttf", LATIN),
    ("LiberationSerif*.ttf", LATIN),
    ("DejaVuS*.ttf", LATIN),
    ("DejaVuSerif*.ttf", letters(0x430, 0x44F) + letters(0x3B1, 0x3C9)),
    ("Nimbus*.otf", LATIN),
    ("C059*.otf", LATIN),
    ("P052*.otf", LATIN),
    ("URW*.otf", LATIN),
    ("EBGaramond12-[RI]*.otf", LATIN),
    ("*lankenburg*.ttf", LATIN[:-3]),
    ("NotoNaskhArabic-*.ttf", letters(0x627, 0x63A) + letters(0x641, 0x64A)),
    ("NotoSerifDevanagari-*.ttf", letters(0x915, 0x939)),
    ("NotoSerifHebrew-*.ttf", letters(0x5D0, 0x5EA)),
    ("NotoSerifThai-*.ttf", letters(0xE01, 0xE2E)),
    ("ipag*.ttf", letters(0x4E00, 0x4E0B) + letters(0x3042, 0x3093) + "書類読黒白紙頁駅議語職題"),
]
SCRIPT = [
    ("DancingScript*.otf", LATIN),
    ("Breip.ttf", LATIN),
    ("Ecolier-court.ttf", LATIN),
    ("KaushanScript*.otf", LATIN),
    ("Joscelyn*.otf", LATIN[:-3]),
    ("Z003*.otf", LATIN),
    ("NotoNastaliqUrdu-Regular.ttf", letters(0x627, 0x63A) + letters(0x641, 0x64A)),
]


def word(dice: Dice, alphabet: str) -> str:
    text = "".join(dice.pick(alphabet) for _ in range(dice.whole(1, 8)))
    if not alphabet.startswith(LATIN[:9]):
        return text
    if dice.chance(0.15):
        return dice.pick(["", "", "-", "+"]) + f"{dice.whole(0, 999)}{dice.pick('..,:')}{dice.whole(0, 99):02}"
    text = text.upper() if dice.chance(0.1) else text.capitalize() if dice.chance(0.2) else text
    return text + (dice.pick(".,.,.,.,——••" + string.punctuation) if dice.chance(0.25) else "")


def typeset(dice: Dice, font: Path, alphabet: str) -> Array:
    line = Image.new("L", (WIDTH, HEIGHT))
    text = " ".join(word(dice, alphabet) for _ in range(32))
    ImageDraw.Draw(line).text((0, 0.72 * HEIGHT), text, 255, ImageFont.truetype(str(font), 96), anchor="ls")
    return np.asarray(line)


def penned(dice: Dice, style: Dice) -> Array:
    """A hand that swings back and forth and up and down while it moves on, which makes loops, arches and tails."""
    line = np.zeros((HEIGHT, WIDTH), np.uint8)
    slant, body, pace = style.between(-0.1, 0.9), style.between(10, 20), style.between(18, 42)
    hairline, nib, angle = style.pick([1, 2, 2, 3, 4]), style.scale(1, 8) - 1, style.between(-1, 0.3)
    left = 10.0
    while left < WIDTH:
        swings = dice.whole(2, 14)
        time = np.linspace(0, swings, 24 * swings)
        reach = [[body * dice.pick([dice.between(0.4, 1.2)] * 4 + [3.1]) for _ in range(swings + 1)] for _ in "ud"]
        knots = np.vstack([reach, 0.45 * dice.noise((1, swings + 1))])
        up, down, loops = (np.interp(time, range(swings + 1), values) for values in knots)
        swing = np.sin(math.tau * time)
        y = swing * np.where(swing > 0, up, down)
        x = left + pace * (time + (0.2 + loops) * np.cos(math.tau * time)) + slant * y
        path = np.stack([x, HEIGHT / 2 - y], 1)
        for piece in np.split(path, sorted(dice.whole(1, len(path) - 1) for _ in range(dice.whole(0, 3)))):
            for offset in np.arange(0, nib + 0.1, 0.7):
                points = (piece + offset * np.array([math.cos(angle), math.sin(angle)])) * 16
                cv2.polylines(line, [points.astype(np.int32)], False, 255, hairline, cv2.LINE_AA, 4)
        if dice.chance(0.5):
            dot = (int(dice.pick(x.tolist())), dice.whole(15, 85))
            cv2.circle(line, dot, int(1 + (hairline + nib) / 2), 255, -1, cv2.LINE_AA)
        left = x[-1] + pace * dice.between(1, 3)
    return line


@functools.cache
def styles(by_hand: bool) -> list[list[Array]]:
    """A few lines in each font, or from each pen."""
    dice, found = Dice(by_hand), []
    for pattern, alphabet in SCRIPT if by_hand else PRINT:
        fonts = sorted(FONTS.rglob(pattern))
        if not fonts:
            raise SystemExit(f"No font matches {pattern}. doc/training.md lists the packages that are needed.")
        for font in fonts * math.ceil((12 if by_hand else 3) / len(fonts)):
            found.append([typeset(dice, font, alphabet) for _ in range(LINES_PER_STYLE)])
    return found + [[penned(dice, Dice(pen)) for _ in range(LINES_PER_STYLE)] for pen in range(PENS * by_hand)]


def written(dice: Dice, shape: Shape, size: float, style: list[Array], fullness: float = 0.9) -> Array:
    """Lines that are `size` pixels high. `fullness` is the chance that a line runs all the way across."""
    height = max(round(size), 4)
    width = max(round(WIDTH * height / HEIGHT * dice.scale(0.8, 1.15)), 8)
    if dice.chance(0.45 if size > 70 else 0.1):  # heavier than any of the fonts
        nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (dice.whole(3, 9),) * 2)
        style = [cv2.dilate(line, nib) for line in style[:2]]
    way = cv2.INTER_AREA if height < HEIGHT else cv2.INTER_LINEAR
    lines = [cv2.resize(line, (width, height), interpolation=way) for line in style]
    if height > HEIGHT:  # enlarged edges are made sharp again
        lines = [cv2.addWeighted(line, height / HEIGHT, line, 0, 128 - 128 * height / HEIGHT) for line in lines]
    cover = np.zeros((shape[0] + 2 * height, shape[1]), np.uint8)
    pitch = height * dice.scale(0.72, 1.7)
    for top in np.arange(height * dice.between(0.9, 1.3), max(shape[0], 1.31 * height), pitch):
        left, right = 0, shape[1]
        if not dice.chance(fullness):
            left, right = sorted((dice.whole(0, right) * dice.chance(0.5), dice.whole(0, right)))
        line = np.take(dice.pick(lines), np.arange(left, right) + dice.whole(0, width), 1, mode="wrap")
        place = cover[int(top) : int(top) + height, left:right]
        np.maximum(place, line[: len(place)], out=place)
    return cover[height:-height].astype(np.float32) / 255


def turned(cover: Array, degrees: float) -> Array:
    height, width = cover.shape
    return cv2.warpAffine(cover, cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1), (width, height))
