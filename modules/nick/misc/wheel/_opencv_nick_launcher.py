# SPDX-License-Identifier: Apache-2.0
"""Starts the nick program. It stands outside the package, so that starting it does not load the extension."""

import os
import sys
from importlib.util import find_spec


def package_folder(name: str) -> str | None:
    spec = find_spec(name)
    return os.path.dirname(spec.origin) if spec and spec.origin else None


def find_runtime() -> str | None:
    """The library in the package onnxruntime, unless the user has named another."""
    package = None if os.environ.get("OPENCV_NICK_ONNXRUNTIME") else package_folder("onnxruntime")
    if package is None or not os.path.isdir(folder := os.path.join(package, "capi")):
        return None
    names = (name for name in os.listdir(folder) if name.startswith(("libonnxruntime.", "onnxruntime.dll")))
    return next((os.path.join(folder, name) for name in names), None)


def load_runtime() -> None:
    """The library then finds it by its name, with no change to the environment."""
    if runtime := find_runtime():
        import ctypes

        ctypes.CDLL(runtime)


def main() -> None:
    program = os.path.join(package_folder("opencv_nick") or "", "nick")
    if runtime := find_runtime():
        os.environ["OPENCV_NICK_ONNXRUNTIME"] = runtime
    if sys.platform == "win32":
        import subprocess

        sys.exit(subprocess.call([program, *sys.argv[1:]]))
    import signal

    # Python ignores it, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, ["nick", *sys.argv[1:]])
