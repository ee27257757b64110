# SPDX-License-Identifier: Apache-2.0
"""Calls probe.cpp, through which the module computes the features that its networks are trained on."""

import ctypes
import functools
from pathlib import Path

import numpy as np
from chance import Array

TAKE = ctypes.CFUNCTYPE(
    None, ctypes.c_char_p, ctypes.POINTER(ctypes.c_float), ctypes.c_int, ctypes.c_int, ctypes.c_char_p
)


@functools.cache
def library(build: Path) -> ctypes.CDLL:
    return ctypes.CDLL(str(build / "lib/libnick_probe.so"))


class Answer:
    """The tables that one call gives, and their texts, by name."""

    def __init__(self, build: Path, function: str, *arguments: Array | int | bytes) -> None:
        self.tables: dict[str, Array] = {}
        self.texts: dict[str, list[str]] = {}

        def take(name: bytes, values: "ctypes._Pointer[ctypes.c_float]", rows: int, columns: int, texts: bytes) -> None:
            self.tables[name.decode()] = (
                np.ctypeslib.as_array(values, (rows, columns)).copy() if rows else np.zeros((0, 4))
            )
            self.texts[name.decode()] = texts.decode().split("\n")[:-1]

        plain = (ctypes.c_void_p(each.ctypes.data) if isinstance(each, np.ndarray) else each for each in arguments)
        getattr(library(build), function)(*plain, TAKE(take))

    def __getitem__(self, name: str) -> Array:
        return self.tables[name]

    def has(self, name: str) -> bool:
        return len(self.tables.get(name, ())) > 0


def of_picture(build: Path, picture: Array, with_neural: bool) -> Answer:
    shape = *picture.shape[:2], picture[0, 0].size
    return Answer(build, "probe_picture", np.ascontiguousarray(picture), *shape, int(with_neural))


def of_signs(build: Path, picture: Array) -> Answer:
    return Answer(build, "probe_signs", np.ascontiguousarray(picture), *picture.shape[:2], picture[0, 0].size)


def of_layout(build: Path, words: Array, texts: list[str], bounds: Array, rules: Array, pictures: Array) -> Answer:
    boxes = np.vstack([each.reshape(-1, 4) for each in (bounds, rules, pictures)]).astype(np.float32)
    text = "\n".join(texts).encode(errors="replace")
    return Answer(
        build, "probe_layout", np.ascontiguousarray(words, np.float32), text, boxes, len(rules), len(pictures)
    )
