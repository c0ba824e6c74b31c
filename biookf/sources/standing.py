"""Whether a source has been retracted."""

from biookf.cache.graph import Graph
from biookf.model.raw import RawSource


def raw_is_retracted(source: RawSource) -> bool:
    return source.section("credibility").get("retracted") is True


def is_retracted(graph: Graph, identifier: str) -> bool:
    node = graph.node(identifier)
    if node is None:
        return False
    sources = filter(None, map(graph.raw.source_of, node.raw_source))
    return node.retracted or any(map(raw_is_retracted, sources))
