"""The numbers of list items and headings, which Word counts only as it shows them."""

import re

from raw_converters.docx.styles import Properties
from raw_converters.elements import Element, attribute, find, find_all, value

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_LARGEST_SPELLED = 4000


class Numbering:
    def __init__(self, definitions: Element | None) -> None:
        self._lists = {attribute(e, "numId"): e for e in find_all(definitions, "num")}
        self._schemes = {
            attribute(scheme, "abstractNumId"): _by_level(find_all(scheme, "lvl"))
            for scheme in find_all(definitions, "abstractNum")
        }
        self._counts: dict[str, dict[int, int]] = {}  # Lists of one scheme count on together.
        self._begun: set[tuple[str, int]] = set()

    def advance(self, paragraph: Properties) -> tuple[int, str]:
        """Count a paragraph. Returns its level and its label: `-`, `2.1.` or none."""
        list_id = value(paragraph.get("numPr"), "numId")
        if list_id not in self._lists:
            return 0, ""
        level = min(int(value(paragraph.get("numPr"), "ilvl") or 0), 8)
        scheme_id = value(self._lists[list_id], "abstractNumId")
        overrides = _by_level(find_all(self._lists[list_id], "lvlOverride"))
        levels = self._schemes.get(scheme_id, {}) | {
            depth: own
            for depth, each in overrides.items()
            if (own := find(each, "lvl")) is not None
        }

        def start(depth: int) -> int:
            return int(value(levels.get(depth), "start") or 1)

        counts = {d: n for d, n in self._counts.get(scheme_id, {}).items() if d <= level}
        counts[level] = counts.get(level, start(level) - 1) + 1
        restart = value(overrides.get(level), "startOverride")
        if restart and (list_id, level) not in self._begun:
            counts[level] = int(restart)
        self._begun.add((list_id, level))
        self._counts[scheme_id] = counts

        def number(found: re.Match[str]) -> str:
            depth = int(found[1]) - 1
            return _spell(counts.get(depth, start(depth)), value(levels.get(depth), "numFmt"))

        if value(levels.get(level), "numFmt") in ("bullet", ""):
            return level, "-"
        return level, re.sub(r"%([1-9])", number, value(levels.get(level), "lvlText"))


def _by_level(elements: list[Element]) -> dict[int, Element]:
    return {int(attribute(element, "ilvl") or 0): element for element in elements}


def _spell(number: int, style: str) -> str:
    if not style.endswith(("Letter", "Roman")) or not 0 < number < _LARGEST_SPELLED:
        return "" if style == "none" else str(number)
    if style.endswith("Letter"):
        spelled = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    else:
        spelled = ""
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            spelled += letters * times
    return spelled.upper() if style.startswith("upper") else spelled
