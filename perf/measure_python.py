#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0
"""Times calls of opencv_nick beside the same calls from C++, in turn. Usage: measure_python.py BUILD_FOLDER"""

import importlib
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROUNDS, CALLS = 10, 10
# Like a call from Python, each call gets a new output.
PROGRAM = """
#include <iostream>
#include <opencv2/nick.hpp>
int main(int, char** argv)
{
    cv::Mat page;
    cv::nick::readPage(argv[1], page);
    cv::setNumThreads(1);
    double best = 1e9;
    for (int i = 0; i < %d; i++)
    {
        const int64 start = cv::getTickCount();
        {
            cv::Mat result;
            cv::nick::%s(page, result);
        }
        best = std::min(best, (cv::getTickCount() - start) / cv::getTickFrequency());
    }
    std::cout << best;
}
"""


def main(build: Path, folder: Path) -> None:
    sys.path.insert(0, str(build / "python"))
    nick, numpy = importlib.import_module("opencv_nick"), importlib.import_module("numpy")
    nick.setNumThreads(1)
    tiled = numpy.tile(nick.readPage(ROOT / "samples/data/page.jpg")[1], (5, 2))
    flags = subprocess.check_output(["pkg-config", "--cflags", "opencv4"], text=True).split()
    flags += [f"-I{folder}" for folder in ROOT.glob("modules/*/include")]
    flags += [f"-L{build}/lib", f"-Wl,-rpath,{build}/lib"]
    program, file = folder / "timed", folder / "page.png"
    for name in "nickThreshold", "binarize", "flatten":
        command = ["c++", "-O2", "-xc++", "-", "-o", str(program), *flags, "-lopencv_nick", "-lopencv_core"]
        subprocess.run(command, input=PROGRAM % (CALLS, name), text=True, check=True)
        for width, height in (640, 480), (2500, 4000):
            page = tiled[:height, :width].copy()
            with nick.PageWriter.create(file) as writer:
                writer.addPage(page)
            timer = timeit.Timer("call(page)", globals={"call": getattr(nick, name), "page": page})
            rounds = [
                (float(subprocess.check_output([program, file])), min(timer.repeat(CALLS, 1))) for _ in range(ROUNDS)
            ]
            native, python = (1000 * min(times) for times in zip(*rounds, strict=True))
            print(f"{name} {width}x{height}: C++ {native:.3f} ms, Python {python:.3f} ms, {python / native:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
