"""What changed between two states of a bundle, in claims and not in lines."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from biookf.model import concept, frontmatter
from biookf.model.records import Edge, Node
from biookf.model.stance import topic
from biookf.model.yaml_in import YamlError
from biookf.operations.bundle import Bundle
from biookf.store import history, layout
from biookf.store.changes import Changes

# From the strictest sameness to the loosest. What no step pairs was added or removed.
_SAMENESS: tuple[Callable[[Edge], Hashable], ...] = (
    lambda edge: edge.digest,
    lambda edge: edge.id,
    lambda edge: (topic(edge), edge.source, tuple(edge.quotes)),
    lambda edge: (topic(edge), edge.source),
)


@dataclass
class Changed:
    before: Edge
    after: Edge

    @property
    def keys(self) -> dict[str, tuple[Any, Any]]:
        """The old and new value of each key that differs."""
        old, new = ({"subject": e.subject} | e.as_mapping() for e in (self.before, self.after))
        return {k: (old.get(k), new.get(k)) for k in old | new if old.get(k) != new.get(k)}


@dataclass
class Difference:
    """`unreadable` lists the changed files whose claims could not be compared."""

    added: list[Edge] = field(default_factory=list)
    removed: list[Edge] = field(default_factory=list)
    changed: list[Changed] = field(default_factory=list)
    added_nodes: list[str] = field(default_factory=list)
    removed_nodes: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {
            "added": [edge.as_claim() for edge in self.added],
            "removed": [edge.as_claim() for edge in self.removed],
            "changed": [
                {
                    "before": pair.before.as_claim(),
                    "after": pair.after.as_claim(),
                    "keys": [*pair.keys],
                }
                for pair in self.changed
            ],
        }


def diff(bundle: Bundle, old: str = "HEAD", new: str | None = None) -> Difference:
    """From the commit `old` to the commit `new`, or else to the files as they are."""
    result = Difference()
    with bundle.steady_graph():
        sides = [history.plan_return(Changes(bundle.root), old), Changes(bundle.root)]
        if new:
            history.plan_return(sides[1], new)
        folder = layout.concept_folder(bundle.root)
        paths = sorted({p for side in sides for p in side.planned if layout.is_concept(p, folder)})
        before, after = (_nodes(side, paths, result.unreadable) for side in sides)
    before, after = (
        [n for n in side if n.path not in result.unreadable] for side in (before, after)
    )
    was, now = ({node.identifier for node in side} for side in (before, after))
    result.added_nodes, result.removed_nodes = sorted(now - was), sorted(was - now)
    result.removed, result.added = (
        [edge for node in side for edge in node.edges if edge.is_claim] for side in (before, after)
    )
    for sameness in _SAMENESS:
        _pair(result, sameness)
    return result


def _nodes(side: Changes, paths: list[str], unreadable: list[str]) -> list[Node]:
    nodes = []
    for path in paths:
        try:
            if (content := side.read(path)) is not None:
                nodes.append(concept.read(frontmatter.decode(content), path).node)
        except YamlError:
            unreadable += [] if path in unreadable else [path]
    return nodes


def _pair(result: Difference, sameness: Callable[[Edge], Hashable]) -> None:
    waiting: dict[Hashable, list[Edge]] = {}
    for edge in reversed(result.removed):
        waiting.setdefault(sameness(edge), []).append(edge)
    unpaired, paired = [], set()
    for edge in result.added:
        if twins := waiting.get(sameness(edge)):
            pair = Changed(twins.pop(), edge)
            paired.add(id(pair.before))
            result.changed += [pair] if pair.keys else []
        else:
            unpaired.append(edge)
    result.added = unpaired
    result.removed = [edge for edge in result.removed if id(edge) not in paired]
