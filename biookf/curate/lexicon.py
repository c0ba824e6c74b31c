"""The terms of several lexicons, by id and by name."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from biookf.curate.terms import Term, read_terms
from biookf.evidence.mentions import stems
from biookf.model import progress
from biookf.model.names import name_key, xref_key

Paths = Iterable[str | os.PathLike[str]]

_POSSESSIVE = re.compile(r"['’]s\b")


class Via(IntEnum):
    """How a name belongs to a term, the surest first."""

    NAME = 0
    SYNONYM = 1
    LOOSE_SYNONYM = 2
    SIMILAR_SPELLING = 3


class Hit(NamedTuple):
    via: Via
    label: str
    term: Term


class Lexicon:
    """A term that several files have keeps its first name, and gains the others as synonyms."""

    def __init__(self, terms: Iterable[Term] = ()) -> None:
        self.terms: list[Term] = []
        self._by_xref: dict[str, Term] = {}
        for term in terms:
            first = self._by_xref.setdefault(xref_key(term.xref), term) if term.xref else term
            if first is term:
                self.terms.append(term)
                continue
            first.synonyms += [term.name, *term.synonyms]
            first.loose += term.loose
            first.former += term.former
            first.successors += term.successors
            first.obsolete |= term.obsolete
        self.prefixes = {term.prefix for term in self._by_xref.values()}
        self._merged = {xref_key(xref): term for term in self.terms for xref in term.former}

    @classmethod
    def read(cls, paths: Paths) -> "Lexicon":
        files = list(map(Path, paths))
        tracked = progress.track(files, "Reading lexicons…", len(files))
        return cls(term for file in tracked for term in read_terms(file))

    def with_xref(self, xref: str) -> Term | None:
        return self._by_xref.get(xref_key(xref))

    def merged_into(self, xref: str) -> Term | None:
        """The term that took over an id."""
        return self._merged.get(xref_key(xref))

    def named(self, name: str) -> list[Hit]:
        """The current terms that a name may mean."""
        return [*self._by_name.get(_key(name), ()), *self._by_stems.get(stems(name), ())]

    @cached_property
    def _by_name(self) -> dict[str, list[Hit]]:
        found = defaultdict(list)
        for term in self.terms:
            lists = () if term.obsolete else ([term.name], term.synonyms, term.loose)
            for via, labels in zip(Via, lists, strict=False):
                for label in labels:
                    found[_key(label)].append(Hit(via, label, term))
        return found

    @cached_property
    def _by_stems(self) -> dict[tuple[str, ...], list[Hit]]:
        found = defaultdict(list)
        for term in self.terms:
            # A gene's symbol has no plural and no British spelling.
            if not term.obsolete and term.type != "Gene":
                for label in (term.name, *term.synonyms):
                    found[stems(label)].append(Hit(Via.SIMILAR_SPELLING, label, term))
        return found


def _key(name: str) -> str:
    return name_key(_POSSESSIVE.sub("", name))
