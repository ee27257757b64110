# SPDX-License-Identifier: Apache-2.0
"""Paper that is bent about one axis, and the camera that looks at it. The desk is at z = 0, and z points down."""

import math
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from chance import Array, Dice, Shape


@dataclass
class Surface:
    profile: Array  # x and z of points from its left edge to its right
    high: float
    turn: float = 0
    middle: Array = field(default_factory=lambda: np.zeros(3))
    number: int = 1
    look: str = "print"
    is_transposed: bool = False  # its print runs along y, so that it is bent from top to bottom
    is_framed: bool = True
    crumple: float = 0
    gutter: float = 0  # the depth of the shadow at x = 0

    @staticmethod
    def of_slopes(slopes: Array, wide: float, high: float, way: int = 1) -> "Surface":
        """It starts at x = 0, and runs to the left if `way` is -1."""
        steps = np.stack([way * np.cos(slopes), -np.sin(slopes)], 1) * wide / len(slopes)
        return Surface(np.vstack([[0, 0], steps.cumsum(0)])[::way], high)

    @property
    def lengths(self) -> Array:
        return np.r_[0, np.linalg.norm(np.diff(self.profile, axis=0), axis=1).cumsum()]

    @property
    def proportion(self) -> float:
        return (self.lengths[-1] / self.high) ** (-1 if self.is_transposed else 1)

    @property
    def rotation(self) -> Array:
        turned = cv2.Rodrigues(np.array([0, 0, float(self.turn)]))[0]
        return turned[:, [1, 0, 2]] if self.is_transposed else turned

    def placed(self, middle: Array, turn: float, number: int = 1, look: str = "print") -> "Surface":
        return replace(self, middle=np.r_[middle, 0], turn=turn, number=number, look=look)

    def continued(self, wide: float, way: int) -> "Surface":
        """The edges of the leaves that lie under a book's page."""
        end = self.profile[-1 if way > 0 else 0]
        return Surface(np.array([end - [way * 0.01, 0], end + [way * wide, wide / 2]])[::way], self.high)

    def at(self, across: float, down: float) -> Array:
        x, z = (np.interp(across * self.lengths[-1], self.lengths, each) for each in self.profile.T)
        return self.rotation @ [x, (down - 0.5) * self.high, z] + self.middle

    def border(self) -> Array:
        return np.array([self.at(across, down) for across in np.linspace(0, 1, 7) for down in (0, 1)])

    def shading(self, dice: Dice, shape: Shape, side_light: float) -> Array:
        steps, places = np.diff(self.profile, axis=0), np.linspace(0, self.lengths[-1], shape[1])
        slopes = np.arctan2(steps[:, 1], steps[:, 0])[np.searchsorted(self.lengths[1:-1], places)]
        from_gutter = np.abs(np.interp(places, self.lengths, self.profile[:, 0]))
        light = (1 + 0.35 * side_light * slopes).clip(0.45, 1.15)
        light *= 1 - self.gutter * np.exp(-from_gutter / dice.scale(0.008, 0.07))
        shading = np.tile(light.astype(np.float32), (shape[0], 1))
        for _ in range(dice.whole(1, 5) if self.crumple else 0):
            across = dice.ramp(shape) - dice.between(0.15, 0.85)
            shading *= 1 - dice.scale(0.04, 0.4) * (across > 0) * np.exp(-np.abs(across) / dice.scale(0.03, 0.5))
        return shading


def flat(wide: float, high: float) -> Surface:
    return Surface(np.array([[-wide / 2, 0], [wide / 2, 0]]), high)


def bent(dice: Dice, wide: float, high: float) -> Surface:
    """Curled, or folded once or twice."""
    is_transposed, along = dice.chance(0.8 if wide < 0.55 * high else 0.5), np.linspace(0, 1, 48, endpoint=False)
    wave = np.sin(along * dice.between(2, 7) + dice.between(0, 7))
    slopes = dice.between(-0.45, 0.45) * dice.pick([wave, wave, (along * dice.whole(2, 3)).astype(int) % 2 - 0.5])
    surface = Surface.of_slopes(slopes - slopes.mean(), *((high, wide) if is_transposed else (wide, high)))
    surface.profile -= surface.profile.mean(0)
    return replace(surface, is_transposed=is_transposed, crumple=dice.pick([0, 0, dice.scale(0.002, 0.012)]))


@dataclass
class Camera:
    rotation: Array
    place: Array
    focal_length: float
    middle: Array  # of its picture

    @staticmethod
    def fitted(dice: Dice, surfaces: list[Surface], frame: Shape, fill: float, tilt: float) -> "Camera":
        """The surfaces take this share of the frame's width or height."""
        points, size = np.vstack([each.border() for each in surfaces]), np.array(frame[::-1])
        rotation = cv2.Rodrigues(np.array([dice.normal(tilt), dice.normal(tilt * 0.7), 0]).clip(-0.5, 0.5))[0]
        target, distance, offset = points.mean(0), 3 * np.ptp(points), dice.numbers.random(2) - 0.5
        camera = Camera(rotation, target, 0.62 * math.exp(dice.normal(0.12)) * math.hypot(*frame), size / 2)
        for _ in range(6):
            camera.place = target - rotation[2] * distance
            seen = camera.project(points)
            extent = np.ptp(seen, axis=0)
            miss = (seen.min(0) + seen.max(0) - size) / 2 - offset * 0.6 * np.abs(size - extent)
            target = target + miss @ rotation[:2] * distance / camera.focal_length
            distance *= ((extent / size).max() / fill) ** 0.8
        return camera

    def project(self, points: Array) -> Array:
        rays = (points - self.place) @ self.rotation.T
        return self.middle + self.focal_length * rays[..., :2] / np.maximum(rays[..., 2:], 0.05)

    def view(self, surface: Surface, frame: Shape) -> tuple[tuple[slice, slice], Array, float] | None:
        """The pixels around it, the place from 0 to 1 on it that each of them shows, and its pixels to a unit."""
        seen, margin = self.project(surface.border()), max(frame) / 30
        low, high = ((each.clip(0, frame[::-1])).astype(int) for each in (seen.min(0) - margin, seen.max(0) + margin))
        if (high - low).min() < 4:
            return None
        x, y = ((np.arange(low[i], high[i]) + 0.5 - self.middle[i]).astype("f4") / self.focal_length for i in (0, 1))
        turn = (surface.rotation.T @ self.rotation.T).astype(np.float32)
        rays = [row[0] * x + (row[1] * y + row[2])[:, None] for row in turn]
        own, lengths = surface.rotation.T @ (self.place - surface.middle), surface.lengths
        ends = surface.profile[[0, -1]] + [[-0.3, 0], [0.3, 0]]
        profile = np.vstack([ends[0], surface.profile, ends[1]])
        sights, wanted = np.maximum.accumulate((profile[:, 0] - own[0]) / (profile[:, 1] - own[2])), rays[0] / rays[2]
        across = np.interp(wanted, sights, np.r_[-0.3, lengths, lengths[-1] + 0.3] / lengths[-1])
        down = (own[1] + np.interp(wanted, sights, profile[:, 1] - own[2]) * rays[1] / rays[2]) / surface.high + 0.5
        scale = min(
            self.focal_length / float(np.linalg.norm(own)), 1.5 * max(frame) / max(surface.high, float(lengths[-1]))
        )
        return np.s_[low[1] : high[1], low[0] : high[0]], np.dstack([across, down]).astype(np.float32), scale
