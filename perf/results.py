# SPDX-License-Identifier: Apache-2.0
"""Reads the XML of opencv_perf_nick, from the stand-in or from OpenCV's ts."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

Key = tuple[str, ...]


@dataclass(frozen=True)
class Results:
    """Median milliseconds by the suite's name followed by the case's parameters."""

    milliseconds: dict[Key, float]
    cpu: str
    opencl: str
    page: str

    def get(self, *key: object) -> float | None:
        return self.milliseconds.get(tuple(map(str, key)))

    def values_of(self, suite: str, position: int) -> list[str]:
        """The values that a suite's parameter takes, in the order of the run."""
        return list(dict.fromkeys(key[position + 1] for key in self.milliseconds if key[0] == suite))


def properties_of(element: ElementTree.Element) -> dict[str, str]:
    """GoogleTest writes properties as attributes or as children, depending on its version."""
    children = {child.attrib["name"]: child.attrib["value"] for child in element.findall("properties/property")}
    return element.attrib | children


def read_results(paths: list[Path]) -> Results:
    """Later files override earlier ones. Raises ValueError for a file that holds no measurement."""
    milliseconds: dict[Key, float] = {}
    run: dict[str, str] = {}
    for path in paths:
        try:
            root = ElementTree.parse(path).getroot()
        except (OSError, ElementTree.ParseError) as error:
            raise ValueError(f"{path}: {error}") from error
        cases = [properties_of(case) for case in root.iter("testcase") if case.find("failure") is None]
        measured = [case for case in cases if "median" in case]
        if not measured:
            raise ValueError(f"{path}: no measurement; write it with opencv_perf_nick --gtest_output=xml:FILE")
        run |= properties_of(root)
        for case in measured:
            parameters = [value.strip('" ') for value in case.get("value_param", "").strip("()").split(",")]
            milliseconds[(case["classname"], *parameters)] = 1000 * float(case["median"]) / float(case["frequency"])
    return Results(milliseconds, *(run.get(f"nick_{name}", "unknown") for name in ("cpu", "opencl", "page")))
