# SPDX-License-Identifier: Apache-2.0
"""Random numbers and random fields for drawing pages."""

import math
from collections.abc import Sequence
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]
Item = TypeVar("Item")


def blurred(image: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(image, (0, 0), sigma) if sigma > 0.2 else image


class Dice:
    def __init__(self, *seed: int) -> None:
        self.numbers = np.random.default_rng(seed)

    def chance(self, share: float) -> bool:
        return self.numbers.random() < share

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.numbers.random()

    def scale(self, low: float, high: float) -> float:
        """A number whose logarithm is evenly spread."""
        return math.exp(self.between(math.log(low), math.log(high)))

    def whole(self, low: float, high: float) -> int:
        return int(self.between(low, high + 1))

    def normal(self, sigma: float) -> float:
        return self.numbers.normal(0, sigma)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.whole(0, len(items) - 1)]

    def noise(self, shape: Shape) -> Array:
        return self.numbers.standard_normal(shape, np.float32)

    def clouds(self, shape: Shape, size: float, stretch: float = 1) -> Array:
        """Smooth noise with a deviation near 1, whose features are `size` pixels high."""
        coarse = self.noise((int(shape[0] / size) + 3, int(shape[1] / size / stretch) + 3))
        return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)

    def rough_clouds(self, shape: Shape, size: float) -> Array:
        """The same with finer detail on top, as in the outline of a stain."""
        falloff = self.between(0.12, 0.4)
        return self.clouds(shape, size) + falloff * (
            self.clouds(shape, size / 4) + falloff * self.clouds(shape, 2 + size / 16)
        )

    def ramp(self, shape: Shape) -> Array:
        """Rises from 0 to 1 across the image, in any direction."""
        angle = self.whole(0, 3) * math.pi / 2 + self.normal(0.4)
        rows, columns = (np.arange(side, dtype=np.float32) for side in shape)
        slope = rows[:, None] * math.sin(angle) + columns * math.cos(angle)
        return (slope - slope.min()) / (np.ptp(slope) + 1)
