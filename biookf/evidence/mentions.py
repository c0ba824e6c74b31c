"""Where a text names a node."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from biookf.evidence.layout import Span
from biookf.evidence.markup import RAISED_DIGITS
from biookf.evidence.spelling import SYMBOLS
from biookf.evidence.tokens import GREEK, fold

Name = tuple[str, ...]  # the stems of its words

_WORD = re.compile(rf"[Α-ω]|[^\W\d_Α-ω{RAISED_DIGITS}]+(?:['’]s\b)?|\d+|[²³](?=[⁺⁻])")
_FACET = re.compile(r"\s\([^()]*\)\Z")
_SERIES = re.compile(r"-?\d+(?:(?:/-?|,? (?:and |or )?-)\d+\b)+")
_ROMAN = {"ii": "2", "iii": "3", "iv": "4"}
_SAME = _ROMAN | {"mice": "mouse", "murine": "mouse", "children": "child", "women": "woman"}
_SAME |= {"men": "man", "teeth": "tooth", "feet": "foot", "cells": "cell"}
_FILLERS = frozenset({"of", "the", "and", "in", "to", "for"})
_BRITISH = re.compile(r"[ao](?=e[a-z]{2})|(?<=[a-z]{2}o)u(?=r)|(?<=l)l")
_SPELLINGS = (("sulph", "sulf"), ("iz", "is"), ("leuc", "leuk"), ("tre", "ter"), ("bre", "ber"))
_ENDING = re.compile(r"(?<=[a-z]{4})(?:ic|ive|ion|ity|ities|um|[aeisuy]{1,6})s?\Z|(?<=[a-z]{3})s\Z")


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    """One form for singular and plural, noun and adjective, British and American."""
    if word[-1] == "s" and word[:-1].isupper() and len(word) > 2:
        word = word[:-1]
    key = fold(word).removesuffix("'s")
    if word.isupper() and key not in _ROMAN and SYMBOLS.fullmatch(key):
        return word
    if key in GREEK.values():
        return key
    key = _SAME.get(key, key)
    if len(key) > 4:
        key = _BRITISH.sub("", key)
        for british, american in _SPELLINGS:
            key = key.replace(british, american)
    return _ENDING.sub("", key)


def stems(text: str) -> Name:
    """A text as a name."""
    return tuple(map(_stem, _WORD.findall(text)))


class Wording:
    """A stretch of plain text, to be searched for names."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._words = list(_WORD.finditer(text))
        self._stems = [_stem(word[0]) for word in self._words]

    def has(self, names: Sequence[Name]) -> bool:
        """Whether any of the names stands here."""
        return next(self.find(names), None) is not None

    def find(self, names: Sequence[Name]) -> Iterator[Span]:
        """Where any of the names stands, however it is spaced and hyphenated."""
        for name in names:
            yield from self._run_together(name)
            yield from self._in_any_order(name)
            yield from self._in_a_series(name)

    def _run_together(self, name: Name) -> Iterator[Span]:
        wanted = "".join(name)
        # Digits do not run together, so that IL-1 2 is no IL-12, unless the name parts them too.
        parted = {len("".join(name[: at + 1])) for at in range(len(name))}
        for first, stem in enumerate(self._stems):
            last = first
            while stem and wanted.startswith(stem):
                if stem == wanted:
                    if self._is_whole(last):
                        yield self._words[first].start(), self._words[last].end()
                    break
                last += 1
                if last == len(self._stems):
                    break
                if stem[-1].isdigit() and self._stems[last].isdigit() and len(stem) not in parted:
                    break
                stem += self._stems[last]

    def _is_whole(self, last: int) -> bool:
        """IL-6 is not named by IL-6R, nor CYP1 by CYP1B1."""
        end = self._words[last].end()
        return not re.match(r"[A-Z\d]", self.text[end : end + 1])

    def _in_any_order(self, name: Name) -> Iterator[Span]:
        """ "Cancer of the breast", "breast and ovarian cancer"."""
        wanted = set(name) - _FILLERS
        if len([stem for stem in wanted if len(stem) > 2]) < 2 or not wanted.issubset(self._stems):
            return
        # A letter or a digit means nothing away from its word: "type 1 and stage 2 diabetes".
        pairs = {name[at - 1 : at + 1] for at in range(1, len(name)) if len(name[at]) <= 2}
        pairs = {pair for pair in pairs if _FILLERS.isdisjoint(pair)}
        for first, stem in enumerate(self._stems):
            window = self._stems[first : first + len(name) + 3] if stem in wanted else []
            if wanted.issubset(window) and pairs.issubset(pairwise(window)):
                last = first + max(window.index(word) for word in wanted)
                span = self._words[first].start(), self._words[last].end()
                if not re.search(r"[|;]|\. ", self.text[slice(*span)]):
                    yield span

    def _in_a_series(self, name: Name) -> Iterator[Span]:
        """TLR4 in "TLR2/4", IL-8 in "IL-6 and -8"."""
        if len(name) == 2 and name[1].isdigit():
            for word, stem in zip(self._words, self._stems, strict=True):
                series = _SERIES.match(self.text, word.end()) if stem == name[0] else None
                if series and name[1] in re.findall(r"\d+", series[0]):
                    yield word.start(), series.end()


@lru_cache(maxsize=4096)
def names_of(labels: tuple[str, ...]) -> tuple[Name, ...]:
    """The names in a node's identifier and synonyms. A facet in brackets is dropped."""
    found = []
    for label in labels:
        found.append(stems(_FACET.sub("", label)))
        if (facet := _FACET.search(label)) and re.fullmatch(r" \([A-Z][\w-]*[A-Z\d]\)", facet[0]):
            found.append(stems(facet[0]))  # no facet, but an abbreviation
        if species := re.fullmatch(
            r"([A-Z])[a-z]{3,} ([a-z]{3,}(?:i|is|us|um|a|ae|ans|ens|es|er|o))",
            _FACET.sub("", label),
        ):
            found.append(stems(f"{species[1]}. {species[2]}"))
    return tuple(name for name in dict.fromkeys(found) if name)


class Glossary:
    """A source's abbreviations, as other ways to write a name."""

    def __init__(self, abbreviations: Mapping[str, str]) -> None:
        self._swaps: dict[str, list[Name]] = {}
        for short, long in abbreviations.items():
            for one, other in ((stems(short), stems(long)), (stems(long), stems(short))):
                self._swaps.setdefault("".join(one), []).append(other)

    def variants(self, names: Sequence[Name]) -> list[Name]:
        """The names with any one run of their words abbreviated or written out."""
        return [
            name[:start] + other + name[end:]
            for name in names
            for start in range(min(len(name), 12))
            for end in range(start + 1, min(len(name), 12) + 1)
            for other in self._swaps.get("".join(name[start:end]), ())
        ]
