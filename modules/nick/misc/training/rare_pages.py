# SPDX-License-Identifier: Apache-2.0
"""Pages that are full of what ordinary pages seldom hold, and what the networks would otherwise erase."""

import itertools
import math

import blocks
import numpy as np
import pages
import pictures
import wear
from blocks import Hand
from chance import Dice, blurred
from sheet import LIGHT, PICTURE, SIDE, UNSURE, Sheet
from wear import SHAPE
from writing import styles, written


def halftone(dice: Dice, part: Sheet, hand: Hand) -> None:
    """A photograph in dots of full ink."""
    shape, pitch = part.grey.shape, dice.between(3.5, 9)
    tones = pictures.photograph(dice, shape) + dice.between(-0.1, 0.25)
    dots = np.clip(0.5 + (0.5 + 0.48 * blocks.screen(shape, pitch) - tones) * pitch / 2.5, 0, 1)
    part.write(dots, hand.contrast)
    part.flags |= PICTURE


def banner(dice: Dice, part: Sheet, hand: Hand) -> None:
    """A few light words on a ground of any darkness."""
    paper, ground = float(part.grey.mean()), dice.between(0.2, 0.65)
    part.grey *= ground
    part.flags |= LIGHT
    for _ in range(dice.whole(1, 3)):
        text = blocks.inset(dice, part, hand)
        text = text.part(0, 0, int(hand.size * dice.between(2, 9)), int(hand.size * dice.between(1.2, 3)))
        letters = written(dice, text.grey.shape, min(hand.size, len(text.grey)), hand.style, 1)
        text.paint(letters, paper)
        text.mark(letters)


def spreadsheet(dice: Dice, part: Sheet, hand: Hand) -> None:
    """Small type, with short entries close to the lines, and some rows selected."""
    height, width = part.grey.shape
    size, column = dice.between(13, 26), dice.whole(60, 170)
    pitch, selected = int(size * dice.between(1.05, 1.5)), dice.pick([0.05, 0.17])
    for top in range(0, height - pitch + 1, pitch):
        row, letters = part.part(0, top, width, pitch), np.zeros((pitch, width), np.float32)
        for left in range(0, width - column + 1, column):
            length, gap = int(column * dice.between(0.15, 0.85)), dice.whole(3, 6)
            start = left + dice.pick([gap, column - gap - length, column - gap - length])
            letters[:, start : start + length] = written(dice, (pitch, length), size, hand.style, 1)
        if dice.chance(selected):
            paper = float(row.grey.mean())
            row.grey *= dice.between(0.08, 0.55)
            row.paint(letters, paper)
            row.mark(letters)
            row.flags |= LIGHT
        else:
            row.write(letters, hand.contrast)
    if dice.chance(0.8):
        lines = np.maximum(np.arange(height)[:, None] % pitch == 0, np.arange(width) % column < 1).astype(np.float32)
        part.paint(lines, float(part.grey.max()) * dice.between(0.6, 0.88))
        part.mark(lines)


def grid(dice: Dice, part: Sheet, hand: Hand) -> None:
    """A form or a table with heavy, double and close rules, and with tinted cells."""
    height, width = part.grey.shape
    lines, weight, top = np.zeros((height, width), np.float32), dice.pick([1, dice.scale(1, 2 + hand.size / 6)]), 0
    choices: list[list[float]] = [[0], [0, 0, dice.between(0.05, 0.35)], [dice.between(0.05, 0.35) for _ in range(2)]]
    tints = dice.pick(choices)
    edges = [0, *sorted(dice.whole(20, width - 20) for _ in range(dice.whole(0, 4))), width]
    while top < height:
        pitch = int(hand.size * dice.pick([dice.between(1, 1.4)] * 4 + [dice.scale(0.15, 3)])) + 2
        lines[top : top + round(weight * dice.pick([1, 1, 1, 2.5]))] = 1
        for left, right in itertools.pairwise(edges):
            cell = part.part(left, top, right - left + 1, pitch)
            cell.grey *= 1 - dice.pick(tints)
            if pitch >= hand.size and dice.chance(0.75):
                text = cell.part(0, 0, dice.whole(20, right - left + 20), pitch)
                text.write(written(dice, text.grey.shape, hand.size, hand.style, 1), hand.contrast)
        top += pitch
    for left in edges[1:-1]:
        for offset in dice.pick([[0], [0], [0, round(2.2 * weight)]]):
            lines[:, left + offset : left + offset + round(weight)] = 1
    border = round(weight * dice.scale(1, 3.5))
    lines[:border] = lines[-border:] = lines[:, :border] = lines[:, -border:] = dice.chance(0.7)
    part.write(lines, hand.contrast * dice.pick([1, dice.scale(0.12, 0.6)]))


def stippled(dice: Dice, part: Sheet, hand: Hand) -> None:
    """Dark text on bars that a fax or a copier has turned into dots. The dots may stay, but the text must show."""
    pitch = int(hand.size * dice.between(1.3, 2))
    for top in range(0, len(part.grey) - pitch + 1, pitch):
        row = part.part(0, top, dice.whole(150, SIDE), pitch)
        shape = row.grey.shape
        letters = written(dice, shape, hand.size, hand.style, 0.6)
        if dice.chance(0.4):
            field = dice.noise(shape) if dice.chance(0.5) else 2 * blocks.screen(shape, dice.between(2, 4))
            dots = blurred((field > dice.between(0.2, 1)).astype(np.float32), dice.between(0.3, 0.9))
            row.grey *= 1 - dots * hand.contrast
            row.flags[(dots > 0.45) & (letters < 0.5)] |= UNSURE
        row.write(letters, hand.contrast)


def boxes_on_panel(dice: Dice, part: Sheet, hand: Hand) -> None:
    """The light fields of a form on a dark ground, with light labels beside them."""
    height, width = part.grey.shape
    if width < 320:
        return highlighted(dice, part, hand)
    paper, pitch = float(part.grey.mean()), int(hand.size * dice.between(2.2, 6))
    part.grey *= dice.between(0.06, 0.5)
    part.flags |= LIGHT
    for top in range(0, height - pitch // 2, pitch):
        row, split = part.part(0, top, width, pitch), dice.whole(0.15 * width, 0.6 * width)
        label = row.part(8, 0, split - 16, pitch)
        letters = written(dice, label.grey.shape, hand.size, hand.style)
        label.paint(letters, paper)
        label.mark(letters)
        box = row.part(split, 8, int((width - split) * dice.between(0.5, 0.95)), int(pitch * dice.between(0.5, 0.8)))
        if dice.chance(0.7) and len(box.grey) > hand.size:
            box.grey[:], box.flags[:] = paper * dice.between(0.85, 1), 0
            text = box.part(dice.whole(4, 25), (len(box.grey) - int(hand.size)) // 2, SIDE, int(hand.size))
            text = text.part(0, 0, text.grey.shape[1] - dice.whole(4, 25), SIDE)
            text.write(written(dice, text.grey.shape, hand.size, hand.style, 1), hand.contrast)


def highlighted(dice: Dice, part: Sheet, hand: Hand) -> None:
    """Some lines lie on bands of any depth, whose edges are no rules."""
    pitch = int(hand.size * dice.between(1.2, 1.9))
    for top in range(0, len(part.grey) - pitch + 1, pitch):
        row = part.part(0, top, SIDE, int(hand.size * dice.between(1.05, 1.2)))
        if dice.chance(0.4):
            band = row.part(dice.whole(0, 200) * dice.chance(0.4), 0, dice.whole(150, SIDE), SIDE)
            band.grey *= dice.between(0.35, 0.85)
        row.write(written(dice, row.grey.shape, hand.size, hand.style, 1), hand.contrast)


def pale_table(dice: Dice, part: Sheet, hand: Hand) -> None:
    """Hairlines both ways, between small black entries."""
    size, column = min(hand.size, dice.between(15, 35)), dice.whole(70, 220)
    pitch, (y, x) = int(size * dice.between(1.2, 2)), np.indices(part.grey.shape)
    lines = (y % pitch < (weight := dice.pick([1, 1, 1, 2]))) | (x % column < weight)
    part.write(lines.astype(np.float32), dice.scale(0.14, 0.45))
    for top in range(2, len(y) - pitch, pitch):
        for left in range(6, x.shape[1] - 20, column):
            cell = part.part(left, top, dice.whole(20, column - 10), pitch - 3)
            cell.write(written(dice, cell.grey.shape, size, hand.style, 1), hand.contrast)


def divided(dice: Dice, part: Sheet, hand: Hand) -> None:
    """Text under a lone heavy rule."""
    rule = part.part(0, 0, SIDE, dice.whole(2, 16))
    rule.write(np.ones_like(rule.grey), hand.contrast * dice.pick([1, dice.between(0.4, 1)]))
    blocks.body_text(dice, part.part(0, min(dice.whole(20, 90), len(part.grey) - 8), SIDE, SIDE), hand)


def hatched(dice: Dice, part: Sheet, hand: Hand) -> None:
    """The bars of a chart with outlines, and with patterns or greys inside."""
    height, width = part.grey.shape
    wide = dice.whole(14, 90)
    for left in range(2, width - wide, int(wide * dice.pick([1, 1.3, 2]))):
        bar = part.part(left, dice.whole(0, height - 12), wide, height)
        y, x = np.indices(bar.grey.shape, np.float32) * math.tau / dice.between(5, 16)
        waves = dice.pick(
            [np.sin(x + y), np.sin(x), np.sin(y), np.sin(x) * np.sin(y), np.maximum(np.sin(x), np.sin(y))]
        )
        cover = np.clip(3 * (waves - dice.between(-0.3, 0.7)), 0, 1) * dice.chance(0.55)
        if not cover.any():
            blocks.fill(bar, np.ones_like(cover), dice.pick([0.01, dice.between(0.1, 0.9), dice.between(0.3, 0.9)]))
        cover[:2] = cover[-2:] = cover[:, :2] = cover[:, -2:] = 1
        bar.write(cover, hand.contrast)


def plate(dice: Dice, sheet: Sheet, hand: Hand) -> None:
    """A photograph that takes up most of a page, with a little text above or below it."""
    left, right, high = dice.whole(0, 120), dice.whole(0, 120), dice.whole(400, 660)
    top = dice.pick([dice.whole(0, 50), SIDE - high - dice.whole(0, 50)])
    blocks.picture(dice, sheet.part(left, top, SIDE - left - right, high), hand)
    for text in (sheet.part(0, 0, SIDE, max(top - 10, 0)), sheet.part(0, top + high + 10, SIDE, SIDE)):
        if len(text.grey) > 30:
            blocks.body_text(dice, text, hand)


KINDS: list[pages.Block] = [grid] * 5 + [
    blocks.body_text,
    blocks.heading,
    halftone,
    blocks.poster,
    banner,
    spreadsheet,
] * 2
KINDS += [divided, divided, hatched, hatched, blocks.panel, blocks.mixed_text, spreadsheet, stippled, stippled]
KINDS += [blocks.outlined, blocks.picture, blocks.bar, highlighted] * 3 + [boxes_on_panel, pale_table] * 6


def blank(dice: Dice, sheet: Sheet, _: Hand) -> pages.Labelled:
    """Bare paper in very uneven or poor light is no photograph."""
    if dice.chance(0.6):
        sheet.grey *= dice.between(0.03, 1)
        return wear.photograph(dice, sheet, 0, dice.scale(1.5, 30)), sheet.labels()
    sheet.grey *= 1 - dice.between(0.4, 0.95) * dice.ramp(SHAPE) ** dice.scale(0.6, 2)
    return wear.photograph(dice, sheet, 0, dice.scale(0.7, 8) * dice.chance(0.85)), sheet.labels()


def photographed(dice: Dice, sheet: Sheet, blur: float) -> pages.Labelled:
    if dice.chance(0.45):
        wear.shade(dice, sheet)
    return wear.photograph(dice, sheet, blur, dice.scale(0.7, 5)), sheet.labels()


def on_desk(dice: Dice, sheet: Sheet, hand: Hand) -> pages.Labelled:
    """A desk is no photograph on the page, however much it looks like one."""
    kinds: list[pages.Block] = [blocks.body_text] * 5 + [blocks.table, blocks.panel, blocks.picture, pages.nothing]
    inner = sheet.part(40, 40, SIDE - 80, SIDE - 80)
    for part in pages.divide(dice, inner, dice.whole(1, 3)):
        dice.pick(kinds)(dice, part, Hand(min(hand.size, dice.between(18, 45)), hand.style, hand.contrast))
    if dice.chance(0.3):
        wear.crumple(dice, sheet)
    sheet = wear.lay_on_desk(dice, sheet, pictures.photograph(dice, SHAPE))
    return photographed(dice, sheet, dice.scale(0.35, 0.9))


def out_of_focus(dice: Dice, sheet: Sheet, hand: Hand) -> pages.Labelled:
    """On clean paper, soft print is too dark to be the other side showing through."""
    hand = Hand(dice.between(18, 65), hand.style, hand.contrast * dice.between(0.7, 1))
    kinds: list[pages.Block] = [blocks.body_text] * 8 + [blocks.table, blocks.heading, pages.nothing]
    pages.lay_out(dice, sheet, hand, kinds, dice.whole(0, 2))
    wear.defocus(dice, sheet, min(hand.size / dice.between(8, 18), 5))
    return photographed(dice, sheet, dice.scale(0.35, 0.9))


def thin_paper(dice: Dice, sheet: Sheet, hand: Hand) -> pages.Labelled:
    """Soft print that lies among sharp print is the other side showing through."""
    hand = Hand(dice.between(25, 130), hand.style, hand.contrast * dice.between(0.7, 1))
    blocks.body_text(dice, sheet.part(dice.whole(0, 60), dice.whole(0, 60), SIDE, SIDE), hand)
    back = blurred(written(dice, SHAPE, hand.size, hand.style)[:, ::-1], dice.between(1.8, 3.2))
    sheet.grey *= 1 - back * hand.contrast * dice.between(0.3, 0.65) * dice.chance(0.8)
    sheet.grey *= 1 - dice.between(0, 0.75) * dice.ramp(SHAPE)
    return photographed(dice, sheet, dice.between(0.5, 1.6))


def two_hands(dice: Dice, sheet: Sheet, _: Hand) -> pages.Labelled:
    """Pale, soft writing that has a place of its own is no show-through."""
    sheet.grey *= dice.between(0.55, 1)
    contrast, blur = dice.between(0.15, 0.85), dice.scale(0.6, 1.6)
    parts = pages.divide(dice, sheet, dice.whole(1, 2))
    for number in dice.numbers.permutation(len(parts)):
        size, shape = dice.scale(45, 140), parts[number].grey.shape
        cover = written(dice, shape, size, dice.pick(styles(True)), 0.6)
        depth = contrast if number == 0 else max(contrast * dice.between(0.2, 0.55), 0.06)
        softer = blurred(cover, size / 90 * dice.between(0, 1.3) * (number > 0))
        parts[number].grey *= 1 - depth * softer * blocks.uneven(dice, shape, size)
        parts[number].mark(cover)
    wear.age(dice, sheet, 0.2 * contrast)
    wear.embolden(sheet, blur)
    return wear.photograph(dice, sheet, blur, dice.scale(0.5, 1 + 6 * contrast)), sheet.labels()


def title_page(dice: Dice, sheet: Sheet, hand: Hand) -> pages.Labelled:
    """Broad letters on old paper are no stains."""
    hand = Hand(dice.scale(40, 250), hand.style, dice.between(0.6, 0.95))
    sheet.grey *= dice.between(0.7, 1)
    pages.lay_out(dice, sheet, hand, [blocks.poster] * 4 + [blocks.heading, blocks.body_text], dice.whole(0, 2))
    if dice.chance(0.7):
        wear.age(dice, sheet, dice.between(0.1, 0.5))
    return photographed(dice, sheet, dice.scale(0.5, 2))


def cut_off(dice: Dice, sheet: Sheet, hand: Hand) -> pages.Labelled:
    """A bar without words is no ground for any. If it runs out of the image, it is no margin either."""
    pages.lay_out(dice, sheet, hand, [blocks.body_text, blocks.body_text, pages.nothing, blocks.table], 2)
    paper = float(sheet.grey.max())
    for turns in dice.numbers.permutation(4)[: dice.whole(1, 3)]:
        side = Sheet(*(np.rot90(plane, turns) for plane in (sheet.grey, sheet.ink, sheet.flags)))
        top, wide, high = dice.whole(70, 560), dice.whole(40, 560), int(dice.scale(12, 130))
        left = dice.whole(10, 150) * dice.chance(0.45)
        clear = side.part(0, max(top - dice.whole(5, 200), 0), left + wide + dice.whole(5, 200), high + 250)
        if dice.chance(0.6):
            clear.grey[:], clear.ink[:], clear.flags[:] = paper, 0, 0
        bar = side.part(left, top, wide, high)
        bar.grey[:], bar.ink[:], bar.flags[:] = paper * dice.scale(0.03, 0.55), 1, 0
    return photographed(dice, sheet, dice.scale(0.3, 1.2))


def screenshot(dice: Dice, sheet: Sheet, hand: Hand) -> pages.Labelled:
    """Its hairlines are pale, and lie beside type that is sharper and smaller than any print."""
    dice.pick([spreadsheet, spreadsheet, pale_table])(dice, sheet, hand)
    return pages.finish(dice, sheet, 0, 0)


def form(dice: Dice, sheet: Sheet, hand: Hand) -> pages.Labelled:
    """Light fields on a dark ground, or a table of hairlines, beside some print."""
    kinds: list[pages.Block] = [dice.pick([boxes_on_panel, pale_table])] * 2
    pages.lay_out(dice, sheet, hand, [*kinds, blocks.body_text], 1)
    sheet = wear.turned(sheet, dice.normal(1) * dice.chance(0.4))
    return photographed(dice, sheet, dice.scale(0.35, 1))


def poster_page(dice: Dice, sheet: Sheet, hand: Hand) -> pages.Labelled:
    pages.lay_out(dice, sheet, hand, [blocks.outlined] * 3 + [blocks.body_text], 2)
    return photographed(dice, sheet, dice.scale(0.4, 1.1))


def photograph(dice: Dice, sheet: Sheet, hand: Hand) -> pages.Labelled:
    blocks.picture(dice, sheet, hand)
    return pages.finish(dice, sheet, dice.scale(0.35, 1.1), dice.scale(0.7, 5) * dice.chance(0.5))


def assorted(dice: Dice, sheet: Sheet, hand: Hand) -> pages.Labelled:
    if dice.chance(0.07):  # a piece of a form
        dice.pick([pale_table, pale_table, spreadsheet])(dice, sheet, hand)
    elif dice.chance(0.11):
        plate(dice, sheet, hand)
    else:
        pages.lay_out(dice, sheet, hand, KINDS, dice.whole(1, 3))
    if dice.chance(0.25):
        wear.shade(dice, sheet)
    is_scanned = dice.chance(0.6)
    if is_scanned and dice.chance(0.6):
        sheet = wear.turned(sheet, dice.normal(dice.pick([0.7, 3])))
    return pages.finish(dice, sheet, dice.scale(0.35, 1.1) * is_scanned, dice.scale(0.7, 7) * is_scanned)


PAGES = [assorted] * 15 + [on_desk, screenshot] * 2 + [two_hands, poster_page] * 3
PAGES += [out_of_focus, title_page] * 4 + [cut_off] * 6 + [blank] * 8 + [form] * 10 + [photograph, thin_paper] * 18


def drawn(seed: int) -> pages.Labelled:
    dice = Dice(9, seed)
    hand = Hand(dice.scale(15, 80), dice.pick(styles(False)), dice.pick([1, 1 - dice.scale(0.03, 0.35)]))
    sheet = Sheet.blank(np.full(SHAPE, dice.pick([255, dice.between(170, 255)]), np.float32))
    pixels, labels = dice.pick(PAGES)(dice, sheet, hand)
    if dice.chance(0.3):  # dust
        pixels.flat[dice.numbers.integers(pixels.size, size=dice.whole(100, 2000))] = [0, 255]
    return pixels, labels
