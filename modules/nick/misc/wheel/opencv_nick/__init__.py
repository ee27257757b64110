# SPDX-License-Identifier: Apache-2.0
"""Turns a picture of a page into black and white, and into text.

The names are those of the C++ module cv::nick. Images are NumPy arrays as in OpenCV: rows x columns for grey, and
rows x columns x 3 or 4 for BGR or BGRA. Calls release the GIL, and never change the arrays that they are given.
"""

from . import _native
from ._native import *  # noqa: F403

__version__: str = vars(_native)["__version__"]  # the stubs leave it out
