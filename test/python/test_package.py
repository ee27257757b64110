# SPDX-License-Identifier: Apache-2.0
import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import opencv_nick as nick
import pytest

NAMES = [name for name in dir(nick) if name[0] != "_" and name != "ocrmypdf"]


def test_everything_has_a_docstring_and_a_stub():
    stubs = ast.parse(Path(nick.__file__).with_name("_native.pyi").read_text())
    described = {node.name: ast.get_docstring(node) for node in stubs.body if hasattr(node, "name")}
    assert [name for name in NAMES if not name.isupper() or name == "OCR" if not described.get(name)] == []


def test_the_constants_are_those_of_the_headers(root):
    headers = "".join(path.read_text() for path in root.glob("modules/*/include/opencv2/nick/*.hpp"))
    constants = dict(re.findall(r"^    ((?!KERNEL|DEVICE|WORKLOAD|CELL|PART)[A-Z_]+) = (\w+)", headers, re.M))
    assert len(constants) > 40
    assert {name: getattr(nick, name) for name in constants} == {name: int(text, 0) for name, text in constants.items()}


@pytest.mark.parametrize("order", ["cv2, opencv_nick", "opencv_nick, cv2"])
def test_beside_cv2(order):
    code = f"""import numpy, {order}
image = cv2.dilate(numpy.eye(99, dtype="uint8"), None) * 55 + 100
cv2.setNumThreads(3); opencv_nick.setNumThreads(1)
print(cv2.countNonZero(opencv_nick.nickThreshold(image, 51, 0)), cv2.getNumThreads(), opencv_nick.getNumThreads())"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["489", "3", "1"]


def test_the_manuals_examples(root, page, capsys):
    shutil.copytree(root / "samples/data", "samples/data")
    for name in "photo.jpg", "book.tif", "book.pdf":
        with nick.PageWriter.create(name) as writer:
            for _ in range(1 if name == "photo.jpg" else 2):
                writer.addPage(page)
    for path in [root / "README.md", *root.glob("doc/*.md")]:
        for block in re.findall("```python\n(.*?)```", path.read_text(), re.S):
            if "cv2.nick" not in block and ("OPENCV_NICK_MODELS" in os.environ or "createNeural" not in block):
                exec(compile(block, path.name, "exec"), {"__name__": "__main__"})
    assert "The Lighthouse Ledger" in capsys.readouterr().out
