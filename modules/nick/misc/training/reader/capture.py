# SPDX-License-Identifier: Apache-2.0
"""Prints a page, ages it, and takes its picture with a scanner or a phone."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
import pypdfium2
from chance import Array, Dice, blurred
from PIL import Image, ImageDraw

from reader.art import ARTISTS
from reader.page import BAR, Box, Page, font_of

WAYS = ("clean", "scan", "scan", "fax", "aged", "aged", "phone", "phone")


@dataclass
class Capture:
    """How the picture of a page was taken."""

    way: str
    scale: float  # pixels to a point, before the camera
    homography: Array  # from the picture to those pixels
    curl: tuple[float, float, float] = (0, 1, 0)  # the height, the length and the phase of a wave along the lines

    def on_page(self, pixels: Array) -> Array:
        """Gives the points of the page that these pixels of the picture show."""
        flat = cv2.perspectiveTransform(pixels.reshape(1, -1, 2).astype(np.float32), self.homography)[0]
        flat[:, 1] += self.curl[0] * np.sin(flat[:, 0] / self.curl[1] + self.curl[2])
        return (flat / self.scale).reshape(pixels.shape)


def letters(page: Page, scale: float, light: bool) -> Array:
    """How far the light words, or the dark ones and the rules, cover each pixel."""
    image = Image.new("L", (round(page.width * scale), round(page.height * scale)))
    draw = ImageDraw.Draw(image)
    for word in page.words:
        if word.type is None or word.type.light != light:
            continue
        box, font = [side * scale for side in word.box], font_of(word.type.font, round(word.type.size * scale))
        if BAR in word.text:
            draw.rectangle(box, 255)
            continue
        # A font has whole sizes only, so each word is brought to the box that it was set in.
        mask = font.getmask(word.text)
        if ink := mask.getbbox():
            own = Image.frombytes("L", mask.size, bytes(mask)).crop(ink)
            own = own.transpose(Image.Transpose.ROTATE_90) if word.upwards else own
            size = (max(round(box[2] - box[0]), 1), own.height)
            top = box[1] if word.upwards else word.baseline * scale + font.getbbox(word.text, anchor="ls")[1]
            image.paste(255, (round(box[0]), round(top)), own.resize(size, Image.Resampling.BICUBIC))
    for rule in [] if light else page.rules:
        left, top = round(rule[0] * scale), round(rule[1] * scale)
        wide, high = (max(round((rule[i + 2] - rule[i]) * scale), 1) for i in (0, 1))
        draw.rectangle((left, top, left + wide - 1, top + high - 1), 255)
    return np.asarray(image, np.float32) / 255


def add_art(dice: Dice, sheet: Array, name: str, box: Box, scale: float, size: float) -> None:
    left, top, right, bottom = (max(round(side * scale), 0) for side in box)
    part = sheet[top:bottom, left:right]
    if min(part.shape[:2]) >= (2 if name == "leader" else 8):
        part *= ARTISTS[name](dice, part.shape[:2], size * scale).reshape(*part.shape[:2], -1)


def wear_type(dice: Dice, ink: Array, size: float) -> Array:
    """Too much ink or too little, a worn ribbon, and print that fades towards one side."""
    if dice.chance(0.6):
        grain = dice.between(0.02, 0.16) * dice.clouds(ink.shape, max(size * dice.scale(0.05, 0.3), 1.5))
        soft = blurred(ink, size * dice.between(0.015, 0.04))
        ink = np.clip((soft * (1 + 2 * grain) - dice.between(0.2, 0.5)) * 3.5 + 0.5, 0, 1) * np.minimum(soft * 8, 1)
    if dice.chance(0.5):
        ink = ink * np.clip(0.8 + dice.between(0.05, 0.25) * dice.clouds(ink.shape, size * dice.scale(0.5, 8)), 0.2, 1)
    return ink * (1 - dice.between(0, 0.85) * dice.chance(0.25) * dice.ramp(ink.shape))


def printed(dice: Dice, page: Page, scale: float, worn: bool) -> tuple[Array, Array]:
    """The sheet, from 0 to 1 in three colours, and its ink alone."""
    if page.source:
        sheet = pypdfium2.PdfDocument(page.source[0])[page.source[1]].render(scale).to_numpy()[..., :3] / np.float32(
            255
        )
        return sheet, 1 - sheet[..., 1]
    ink = letters(page, scale, False)
    sheet = np.ones((*ink.shape, 3), np.float32)
    for name, box in page.art:
        add_art(dice, sheet, name, box, scale, page.size)
    if not page.hides_words and any(word.type and word.type.light for word in page.words):
        sheet += letters(page, scale, True)[..., None] * (1 - sheet)
    if page.hides_words:
        return sheet, ink
    colour = dice.numbers.random(3, np.float32) * dice.pick([0, 0.1, 0.1, 0.5])
    sheet *= 1 - (wear_type(dice, ink, page.size * scale) if worn else ink)[..., None] * (1 - colour)
    return sheet, ink


def soil(dice: Dice, page: Page, sheet: Array, ink: Array, scale: float, aged: bool) -> None:
    shape, size = ink.shape, page.size * scale
    for name, side, chance in (("stamp", 8, 0.2), ("signature", 4, 0.2), ("hole", 2, 0.25), ("hole", 1.5, 0.2)):
        if dice.chance(chance):
            x, y = dice.between(0, page.width) * (1 if side > 2 else 0.02), dice.between(0, page.height)
            box = (x, y, x + side * page.size * (3 if name == "signature" else 1), y + side * page.size)
            add_art(dice, sheet, name, box, scale, page.size)
            page.art.append((name, box))
    specks = np.zeros(shape, np.uint8)
    for _ in range(int(dice.scale(1, 1500))):
        place = (int(shape[1] * dice.between(0, 1) ** dice.pick([1, 5])), dice.whole(0, shape[0]))
        axes = (int(size * dice.scale(0.02, 0.2)), int(size * dice.scale(0.02, 0.12)))
        cv2.ellipse(specks, place, axes, dice.pick([0, dice.whole(0, 180)]), 0, 360, dice.whole(60, 255), -1)
    light = 1 - specks / np.float32(255)
    if dice.chance(0.4):  # the edges of the sheet, a fold or the shadow of a binding
        for _ in range(dice.whole(1, 3)):
            view = light.T if dice.chance(0.35) else light
            x, width = (
                int(view.shape[1] * dice.pick([0, 0.01, 0.97, dice.between(0, 1)])),
                int(size * dice.scale(0.1, 1)),
            )
            part = view[:, x : x + width + 1]
            part *= np.clip(dice.clouds(part.shape, size * dice.scale(0.1, 2)) + dice.between(-0.5, 1.5), 0.1, 1)
    if page.hides_words or dice.chance(0.4 if aged else 0.1):
        back = np.roll(np.flip(ink, dice.pick([1, 1, 0])), dice.whole(0, shape[0]), 0)
        light *= 1 - dice.between(0.08, 0.4) * blurred(np.ascontiguousarray(back), size * dice.between(0.02, 0.07))
    if aged:
        light *= 1 - dice.between(0, 0.4) * np.clip(dice.rough_clouds(shape, size * dice.scale(2, 25)) - 1.3, 0, 1)
        light *= 1 + dice.scale(0.01, 0.07) * dice.clouds(shape, dice.scale(1.5, 8))
        sheet *= np.array([dice.between(0.5, 0.8), 0.85, 0.92], np.float32) * dice.between(0.7, 1.05)
    sheet *= light[..., None]


def photograph(dice: Dice, sheet: Array, capture: Capture) -> Array:
    (height, width), phone = sheet.shape[:2], capture.way == "phone"
    margin = min(width, height) * (dice.between(0, 0.18) if phone else dice.pick([0, 0, 0.03]))
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    turn = math.radians(dice.normal(3 if phone else 0.8))
    seen = (corners - corners.mean(0)) @ np.array([[1, turn], [-turn, 1]]) + phone * margin * dice.noise((4, 2)) / 4
    seen += margin - seen.min(0)
    capture.homography = cv2.getPerspectiveTransform(seen.astype(np.float32), corners)
    if phone and dice.chance(0.5):
        capture.curl = (width * dice.between(0, 0.015), width / dice.between(2, 6), dice.between(0, 7))
    wide, high = (seen.max(0) + margin).astype(int)
    places = capture.on_page(np.dstack(np.meshgrid(np.arange(wide, dtype="f4"), np.arange(high, dtype="f4"))))
    desk = np.full((high, wide), dice.pick([1, dice.between(0, 1)]), np.float32)
    if phone:
        desk = dice.between(0.1, 0.7) + dice.scale(0.01, 0.15) * dice.clouds(
            (high, wide), dice.scale(2, 30), dice.pick([1, 9])
        )
    picture = cv2.cvtColor(desk, cv2.COLOR_GRAY2BGR)
    cv2.remap(sheet, places * capture.scale, None, cv2.INTER_LINEAR, picture, cv2.BORDER_TRANSPARENT)
    if phone:
        edge = np.tanh((dice.ramp((high, wide)) - dice.between(0.3, 0.9)) * dice.scale(3, 80))
        picture *= ((1 - dice.between(0, 0.5) * dice.ramp((high, wide))) * (1 - dice.between(0, 0.25) * (1 + edge)))[
            ..., None
        ]
    return picture


def partly_out_of_focus(dice: Dice, picture: Array, size: float) -> Array:
    """Text that can no longer be read should still be listed."""
    depth = np.clip((dice.ramp(picture.shape[:2]) - dice.between(0.4, 0.75)) * dice.scale(3, 9), 0, 1)
    depth, blur = depth.reshape(*depth.shape, *[1] * (picture.ndim - 2)), size * dice.between(0.04, 0.09)
    for share in (np.minimum(2 * depth, 1), np.maximum(2 * depth - 1, 0)):
        picture = picture + share * (blurred(picture, blur) - picture)
    return picture


def take(page: Page, dice: Dice) -> tuple[Array, Capture]:
    way = dice.pick(WAYS)
    size = (
        dice.scale(20, 44) if way == "fax" else dice.pick([dice.scale(13, 24), dice.scale(22, 44), dice.scale(22, 44)])
    )
    capture = Capture(way, min(size / page.size, 3400 / max(page.width, page.height)), np.eye(3))
    size = page.size * capture.scale
    sheet, ink = printed(dice, page, capture.scale, way in ("aged", "fax") or dice.chance(0.2))
    if way == "clean":
        return (sheet * 255).clip(0, 255).astype(np.uint8), capture
    soil(dice, page, sheet, ink, capture.scale, way == "aged")
    picture = photograph(dice, sheet, capture)
    picture = picture[..., 1] if way == "fax" or dice.chance(0.35) else picture
    picture = blurred(picture, size * dice.scale(0.012, 0.055 if way == "phone" else 0.04))
    if way == "phone" and dice.chance(0.3):
        picture = partly_out_of_focus(dice, picture, size)
    noise = dice.scale(0.004, 0.03) * dice.noise(picture.shape[:2]).reshape(
        *picture.shape[:2], *[1] * (picture.ndim - 2)
    )
    picture = picture + noise
    if way == "fax":
        picture = picture > dice.between(0.55, 0.75)
    return (picture * np.float32(dice.between(225, 255) if way != "fax" else 255)).clip(0, 255).astype(
        np.uint8
    ), capture
