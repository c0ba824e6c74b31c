"""From rows of the table `edges` to claims that are ready to be shown."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from biookf.cache.graph import Graph
from biookf.model.records import Edge, Node, as_text
from biookf.query.results import Claim, Quote
from biookf.query.standing import retracted

if TYPE_CHECKING:
    from biookf.sources.quotes import Checker


class Reader:
    """Unpacks nodes by their file's id, and remembers the latest. For use within one snapshot."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.node = lru_cache(maxsize=2000)(self._node)

    def edge(self, file: int, number: int) -> Edge:
        return self.node(file).edges[number]

    def _node(self, file: int) -> Node:
        return next(self.graph.nodes("file = ?", [file]))


def present(graph: Graph, groups: Sequence[Sequence[Edge]]) -> list[list[Claim]]:
    """The claims of each group, with the places of their quotes and their sources' standing."""
    edges = [edge for group in groups for edge in group]
    withdrawn = retracted(graph, (edge.source for edge in edges))
    quotes = iter(_quotes(graph, [edge for edge in edges if edge.quotes]))
    return [
        [_claim(e, next(quotes) if e.quotes else [], e.source in withdrawn) for e in group]
        for group in groups
    ]


def checker(graph: Graph) -> "Checker":
    from biookf.sources.quotes import Checker

    if "checker" not in graph.derived:
        graph.derived["checker"] = Checker(graph)
    kept: Checker = graph.derived["checker"]
    return kept


def _quotes(graph: Graph, edges: list[Edge]) -> list[list[Quote]]:
    if not edges:
        return []
    check, found = checker(graph), []
    for edge, verdict in zip(edges, check.verdicts(edges), strict=True):
        places = verdict.locations if verdict else [None] * len(edge.quotes)
        found.append(
            [
                Quote(text, at.file, at.line, at.locator, check.origin(at)) if at else Quote(text)
                for text, at in zip(edge.quotes, places, strict=True)
            ]
        )
    return found


def _claim(edge: Edge, quotes: list[Quote], is_retracted: bool) -> Claim:
    metric, size = edge.effect
    return Claim(
        id=edge.id,
        subject=edge.subject,
        predicate=edge.predicate,
        object=edge.object,
        primary_source=edge.source,
        retracted=is_retracted,
        knowledge_level=as_text(edge.data.get("knowledge_level")) or None,
        agent_type=as_text(edge.data.get("agent_type")) or None,
        direction=as_text(edge.data.get("direction")) or None,
        effect_metric=metric,
        effect_size=size,
        statistics=edge.statistics,
        qualifiers=edge.qualifiers,
        quotes=quotes,
        reviewed=edge.reviewed,
        path=edge.path,
        line=edge.line,
    )
