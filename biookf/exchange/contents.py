"""What a writer is given, and what it returns."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from biookf.cache.graph import Graph
from biookf.model import vocabulary as vocab
from biookf.model.records import Edge, Node, as_text
from biookf.query.standing import retracted


class Notices(Counter[str]):
    """What did not cross into or out of a format, with how often."""

    def add(self, what: str, count: int = 1) -> None:
        if count:
            self[what] += count

    def as_json(self) -> list[dict[str, Any]]:
        return [{"what": what, "count": count} for what, count in self.items()]


@dataclass
class Contents:
    """A bundle in which every name that an edge uses has one node, if only a stand-in."""

    name: str
    graph: Graph
    nodes: dict[str, Node] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    left_out: Notices = field(default_factory=Notices)

    @property
    def claims(self) -> list[Edge]:
        return [edge for edge in self.edges if edge.is_claim]

    def leave_out_prose(self, own_keys: bool = True) -> None:
        """For a format that has no place for a page's body, nor as a rule for further keys."""
        nodes = self.nodes.values()
        worded = sum(node.body.strip() not in ("", f"# {node.identifier}") for node in nodes)
        self.left_out.add("the prose of pages", worded)
        for key in (key for node in nodes for key in node.extra if own_keys and key != "retracted"):
            self.left_out.add(f"the key `{key}` of nodes")


def gather(graph: Graph, name: str) -> Contents:
    contents = Contents(name, graph)
    for node in graph.nodes():
        if contents.nodes.setdefault(node.identifier, node) is not node:
            contents.left_out.add("second pages with the same identifier (their edges are kept)")
        contents.edges += node.edges
    for edge in contents.edges:
        _complete(contents, edge)
    sources = (node.identifier for node in contents.nodes.values() if node.is_source)
    for source in retracted(graph, sources):
        contents.nodes[source].extra["retracted"] = True
    unread = Counter(finding.rule for finding in graph.file_findings())
    contents.left_out.add("files that cannot be read; see `bokf verify`", unread["parse"])
    contents.left_out.add("malformed edges; see `bokf verify`", unread["edge.malformed"])
    contents.left_out.add("the texts and figures of sources, under raw/", len(graph.raw.sources))
    return contents


def cell(value: Any) -> str:
    """A value as text, with a list or mapping spelled as JSON."""
    return (
        json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else as_text(value)
    )


def _complete(contents: Contents, edge: Edge) -> None:
    nodes, source = contents.nodes, edge.source
    if source not in nodes and source not in ("", vocab.NOT_PROVIDED):
        if head := contents.graph.cited(source):
            reviewed = edge.reviewed
            edge.data["primary_source"] = head.identifier
            if reviewed:
                edge.data["review"]["digest"] = edge.digest
        elif source.startswith("infores:"):
            nodes[source] = Node("Agent", source, xref=[source])
        else:
            nodes[source] = Node("Publication", source)
    for name in (edge.subject, edge.object):
        if name not in nodes:
            kind = "Other" if edge.is_claim else "Publication"
            nodes[name] = Node(kind, name, note="Named by an edge, and not described.")
