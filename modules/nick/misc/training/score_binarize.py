#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0
"""Scores `nick binarize` on real pages, as they are and changed in some ways, on shaded rows and on crops."""

import argparse
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

import crops
import cv2
import numpy as np
from chance import Array, Dice, blurred
from pages import Labelled
from real_pages import read_collection
from writing import styles, turned, written

Change = Callable[[Dice, Labelled], Labelled]
BANDS, CROPS = 300, 3000


def binarized(nick: str, pictures: list[Array]) -> list[Array]:
    """Where each has ink."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.pgm") for number in range(len(pictures))]
        for file, picture in zip(files, pictures, strict=True):
            cv2.imwrite(str(file), picture)
        options = ["--format", "pbm", "--device", "cpu"]
        subprocess.run([nick, "binarize", *files, "-o", f"{folder}/ink/", *options], capture_output=True, check=True)
        return [cv2.imread(f"{folder}/ink/{file.stem}.pbm", cv2.IMREAD_GRAYSCALE) == 0 for file in files]


def f_measures(nick: str, pages: list[Labelled]) -> list[float]:
    """A pixel that scaling has left about half ink counts neither way."""
    scores = []
    for found, (_, truth) in zip(binarized(nick, [grey for grey, _ in pages]), pages, strict=True):
        right, wrong, ink = (
            int(np.count_nonzero(each)) for each in (found & (truth < 96), found & (truth > 160), truth < 96)
        )
        scores.append(200 * right / max(right + wrong + ink, 1))
    return scores


def scaled(zoom: float) -> Change:
    def change(_: Dice, page: Labelled) -> Labelled:
        way = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
        grey, truth = (cv2.resize(plane, None, fx=zoom, fy=zoom, interpolation=way) for plane in page)
        return grey, truth

    return change


def framed(ground: int) -> Change:
    def change(dice: Dice, page: Labelled) -> Labelled:
        margins = [[dice.whole(0.05 * side, 0.45 * side) for _ in range(2)] for side in page[0].shape]
        return np.pad(page[0], margins, constant_values=ground), np.pad(page[1], margins, constant_values=255)

    return change


CHANGES: dict[str, Change] = {
    "half size": scaled(0.5),
    "triple size": scaled(3),
    "a third of the contrast": lambda _, page: (page[0] // 3 + 165, page[1]),
    "negative": lambda _, page: (255 - page[0], page[1]),
    "black frame": framed(0),
    "white frame": framed(255),
}


def with_note(dice: Dice, page: Labelled) -> Labelled:
    """Writes on a bare part of the page, in an ink that takes a quarter of the light. The truth is the note's."""
    (grey, truth), note = page, np.zeros((200, 1400), np.uint8)
    cv2.putText(note, "paid 17 March", (10, 140), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 5, 255, 9, cv2.LINE_AA)
    cover = cv2.resize(note, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA)[: len(grey), : grey.shape[1]] / 255
    high, wide = cover.shape
    corners = [(dice.whole(0, len(grey) - high), dice.whole(0, grey.shape[1] - wide)) for _ in range(40)]
    places = [np.s_[top : top + high, left : left + wide] for top, left in corners]
    place = max(places, key=lambda each: 8 * truth[each].mean() + grey[each].mean())
    grey, truth = grey.copy(), np.zeros_like(truth)
    grey[place] = grey[place] * (1 - 0.25 * blurred(cover * (1 + 0.15 * dice.noise((high, wide))), 0.7))
    truth[place] = cover > 0.7
    return grey, truth


def on_page(dice: Dice, photograph: Array) -> tuple[Array, tuple[slice, slice]]:
    zoom = dice.scale(150, 1400) / max(photograph.shape)
    small = cv2.resize(photograph, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    page = 240 - 215 * written(dice, (2200, 1700), 36, dice.pick(styles(False)))
    top, left = (dice.whole(60, whole - 60 - own) for whole, own in zip(page.shape, small.shape, strict=True))
    place = np.s_[top : top + len(small), left : left + small.shape[1]]
    page[top - 40 : place[0].stop + 40, left - 40 : place[1].stop + 40] = 240
    page[place] *= small / 255
    return (blurred(page, 0.7) + 2 * dice.noise((2200, 1700))).clip(0, 255).astype(np.uint8), place


def score_photographs(nick: str, files: list[Path]) -> None:
    """Counts the squares of 16 pixels that come out white although they are plainly darker than the paper."""
    originals = [cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) for file in files]
    zooms = [1400 / max(each.shape) for each in originals]
    alone = [
        cv2.resize(p, None, fx=z, fy=z, interpolation=cv2.INTER_AREA) for p, z in zip(originals, zooms, strict=True)
    ]
    placed = [on_page(Dice(number), each) for number, each in enumerate(alone)]
    for name, cases in (("on a page", placed), ("alone", [(each, np.s_[:, :]) for each in alone])):
        holes = []
        for ink, (grey, place) in zip(binarized(nick, [grey for grey, _ in cases]), cases, strict=True):
            dots, tones = (cv2.blur(plane[place].astype(np.float32), (16, 16)) for plane in (ink, grey))
            holes.append(100 * float(np.mean((dots < 0.04) & (tones < 0.75 * np.percentile(grey, 95)))))
        print(
            f"{len(holes)} photographs {name}: {mean(holes):.1f}% white, and {sum(h > 10 for h in holes)} over a tenth"
        )


def with_band(dice: Dice, is_light: bool) -> tuple[Array, Array, Array]:
    """Rows of print, one of them on a band. Gives the picture, that row's letters, and the band near them."""
    size, shape, fine = dice.scale(11, 40), (400, 900), 3
    high, font = size * dice.between(1.5, 2.6), dice.pick([cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_COMPLEX])
    top, weight = dice.between(120, 200), round(fine * size * dice.between(0.1, 0.17))
    planes = [np.zeros(np.multiply(shape, fine), np.uint8) for _ in range(3)]
    for row in range(-3, 4):
        words = "    ".join(
            dice.pick(["Amount", "Due date", "1,250.75", "quantity", "Balance", "47"]) for _ in range(5)
        )
        place = (fine * 50, round(fine * (top + (row + 0.5) * high + 0.4 * size)))
        scale = cv2.getFontScaleFromHeight(font, round(fine * size))
        cv2.putText(planes[row == 0], words, place, font, scale, 255, weight)
    planes[2][round(fine * top) : round(fine * (top + high)), fine * 30 :] = 255
    degrees = dice.normal(1)
    others, letters, band = (
        cv2.resize(turned(p, degrees), shape[::-1], interpolation=cv2.INTER_AREA) / np.float32(255) for p in planes
    )
    grey = (1 - band * (dice.between(0.45, 0.95) if is_light else dice.between(0.15, 0.55))) * (1 - 0.9 * others)
    grey += letters * (1 - grey if is_light else -0.9 * grey)
    picture = blurred(235 * grey, dice.between(0.4, 0.9)) + dice.between(1, 4) * dice.noise(shape)
    near, rim = (cv2.dilate(letters, None, iterations=reach) > 0.1 for reach in (4, 1))
    return picture.clip(0, 255).astype(np.uint8), letters > 0.7, near & ~rim & (cv2.erode(band, None) > 0.99)


def score_bands(nick: str) -> None:
    """Light letters may come out black on white or white on black, but all of a band's must do the same."""
    for is_light, name in ((True, "light on dark"), (False, "dark on grey")):
        cases = [with_band(Dice(7, number), is_light) for number in range(BANDS)]
        inks = binarized(nick, [picture for picture, _, _ in cases])
        apart = [abs(ink[own].mean() - ink[ground].mean()) for ink, (_, own, ground) in zip(inks, cases, strict=True)]
        print(f"{BANDS} bands, {name}: {mean(apart):.1%} stands out, and under 80% of {sum(a < 0.8 for a in apart)}")


def score_crops(nick: str) -> None:
    cases = [crops.drawn(Dice(20, number)) for number in range(CROPS)]
    for name, flip in (("dark", 0), ("light", 255)):
        scores = f_measures(nick, [(grey ^ flip, truth) for grey, truth in cases])
        print(
            f"{CROPS} crops of {name} text: F-measure {mean(scores):.1f}, and under 50 on {sum(s < 50 for s in scores)}"
        )


def score_pages(nick: str, collections: dict[str, list[Labelled]], is_quick: bool) -> None:
    pages, plain = [page for collection in collections.values() for page in collection], []
    for name, collection in collections.items():
        plain += (scores := f_measures(nick, collection))
        print(f"{name}: F-measure {mean(scores):.2f} on {len(scores)} pages")
    print(f"all: mean {mean(plain):.2f}, median {median(plain):.2f}, worst {np.sort(plain)[:3].round()}")
    noted = [with_note(Dice(number, take), page) for number, page in enumerate(pages) for take in range(2)]
    inks = binarized(nick, [grey for grey, _ in noted])
    kept = [100 * float(ink[note > 0].mean()) for ink, (_, note) in zip(inks, noted, strict=True)]
    print(
        f"{len(kept)} pale notes: {mean(kept):.1f}% of their ink is kept, and under 80% of {sum(k < 80 for k in kept)}"
    )
    for name, change in {} if is_quick else CHANGES.items():
        losses = np.subtract(plain, f_measures(nick, [change(Dice(number), page) for number, page in enumerate(pages)]))
        print(
            f"points lost to {name}: median {np.median(losses):.1f}, mean {losses.mean():.2f}, worst {losses.max():.0f}"
        )


def labelled_by_result(nick: str, files: list[Path]) -> list[Labelled]:
    """Pages without a truth still show whether a note is kept, and how much a change of the page alters the result."""
    greys = [cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) for file in files]
    greys = [grey for grey in greys if len(np.unique(grey)) > 2]
    return [(grey, np.uint8(255) * ~ink) for grey, ink in zip(greys, binarized(nick, greys), strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="*", type=Path, help="folders of real pages, each with img/ and gt/")
    parser.add_argument("--unlabelled", nargs="+", type=Path, default=[], help="real pages without a truth")
    parser.add_argument("--photographs", nargs="+", type=Path, default=[], help="pictures that are no pages")
    parser.add_argument("--nick", default="build/bin/nick", help="the program")
    parser.add_argument("--quick", action="store_true", help="does not scale, fade, invert or frame the pages")
    args = parser.parse_args()
    if args.collections:
        score_pages(args.nick, {str(folder): read_collection(folder) for folder in args.collections}, args.quick)
    if args.unlabelled:
        score_pages(args.nick, {"unlabelled": labelled_by_result(args.nick, args.unlabelled)}, args.quick)
    score_bands(args.nick)
    score_crops(args.nick)
    if args.photographs:
        score_photographs(args.nick, args.photographs)


if __name__ == "__main__":
    main()
