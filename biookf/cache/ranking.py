"""BM25F over a tantivy index, with scores that do not depend on the index's history.

Tantivy's own BM25 counts deleted documents, so an index that was kept up would score differently
from a new one. Here an entry's side of each score is fixed when it is indexed, as one of a few
levels appended to the term. The other side, the term's rarity, is counted among live entries.
Scores are whole numbers, whose sum is exact in any order.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

from tantivy import DocAddress, Document, Index, Occur, Query, Schema, SchemaBuilder

K1 = 1.2
B = 0.75
_LEVELS = 24
_SUFFIXES = [f":{max(level, 1)}" for level in range(_LEVELS + 1)]
#: Whole units to one point of BM25.
_UNITS = 100
# Each score is stretched by up to 1/4096, by its entry's key, so that few are ever tied.
_MOST_STRETCH = 2 * (math.exp2(1 / 4096) - 1)
_KEY_BYTES = 7


class Field(NamedTuple):
    """How much a part of an entry counts, and how many terms it typically has."""

    weight: float
    length: int


class Entry(NamedTuple):
    """One thing to be found: the `number`th of its file."""

    number: int
    key: int
    terms: str
    tags: list[str]
    stored: str


class Hit(NamedTuple):
    score: float
    file: int
    number: int
    address: DocAddress


class Search(NamedTuple):
    #: Each term, and how much it counts.
    terms: dict[str, float]
    #: Tags that count like a term of the highest level.
    tags: dict[str, float]
    #: Tags that put their entries before all others, best first.
    first: Sequence[Collection[str]] = ()
    #: An entry needs a tag from each of these.
    required: Sequence[Collection[str]] = ()


def entry(
    path: str,
    number: int,
    fields: Iterable[tuple[Field, Sequence[str]]],
    tags: list[str],
    stored: str = "",
) -> Entry:
    frequencies: dict[str, float] = {}
    for (weight, length), terms in fields:
        worth = weight / (1 - B + B * len(terms) / length)
        for term in terms:
            frequencies[term] = frequencies.get(term, 0) + worth
    levelled = [t + _SUFFIXES[round(_LEVELS * f / (f + K1))] for t, f in frequencies.items()]
    key = int.from_bytes(blake2b(f"{path} {number}".encode(), digest_size=_KEY_BYTES).digest())
    return Entry(number, key, " ".join(levelled), tags, stored)


@cache
def schema() -> Schema:
    builder = SchemaBuilder()
    builder.add_text_field("terms", tokenizer_name="whitespace", index_option="basic")
    builder.add_text_field("tags", tokenizer_name="raw", index_option="basic")
    builder.add_bytes_field("stored", stored=True)
    builder.add_integer_field("file", indexed=True, fast=True)
    builder.add_integer_field("number", fast=True)
    builder.add_integer_field("key", fast=True)
    builder.add_float_field("stretch", fast=True)
    return builder.build()


def document(file: int, entry: Entry) -> Document:
    made = Document()
    made.add_text("terms", entry.terms)
    for tag in entry.tags:
        made.add_text("tags", tag)
    if entry.stored:
        made.add_bytes("stored", entry.stored.encode())
    made.add_integer("file", file)
    made.add_integer("number", entry.number)
    made.add_integer("key", entry.key)
    made.add_float("stretch", _stretch(entry.key))
    return made


class Ranker:
    def __init__(self, index: Index, has_deletions: bool) -> None:
        index.config_reader("manual")
        self._searcher = index.searcher()
        self._has_deletions = has_deletions
        self._counts: dict[tuple[str, str], int] = {}

    def knows(self, term: str) -> bool:
        return bool(self._levels(term))

    def best(self, search: Search, limit: int) -> list[Hit]:
        clauses = [(Occur.Must, self._scoring(search)), *_filters(search.required)]
        query = Query.boolean_query(clauses)
        limit = min(limit, self._searcher.num_docs)
        found = self._through_ties(query, limit) if limit > 0 else []
        addresses = [address for _, address in found]
        keys, files, numbers = (self._column(name, addresses) for name in ("key", "file", "number"))
        ranked = sorted(
            (-round(score / math.log2(2 + _stretch(key))), -key, place)
            for place, ((score, _), key) in enumerate(zip(found, keys, strict=True))
        )
        return [Hit(-s / _UNITS, files[i], numbers[i], addresses[i]) for s, _, i in ranked[:limit]]

    def stored(self, hit: Hit) -> str:
        content: bytes = self._searcher.doc(hit.address)["stored"][0]
        return content.decode()

    def tags(self, prefix: str, required: Sequence[Collection[str]]) -> list[str]:
        """The tags with this prefix among the entries that have the required ones."""
        among = Query.boolean_query(_filters(required))
        return [tag for tag, n in self._searcher.terms_with_prefix("tags", prefix, among) if n]

    def _scoring(self, search: Search) -> Query:
        clauses, most = [], 0
        for term, weight in search.terms.items():
            levels = self._levels(term)
            worth = weight * self._worth(levels.total())
            most += math.ceil(worth)
            for level in levels:
                units = max(1, round(worth * level / _LEVELS))
                clauses.append(Query.const_score_query(_term("terms", f"{term}:{level}"), units))
        for tag, weight in search.tags.items():
            if count := self._live("tags", tag, self._searcher.doc_freq("tags", tag)):
                units = math.ceil(weight * self._worth(count))
                most += units
                clauses.append(Query.const_score_query(_term("tags", tag), units))
        if ranks := [_any(tags) for tags in reversed(search.first) if tags]:
            lifted = [
                Query.const_score_query(q, n * (most + _UNITS)) for n, q in enumerate(ranks, 1)
            ]
            clauses.append(Query.disjunction_max_query(lifted))
        return Query.boolean_query([(Occur.Should, clause) for clause in clauses])

    def _through_ties(self, query: Query, limit: int) -> list[tuple[float, DocAddress]]:
        """The best, and all that tie with the last: tantivy would choose by place in the index."""
        wanted = limit + 20
        while True:
            found = self._searcher.search(query, wanted, False, weight_by_field="stretch").hits
            least = found[limit - 1][0] if len(found) >= limit else 0
            if len(found) < wanted or found[-1][0] < least:
                return [hit for hit in found if hit[0] >= least]
            wanted *= 8

    def _worth(self, count: int) -> float:
        """The units that a term in `count` entries earns at the highest level."""
        rarity = math.log(1 + (self._searcher.num_docs - count + 0.5) / (count + 0.5))
        return _UNITS * (K1 + 1) * rarity

    def _levels(self, term: str) -> Counter[int]:
        """How many entries have the term at each level."""
        found = self._searcher.terms_with_prefix("terms", f"{term}:")
        return +Counter({int(t[len(term) + 1 :]): self._live("terms", t, n) for t, n in found})

    def _live(self, field: str, term: str, with_deleted: int) -> int:
        if not (self._has_deletions and with_deleted):
            return with_deleted
        if (field, term) not in self._counts:
            found = self._searcher.search(_term(field, term), 1)
            self._counts[field, term] = found.count  # type: ignore[attr-defined]
        return self._counts[field, term]

    def _column(self, name: str, addresses: list[DocAddress]) -> list[int]:
        return [int(value or 0) for value in self._searcher.fast_field_values(name, addresses)]


def _stretch(key: int) -> float:
    """Tantivy multiplies a score by log2(2 + this)."""
    return _MOST_STRETCH * key / (1 << 8 * _KEY_BYTES)


def _term(field: str, term: str) -> Query:
    return Query.term_query(schema(), field, term, "basic")


def _any(tags: Collection[str]) -> Query:
    if len(tags) == 1:
        return _term("tags", *tags)
    return Query.term_set_query(schema(), "tags", list(tags))


def _filters(required: Sequence[Collection[str]]) -> list[tuple[Occur, Query]]:
    return [(Occur.Must, Query.const_score_query(_any(tags), 0)) for tags in required]
