# SPDX-License-Identifier: Apache-2.0
"""Arranges sheets on a desk, in a book or on a scanner, and takes their picture through a known camera."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np
from chance import Array, Dice, Shape, blurred

from photos import desks
from photos.faces import Print, face_of
from photos.surfaces import Camera, Surface, bent, flat

KINDS = ("desk",) + ("sheet",) * 6 + ("note",) * 6 + ("pile",) * 5 + ("book",) * 4 + ("flatbed",) * 2 + ("scan",) * 6
# These stand in the place of a sheet's number.
NOTHING, ATTACHED = 0, -1


@dataclass
class Scene:
    kind: str
    picture: Array
    sheets: Array  # the number of the sheet in each pixel, from 1 in reading order
    attached: Array
    fingers: Array
    letters: Array
    corners: list[Array]  # of the sheets, also where something covers them
    proportions: list[float] = field(default_factory=list)  # of each sheet, its width over its height
    dots: list[Array] = field(default_factory=list)  # the places of the outermost ink of each thing that is to stay


class Stage:
    """With `dotted`, every sheet is wholly in the frame, and the places of its outermost ink are listed."""

    def __init__(self, dice: Dice, prints: list[Print], frame: Shape, dotted: bool = False) -> None:
        self.dice, self.prints, self.frame, self.dotted = dice, prints, frame, dotted
        self.kind = dice.pick(KINDS)
        self.is_scanned = self.kind in ("flatbed", "scan")
        self.white = desks.colour_of(dice, 1) ** 0.12 * dice.between(0.85 if self.is_scanned else 0.6, 1)
        self.is_digital = self.kind == "scan" and dice.chance(0.4)
        self.white = np.ones(3, np.float32) if self.is_digital else self.white
        self.shadow = dice.pick([0, dice.between(0.1, 0.6), dice.between(0.1, 0.6)])
        self.light = dice.noise((2,))

    def paper(self, coloured: float = 0.15) -> Array:
        dice = self.dice
        if dice.chance(coloured):
            return self.white * (1 - dice.numbers.random(3, np.float32) ** 2 * 0.6)
        return self.white * dice.pick([1, dice.between(0.93, 1)])

    def loose(self, wide: float, high: float, middle: Array, turn: float) -> Surface:
        is_flat = self.is_scanned or self.dice.chance(0.55)
        return (flat(wide, high) if is_flat else bent(self.dice, wide, high)).placed(middle, turn)

    def one_sheet(self) -> list[Surface]:
        dice = self.dice
        wide = dice.pick([0.707, 0.707, 0.773, dice.scale(0.22, 1.7)])
        turn = dice.normal(dice.pick([0.02, 0.08, 0.3]))
        sheet = self.loose(wide, 1, np.zeros(2), turn)
        around = []
        for _ in range(dice.pick([0, 0, 0, 1, 2])):  # other papers, of which the frame shows a corner
            way = dice.between(0, 7)
            middle = np.array([math.cos(way) * (wide + 0.8), math.sin(way) * 1.8]) * dice.between(0.55, 0.8)
            around.append(flat(0.75, 1).placed(middle, dice.normal(0.6), NOTHING))
        notes = []
        for _ in range(dice.pick([1, 1, 2, 3]) if self.kind == "note" else 0):
            size = min(wide, 1) * dice.scale(0.055, 0.42) * np.array([1, dice.pick([1, 1, dice.scale(0.3, 2)])])
            axis, side = dice.whole(0, 1), dice.pick([-1, 1])
            middle = (dice.numbers.random(2) - 0.5) * [wide, 1]
            middle[axis] = side * ((wide, 1)[axis] / 2 + size[axis] * dice.between(-0.3, 0.4))
            middle = middle @ np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
            notes.append(flat(*size).placed(middle, turn + dice.pick([0, dice.normal(0.25)]), ATTACHED))
        return [*around, sheet, *notes]

    def pile(self) -> list[Surface]:
        dice = self.dice
        rows, columns = dice.pick([(1, 2), (1, 2), (1, 3), (1, 4), (2, 1), (2, 2), (2, 3), (2, 3), (2, 4), (3, 3)])
        usual, unrest = dice.pick([0.707, dice.scale(0.3, 0.6), dice.scale(0.3, 1.6)]), dice.pick([0, 0.1, 0.25])
        sway, gap = dice.pick([0.015, 0.08, 0.25]), dice.pick([dice.scale(0.004, 0.025), 0.05, 0.1, 0.25])
        # Some touch, or cover each other's margins.
        room, sheets, y = dice.pick([1, 1, 1, 0.5]), [], 0.0
        for _ in range(rows):
            x, row = dice.normal(0.05), []
            for _ in range(max(columns - (rows > 1 and dice.chance(0.2)), 1)):
                wide, high, turn = (
                    usual * math.exp(dice.normal(unrest)),
                    1 - abs(dice.normal(unrest)) % 0.6,
                    dice.normal(sway),
                )
                reach = wide + room * high * abs(math.sin(turn)) + gap * (2 * room - 1)
                row.append((wide, high, x + reach / 2, turn, high + room * wide * abs(math.sin(turn)) + gap * room))
                x += reach
            tallest = max(each[4] for each in row)
            for wide, high, middle, turn, own in row:
                place = np.array([middle, y + tallest / 2 + (tallest - own) * dice.between(-0.5, 0.5)])
                sheets.append(self.loose(wide, high, place, turn))
            y += tallest
        return sheets

    def book(self) -> list[Surface]:
        """One page with a strip of the other, or both as one sheet."""
        dice = self.dice
        wide, turn, side = dice.between(0.58, 0.82), dice.normal(0.05), dice.pick([-1, 1])
        is_whole, along = dice.chance(0.3), np.linspace(0, 1, 61)
        surfaces = []
        if dice.chance(0.6):
            rim = dice.between(0.02, 0.1)
            surfaces.append(flat(2 * wide + 2 * rim, 1 + rim / 2).placed(np.zeros(2), turn, NOTHING, "cover"))
        for way in -side, side:
            slopes = dice.between(0.1, 1.1) * np.exp(-along / dice.between(0.06, 0.3)) - dice.between(0, 0.25) * along
            page = Surface.of_slopes(slopes, wide, 1, way)
            page.gutter, page.is_framed = dice.between(0.08, 0.6), is_whole or way == side
            if dice.chance(0.8):
                surfaces.append(page.continued(dice.scale(0.012, 0.09), way).placed(np.zeros(2), turn, NOTHING, "edge"))
            surfaces.append(page.placed(np.zeros(2), turn, 1 if page.is_framed else NOTHING))
        return surfaces

    def arrange(self) -> tuple[list[Surface], Camera]:
        dice, kind = self.dice, self.kind
        if kind == "scan":
            self.frame = self.frame[::-1] if dice.chance(0.8) else self.frame
            sheet = flat(self.frame[1] / self.frame[0], 1).placed(np.zeros(2), dice.pick([0, dice.normal(0.02)]))
            fill = dice.pick([1.01, 1.03, dice.between(0.92, 1.05), dice.scale(1, 6)])
            return [sheet], Camera.fitted(dice, [sheet], self.frame, fill, dice.pick([0, 0, 0, 0.15]) * (fill > 1.1))
        is_single = kind in ("sheet", "note") or (kind == "flatbed" and dice.chance(0.25))
        surfaces = self.one_sheet() if is_single else self.book() if kind == "book" else self.pile()
        sheets = [each for each in surfaces if each.number > 0]
        for number, sheet in enumerate(sheets if kind != "book" else [], 1):
            sheet.number = number
        framed = [each for each in surfaces if each.number != NOTHING]
        extent = np.ptp(np.vstack([each.border() for each in framed]), axis=0)
        self.frame = (
            self.frame[::-1]
            if (extent[0] < extent[1]) == dice.chance(0.9) or len(sheets) == 1 == (kind == "book")
            else self.frame
        )
        fill = dice.pick(
            [dice.between(0.4, 0.9), dice.between(0.7, 0.97), dice.between(0.8, 1 if self.dotted else 1.08)]
        )
        fill = dice.between(0.75, 0.98) if kind == "book" or not is_single else fill
        tilt = 0 if self.is_scanned else dice.pick([0, 0.06, 0.15, 0.25])
        return surfaces, Camera.fitted(dice, framed, self.frame, fill, tilt)

    def corners_of(self, surfaces: list[Surface], camera: Camera) -> list[Array]:
        sheets = [each for each in surfaces if each.number > 0 and self.kind != "desk"]
        corners = [each.at(across, down) for each in sheets for across in (0, 1) for down in (0, 1)]
        if self.kind == "book" and len(sheets) == 2:  # a spread has none at its gutter
            corners = sorted(corners, key=np.linalg.norm)[4:]
        return [camera.project(each) for each in corners]

    def background(self) -> Array:
        dice = self.dice
        if not self.is_scanned and dice.chance(0.85):
            return desks.desk(dice, self.frame)
        # On a desk or a lid of its own colour, a sheet shows only by its shadow.
        level = dice.pick(
            [dice.between(0.88, 1.08), dice.between(0.75, 0.95), dice.between(0, 0.6) if self.is_scanned else 1]
        )
        self.shadow = dice.between(0.12, 0.45) if abs(level - 1) < 0.06 else self.shadow
        return np.tile((self.white * level).clip(0, 1), (*self.frame, 1))

    def appearance(self, surface: Surface, shape: Shape) -> tuple[Array, Array]:
        """Its picture and its letters."""
        dice, blank = self.dice, np.zeros(shape, np.float32)
        if surface.look == "cover":
            return blank[..., None] + desks.colour_of(dice, dice.between(0.05, 0.6)), blank
        if surface.look == "edge":
            leaves = (
                dice.between(0.6, 0.93) + dice.between(0.02, 0.12) * dice.clouds(shape[::-1], dice.scale(1, 3), 80).T
            )
            return leaves.clip(0, 1)[..., None] * self.white, blank
        is_note = surface.number == ATTACHED
        paper = self.paper(0.85 if is_note else 0 if self.kind == "book" else 0.15)
        upright = shape[::-1] if surface.is_transposed else shape
        face = face_of(dice, self.prints, upright, paper, is_note)
        if surface.number > 0 and self.kind in ("sheet", "scan") and upright[1] > upright[0] and dice.chance(0.5):
            middle, reach = int(upright[1] * dice.between(0.46, 0.54)), int(upright[1] * dice.scale(0.002, 0.02)) + 1
            face.picture[:, middle - 3 * reach : middle + 3 * reach] = paper
            face.letters[:, middle - 3 * reach : middle + 3 * reach] = 0
            valley = np.exp(-np.abs(np.arange(upright[1]) - middle) / reach)  # of a spread that lies flat
            face.picture *= 1 - dice.between(0.1, 0.8) * valley[:, None]
        face = face.transposed() if surface.is_transposed else face
        return face.picture, face.letters

    def add(self, scene: Scene, surface: Surface, camera: Camera) -> None:
        dice, view = self.dice, camera.view(surface, self.frame)
        if view is None:
            return
        part, places, scale = view
        seen = camera.project(surface.border())
        if (
            self.kind != "book"
            and surface.number == NOTHING
            and ((seen > 0) & (seen < self.frame[::-1])).all(1).mean() > 0.45
        ):
            return  # with so much of it in sight, it might be meant as a page
        shape = (max(round(surface.high * scale), 8), max(round(surface.lengths[-1] * scale), 8))
        picture, letters = self.appearance(surface, shape)
        if self.dotted and surface.number != NOTHING and letters.any():
            rows, columns = np.nonzero(letters > 0.3)
            for i in (
                {np.argmax(rows * down + columns * across) for down in (-1, 1) for across in (-1, 1)}
                if len(rows)
                else ()
            ):
                scene.dots.append(camera.project(surface.at(columns[i] / shape[1], rows[i] / shape[0])))
        picture *= surface.shading(dice, shape, 0 if self.is_scanned else self.light[0])[..., None]
        if surface.look == "print" and not surface.gutter and not self.is_scanned and dice.chance(0.35):
            for _ in range(dice.whole(1, 3)):  # a margin that turns away from the light
                picture *= 1 - dice.between(0, 0.55) * np.exp(-dice.ramp(shape) / dice.scale(0.04, 0.3))[..., None]
        if surface.crumple:
            places += surface.crumple * np.dstack([dice.clouds(places.shape[:2], scale / 3) for _ in range(2)])
        layers = np.dstack([picture, np.ones(shape, np.float32)])
        pixels = places * np.array(shape[::-1], np.float32) - 0.5
        seen, ink = (cv2.remap(each, pixels, None, cv2.INTER_LINEAR) for each in (layers, letters))
        cover, side = seen[..., 3], max(self.frame)
        if self.shadow and not surface.gutter:
            soft = cv2.blur(cover, (int(side * dice.scale(0.004, 0.008 if self.is_scanned else 0.025)) | 3,) * 2)
            offset = (self.light * side * dice.between(0, 0.002 if self.is_scanned else 0.005)).astype(int)
            scene.picture[part] *= 1 - self.shadow * np.roll(soft, offset, (0, 1))[..., None]
        scene.picture[part] += seen[..., :3] - cover[..., None] * scene.picture[part]
        scene.letters[part] += ink - cover * scene.letters[part]
        if surface.number == ATTACHED:
            scene.attached[part][cover > 0.5] = 255
        elif surface.number > 0 or surface.gutter:
            scene.sheets[part][cover > 0.5] = surface.number
        if surface.number > len(scene.proportions):
            scene.proportions.append(surface.proportion)
        elif surface.number > 0:
            scene.proportions[-1] += surface.proportion

    def hold(self, scene: Scene) -> None:
        dice, border = self.dice, np.argwhere(cv2.Canny(scene.sheets * 20, 1, 2))[:, ::-1]
        if len(border) == 0:
            return
        for _ in range(dice.whole(1, 2)):
            place, width = (
                border[dice.whole(0, len(border) - 1)],
                np.ptp(border, axis=0).max() * dice.between(0.045, 0.1),
            )
            outward = place - border.mean(0) + dice.noise((2,)) * width
            outward /= np.linalg.norm(outward)
            tip = place - outward * width * dice.between(0.3, 1.3)
            scene.fingers |= desks.add_fingers(dice, scene.picture, tip, outward, width)
        scene.letters[scene.fingers > 0] = 0

    def take(self) -> Scene:
        dice = self.dice
        surfaces, camera = self.arrange()
        sheets, attached, fingers = (np.zeros(self.frame, np.uint8) for _ in range(3))
        letters, corners = np.zeros(self.frame, np.float32), self.corners_of(surfaces, camera)
        scene = Scene(self.kind, self.background(), sheets, attached, fingers, letters, corners)
        for surface in [] if self.kind == "desk" else surfaces:
            self.add(scene, surface, camera)
        if dice.chance({"book": 0.5, "sheet": 0.3, "note": 0.1}.get(self.kind, 0)):
            self.hold(scene)
        light = np.ones(self.frame, np.float32)
        if dice.chance({"flatbed": 0, "scan": 0.5}.get(self.kind, 0.7)) and not self.is_digital:
            light -= dice.scale(0.05, 0.7) * dice.ramp(self.frame)
            outline = dice.ramp(self.frame) + dice.pick([0, 0.15]) * dice.clouds(self.frame, max(self.frame) / 3)
            edge = np.tanh((outline - dice.between(0.3, 0.9)) * dice.scale(4, 150))
            light *= 1 - dice.pick([0, dice.between(0, 0.3)]) * (1 + edge)
            light *= 1 + dice.pick([0, 0.05, 0.12]) * dice.clouds(self.frame, max(self.frame) * dice.scale(0.1, 0.4))
        grain = 0 if self.is_digital else dice.scale(0.001, 0.015)
        picture = scene.picture * light[..., None] + grain * dice.noise(self.frame)[..., None]
        scene.picture = cv2.convertScaleAbs(
            blurred(picture.clip(0, 1), dice.pick([0, 0, dice.between(0, 0.9)])), alpha=255
        )
        return scene
