#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Draws page.txt as page.jpg, a stained page photographed in a shadow; photo.jpg, the same page curled on a desk;
plate.png, an invented number plate; and invoice.jpg, an invented invoice that was scanned askew.

Needs python3-numpy, python3-pil and fonts-dejavu-core.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

WIDTH, HEIGHT = 1500, 960
PAPER = (0.95, 0.91, 0.80)


def draw_text(text: str) -> NDArray[np.float64]:
    """The share of light that the ink lets through."""
    title, _, body = text.split("\n", 2)
    page = Image.new("L", (WIDTH, HEIGHT), 255)
    pen = ImageDraw.Draw(page)
    pen.text((90, 70), title, font=ImageFont.truetype("DejaVuSerif-Bold.ttf", 64), fill=50)
    pen.multiline_text((90, 200), body, font=ImageFont.truetype("DejaVuSerif.ttf", 34), fill=60, spacing=24)
    return np.asarray(page.filter(ImageFilter.GaussianBlur(0.8)), dtype=np.float64) / 255


def lighting() -> NDArray[np.float64]:
    """A shadow from the lower right, and a round stain."""
    y, x = np.mgrid[:HEIGHT, :WIDTH].astype(np.float64)
    shadow = 1 - 0.72 / (1 + np.exp((1150 - x - 0.5 * y) / 90))
    stain = 1 - 0.25 / (1 + np.exp((np.hypot(x - 330, y - 620) - 170) / 22))
    return np.asarray(shadow * stain, dtype=np.float64)


def photograph(page: NDArray[np.uint8]) -> Image.Image:
    """Each ray of a camera meets the paper, which is a tilted parabola, or else the desk."""
    y, x = (np.mgrid[:1200, :1600] - np.array([600, 800])[:, np.newaxis, np.newaxis]) / 1300
    x, y = 0.992 * x + 0.125 * y, 0.992 * y - 0.125 * x
    depth = np.full(x.shape, 1650.0)
    for _ in range(20):
        depth = 1600 + np.minimum((x * depth) ** 2, 1e6) / 3600 - 0.35 * y * depth
    columns, rows = x * depth * (1 + (x * depth / 1800) ** 2 / 6) + WIDTH / 2, 1.06 * y * depth + HEIGHT / 2
    on_paper = (columns >= 0) & (columns < WIDTH) & (rows >= 0) & (rows < HEIGHT)
    paper = page[rows.clip(0, HEIGHT - 1).astype(int), columns.clip(0, WIDTH - 1).astype(int)]
    desk = (1 + 0.06 * np.sin(90 * y + 4 * np.sin(5 * x)))[..., np.newaxis] * (70, 105, 130)
    scene = np.where(on_paper[..., np.newaxis], paper, desk).astype(np.uint8)
    return Image.fromarray(scene).filter(ImageFilter.GaussianBlur(0.6))


def draw_plate() -> Image.Image:
    plate = Image.linear_gradient("L").rotate(90).resize((260, 64)).point(lambda value: 230 - value // 2)
    pen = ImageDraw.Draw(plate)
    pen.rounded_rectangle((2, 2, 257, 61), radius=6, outline=40, width=2)
    pen.text((130, 32), "NK 472 CV", font=ImageFont.truetype("DejaVuSans.ttf", 44), fill=35, anchor="mm")
    return plate.filter(ImageFilter.GaussianBlur(0.8))


def draw_invoice() -> Image.Image:
    rows = [
        ("Item", "Description", "Qty", "Price", "Amount"),
        ("0071", "Manila rope, 12 mm", "40", "3.15", "126.00"),
        ("0158", "Brass ship's lantern with\na spare glass", "6", "189.50", "1,137.00"),
        ("0203", "Sailcloth, by the metre", "25", "14.80", "370.00"),
        ("0311", "Returned barrel", "2", "-22.00", "-44.00"),
        ("", "Total", "", "", "1,589.00"),
    ]
    columns = [(70, "la"), (200, "la"), (730, "ra"), (910, "ra"), (1130, "ra")]
    plain, bold = (ImageFont.truetype(f"DejaVuSans{style}.ttf", 28) for style in ("", "-Bold"))
    page = Image.new("L", (1200, 720), 238)
    pen = ImageDraw.Draw(page)
    pen.text((70, 50), "Invoice", font=ImageFont.truetype("DejaVuSans-Bold.ttf", 56), fill=40)
    pen.text((70, 135), "These goods were delivered to the north quay on 14 March.", font=plain, fill=50)
    y = 230
    for row in rows:
        is_bold = row in (rows[0], rows[-1])
        if row in (rows[1], rows[-1]):
            pen.line((60, y - 14, 1140, y - 14), fill=70, width=2)
        for text, (x, anchor) in zip(row, columns, strict=True):
            pen.text((x, y), text, font=bold if is_bold else plain, fill=50, anchor=anchor, spacing=10)
        y += 62 + 36 * row[1].count("\n")
    page = page.rotate(0.8, Image.Resampling.BICUBIC, fillcolor=238).filter(ImageFilter.GaussianBlur(0.8))
    grey = np.asarray(page) * np.linspace(1, 0.8, page.width) + np.random.default_rng(2).normal(0, 3, (720, 1200))
    return Image.fromarray(grey.clip(0, 255).astype(np.uint8))


def main() -> None:
    folder = Path(__file__).parent
    grey = draw_text((folder / "page.txt").read_text()) * lighting() * 255
    grey += np.random.default_rng(1).normal(0, 2, grey.shape)
    colour = np.clip(grey[..., np.newaxis] * PAPER, 0, 255).astype(np.uint8)
    Image.fromarray(colour).save(folder / "page.jpg", quality=80, dpi=(200, 200))
    photograph(colour).save(folder / "photo.jpg", quality=70)
    draw_plate().save(folder / "plate.png")
    draw_invoice().save(folder / "invoice.jpg", quality=60, dpi=(200, 200))


if __name__ == "__main__":
    main()
