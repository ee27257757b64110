#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0
"""Scores nick straighten and nick duplicates on drawn pictures that nothing was fitted on. See doc/training.md."""

import argparse
import json
import pickle
import subprocess
import tempfile
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from chance import Array, Dice, blurred
from photos import characters, faces, pairs, versions
from photos.scenes import Stage
from PIL import Image, ImageDraw
from reader.capture import Capture, photograph, printed
from reader.corpus import on_all_cores, stored
from reader.kinds import compose
from reader.page import Page, font_of
from reader.prose import HEAVY

FIRST_SEED, PRINTS, FRAME = 5_000_000, 40, (1200, 1600)
DIGITS = 5  # that differ on a page; with many more, the program would spare itself its second look
DOT = (255, 0, 255)  # marks the outermost ink
CHANGES = ("none", "digit", "word", "stamp", "signature", "watermark")


def dots_in(file: Path) -> int:
    is_dot = cv2.inRange(cv2.imread(str(file)), (250, 0, 250), (255, 5, 255))
    return int((cv2.connectedComponentsWithStats(is_dot)[2][1:, cv2.CC_STAT_AREA] >= 6).sum())


def score_scene(program: str, work: Path, seed: int) -> tuple[str, Counter[str]]:
    picture = work / f"scene {seed}.png"
    record = picture.with_suffix(".pickle")
    if not record.exists():
        scene = Stage(Dice(seed), faces.prints_in(work / "scored prints.pickle"), FRAME, True).take()
        for dot in np.array(scene.dots, int).reshape(-1, 2).clip(0, np.array(scene.fingers.shape[::-1]) - 1):
            if not scene.fingers[dot[1], dot[0]]:
                cv2.circle(scene.picture, dot, 3, DOT, -1)
        cv2.imwrite(str(picture), scene.picture)
        record.write_bytes(pickle.dumps((scene.kind, scene.proportions)))
    kind, proportions = pickle.loads(record.read_bytes())
    if not proportions:
        return kind, Counter()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [program, "straighten", picture, "-o", folder, "--picture", "original", "-q", "--jobs=1"], check=True
        )
        pages = sorted(Path(folder).glob("*.png"))
        shapes = [cv2.imread(str(page)).shape for page in pages]
        is_whole = sum(map(dots_in, pages)) >= dots_in(picture)
    is_found = len(pages) == len(proportions)
    errors = [abs(np.log(wide / high / true)) for (high, wide, _), true in zip(shapes, proportions, strict=False)]
    is_true = is_found and bool(max(errors) < 0.03)
    if not (is_found and is_whole):
        print(f"{picture.name}: {len(pages)} of {len(proportions)} sheets{'' if is_whole else ', and ink is cut off'}")
    return kind, Counter(
        {"scenes": 1, "a page for each sheet": is_found, "no ink cut off": is_whole, "within 3%": is_true}
    )


def changed(dice: Dice, page: Page, change: str) -> tuple[Page, Page]:
    """Both versions have a number in the place of one word."""
    word = dice.pick([each for each in page.words if each.type and not each.upwards and len(each.text) > 3])
    rest, number = [each for each in page.words if each is not word], str(dice.whole(100, 999))
    other = {"digit": str((int(number[0]) + dice.whole(1, 9)) % 10) + number[1:], "word": ""}.get(change, number)
    x, y, side = dice.between(0.1, 0.6) * page.width, dice.between(0.1, 0.6) * page.height, page.size
    art = {"stamp": (x, y, x + 7 * side, y + 7 * side), "signature": (x, y, x + 10 * side, y + 3 * side)}
    added = [(change, art[change])] if change in art else []
    first, second = (replace(page, words=rest + versions.spelt(word, text)) for text in (number, other))
    return first, replace(second, art=page.art + added)


def watermarked(dice: Dice, sheet: Array) -> Array:
    """With a large pale word aslant across it."""
    (high, wide), word = sheet.shape[:2], dice.pick(["VOID", "COPY", "DRAFT", "PAID", "CANCELLED"])
    image, size = Image.new("L", (wide, high)), min(wide, high) * dice.between(0.6, 1.3) / len(word)
    ImageDraw.Draw(image).text((wide / 2, high / 2), word, 255, font_of(dice.pick(HEAVY), round(size)), "mm")
    cover = np.asarray(image.rotate(dice.pick([0, 30, 45]), Image.Resampling.BILINEAR), np.float32) / 255
    return sheet * (1 - dice.scale(0.08, 0.4) * cover[..., None])


def take(dice: Dice, sheet: Array, size: float, way: str, file: Path) -> Array:
    """Writes the picture. Gives the homography from the sheet to it, which holds unless a phone has seen it curled."""
    sheet = sheet * pairs.dirt(dice, sheet[..., 1], size)[..., None] if dice.chance(0.3) else sheet
    capture = Capture(way, 1, np.eye(3))
    picture, zoom = blurred(photograph(dice, sheet, capture), size * dice.scale(0.012, 0.045)), dice.between(0.6, 1)
    picture = cv2.resize(picture, None, None, zoom, zoom, cv2.INTER_AREA)
    picture = picture * 240 + dice.scale(1, 6) * dice.noise(picture.shape[:2])[..., None]
    cv2.imwrite(str(file), picture.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, dice.whole(60, 92)])
    return np.diag([zoom, zoom, 1]) @ np.linalg.inv(capture.homography)


def compared(program: str, files: list[Path]) -> dict[str, Any]:
    return dict(json.loads(subprocess.check_output([program, "duplicates", *files, "--json", "-q", "--jobs=1"])))


def score_digits(program: str, work: Path, seed: int) -> tuple[str, Counter[str]]:
    """A few numbers on a page differ in one digit, which has the shape of the first as nearly as any."""
    files, dice = [work / f"digits {seed}{letter}.jpg" for letter in "ab"], Dice(seed)
    record, page = files[0].with_suffix(".pickle"), compose(True, seed, 0.2)
    if not record.exists():
        *sheets, boxes = characters.numbered_pages(dice, page, DIGITS)
        homography, _ = (
            take(dice, cv2.cvtColor(sheet, cv2.COLOR_GRAY2BGR), characters.SIZE, way, file)
            for sheet, way, file in zip(sheets, ("scan", ("scan", "phone")[seed % 2]), files, strict=True)
        )
        middles = np.column_stack([(boxes[:, :2] + boxes[:, 2:]) / 2, np.ones(len(boxes))]) @ homography.T
        record.write_bytes(pickle.dumps(middles[:, :2] / middles[:, 2:]))
    found, middles = compared(program, files), pickle.loads(record.read_bytes())
    if not found["groups"] and not found.get("versions"):
        return "like digits", Counter({"pairs that are not listed": 1})
    places = np.reshape([box for pair in found.get("versions", []) for box in pair["changes"]], (-1, 4))
    apart = np.abs(middles[:, None] - places[:, :2] - places[:, 2:] / 2) - places[:, 2:] / 2
    missed = middles[~(apart.max(2) < characters.SIZE / 4).any(1)]
    if len(missed) > 0:
        print(f"{files[0].name}: missed at {missed.round().tolist()}")
    return "like digits", Counter({"digits": len(middles), "missed": len(missed)})


def score_pair(program: str, work: Path, seed: int) -> tuple[str, Counter[str]]:
    change, way = CHANGES[seed % len(CHANGES)], ("scan", "phone")[seed // len(CHANGES) % 2]
    files, dice, page = [work / f"pair {seed}{letter}.jpg" for letter in "ab"], Dice(seed), compose(True, seed, 0.6)
    if sum(len(word.text) > 3 for word in page.words) < 20:
        return change, Counter()
    if not files[1].exists():
        scale = min(32 / page.size, 2600 / max(page.width, page.height))
        for file, version, own in zip(files, changed(dice, page, change), ("scan", way), strict=True):
            sheet = printed(Dice(seed), version, scale, False)[0]
            sheet = watermarked(dice, sheet) if change == "watermark" and file == files[1] else sheet
            take(dice, sheet, page.size * scale, own, file)
    found = compared(program, files)
    if bool(found["groups"]) != (change == "none"):
        print(f"{files[0].name}: {change}, and {'not ' * (change == 'none')}grouped")
    return f"{change}, {way}", Counter(
        {"pairs": 1, "grouped": len(found["groups"]), "versions": len(found.get("versions", []))}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help="keeps the pictures")
    parser.add_argument("--program", default="build/bin/nick")
    parser.add_argument("--scenes", type=int, default=300)
    parser.add_argument("--pairs", type=int, default=300)
    parser.add_argument("--digits", type=int, default=300, help="pairs that differ in digits of like shape")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first one")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    stored(args.work / "scored prints.pickle", partial(faces.print_of, True, 1100), range(PRINTS))
    totals: dict[str, Counter[str]] = {}
    for score, count in (score_scene, args.scenes), (score_pair, args.pairs), (score_digits, args.digits):
        for kind, counts in on_all_cores(partial(score, args.program, args.work), range(args.seed, args.seed + count)):
            totals.setdefault(kind, Counter()).update(counts)
    for kind, counts in sorted(totals.items()):
        if counts:
            print(f"{kind:18}", ", ".join(f"{name}: {int(count)}" for name, count in counts.items()))


if __name__ == "__main__":
    main()
