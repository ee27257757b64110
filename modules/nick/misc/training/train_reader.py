#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0
"""Trains the reader's networks, and writes their weights into nick_ocr's sources. See doc/training.md."""

import argparse
import subprocess
from pathlib import Path

from reader import corpus

NETWORKS = ("sign", *corpus.NETWORKS, "table", "tangles", "minus", "shifts", "mending")

PICTURES, SIGN_PICTURES, LAYOUTS = 1300, 7000, 80000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help="keeps the pages and the samples")
    parser.add_argument("--build", type=Path, default=Path("build"), help="a configured build folder")
    parser.add_argument("--only", choices=NETWORKS, nargs="*", default=NETWORKS, help="layout also trains the order")
    parser.add_argument("--effort", type=float, default=1, help="scales the pages and the steps")
    parser.add_argument(
        "--again", action="store_true", help="starts from the compiled weights, except for those that see pixels"
    )
    args = parser.parse_args()
    subprocess.run(["cmake", "--build", args.build, "--target", "nick_probe"], check=True)
    args.work.mkdir(parents=True, exist_ok=True)
    layouts = round(LAYOUTS * args.effort) if {"layout", "table"} & {*args.only} else 0
    build, samples = args.build.resolve(), {}
    if {*corpus.NETWORKS, "table"} & {*args.only}:
        samples = corpus.samples(build, args.work, round(PICTURES * args.effort), layouts)
    if "sign" in args.only:
        samples["sign"] = corpus.sign_samples(build, args.work, round(SIGN_PICTURES * args.effort))

    # The processes that make the samples load this file too, and have no use for PyTorch.
    import torch
    from reader import mending, minus, models, shifts, tangles

    torch.set_num_threads(1)
    for name in args.only:
        print(f"Training {name}", flush=True)
        torch.manual_seed(0)
        if module := {"tangles": tangles, "minus": minus, "shifts": shifts, "mending": mending}.get(name):
            module.train(args.effort)
        else:
            getattr(models, f"train_{name}")(samples["layout" if name == "table" else name], args.effort, args.again)


if __name__ == "__main__":
    main()
