"""Nodes and edges as they are once read: in today's spelling, and knowing where they stand."""

import json
import re
import zlib
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from biookf.model import vocabulary as vocab

_MEASURED = frozenset((*vocab.DESCRIPTORS, "direction", "aspect"))
_spell = json.JSONEncoder(sort_keys=True).encode
_NUMBER = re.compile(r"[<>≤≥=~]* ?([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")


def as_list(value: Any) -> list[Any]:
    """A lone value counts as a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]


def as_text(value: Any) -> str:
    """A value as text. `[Trial: phase 3]` holds a mapping to YAML, and a name to its author."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, dict):
        return ", ".join(f"{key}: {as_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    return "" if value is None else json.dumps(value)


def as_texts(value: Any) -> list[str]:
    return [text for item in as_list(value) if (text := as_text(item))]


def as_number(value: Any) -> float | None:
    """A statistic's number, also from `"<0.001"`; None for a word."""
    if type(value) is float:
        return value
    if isinstance(value, str):
        found = _NUMBER.fullmatch(value.strip().replace("−", "-"))
        return float(found[1]) if found else None
    return float(value) if type(value) is int and value.bit_length() < 1000 else None


def id_prefix(subject: str) -> str:
    """How the ids of a subject's claims start, so that a claim is found without hashing all."""
    return f"{zlib.crc32(subject.encode()) & 0xFFFF:04x}"


@dataclass(slots=True)
class Edge:
    """One edge, from `subject` to `object` also where the document states it the other way."""

    subject: str
    predicate: str
    object: str
    #: Every other key, as typed.
    data: dict[str, Any]
    path: str = ""
    line: int = 1
    #: Its place in the document: the nth entry of `edges`, of `provided_by`, or `inline`.
    section: str = "edges"
    position: int = 0
    raw_predicate: str = ""
    reversed: bool = False

    @property
    def source(self) -> str:
        """The `primary_source`; empty if there is none."""
        name = self.data.get("primary_source")
        return name.strip() if type(name) is str else as_text(name)

    @property
    def target(self) -> str:
        """The end that the document names."""
        return self.subject if self.reversed else self.object

    @property
    def negated(self) -> bool:
        return self.predicate.startswith("not_")

    @property
    def is_claim(self) -> bool:
        """False for `reported_in`, which only says where a node came from."""
        return self.predicate != vocab.REPORTED_IN

    @property
    def quotes(self) -> list[str]:
        return as_texts(self.data.get("supporting_text"))

    @property
    def qualifiers(self) -> dict[str, Any]:
        value = self.data.get("qualifiers")
        return value if isinstance(value, dict) else {}

    @property
    def statistics(self) -> dict[str, Any]:
        return {k: v for k, v in self.data.items() if vocab.is_statistic(k) and v is not None}

    @property
    def effect(self) -> tuple[str | None, float | None]:
        """The metric and its value, whether from `effect_size` or from `odds_ratio: 1.4`."""
        if self.data.get("effect_size") is None:
            for key in self.data:
                if key in vocab.METRICS:
                    return key, self.number(key)
        return as_text(self.data.get("effect_metric")) or None, self.number("effect_size")

    def number(self, key: str) -> float | None:
        return as_number(self.data.get(key))

    @property
    def id(self) -> str:
        """The same for the same triple, source, qualifiers and statistics, wherever it is kept."""
        measured = {
            key: int(value) if type(value) is float and value % 1 == 0 else value
            for key, value in self.data.items()
            if (key in _MEASURED or vocab.is_statistic(key)) and value is not None
        }
        return id_prefix(self.subject) + self._hash(self.source, self.qualifiers, measured)[:10]

    @property
    def digest(self) -> str:
        """Changes with any edit of the claim. An acceptance records it, and lapses with it."""
        return self._hash({key: value for key, value in self.data.items() if key != "review"})

    @property
    def reviewed(self) -> bool:
        """Whether a person accepted the claim as it now stands."""
        review = self.data.get("review")
        return isinstance(review, dict) and review.get("digest") == self.digest

    def as_mapping(self) -> dict[str, Any]:
        """The edge as its subject's frontmatter would hold it."""
        return {"predicate": self.predicate, "object": self.object, **self.data}

    def as_claim(self) -> dict[str, Any]:
        """A flat record for JSON and tables."""
        place = {"id": self.id, "subject": self.subject}
        where = {"reviewed": self.reviewed, "path": self.path, "line": self.line}
        return place | self.as_mapping() | place | {"supporting_text": self.quotes} | where

    def __str__(self) -> str:
        return f"{self.subject} {self.predicate} {self.object}"

    def _hash(self, *parts: Any) -> str:
        spelled = _spell([self.subject, self.predicate, self.object, *parts])
        return blake2b(spelled.encode(), digest_size=8).hexdigest()


@dataclass(slots=True)
class Node:
    """One concept. `type` is as typed if it is none of the vocabulary's."""

    type: str
    identifier: str
    path: str = ""
    raw_type: str = ""
    subtype: str | None = None
    description: str | None = None
    synonyms: list[str] = field(default_factory=list)
    xref: list[str] = field(default_factory=list)
    in_taxon: str | None = None
    note: str | None = None
    tags: list[str] = field(default_factory=list)
    timestamp: str | None = None
    raw_source: list[str] = field(default_factory=list)
    extra: dict[str, Any] = field(default_factory=dict)
    body: str = ""
    edges: list[Edge] = field(default_factory=list)

    @property
    def is_source(self) -> bool:
        return self.type in vocab.SOURCE_TYPES

    @property
    def retracted(self) -> bool:
        """A source with nothing under `raw/` has no `meta.yaml`, so its node says so itself."""
        return self.extra.get("retracted") is True

    @property
    def names(self) -> list[str]:
        return [self.identifier, *self.synonyms]

    @property
    def summary(self) -> str:
        """One line about the node: its description, else its note, else its first line of prose."""
        lines = (line for line in self.body.splitlines() if line.strip()[:1] not in ("", "#"))
        return " ".join((self.description or self.note or next(lines, "")).split())
