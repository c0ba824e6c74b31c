"""The claims for and against a step of an answer, and how they weigh."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from biookf.cache.graph import Graph
from biookf.model import stance
from biookf.model import vocabulary as vocab
from biookf.model.records import Edge
from biookf.query.claims import Reader, present
from biookf.query.filters import Filters
from biookf.query.names import LISTED, listed
from biookf.query.results import Evidence
from biookf.query.standing import Standing


class Row(NamedTuple):
    """A claim as the table `edges` has it, perhaps read from its other end."""

    subject: str
    predicate: str
    object: str
    source: str
    file: int
    n: int

    def turned(self) -> "Row":
        return Row(self.object, self.predicate, self.subject, self.source, self.file, self.n)


@dataclass(slots=True, eq=False)
class Step:
    supporting: list[Row] = field(default_factory=list)
    opposing: list[Row] = field(default_factory=list)
    sources_for: int = 0
    sources_against: int = 0

    @property
    def strength(self) -> tuple[int, int]:
        return self.sources_for - self.sources_against, self.sources_for


def rows(
    graph: Graph, subjects: set[str] | None, predicates: Collection[str], objects: set[str] | None
) -> list[Row]:
    """The edges with these ends and predicates. None stands for any."""
    # A `+` keeps SQLite from looking up every combination; one end is enough. A node states few
    # edges, but may be the object of thousands.
    by_subject = subjects is not None and (objects is None or len(subjects) < 10 * len(objects))
    wanted = {
        "subject" if by_subject else "+subject": subjects,
        "+object" if by_subject else "object": objects,
        "+predicate" if len(predicates) > 2 else "predicate": predicates,
    }
    given = {column: listed(values) for column, values in wanted.items() if values is not None}
    where = " AND ".join(f"{column} IN {LISTED}" for column in given)
    query = f"SELECT {', '.join(Row._fields)} FROM edges WHERE {where}"
    return list(map(Row._make, graph.sql.execute(query, list(given.values()))))


@cache
def opposite(predicate: str) -> str:
    positive = vocab.positive(predicate)
    return f"not_{predicate}" if predicate == positive else positive


def kept(reader: Reader, found: list[Row], filters: Filters) -> list[Row]:
    if not filters:
        return found
    if filters.sources:
        found = [row for row in found if row.source in filters.sources]
    in_file_order = sorted(found, key=lambda row: row.file)  # so that each is unpacked once
    return [row for row in in_file_order if filters.keeps(reader.edge(row.file, row.n))]


def weigh(graph: Graph, steps: Iterable[Step]) -> None:
    """Count the sources on each side."""
    distinct = set(steps)
    cited = {row.source for step in distinct for row in step.supporting + step.opposing}
    standing = Standing(graph, cited)
    for step in distinct:
        step.sources_for = standing.count([row.source for row in step.supporting])
        if step.opposing:
            step.sources_against = standing.count([row.source for row in step.opposing])


def weakest(steps: Iterable[Step]) -> tuple[int, int]:
    """The sources for and against the least supported step."""
    step = min(steps, key=lambda step: step.strength)
    return step.sources_for, step.sources_against


def evidence(reader: Reader, chains: Sequence[Sequence[Step]]) -> list[list[Evidence]]:
    steps = list(dict.fromkeys(step for chain in chains for step in chain))
    sides = [_edges(reader, side) for step in steps for side in (step.supporting, step.opposing)]
    claims = present(reader.graph, sides)
    shown = {}
    for step, edges, pro, con in zip(steps, sides[::2], claims[::2], claims[1::2], strict=True):
        triples = sorted({row[:3] for row in step.supporting})
        subject, predicate, target = (
            ", ".join(dict.fromkeys(p)) for p in zip(*triples, strict=True)
        )
        how = next((how for *_, how in stance.contradictions(edges)), None)
        counts = step.sources_for, step.sources_against
        shown[step] = Evidence(subject, predicate, target, *counts, pro, con, how)
    return [[shown[step] for step in chain] for chain in chains]


def _edges(reader: Reader, side: list[Row]) -> list[Edge]:
    edges = [reader.edge(*place) for place in sorted({(row.file, row.n) for row in side})]
    return sorted(edges, key=lambda edge: edge.path)
