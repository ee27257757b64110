# SPDX-License-Identifier: Apache-2.0
"""Single lines in many typefaces, as a press, a typewriter or a printer of dots would put them on paper."""

import functools
import string
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from chance import Array, Dice, blurred
from PIL import Image, ImageDraw, ImageFont
from writing import FONTS, PRINT, SCRIPT, word

from reader.prose import FIGURES, Author

# A line is drawn at twice the size at which the network sees it. Its capitals are about this high.
SHAPE, ASCENT = (72, 432), 41
ROMAN = ["LiberationSerif*", "NimbusRoman*", "C059*", "P052*", "URWBookman*", "EBGaramond12-[RI]*", "OldStandard*"]
ROMAN += [
    "DejaVuSerif*",
    "cmun[rb][mx].*",
    "cmunorm.*",
    "cmunti.*",
    "LinLibertine_R*",
    "Caladea*",
    "PTF*",
    "FreeSerif*",
]
SANS = ["LiberationSans*", "NimbusSans*", "DejaVuSans[.C-]*", "Roboto-[RBM]*", "RobotoCondensed*", "URWGothic*"]
SANS += ["Carlito*", "OpenSans*", "PT[SN]*", "LinBiolinum_R*", "Go-[RBM][eo][gld]*", "cmunss*"]
TYPEWRITER = ["NimbusMonoPS-Regular*", "NimbusMonoPS-Bold.*", "Courier Prime.*", "Courier Prime Bold.*", "FreeMono.*"]
TYPEWRITER += ["cmunt[tb].*", "cmunbtl.*", "Go-Mono.*", "PTM55*"]
MONO = [*TYPEWRITER, "LiberationMono*", "DejaVuSansMono*", "Inconsolata*", "OCRB.*", "Anonymous Pro*"]
# Each with the size of its grid.
BITMAPS = {"5x7": 7, "5x8": 8, "6x9": 9, "6x10": 10, "6x13": 13, "6x13B": 13, "7x13": 13, "7x14B": 14, "8x13": 13}
BITMAPS |= {"8x16": 16, "9x15": 15, "9x18B": 18, "10x20": 20, "12x24": 24, "clR6x8": 8, "clR8x8": 8, "clR7x12": 12}
BITMAPS |= {f"ter-u{size}{weight}_unicode": size for size in (16, 20, 24) for weight in "nb"}
ACCENTS = {"a": "ààâäá", "e": "éééèê", "i": "îí", "o": "ôöó", "u": "ùüüú", "c": "ç", "n": "ñ", "E": "É"}


@dataclass
class Print:
    """How far ink covers each pixel, as it was meant and as it came out."""

    meant: Array
    printed: Array
    text: str = ""  # empty if it is not in the Latin script


@functools.cache
def files_of(pattern: str) -> list[Path]:
    if found := sorted(file for file in FONTS.rglob(pattern) if file.suffix in (".otf", ".ttf", ".gz")):
        return found
    raise SystemExit(f"No font matches {pattern}. doc/training.md lists the packages that are needed.")


@functools.cache
def font_with(file: Path, ascent: int) -> ImageFont.FreeTypeFont:
    height = -ImageFont.truetype(str(file), 100).getbbox("Hd", anchor="ls")[1]
    return ImageFont.truetype(str(file), 100 * ascent / np.clip(height, 55, 85))


@functools.lru_cache(60000)
def glyph(font: ImageFont.FreeTypeFont, text: str) -> tuple[Array, int, int, float]:
    """Its ink, the corner of that from the pen's place on the baseline, and the advance."""
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    image = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(image).text((-left, -top), text, 255, font, anchor="ls")
    return np.asarray(image), left, top, font.getlength(text)


def text_of(dice: Author, figures: float) -> str:
    """It has more stops and signs than running text, since those are lost first. Some words mean nothing."""
    words, is_foreign, is_upper = (
        dice.prose(2).split()[dice.whole(0, 9) :] + ["of"],
        dice.chance(0.2),
        dice.chance(figures),
    )
    for i in range(len(words)):
        if dice.chance(figures):
            words[i] = dice.pick([""] * 12 + [*"--+@#*"]) + dice.figure(
                dice.pick([*FIGURES, "amount", "amount"]), dice.whole(0, 999)
            )
        elif dice.chance(0.12):
            words[i] = "".join(dice.pick(string.ascii_letters + "0123456789") for _ in range(dice.whole(1, 6)))
        if dice.chance(0.15):
            words[i] += dice.pick([*"..,,::;-", " :", " -", " ,", " .", "'s", dice.pick(string.punctuation)])
    text = " ".join(each + " " * dice.pick([0] * 12 + [1, 4]) for each in words[:14])
    text = "".join(dice.pick(ACCENTS.get(each, each)) if is_foreign and dice.chance(0.2) else each for each in text)
    return text.upper() if is_upper else text


def composed(dice: Dice, font: ImageFont.FreeTypeFont, sorts: list[str], size: tuple[int, int], rough: float) -> Print:
    """With `rough`, each letter is struck at its own height and with its own force."""
    (rows, columns), unit = size, size[0] / SHAPE[0]
    layers = np.zeros((2, 3 * rows, columns + 6 * rows), np.float32)
    x, baseline = 2 * rows + unit * dice.between(0, 5), rows + unit * dice.between(51, 57)
    end, text = 2 * rows + columns * dice.pick([0.99] * 4 + [dice.between(0.1, 0.5)]), ""
    tracking = unit * dice.pick([0, 0, dice.between(-2.5, 1), dice.between(0, 6)])
    # A thermal head hardly heats up for a small dot.
    of_dots = dice.pick([1, 1, dice.scale(0.2, 0.9)])
    for sort in sorts:
        ink, left, top, advance = glyph(font, sort)
        y, start = round(baseline + top + dice.normal(1.2 * rough)), round(x + left + dice.normal(rough))
        if start + ink.shape[1] > end and text:
            break
        place = layers[:, max(y, 0) : y + len(ink), max(start, 0) : start + ink.shape[1]]
        ink = ink[: place.shape[1], : place.shape[2]] / np.float32(255)
        force = 1 - rough * (dice.between(0, 1) ** 2 * 0.7 + dice.normal(0.25) * np.linspace(-1, 1, len(ink))[:, None])
        share = min(of_dots * dice.scale(0.7, 1.4), 1) if of_dots < 1 and sort in ".,:" else 1
        np.maximum(place, [ink, ink * np.clip(force * share, 0.12, 1)], out=place, casting="unsafe")
        x, text = x + advance + tracking, text + sort
    meant, printed = layers[:, rows : 2 * rows, 2 * rows : 2 * rows + columns]
    return Print(meant, printed, " ".join(text.split()))


def widened(cover: Array, way: int = cv2.INTER_LINEAR) -> Array:
    return cv2.resize(cover, SHAPE[::-1], interpolation=way)


def typeset(dice: Author, patterns: list[str], rough: float = 0, figures: float = 0) -> Print:
    files = files_of(dice.pick(patterns))
    upright = [file for file in files if not any(part in file.name for part in ("Ital", "Obli"))]
    font = font_with(
        dice.pick(upright if upright and dice.chance(0.7) else files), ASCENT + dice.pick([-9, -5, -3, -1, 0, 3])
    )
    stretch = dice.pick([1, dice.scale(0.7, 1.25)])
    line = composed(
        dice,
        font,
        list(text_of(dice, figures or dice.pick([0.05, 0.05, 0.5]))),
        (SHAPE[0], round(SHAPE[1] / stretch)),
        rough,
    )
    return Print(widened(line.meant), widened(line.printed), line.text)


def foreign(dice: Dice) -> Print:
    """Other scripts, and handwriting. The network need not mend them much, but it must not spoil them."""
    pattern, alphabet = dice.pick([PRINT[3], PRINT[3], *PRINT[9:], PRINT[-1], *SCRIPT[:4]])
    font = font_with(dice.pick(files_of(pattern)), dice.pick([30, 35, 40]))
    return replace(composed(dice, font, [word(dice, alphabet) + " " for _ in range(9)], SHAPE, 0), text="")


def typewritten(dice: Author) -> Print:
    """The ribbon spreads its ink, which fills the letters, and shows its weave."""
    line = typeset(dice, TYPEWRITER * 3 + MONO, dice.between(0.2, 1))
    spread = blurred(line.printed, dice.between(1, 2.6))
    weave = 1 + dice.between(0.05, 0.4) * dice.clouds(SHAPE, dice.scale(1.8, 4))
    line.printed = np.clip(spread * weave * dice.scale(1.2, 4.5) - dice.between(0, 0.25), 0, 1)
    return line


def dotted(dice: Author) -> Print:
    """As from a thermal head or from pins, of which some may be dead."""
    if dice.chance(0.6):
        name, grid = dice.pick(list(BITMAPS.items()))
        font = bitmap_font(name, grid)
        rows = round(-font.getbbox("H", anchor="ls")[1] * SHAPE[0] / ASCENT * dice.between(0.92, 1.08))
        size = rows, round(rows * SHAPE[1] / SHAPE[0] * dice.scale(0.8, 1.6))
        line = composed(dice, font, list(text_of(dice, 0.5)), size, 0)
        dots = line.printed
        soft = blurred(widened(line.meant, cv2.INTER_NEAREST_EXACT), 0.42 * SHAPE[0] / rows)
        meant = np.clip((soft - 0.4) * 6 + 0.5, 0, 1)
    else:
        line, rows = typeset(dice, MONO + SANS, figures=0.5), dice.whole(20, 44)
        meant, size = line.meant, (rows, round(rows * SHAPE[1] / SHAPE[0]))
        dots = (cv2.resize(meant, size[::-1], interpolation=cv2.INTER_AREA) > dice.between(0.25, 0.45)).astype("f4")
    for shape, share in ((1, size[1]), 0.12), ((rows, 1), 0.1):
        is_weak = dice.numbers.random(shape) < share * dice.between(0, 1) * dice.chance(0.5)
        dots = dots * np.where(is_weak, dice.between(0, 0.6), 1).astype(np.float32)
    dots = dots * np.clip(1 - dice.between(0, 0.4) * abs(dice.noise(size)), 0, 1)
    printed = widened(dots, cv2.INTER_NEAREST_EXACT)
    if rows < 30 and dice.chance(0.6):
        y, x = (
            (np.arange(side, dtype="f4") + 0.5) * count / side % 1 - 0.5
            for side, count in zip(SHAPE, size, strict=True)
        )
        printed *= np.hypot(y[:, None], x * dice.pick([1, 1, 0])) < dice.between(0.3, 0.55)
    return Print(meant, np.minimum(blurred(printed, dice.between(0.5, 1.2)) * dice.scale(1, 2), 1), line.text)


@functools.cache
def bitmap_font(name: str, grid: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files_of(f"{name}.pcf.gz")[0]), grid, layout_engine=ImageFont.Layout.BASIC)


def recut(dice: Dice, line: Print) -> Print:
    """Bends the letters a little, so that they stand for the typefaces that are not here."""
    y, x = np.mgrid[: SHAPE[0], : SHAPE[1]].astype(np.float32)
    size = dice.scale(9, 25)
    x, y = (each + dice.between(0, 0.07) * size * dice.clouds(SHAPE, size).clip(-1.5, 1.5) for each in (x, y))
    meant, printed = (cv2.remap(each, x, y, cv2.INTER_LINEAR) for each in (line.meant, line.printed))
    return Print(meant, printed, line.text)


def any_line(dice: Author) -> Print:
    kind = dice.between(0, 1)
    if kind < 0.44:
        return dice.pick([typewritten, dotted])(dice)
    return foreign(dice) if kind < 0.5 else typeset(dice, dice.pick([ROMAN] * 3 + [SANS] * 3 + [MONO]))
