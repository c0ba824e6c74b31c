"""The shortest chains of claims between two nodes, the best supported first."""

from collections import Counter
from typing import NamedTuple

from biookf.cache.graph import Graph
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput
from biookf.query import names, support
from biookf.query.claims import Reader
from biookf.query.filters import Filters
from biookf.query.results import Answers, Path
from biookf.query.support import Row, Step

# That two things were found to be unrelated, or stand in one paper, is no link between them.
_LINKS = [name for name in vocab.POSITIVE if name != vocab.REPORTED_IN]
_DENIALS = [name for name in vocab.PREDICATES if name not in vocab.POSITIVE]


class _Chain(NamedTuple):
    #: The fewer sources a step has, the more it costs.
    cost: float
    nodes: tuple[str, ...]
    predicates: tuple[tuple[str, str], ...]
    steps: tuple[Step, ...]


def shortest(
    graph: Graph, start: str, end: str, max_steps: int, filters: Filters, limit: int
) -> Answers[Path]:
    meant = {name: names.resolve(graph, name) for name in (start, end)}
    if set(meant[end]) <= set(meant[start]):
        raise InvalidInput(f"`{start}` and `{end}` both name {meant[end][0]}. Name two nodes.")
    walk = _Walk(graph, filters, {*meant[start], *meant[end]})
    layers = walk.layers(set(meant[start]), set(meant[end]) - set(meant[start]), max_steps)
    if not layers:
        return Answers([], 0, meant)
    best = {name: [_Chain(0, (name,), (), ())] for name in layers[0]}
    ways = Counter(layers[0])
    for layer in layers[1:]:
        longer: dict[str, list[_Chain]] = {}
        for (here, there, label), step in walk.steps(set(best), layer).items():
            cost = 1 / (1 + net) if (net := step.strength[0]) > 0 else 1 - net
            longer.setdefault(there, []).extend(
                _Chain(c.cost + cost, (*c.nodes, there), (*c.predicates, label), (*c.steps, step))
                for c in best[here]
            )
            ways[there] += ways[here]
        best = {name: sorted(chains)[:limit] for name, chains in longer.items()}
    chains = sorted(chain for its in best.values() for chain in its)[:limit]
    shown = support.evidence(walk.reader, [chain.steps for chain in chains])
    paths = (
        Path(list(chain.nodes), *support.weakest(chain.steps), its)
        for chain, its in zip(chains, shown, strict=True)
    )
    return Answers(paths, sum(ways[name] for name in best), meant)


class _Walk:
    """Follows claims in either direction."""

    def __init__(self, graph: Graph, filters: Filters, ends: set[str]) -> None:
        self.graph, self.filters, self.ends = graph, filters, ends
        self.reader = Reader(graph)

    def layers(self, starts: set[str], ends: set[str], max_steps: int) -> list[set[str]]:
        """The nodes at each place on a shortest path, if there is one. Both ends search."""
        sides, seen = ([starts], [ends]), (set(starts), set(ends))
        for _ in range(max_steps):
            near = self._links_of(sides[1][-1]) < self._links_of(sides[0][-1])
            # Trying for the last step first spares most of the widest layer.
            if met := self._neighbours(sides[near][-1], sides[not near][-1]):
                sides[near].append(met)
                before, after = (self._leading_to(met, side[:-1]) for side in sides)
                return [*reversed(before), met, *after]
            reached = self._neighbours(sides[near][-1], None) - seen[near]
            reached -= names.of_types(self.graph, vocab.SOURCE_TYPES, reached) - self.ends
            if not reached:
                break
            sides[near].append(reached)
            seen[near].update(reached)
        return []

    def steps(
        self, here: set[str], there: set[str]
    ) -> dict[tuple[str, str, tuple[str, str]], Step]:
        """By their two nodes, and the claim's predicate and subject."""
        steps: dict[tuple[str, str, tuple[str, str]], Step] = {}
        stating, denying = self._stated(here, there), self._between(here, there, _DENIALS)
        for row in stating + denying:
            near, far = (
                (row.subject, row.object) if row.subject in here else (row.object, row.subject)
            )
            predicate = vocab.positive(row.predicate)
            if predicate in vocab.SYMMETRIC and row.subject != near:
                row = row.turned()
            key = near, far, (predicate, row.subject)
            if predicate == row.predicate:
                steps.setdefault(key, Step()).supporting.append(row)
            elif key in steps:
                steps[key].opposing.append(row)
        support.weigh(self.graph, steps.values())
        return steps

    def _leading_to(self, met: set[str], layers: list[set[str]]) -> list[set[str]]:
        """What lies on the way from `met` back through the layers, nearest first."""
        found = [met]
        for layer in reversed(layers):
            found.append(self._neighbours(found[-1], layer))
        return found[1:]

    def _neighbours(self, here: set[str], among: set[str] | None) -> set[str]:
        found = self._stated(here, among)
        return {r.object for r in found if r.subject in here} | {
            r.subject for r in found if r.object in here
        }

    def _stated(self, here: set[str], there: set[str] | None) -> list[Row]:
        return support.kept(self.reader, self._between(here, there, _LINKS), self.filters)

    def _between(self, here: set[str], there: set[str] | None, kinds: list[str]) -> list[Row]:
        onward = support.rows(self.graph, here, kinds, there)
        return onward + support.rows(self.graph, there, kinds, here)

    def _links_of(self, nodes: set[str]) -> int:
        """Roughly how much work it is to go on from these nodes."""
        query = f"SELECT count(*) FROM edges WHERE object IN {names.LISTED}"
        return len(nodes) + int(self.graph.sql.execute(query, [names.listed(nodes)]).fetchone()[0])
