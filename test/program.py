# SPDX-License-Identifier: Apache-2.0
"""What the Python checks of the nick program share. Their first argument is the build folder."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

NICK = Path(sys.argv.pop(1)).resolve() / "bin/nick"
ROOT = Path(__file__).resolve().parent.parent
os.environ["OPENCV_NICK_DEVICE"] = "cpu"
T = Image.Transpose
# What a camera does to the upright page for EXIF orientations 2 to 8.
STORED_AS = [T.FLIP_LEFT_RIGHT, T.ROTATE_180, T.FLIP_TOP_BOTTOM, T.TRANSPOSE, T.ROTATE_90, T.TRANSVERSE, T.ROTATE_270]


def draw_text(text, size=(413, 131)):
    """A grey page whose sides are no multiple of 8, under uneven light."""
    page = Image.linear_gradient("L").resize(size).point(lambda value: 250 - value // 3)
    ImageDraw.Draw(page).text((20, 30), text, font=ImageFont.truetype("DejaVuSerif.ttf", 36), fill=30)
    return page


def draw_lines(lines, font="DejaVuSerif.ttf"):
    page = Image.new("L", (1000, 150 + 50 * len(lines)), 255)
    for row, line in enumerate(lines):
        ImageDraw.Draw(page).text((80, 60 + 50 * row), line, font=ImageFont.truetype(font, 36), fill=0)
    return page


def add_pages(*names):
    for name in names:
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        draw_text(Path(name).stem).save(f"in/{name}")


def add_book(name, pages):
    first, *rest = (draw_text(f"Chapter {number}") for number in range(pages))
    first.save(f"in/{name}", save_all=True, append_images=rest)


def records(path="report.jsonl"):
    lines = [json.loads(line) for line in Path(path).read_text().splitlines()]
    by_input = {record["input"]: record for record in lines}
    assert len(by_input) == len(lines), lines
    return by_input


def tool(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def pixels(path):
    with Image.open(path) as image:
        return np.array(image.convert("L"))


def files_in(folder):
    """Without the records for --resume."""
    paths = (path for path in Path(folder).rglob("*") if path.is_file() and path.name != ".nick-resume.jsonl")
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


class ProgramTest(unittest.TestCase):
    """Each test runs in a new folder that holds an empty `in`."""

    def setUp(self):
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))
        self.addCleanup(os.chdir, "/")
        os.mkdir("in")

    def nick(self, *arguments, status=0, **options):
        done = subprocess.run([NICK, *arguments], capture_output=True, timeout=120, **options)
        done.stderr = done.stderr.decode(errors="replace")
        self.assertEqual(done.returncode, status, done.stderr)
        return done
