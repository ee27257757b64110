#!/usr/bin/python3
# SPDX-License-Identifier: Apache-2.0
"""Turns the XML of opencv_perf_nick into results.md, with speed-ups and fitted time models, and study.png.

Needs python3-numpy and python3-matplotlib.
"""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from results import Results, read_results

PAGE, DEVICE_PAGE = "Page_peers", "OCL_DevicePage_peers"
METHODS, DEVICE_METHODS = "Methods_cpu", "OCL_DeviceMethods_opencl"
STUDY, GROUPS, TRANSFERS = "Study_cpu", "OCL_DeviceStudy_groups", "OCL_DeviceStudy_transfers"
PROGRAMS = ("sequential", "ximgproc", "nick_one_thread", "nick_all_threads")
KERNELS = ("global", "hybrid", "local", "sliding")
WINDOWS = (9, 15, 33, 75)
FULL_PAGE, DEFAULT_GROUP = "2500x4000", "0x0"
MODEL_WINDOW = 15


def number(value: float | None, unit: str = "") -> str:
    if value is None:
        return "-"
    return (f"{value:.0f}" if value >= 100 else f"{value:.3g}") + unit


def ratio(slow: float | None, fast: float | None) -> float | None:
    return slow / fast if slow and fast else None


def table(title: str, note: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A section, without the rows that hold no figure; or nothing, if none does."""
    kept = [row for row in rows if any(cell != "-" for cell in row[1:])]
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in [header, ["---"] * len(header), *kept]]
    return f"## {title}\n\n{note}\n\n" + "\n".join(lines) + "\n\n" if kept else ""


def page_tables(results: Results) -> str:
    windows, threads = results.values_of(PAGE, 1), results.values_of(PAGE, 0)
    times = [
        [f"{what}, threads: {count}", *(number(results.get(PAGE, count, window, what)) for window in windows)]
        for count in threads
        for what in results.values_of(PAGE, 2)
    ]

    def at_usual_window(count: str, slow: str, fast: str) -> str:
        return number(ratio(results.get(PAGE, count, 51, slow), results.get(PAGE, count, 51, fast)), "x")

    pairs = [("ximgproc", "nick"), ("ximgproc", "nick_on_noise"), ("adaptive", "nick"), ("nick", "copy")]
    ratios = [[f"{slow} / {fast}", *(at_usual_window(count, slow, fast) for count in threads)] for slow, fast in pairs]
    times_note = (
        f"Milliseconds for a page of {FULL_PAGE} pixels, with one column for each window size. `nick`\n"
        "is `nickThreshold`, and `nick_on_noise` is the same on random noise, its worst case. `ximgproc` is the\n"
        "NICK method of `niBlackThreshold`, `adaptive` is the mean `adaptiveThreshold`, and `copy` is `copyTo`."
    )
    ratios_note = "Each row divides two times of the table above, at window 51, for each number of threads."
    page = table("A full page on the CPU", times_note, ["", *windows], times)
    return page + table("Speed-ups", ratios_note, ["", *threads], ratios)


def method_table(results: Results) -> str:
    methods = list(dict.fromkeys(results.values_of(METHODS, 0) + results.values_of(DEVICE_METHODS, 0)))

    def cell(suite: str, method: str, what: str) -> str:
        time = results.get(suite, method, what)
        cost = ratio(time, results.get(METHODS, method, "grey")) if suite == METHODS and what != "grey" else None
        return number(time) + (f" ({number(cost, 'x')})" if cost else "")

    rows = [[what, *(cell(METHODS, m, what) for m in methods)] for what in results.values_of(METHODS, 1)]
    for what, title in (("device", "OpenCL"), ("host", "OpenCL with transfers")):
        rows.append([title, *(cell(DEVICE_METHODS, m, what) for m in methods)])
    note = (
        f"Milliseconds for `localThreshold` on {FULL_PAGE} pixels. The input is 8-bit grey and the window is 51,\n"
        "unless the row says otherwise. The CPU rows use one thread. The row `ximgproc` is `niBlackThreshold`.\n"
        "The factor in brackets is the time divided by that of the row `grey`."
    )
    return table("Methods, types and wide windows", note, ["", *methods], rows)


def device_table(results: Results) -> str:
    windows = results.values_of(DEVICE_PAGE, 0)
    rows = [
        [f"{what}, ms", *(number(results.get(DEVICE_PAGE, window, what)) for window in windows)]
        for what in results.values_of(DEVICE_PAGE, 1)
    ]
    gains = [ratio(results.get(PAGE, 2, w, "ximgproc"), results.get(DEVICE_PAGE, w, "grey")) for w in windows]
    rows.append(["ximgproc / grey", *(number(gain, "x") for gain in gains)])
    note = (
        f"`nickThreshold` on {FULL_PAGE} pixels with the default kernel, with one column for each window size. The\n"
        "images stay on the device, and so does the copy. The ratio is the speed-up over `ximgproc` on two threads."
    )
    return table("A full page on OpenCL", note, ["", *windows], rows)


def document_table(results: Results) -> str:
    rows = [
        [", ".join([*key[1:], "OpenCL"] if key[0].startswith("OCL") else key[1:]), number(time)]
        for key, time in results.milliseconds.items()
        if key[0].endswith("Document_page")
    ]
    batches = [[f"workers: {count}", number(results.get("Reading_batch", count))] for count in (1, 2)]
    cleaning_note = (
        f"Milliseconds for {FULL_PAGE} pixels, on all threads. `ximgproc` is its plain NICK threshold with window 51,\n"
        "and `colour` is `binarize` on BGR input."
    )
    reading_note = (
        "Milliseconds for `recognizeBatch` with Tesseract, on eight synthetic pages of twelve lines each. The\n"
        "table shows how a batch scales with the number of threads, and is not the time for full pages."
    )
    cleaning = table("binarize and flatten", cleaning_note, ["", "ms"], rows)
    return cleaning + table("OCR", reading_note, ["", "ms"], batches)


def study_time(results: Results, size: str, window: int, program: str) -> float | None:
    """Kernels are timed with their transfers, from pageable memory."""
    if program in KERNELS:
        return results.get(TRANSFERS, size, window, program, DEFAULT_GROUP, "pageable")
    return results.get(STUDY, size, window, program)


def pixels(size: str) -> int:
    width, height = size.split("x")
    return int(width) * int(height)


def study_sizes(results: Results) -> list[str]:
    return sorted({*results.values_of(STUDY, 0), *results.values_of(TRANSFERS, 0)}, key=pixels)


def largest_with(results: Results, window: int, programs: Sequence[str]) -> str:
    """The largest size at which all the programs were timed."""
    sizes = [s for s in study_sizes(results) if all(study_time(results, s, window, p) for p in programs)]
    return sizes[-1] if sizes else FULL_PAGE


def study_tables(results: Results) -> str:
    def speed_up(program: str, window: int) -> str:
        size = largest_with(results, window, ["sequential", program])
        gain = ratio(study_time(results, size, window, "sequential"), study_time(results, size, window, program))
        return number(gain, "x") + (f" ({size})" if gain and size != FULL_PAGE else "")

    gains = [[program, *(speed_up(program, window) for window in WINDOWS)] for program in PROGRAMS[1:] + KERNELS]
    size = largest_with(results, MODEL_WINDOW, KERNELS)
    shapes, memories = ("8x8", "16x16", "32x32"), ("device", "pageable")
    kernels = [
        [
            kernel,
            *(number(results.get(GROUPS, size, MODEL_WINDOW, kernel, shape, "device")) for shape in shapes),
            *(number(results.get(TRANSFERS, size, MODEL_WINDOW, kernel, DEFAULT_GROUP, m)) for m in memories),
        ]
        for kernel in KERNELS
    ]
    gains_note = (
        "The last three tables repeat the GPU study that doc/performance.md describes. This one gives the\n"
        "speed-up over a single-threaded program that sums each pixel's whole window, with one column for each\n"
        f"window size. The image is {FULL_PAGE}, or the size in brackets. The OpenCL kernels include their transfers."
    )
    kernels_note = (
        f"Milliseconds for {size} pixels and window {MODEL_WINDOW}. The first four columns time the kernel alone, for\n"
        "each work-group size. The last one includes the transfers."
    )
    speed_ups = table("The study: speed-up over the sequential program", gains_note, ["", *WINDOWS], gains)
    header = ["", *shapes, "default group", "with transfers"]
    return speed_ups + table("The study: groups and transfers", kernels_note, header, kernels)


def fit_line(megapixels: Sequence[float], times: Sequence[float]) -> tuple[float, float, float, float]:
    """a and b of time = a + b x megapixels, with the least relative error; then its mean and maximum, in percent."""
    terms = np.column_stack([np.ones(len(times)), megapixels]) / np.array(times)[:, np.newaxis]
    line = np.linalg.lstsq(terms, np.ones(len(times)), rcond=None)[0]
    errors = 100 * np.abs(terms @ line - 1)
    return float(line[0]), float(line[1]), float(errors.mean()), float(errors.max())


def series(results: Results, window: int, program: str) -> tuple[list[float], list[float]]:
    points = [(pixels(s) / 1e6, t) for s in study_sizes(results) if (t := study_time(results, s, window, program))]
    return [point[0] for point in points], [point[1] for point in points]


def model_table(results: Results) -> str:
    rows = []
    for program in PROGRAMS + KERNELS:
        megapixels, times = series(results, MODEL_WINDOW, program)
        if len(times) > 2:
            a, b, mean_error, worst_error = fit_line(megapixels, times)
            rows.append([program, f"{a:.3f}", number(b), f"{mean_error:.0f}%", f"{worst_error:.0f}%"])
    note = (
        f"Each row fits the model time = a + b x megapixels to the times at window {MODEL_WINDOW}, so that the\n"
        "relative error is least."
    )
    return table("The study: time models", note, ["", "a, ms", "b, ms", "mean error", "largest error"], rows)


def plot(results: Results, path: Path) -> None:
    figure = Figure(figsize=(11, 4), layout="constrained")
    for axes, window in zip(figure.subplots(1, len(WINDOWS), sharey=True), WINDOWS, strict=True):
        for program in PROGRAMS + KERNELS:
            axes.loglog(*series(results, window, program), "o-" if program in KERNELS else "s--", ms=3, label=program)
        axes.set(title=f"window {window}", xlabel="megapixels")
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("ms, with transfers")
    figure.axes[-1].legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize=8)
    figure.suptitle(f"CPU (dashed): {results.cpu}\nOpenCL: {results.opencl}", fontsize=8)
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xml", nargs="+", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="the folder to write to")
    arguments = parser.parse_args()
    try:
        results = read_results(arguments.xml)
    except ValueError as error:
        parser.exit(1, f"{error}\n")
    arguments.output.mkdir(parents=True, exist_ok=True)

    text = (
        "# Measured times\n\n"
        "`perf/report.py` writes this page from the output of `opencv_perf_nick`. Times are medians, and a dash\n"
        "marks a case that did not run. Each case is timed separately, so similar cases can differ between tables.\n\n"
    )
    text += f"- CPU: {results.cpu}\n- OpenCL: {results.opencl}\n- Page: {results.page}\n\n"
    for section in (page_tables, method_table, device_table, document_table, study_tables, model_table):
        text += section(results)
    if study_sizes(results):
        plot(results, arguments.output / "study.png")
        text += "![Time against size, for each window](study.png)\n"
    (arguments.output / "results.md").write_text(text.rstrip() + "\n")
    print(arguments.output / "results.md")


if __name__ == "__main__":
    main()
