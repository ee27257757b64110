# SPDX-License-Identifier: Apache-2.0
"""What the Python checks of the nick program share. Their first argument is the build folder."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

NICK = Path(sys.argv.pop(1)).resolve() / "bin/nick"
os.environ["OPENCV_NICK_DEVICE"] = "cpu"


def draw_text(text, size=(413, 131)):
    """A grey page whose sides are no multiple of 8, under uneven light."""
    page = Image.linear_gradient("L").resize(size).point(lambda value: 250 - value // 3)
    ImageDraw.Draw(page).text((20, 30), text, font=ImageFont.truetype("DejaVuSerif.ttf", 36), fill=30)
    return page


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
