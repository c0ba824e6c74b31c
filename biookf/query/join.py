"""Find the values of the variables for which all patterns hold."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from biookf.cache.graph import Graph
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput
from biookf.query import names, support
from biookf.query.claims import Reader
from biookf.query.filters import Filters
from biookf.query.patterns import Pattern, Variable
from biookf.query.results import Answer, Answers
from biookf.query.support import Row, Step

MOST_PATTERNS = 12
MOST_MATCHES = 500_000
_ANY_CLAIM = vocab.PREDICATES.keys() - {vocab.REPORTED_IN}


class _Match(NamedTuple):
    """Values of the variables met so far, and a step for each pattern so far."""

    values: tuple[str, ...]
    steps: tuple[Step, ...]


def answer(
    graph: Graph, patterns: Sequence[Pattern], subclasses: bool, filters: Filters, limit: int | None
) -> Answers[Answer]:
    if not 0 < len(patterns) <= MOST_PATTERNS:
        raise InvalidInput(f"Give 1 to {MOST_PATTERNS} patterns, such as `?drug treats asthma`.")
    join = _Join(graph, patterns, subclasses, filters)
    waiting, order = list(range(len(patterns))), []
    while waiting:
        order.append(max(waiting, key=lambda number: join.narrowness(patterns[number])))
        waiting.remove(order[-1])
        join.add(patterns[order[-1]])
    support.weigh(graph, (step for match in join.matches for step in match.steps))
    best = heapq.nsmallest(limit or len(join.matches), join.matches, key=_rank)
    as_asked = [order.index(number) for number in range(len(patterns))]
    shown = support.evidence(join.reader, [[m.steps[at] for at in as_asked] for m in best])
    places = {v: join.bound.index(v) for pattern in patterns for v in _variables(pattern)}
    answers = (
        Answer(
            {v: match.values[at] for v, at in places.items()}, *support.weakest(match.steps), its
        )
        for match, its in zip(best, shown, strict=True)
    )
    return Answers(answers, len(join.matches), join.names)


class _Join:
    def __init__(
        self, graph: Graph, patterns: Sequence[Pattern], subclasses: bool, filters: Filters
    ) -> None:
        self.graph, self.filters, self.reader = graph, filters, Reader(graph)
        ends = [end for pattern in patterns for end in (pattern.subject, pattern.object)]
        self.names = {end: names.resolve(graph, end) for end in ends if isinstance(end, str)}
        if subclasses:
            self.names = {
                name: names.with_subclasses(graph, its) for name, its in self.names.items()
            }
        self.typed = [end for end in ends if isinstance(end, Variable) and end.type]
        self.bound: list[str] = []
        self.matches = [_Match((), ())]

    def narrowness(self, pattern: Pattern) -> tuple[int, int]:
        """Patterns with known ends go first, and of those the ones that join on a variable."""
        shared = sum(name in self.bound for name in _variables(pattern))
        return shared + isinstance(pattern.subject, str) + isinstance(pattern.object, str), shared

    def add(self, pattern: Pattern) -> None:
        variables = _variables(pattern)
        shared = [name for name in variables if name in self.bound]
        new = [name for name in variables if name not in self.bound]
        by_shared: dict[tuple[str, ...], list[tuple[tuple[str, ...], Step]]] = {}
        for values, step in self._steps(pattern, shared + new).items():
            by_shared.setdefault(values[: len(shared)], []).append((values[len(shared) :], step))
        places = [self.bound.index(name) for name in shared]
        fits = [by_shared.get(tuple([m.values[at] for at in places]), ()) for m in self.matches]
        _refuse_too_many(sum(map(len, fits)))
        self.matches = [
            _Match(match.values + values, (*match.steps, step))
            for match, its in zip(self.matches, fits, strict=True)
            for values, step in its
        ]
        self.bound += new

    def _steps(self, pattern: Pattern, variables: list[str]) -> dict[tuple[str, ...], Step]:
        """The claims for and against the pattern, by the values that they give its variables."""
        subjects, objects = self._values(pattern.subject), self._values(pattern.object)
        asked = {pattern.predicate} if isinstance(pattern.predicate, str) else _ANY_CLAIM
        found = self._rows(subjects, {*asked, *map(support.opposite, asked)}, objects)
        found = self._fitting(pattern, found)
        parts = [part.name if isinstance(part, Variable) else None for part in pattern]
        places = [parts.index(name) for name in variables]
        steps: dict[tuple[str, ...], Step] = {}
        stating = [row for row in found if row.predicate in asked]
        for row in support.kept(self.reader, stating, self.filters):
            triple = row[:3]
            values = tuple([triple[at] for at in places])
            (steps.get(values) or steps.setdefault(values, Step())).supporting.append(row)
        # Filters do not apply here: one on p-values would hide nearly every negative finding.
        for row in found:
            if (denied := support.opposite(row.predicate)) in asked:
                triple = row.subject, denied, row.object
                if step := steps.get(tuple([triple[at] for at in places])):
                    step.opposing.append(row)
        return steps

    def _rows(
        self, subjects: set[str] | None, predicates: set[str], objects: set[str] | None
    ) -> list[Row]:
        found = support.rows(self.graph, subjects, predicates, objects)
        if symmetric := predicates & vocab.SYMMETRIC:
            others = support.rows(self.graph, objects, symmetric, subjects)
            _refuse_too_many(len(found) + len(others))
            found += [row.turned() for row in others]
        return found

    def _fitting(self, pattern: Pattern, found: list[Row]) -> list[Row]:
        """The rows whose ends have the types asked for, and are equal if their variables are."""
        ends = {at: e.name for at in (0, 2) if isinstance(e := pattern[at], Variable)}
        if len(ends) > len(set(ends.values())):
            found = [row for row in found if row.subject == row.object]
        for at, name in ends.items():
            for kind in {v.type for v in self.typed if v.name == name and v.type}:
                fitting = names.of_types(self.graph, [kind], {row[:3][at] for row in found})
                found = [row for row in found if row[at] in fitting]
        return found

    def _values(self, end: Variable | str) -> set[str] | None:
        if isinstance(end, str):
            return set(self.names[end])
        if end.name not in self.bound:
            return None
        at = self.bound.index(end.name)
        return {match.values[at] for match in self.matches}


def _refuse_too_many(matches: int) -> None:
    if matches > MOST_MATCHES:
        raise InvalidInput(
            f"The patterns match in over {MOST_MATCHES:,} ways. Name a node or a predicate, or let "
            "the patterns share a variable."
        )


def _variables(pattern: Pattern) -> list[str]:
    return list(dict.fromkeys(part.name for part in pattern if isinstance(part, Variable)))


def _rank(match: _Match) -> tuple[list[tuple[int, int]], tuple[str, ...]]:
    """By the weakest step, then the next weakest."""
    strengths = sorted([step.strength for step in match.steps])
    return [(-net, -sources) for net, sources in strengths], match.values
