#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Measures how the nick program scales, and prints Markdown tables. With folders, it compares only their OCR."""

import contextlib
import ctypes
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

SAMPLE = Path(__file__).resolve().parents[1] / "samples/data/page.jpg"
PAGE_SIZE = (2500, 4000)
CORES = len(os.sched_getaffinity(0))


def resident_megabytes(process: int) -> float:
    """Of a process and its descendants, with shared libraries counted once."""
    total = 0.0
    with contextlib.suppress(OSError):
        total = (
            sum(int(size) for size in re.findall(r"^Pss: +(\d+)", read(f"/proc/{process}/smaps_rollup"), re.M)) / 1024
        )
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            total += sum(resident_megabytes(int(child)) for child in children.read_text().split())
    return total


def read(path: str) -> str:
    return Path(path).read_text()


def seconds_of(command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, shell=True, check=True)
    return time.perf_counter() - start


def measure(arguments: str) -> str:
    """The time and the peak memory come from two runs, since watching the memory takes time."""
    command = f"nick {arguments} --quiet"
    peak = 0.0
    with subprocess.Popen(command.split()) as process:
        while process.poll() is None:
            peak = max(peak, resident_megabytes(process.pid))
            time.sleep(0.005)
    return f"{seconds_of(command):.2f} s, {peak:.0f} MB"


def tiled(size: tuple[int, int]) -> Image.Image:
    page = Image.new("L", size)
    with Image.open(SAMPLE) as sample:
        for top in range(0, size[1], sample.height):
            for left in range(0, size[0], sample.width):
                page.paste(sample, (left, top))
    return page


def fill_folder(folder: str, source: Path, count: int) -> None:
    os.mkdir(folder)
    for number in range(count):
        shutil.copy(source, f"{folder}/{number}{source.suffix}")


def print_scaling() -> None:
    tiled(PAGE_SIZE).save("10.jpg", quality=90)
    tiled((7906, 12649)).save("100.jpg", quality=90)
    seconds_of("nick binarize 10.jpg -o page.tif")
    for count in (20, 200):
        fill_folder(f"folder{count}", Path("10.jpg"), count)
        seconds_of(f"tiffcp {'page.tif ' * count} {count}.tif")
    rows = {
        "`threshold`, a folder of JPEGs": "threshold folder{} -o out",
        "`binarize`, the same": "binarize folder{} -o out",
        "`threshold`, one G4 TIFF to one PDF": "threshold {}.tif -o out.pdf",
    }
    print("| Pages of 10 megapixels | 20 | 200 |\n|---|---|---|")
    for label, arguments in rows.items():
        print(f"| {label} | {measure(arguments.format(20))} | {measure(arguments.format(200))} |", flush=True)
    print("\n| One JPEG to PNG | 10 megapixels | 100 megapixels |\n|---|---|---|")
    for command in ("threshold", "binarize"):
        print(f"| `{command}` | {measure(f'{command} 10.jpg -o a.png')} | {measure(f'{command} 100.jpg -o a.png')} |")


def sauvola_with_leptonica(source: Path) -> None:
    """From file to file, with window 51."""
    library, pix, result = ctypes.CDLL("liblept.so.5"), ctypes.c_void_p, ctypes.c_void_p()
    library.pixRead.restype = library.pixConvertTo8.restype = pix
    page = pix(library.pixRead(bytes(source)))
    grey = pix(library.pixConvertTo8(page, 0))
    library.pixSauvolaBinarizeTiled(grey, 25, ctypes.c_float(0.2), 1, 1, None, ctypes.byref(result))
    library.pixWritePng(f"out/{source.stem}.png".encode(), result, ctypes.c_float(0))
    for image in (page, grey, result):
        library.pixDestroy(ctypes.byref(image))


def print_peers() -> None:
    """It needs djpeg and ImageMagick. Each peer gets one process for each core."""
    count = 40
    tiled(PAGE_SIZE).convert("RGB").save("colour.jpg", quality=90)
    fill_folder("colour", Path("colour.jpg"), count)
    each = f"ls colour | xargs -P {CORES} -I @"
    rows = {
        "`djpeg -grayscale`, which only decodes": f"{each} djpeg -grayscale -outfile /dev/null colour/@",
        "`nick threshold`, to PNG": "nick threshold colour -o out --quiet",
        "`nick threshold`, to G4 TIFF": "nick threshold colour -o out --format tif --quiet",
    }
    times = {label: min(seconds_of(command) for _ in range(3)) for label, command in rows.items()}
    start = time.perf_counter()
    with multiprocessing.Pool(CORES) as pool:
        pool.map(sauvola_with_leptonica, Path("colour").iterdir())
    times["Leptonica's Sauvola, to PNG"] = time.perf_counter() - start
    lat = "convert -limit thread 1 colour/@ -colorspace Gray -lat 51x51-10% -depth 1 out/@.png"
    times["ImageMagick's `-lat`, to PNG"] = seconds_of(f"{each} {lat}")
    print(f"\n| {count} colour JPEGs of 10 megapixels | Seconds |\n|---|---|")
    for label, seconds in times.items():
        print(f"| {label} | {seconds:.2f} |", flush=True)


def print_ocr(folder: str) -> None:
    ours = f"nick ocr '{folder}' -o text --quiet"
    theirs = (
        f"find '{folder}' -name '*.jpg' -print0 -o -name '*.png' -print0 | "
        f"OMP_THREAD_LIMIT=1 xargs -0 -P {CORES} -I % tesseract % - >/dev/null 2>&1"
    )
    runs = [(seconds_of(ours), seconds_of(theirs)) for _ in range(3)]
    print(f"\nOCR of {folder}, best of three in turn: nick {min(run[0] for run in runs):.1f} s; ", end="")
    print(f"one single-threaded tesseract on each of {CORES} cores {min(run[1] for run in runs):.1f} s")


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(f"usage: {sys.argv[0]} BUILD_FOLDER [FOLDER_FOR_OCR...]")
    build, *folders = (Path(argument).resolve() for argument in sys.argv[1:])
    os.environ.update(PATH=f"{build}/bin:{os.environ['PATH']}", OPENCV_NICK_DEVICE="cpu")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        if not folders:
            print_scaling()
            print_peers()
            fill_folder("samples", SAMPLE, 20)
        for folder in folders or [Path("samples")]:
            print_ocr(str(folder))


if __name__ == "__main__":
    main()
