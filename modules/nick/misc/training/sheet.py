# SPDX-License-Identifier: Apache-2.0
"""A page that is being drawn, with the truth about each of its pixels."""

from dataclasses import dataclass

import cv2
import numpy as np
from chance import Array

# The bits of a label. Nothing is learned from an UNSURE pixel, and LIGHT is the ground of light text.
# BAND is such a ground that stays as it looks, so that its letters are all of it that is not INK.
INK, UNSURE, PICTURE, LIGHT, BAND = 1, 2, 4, 8, 16
SIDE = 768
SQUARE = np.ones((3, 3), np.uint8)


@dataclass
class Sheet:
    grey: Array
    ink: Array  # a pixel is ink where this exceeds a half
    flags: Array

    @staticmethod
    def blank(grey: Array) -> "Sheet":
        return Sheet(grey, np.zeros_like(grey), np.zeros(grey.shape, np.uint8))

    def part(self, left: int, top: int, width: int, height: int) -> "Sheet":
        """Shares its pixels with the whole."""
        place = np.s_[top : top + height, left : left + width]
        return Sheet(self.grey[place], self.ink[place], self.flags[place])

    def mark(self, cover: Array) -> None:
        """A stroke that is thinner than a pixel still counts along its middle."""
        np.maximum(self.ink, cover / np.clip(1.15 * cv2.dilate(cover, SQUARE), 0.4, 0.84), out=self.ink)

    def write(self, cover: Array, contrast: Array | float) -> None:
        """Ink takes the share `contrast` of the light."""
        self.grey *= 1 - cover * contrast
        self.mark(cover)

    def paint(self, cover: Array, grey: Array | float) -> None:
        """Covers what was there."""
        self.grey += cover * (grey - self.grey)
        self.ink *= 1 - cover

    def labels(self) -> Array:
        return self.flags | (self.ink > 0.5).astype(np.uint8)
