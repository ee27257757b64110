#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""When --device auto looks at the OpenCL devices, and which it takes. Usage: check_device_choice.py BUILD_FOLDER"""

import json
import os
import unittest
from pathlib import Path

from PIL import Image
from program import ProgramTest, add_pages, draw_text

PROFILE = Path("cache/opencv-nick/devices.json")


def save_book(name, pages):
    """A batch judges its work by its first pages, so these few large ones make it seem long."""
    large = draw_text("large").resize((4000, 6000)).convert("L")  # binarize would only copy black and white
    large.save(
        name, save_all=True, append_images=[large] * 2 + [Image.new("L", (8, 8))] * pages, compression="packbits"
    )


class Choice(ProgramTest):
    def run_auto(self, *arguments, **variables):
        """Returns the messages, and the devices that the report names."""
        cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
        env = {**os.environ, "POCL_CACHE_DIR": str(cache / "pocl"), "XDG_CACHE_HOME": str(Path("cache").resolve())}
        env.pop("OPENCV_NICK_DEVICE", None)
        done = self.nick(*arguments, "-q", "--report", "-", env={**env, **variables})
        return done.stderr, {json.loads(line)["device"] for line in done.stdout.splitlines()}

    def test_a_short_job_loads_no_driver(self):
        add_pages(*(f"{number}.png" for number in range(6)))
        for command in ("threshold", "binarize", "ocr"):
            for source in ("in/0.png", "in"):
                said, devices = self.run_auto(command, source, "-o", "out", LD_DEBUG="files")
                self.assertEqual(("libOpenCL" in said, devices, PROFILE.exists()), (False, {"cpu"}, False))

    def test_a_long_job_times_the_devices_once_and_takes_one_that_repays_its_start(self):
        if b"\n0 " not in self.nick("devices").stdout:
            self.skipTest("there is no OpenCL device")
        save_book("long.tif", 5000)
        save_book("medium.tif", 200)
        long, medium = (("binarize", name, "-o", "out.tif", "--jobs", "1") for name in ("long.tif", "medium.tif"))
        self.assertEqual((*self.run_auto(*medium), PROFILE.exists()), ("", {"cpu"}, False))
        expected = Path("out.tif").read_bytes()
        self.assertIn("are timed once", self.run_auto(*long)[0])
        self.assertEqual(self.run_auto(*long)[0], "")

        profile = json.loads(PROFILE.read_text())
        for seconds, devices in ((1e-12, "0+cpu"), (1e-5, "cpu")):
            for entry in profile["devices"]:
                entry.update(secondsPerCall=0, secondsPerPixel=seconds)
            PROFILE.write_text(json.dumps(profile))
            self.assertEqual(self.run_auto(*medium), ("", {devices}))
            self.assertEqual(Path("out.tif").read_bytes(), expected)

    def test_a_driver_that_crashes_costs_no_page(self):
        if b"Portable Computing" not in self.nick("devices").stdout:
            self.skipTest("this needs PoCL, which aborts when it cannot run its linker")
        save_book("long.tif", 5000)
        broken = {"PATH": "/none", "POCL_CACHE_DIR": str(Path("pocl").resolve())}
        said, devices = self.run_auto("binarize", "long.tif", "-o", "out.tif", "--jobs", "1", **broken)
        self.assertEqual(("could not be measured" in said, devices), (True, {"cpu"}))


if __name__ == "__main__":
    unittest.main()
