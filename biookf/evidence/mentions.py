"""Where a text names a node."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from biookf.evidence.layout import Span
from biookf.evidence.markup import RAISED_DIGITS
from biookf.evidence.tokens import fold

Name = tuple[str, ...]  # the stems of its words

_WORD = re.compile(rf"[Α-ω]|[^\W\d_Α-ω{RAISED_DIGITS}]+(?:['’]s\b)?|\d+|[²³](?=[⁺⁻])")
_FACET = re.compile(r"\s\([^()]*\)\Z")
_ROMAN = {"ii": "2", "iii": "3", "iv": "4"}
_IRREGULAR = {
    "mice": "mouse",
    "murine": "mouse",
    "children": "child",
    "women": "woman",
    "men": "man",
}
_IRREGULAR |= {"teeth": "tooth", "feet": "foot", "fungi": "fungus", "nuclei": "nucleus"}
_FILLERS = frozenset({"of", "the", "and", "in", "to", "for"})
_BRITISH = re.compile(r"[ao](?=e[a-z]{2})|(?<=[a-z]{2}o)u(?=r)")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ies|ses|sis|es|us|um|ae|[aeisy])\Z")


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    """One form for singular and plural, British and American."""
    if word[-1] == "s" and word[:-1].isupper() and len(word) > 2:
        word = word[:-1]
    key = fold(word).removesuffix("'s")
    if word.isupper() and len(word) <= 5:
        return _ROMAN.get(key, key)
    key = _BRITISH.sub("", _IRREGULAR.get(key, key))
    key = (
        key.replace("sulph", "sulf").replace("iz", "is").replace("ll", "l").replace("leuc", "leuk")
    )
    return _ENDING.sub("", key).rstrip("s") or key


@lru_cache(maxsize=4096)
def _name(text: str) -> Name:
    return tuple(_stem(word) for word in _WORD.findall(text))


class Wording:
    """A stretch of plain text, to be searched for names."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._words = list(_WORD.finditer(text))
        self._stems = [_stem(word[0]) for word in self._words]

    def find(self, names: Sequence[Name]) -> Iterator[Span]:
        """Where any of the names stands, however it is spaced and hyphenated."""
        for name in names:
            yield from self._run_together(name)
            yield from self._in_any_order(name)

    def _run_together(self, name: Name) -> Iterator[Span]:
        wanted = "".join(name)
        for first, stem in enumerate(self._stems):
            last = first
            while stem and wanted.startswith(stem):
                if stem == wanted:
                    if self._is_whole(first, last):
                        yield self._words[first].start(), self._words[last].end()
                    break
                last += 1
                if last == len(self._stems) or (stem[-1].isdigit() and self._stems[last].isdigit()):
                    break
                stem += self._stems[last]

    def _is_whole(self, first: int, last: int) -> bool:
        """IL-6 is not named by IL-6R, nor CYP1 by CYP1B1."""
        end = self._words[last].end()
        return not re.match(r"[A-Z\d]", self.text[end : end + 1])

    def _in_any_order(self, name: Name) -> Iterator[Span]:
        """ "Cancer of the breast", "breast and ovarian cancer"."""
        wanted = set(name) - _FILLERS
        if len(wanted) < 2 or not wanted.issubset(self._stems):
            return
        # A letter or a digit means nothing away from its word: "type 1 and stage 2 diabetes".
        pairs = {name[at - 1 : at + 1] for at in range(1, len(name)) if len(name[at]) <= 2}
        pairs = {pair for pair in pairs if _FILLERS.isdisjoint(pair)}
        for first, stem in enumerate(self._stems):
            if stem in wanted and wanted.issubset(
                window := self._stems[first : first + len(name) + 3]
            ):
                if pairs.issubset(zip(window, window[1:], strict=False)):
                    last = first + max(window.index(word) for word in wanted)
                    yield self._words[first].start(), self._words[last].end()


def names_of(labels: Sequence[str]) -> list[Name]:
    """The names in a node's identifier and synonyms. A facet in brackets is dropped."""
    found = []
    for label in labels:
        found.append(_name(_FACET.sub("", label)))
        if (facet := _FACET.search(label)) and sum(map(str.isupper, facet[0])) > 1:
            found.append(_name(facet[0]))  # no facet, but an abbreviation
    return [name for name in dict.fromkeys(found) if name]


class Glossary:
    """A source's abbreviations, as other ways to write a name."""

    def __init__(self, abbreviations: Mapping[str, str]) -> None:
        self._swaps: dict[str, list[Name]] = {}
        for short, long in abbreviations.items():
            for one, other in ((_name(short), _name(long)), (_name(long), _name(short))):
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
