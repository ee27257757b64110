# SPDX-License-Identifier: Apache-2.0
"""Pieces of whole documents, with real words, tables and formulas: the reader's pages, and those of real PDFs."""

import functools
import math
from pathlib import Path

import blocks
import cv2
import numpy as np
import pages
import pictures
import pypdfium2
import rare_pages
import wear
from blocks import Hand
from chance import Array, Dice
from pypdfium2 import raw
from reader import capture, documents, kinds
from reader.art import ARTISTS
from reader.page import Box, Page
from sheet import LIGHT, PICTURE, SIDE, SQUARE, UNSURE, Sheet
from wear import SHAPE
from writing import styles

# Small marks and shaded rows are most common in these.
RICH = [None] * 6 + [kinds.invoice, kinds.statistics, kinds.short_tables, kinds.checklist, kinds.report, kinds.form]
LONGEST = 3000  # pixels
# The reader is fitted and scored on other seeds.
FIRST_SEED = 3_000_000


def part_at(sheet: Sheet, box: Box, scale: float) -> Sheet:
    left, top, right, bottom = (max(round(side * scale), 0) for side in box)
    return sheet.part(left, top, right - left, bottom - top)


def add_art(dice: Dice, part: Sheet, name: str, size: float, has_words: bool) -> None:
    shape = part.grey.shape
    if name == "photo":
        part.grey *= pictures.photograph(dice, shape)
        part.flags |= PICTURE
        return
    dark = 1 - ARTISTS[name](dice, shape, size).reshape(*shape, -1).mean(2, np.float32)
    deepest = float(dark.max()) + 1e-6
    if name in ("tint", "panel") and not has_words and np.ptp(dark) == 0:
        blocks.fill(part, np.ones(shape, np.float32), deepest)
    elif name in ("tint", "panel", "squares", "feint"):
        part.grey *= 1 - dark
        part.flags |= LIGHT * (name == "panel" and has_words)
        part.flags[dark > dark.min()] |= UNSURE
    elif name == "waves":
        part.grey *= 1 - dark
    else:
        part.write(dark / deepest, deepest)
        part.flags |= PICTURE * (name == "halftone")


def drawn(dice: Dice, page: Page, scale: float, contrast: float) -> Sheet:
    dark, light = (capture.letters(page, scale, each) for each in (False, True))
    sheet, size = Sheet.blank(np.full(dark.shape, 255, np.float32)), page.size * scale
    middles = np.array([np.reshape(word.box, (2, 2)).mean(0) for word in page.words])
    for name, box in page.art:
        if min((part := part_at(sheet, box, scale)).grey.shape) >= (2 if name == "leader" else 8):
            add_art(dice, part, name, size, bool(((middles > box[:2]) & (middles < box[2:])).all(1).any()))
    sheet.paint(light, 255)
    sheet.mark(light)
    # A rule around a dark ground is a part of that ground.
    is_ground = sheet.flags & LIGHT != 0
    dark *= cv2.dilate(is_ground.astype(np.uint8), SQUARE, iterations=2) == 0
    sheet.write(dark, contrast * (blocks.uneven(dice, dark.shape, size) if dice.chance(0.25) else 1))
    sheet.flags[np.maximum(dark, light) > 0.5] &= ~np.uint8(UNSURE)
    return sheet


def rendered(source: tuple[str, int], scale: float) -> Sheet:
    """Text and thin lines are ink, and a plain ground near text is paper. The rest is not known."""
    page = pypdfium2.PdfDocument(source[0])[source[1]]

    def picture(grey_of_text: int | None = None) -> Array:
        for text in [] if grey_of_text is None else page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=8):
            raw.FPDFPageObj_SetFillColor(text, *[grey_of_text] * 3, 255)
        return np.asarray(cv2.cvtColor(page.render(scale).to_numpy(), cv2.COLOR_BGR2GRAY), np.float32)

    sheet, black, white = Sheet.blank(picture()), picture(0), picture(255)
    cover = (white - black) / 255
    # Where text hides the ground, that is taken from beside it.
    is_bare = (cover < 0.02).astype(np.float32)
    around = cv2.blur(black * is_bare, (15, 15)) / (cv2.blur(is_bare, (15, 15)) + 1e-4)
    ground = np.where(cover < 0.9, black / np.maximum(1 - cover, 0.1), around)
    closed = cv2.morphologyEx(ground, cv2.MORPH_CLOSE, SQUARE, iterations=3)
    lines = (1 - ground / (closed + 1)) * is_bare
    sheet.mark(np.maximum(cover, lines * (lines > 0.15) / np.maximum(cv2.dilate(lines, SQUARE), 0.15)))
    is_even = cv2.morphologyEx(closed, cv2.MORPH_GRADIENT, SQUARE) < 8
    count, areas = cv2.connectedComponents(is_even.astype(np.uint8), connectivity=4)
    amount, lead = (np.bincount(areas.ravel(), each.ravel(), count) for each in (cover, cover * (sheet.grey - ground)))
    is_light, is_paper = lead > 20 * amount, np.abs(lead) > 20 * amount + 1000
    is_light[0] = is_paper[0] = False
    sheet.flags[:] = LIGHT * is_light[areas] + UNSURE * ((closed < 250) & ~is_paper[areas])
    return sheet


def shade_lines(dice: Dice, sheet: Sheet, words: list[Box], size: float) -> None:
    """Some words, lines or rows get a tint, or are printed light on a dark band."""
    is_light = dice.chance(0.62)
    depth = dice.between(0.4, 0.97) if is_light else dice.between(0.12, 0.68)
    letters = dice.pick([1, 1, 1, dice.between(min(1.4 - depth, 1), 1)])
    for _ in range(dice.pick([1, 1, 2, 3, 6])):
        chosen = dice.pick(words)
        line = [box for box in words if box[1] <= (chosen[1] + chosen[3]) / 2 <= box[3]]
        own = dice.pick([[chosen], line, line, [box for box in line if box[0] >= chosen[0]]])
        reach = size * dice.pick([0.2, dice.scale(0.3, 3), dice.scale(3, 40)])
        left, right = int(max(min(b[0] for b in own) - reach, 0)), int(max(b[2] for b in own) + reach)
        top, bottom = int(min(b[1] for b in line)), math.ceil(max(b[3] for b in line))
        if bottom - top < 0.6 * size or (sheet.ink[top:bottom, left:right] > 0.5).mean() > 0.5:
            continue
        # The band ends before the lines above and below.
        full = np.flatnonzero((sheet.ink[:, left:right] > 0.3).sum(1) > 0.02 * (right - left))
        room = int(size * dice.scale(0.1, dice.pick([0.8, 0.8, 3]))) + 1
        top = max([top - room, 0, *(full[full < top - 1] + 2)])
        bottom = min([bottom + room, *(full[full > bottom + 1] - 1)])
        band = sheet.part(left, top, right - left, bottom - top)
        if band.grey.size == 0 or band.flags.any() or band.grey.max() < 250:
            continue
        if is_light:
            band.grey[:] = 255 * (1 - depth) + (255 - band.grey) * (letters - 1 + depth)
            band.flags |= LIGHT
        else:
            band.grey *= 1 - depth


@functools.cache
def real_documents(folder: Path) -> list[Page]:
    return [
        page for file in documents.fetch(folder) if not documents.is_scored(file) for page in documents.read(file, 2)
    ]


@functools.lru_cache(1)
def whole(folder: Path, seed: int) -> tuple[Sheet, Array, float]:
    """A page with the boxes of its words and the size of its type, in pixels."""
    dice = Dice(11, seed)
    page = kinds.compose(False, FIRST_SEED + seed, 0.4, dice.pick(RICH))
    page = dice.pick(real_documents(folder)) if dice.chance(0.3) or not page.words else page
    scale = min(dice.scale(14, 64) / page.size, LONGEST / max(page.width, page.height))
    sheet = rendered(page.source, scale) if page.source else drawn(dice, page, scale, 1 - dice.scale(0.02, 0.4))
    return sheet, np.array([word.box for word in page.words]) * scale, page.size * scale


def taken(dice: Dice, sheet: Sheet, size: float) -> pages.Labelled:
    if dice.chance(0.1):  # never printed
        return pages.finish(dice, sheet, 0, 0)
    sheet.grey *= dice.between(0.75, 1)
    if dice.chance(0.1):
        wear.defocus(dice, sheet, min(size / dice.between(6, 14), 5))
        return rare_pages.photographed(dice, sheet, dice.scale(0.35, 0.9))
    if dice.chance(0.08) and size > 22:
        return rare_pages.photographed(dice, wear.lay_on_desk(dice, sheet, pictures.photograph(dice, SHAPE)), 0.5)
    faintest = wear.fade(dice, sheet) if dice.chance(0.12) else 1
    return pages.used(dice, sheet, Hand(1.2 * size, dice.pick(styles(False)), 0.85 * faintest), False, False)


def piece(folder: Path, seed: int) -> pages.Labelled:
    """The real PDFs are kept in `folder`. Four seeds share a page, and are all even or all odd, for two processes."""
    dice, (page, words, size) = Dice(12, seed), whole(folder, seed // 8 * 2 + seed % 2)
    middle = dice.pick(list(words))[:2] + SIDE / 4 * dice.noise((2,))
    left, top = np.clip(middle - SIDE / 2, 0, np.maximum(np.subtract(page.grey.shape[::-1], SIDE), 0)).astype(int)
    part, sheet = page.part(left, top, SIDE, SIDE), Sheet.blank(np.full(SHAPE, 255, np.float32))
    for name, plane in vars(part).items():
        getattr(sheet, name)[: len(plane), : plane.shape[1]] = plane
    inside = [box for box in (words - [left, top] * 2).tolist() if min(box) > 0 and max(box) < SIDE]
    if inside and dice.chance(0.7):
        shade_lines(dice, sheet, inside, size)
    return taken(dice, sheet, size)
