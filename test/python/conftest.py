# SPDX-License-Identifier: Apache-2.0
import os
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import opencv_nick as nick
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENCV_NICK_DEVICE", "cpu")


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def page():
    """Two lines under uneven light."""
    image = np.tile(np.linspace(245, 150, 700).astype(np.uint8), (200, 1))
    for row, line in enumerate(["Harbour lights are burning", "over the quiet water"]):
        cv2.putText(image, line, (30, 80 + 60 * row), cv2.FONT_HERSHEY_DUPLEX, 1.2, 30, 2, cv2.LINE_AA)
    return image


@pytest.fixture(scope="session")
def ocr():
    return nick.OCR.create("eng")


@pytest.fixture
def models():
    return os.environ.get("OPENCV_NICK_MODELS") or pytest.skip("OPENCV_NICK_MODELS is not set")


@pytest.fixture
def program():
    """Runs the build's program, or else the one that pip has installed."""
    path = os.environ.get("NICK_PROGRAM") or Path(sys.executable).with_name("nick")
    return lambda *words: subprocess.run([path, *words], check=True, capture_output=True, text=True).stdout
