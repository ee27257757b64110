# SPDX-License-Identifier: Apache-2.0
"""Words, figures and typefaces for drawn pages. The pages that are only scored have texts of their own."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from chance import Dice

from reader.page import Type

FORTUNES = Path("/usr/share/games/fortunes")
SOURCES = {False: ("literature", "science", "work", "people", "politics"), True: ("law", "education", "wisdom", "art")}
MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
SERIF = [
    ("LiberationSerif-Regular", "LiberationSerif-Bold", "LiberationSerif-Italic"),
    ("NimbusRoman-Regular", "NimbusRoman-Bold", "NimbusRoman-Italic"),
    ("C059-Roman", "C059-Bold", "C059-Italic"),
    ("P052-Roman", "P052-Bold", "P052-Italic"),
    ("URWBookman-Light", "URWBookman-Demi", "URWBookman-LightItalic"),
    ("EBGaramond12-Regular", "P052-Bold", "EBGaramond12-Italic"),
    ("OldStandard-Regular", "OldStandard-Bold", "OldStandard-Italic"),
    ("DejaVuSerifCondensed", "DejaVuSerifCondensed-Bold", "DejaVuSerifCondensed-Italic"),
]
SANS = [
    ("LiberationSans-Regular", "LiberationSans-Bold", "LiberationSans-Italic"),
    ("NimbusSans-Regular", "NimbusSans-Bold", "NimbusSans-Italic"),
    ("LiberationSansNarrow-Regular", "LiberationSansNarrow-Bold", "LiberationSansNarrow-Italic"),
    ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique"),
    ("Roboto-Regular", "Roboto-Black", "Roboto-LightItalic"),
    ("RobotoCondensed-Light", "RobotoCondensed-Bold", "RobotoCondensed-Italic"),
    ("URWGothic-Book", "URWGothic-Demi", "URWGothic-BookOblique"),
]
MONO = [
    ("LiberationMono-Regular", "LiberationMono-Bold", "LiberationMono-Regular"),
    ("NimbusMonoPS-Regular", "NimbusMonoPS-Regular", "NimbusMonoPS-Regular"),
    ("NimbusMonoPS-Bold", "NimbusMonoPS-Bold", "NimbusMonoPS-Bold"),
    ("DejaVuSansMono", "DejaVuSansMono-Bold", "DejaVuSansMono"),
]
HEAVY = ["LeagueSpartan-Black", "Roboto-Black", "NimbusSansNarrow-Bold", "RobotoCondensed-Bold"]
SCRIPT = ["DancingScript-Regular", "Breip", "KaushanScript-Regular", "Z003-MediumItalic"]
FIGURES = ("amount", "amount", "count", "count", "decimal", "percent", "large", "date", "code")


@functools.cache
def sentences(scored: bool) -> list[str]:
    if not FORTUNES.is_dir():
        raise SystemExit("The package fortunes is missing. doc/training.md lists the packages that are needed.")
    text = " ".join((FORTUNES / name).read_text("latin-1") for name in SOURCES[scored])
    found = (" ".join(each.split()) for each in re.findall(r"[A-Z][a-z][A-Za-z0-9,;:'()\s-]{20,240}[.?!]", text))
    return [each for each in found if "--" not in each and max(map(len, each.split())) < 15]


@functools.cache
def nouns(scored: bool) -> list[str]:
    return sorted({word for each in sentences(scored) for word in re.findall(r"\b[a-z]{4,11}\b", each)})


@dataclass
class Family:
    plain: Type
    bold: Type
    italic: Type

    def times(self, factor: float) -> "Family":
        return Family(self.plain.times(factor), self.bold.times(factor), self.italic.times(factor))


class Author(Dice):
    def __init__(self, scored: bool, *seed: int) -> None:
        super().__init__(scored, *seed)
        self.scored = scored

    def family(self, choices: list[tuple[str, str, str]], size: float) -> Family:
        return Family(*(Type(name, size) for name in self.pick(choices)))

    def prose(self, count: int) -> str:
        """This many sentences."""
        return " ".join(self.pick(sentences(self.scored)) for _ in range(count))

    def phrase(self, fewest: int, most: int) -> str:
        count = self.whole(fewest, most)
        if count > 3:
            return " ".join(self.prose(4).split()[:count]).rstrip(".,;:?!")
        return " ".join(self.pick(nouns(self.scored)) for _ in range(count)).capitalize()

    def title(self, fewest: int, most: int) -> str:
        cases: list[Callable[[str], str]] = [str, str, str.title, str.title, str.upper]
        return self.pick(cases)(self.phrase(fewest, most))

    def figure(self, kind: str, style: int = 0) -> str:
        """The figures of one column share their `style`."""
        size = self.scale(1, 10 ** (2 + style % 4))
        day, month, year = self.whole(1, 28), self.whole(1, 12), self.whole(1900, 2030)
        if kind == "amount":
            plain = f"{size:,.2f}"
            return ["", "", "", "$", "£", "€", ""][style % 7] + (
                plain.translate(str.maketrans(",.", ".,")) if style % 5 == 0 else plain
            )
        if kind == "date":
            return [
                f"{day:02}/{month:02}/{year}",
                f"{day:02}.{month:02}.{year % 100:02}",
                f"{year}-{month:02}-{day:02}",
                f"{day} {MONTHS[month - 1]}",
                f"{MONTHS[month - 1]}. {day}, {year}",
                str(year),
            ][style % 6]
        return {
            "count": str(int(self.scale(1, 10 ** (1 + style % 3)))),
            "decimal": ["{}", "{}", "({})", "-{}"][style % 4 * self.chance(0.5)].format(
                f"{size / 10:.{1 + style % 3}f}"
            ),
            "percent": f"{self.between(0, 100):.{style % 2}f}" + ["%", "%", " %"][style % 3],
            "large": f"{int(size * 300):,}".replace(",", ",, ."[style % 4]),
            "code": ["", "A", "INV-", "00", "No. "][style % 5] + str(self.whole(100, 10 ** (3 + style % 5))),
        }[kind]

    def value(self) -> str:
        """What may stand after a label."""
        return self.title(1, 4) if self.chance(0.45) else self.figure(self.pick(FIGURES), self.whole(0, 999))
