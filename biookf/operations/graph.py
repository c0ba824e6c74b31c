"""The whole bundle as one JSON value: for drawing, or for handing on."""

import re
from collections import Counter
from typing import Any

from biookf.cache.graph import Graph
from biookf.curate.index import bundle_name
from biookf.model import shapes
from biookf.model import vocabulary as vocab
from biookf.model.records import Edge, Node, as_text
from biookf.operations.bundle import Bundle
from biookf.store import layout

_LEGEND = vocab.load("legend")


def graph(bundle: Bundle) -> dict[str, Any]:
    """Nodes and edges, with unresolved names and the provenance that citing a source implies."""
    with bundle.graph() as cached:
        return _drawing(cached, list(cached.nodes()))


def export(bundle: Bundle, name: str | None = None) -> dict[str, Any]:
    """The graph, every page, the log and the lint."""
    from biookf.operations.verify import lint

    with bundle.steady_graph() as cached:
        nodes = list(cached.nodes())
        log = (cached.files.read(layout.LOG) or b"").decode("utf-8", "replace")
        updated = re.search(r"^## +(.*\S)", log, re.MULTILINE)
        pages: dict[str, Any] = {}
        for node in nodes:
            pages.setdefault(node.identifier, shapes.node_json(node))
        return {
            "id": bundle.root.name,
            "name": name or bundle.root.name,
            "title": bundle_name(bundle.root),
            "node_count": len(nodes),
            "edge_count": sum(len(node.edges) for node in nodes),
            "updated": updated and updated[1],
            "log": log,
            "graph": _drawing(cached, nodes),
            "pages": pages,
            "lint": lint(bundle).as_json(),
        }


def _drawing(cached: Graph, nodes: list[Node]) -> dict[str, Any]:
    edges = [_link(edge) for node in nodes for edge in node.edges]
    for node in nodes:
        edges += _implied(cached, node)
    degree = Counter(edge[end] for edge in edges for end in ("source", "target"))
    points: dict[str, dict[str, Any]] = {}
    for node in nodes:
        kind = vocab.TYPES.get(node.type)
        color, family = (kind.color, kind.family) if kind else (_LEGEND["unknown"], "unknown")
        points.setdefault(node.identifier, _point(node.identifier, node.type, color, family, node))
    agent = vocab.TYPES["Agent"]
    for name in degree:
        if name not in points and name.startswith("infores:"):
            points[name] = _point(name, "Agent", agent.color, agent.family)
        elif name not in points:
            points[name] = _point(name, "External", _LEGEND["external"], "external")
    return {"nodes": [p | {"degree": degree[name]} for name, p in points.items()], "edges": edges}


def _point(
    name: str, kind: str, color: str, family: str, node: Node | None = None
) -> dict[str, Any]:
    return {
        "id": name,
        "label": name,
        "type": kind,
        "subtype": node and node.subtype,
        "color": color,
        "category": family,
        "path": node and node.path,
        "external": node is None,
    }


def _link(edge: Edge, synthesized: bool = False) -> dict[str, Any]:
    link = {
        "source": edge.subject,
        "target": edge.object,
        "predicate": edge.predicate,
        "symmetric": edge.predicate in vocab.SYMMETRIC,
        "synthesized": synthesized,
    }
    for key in ("knowledge_level", "agent_type", "primary_source"):
        link[key] = as_text(edge.data.get(key)) or None
    return link | ({"stats": stats} if (stats := shapes.other_keys(edge)) else {})


def _implied(cached: Graph, node: Node) -> list[dict[str, Any]]:
    skipped = {edge.object for edge in node.edges if not edge.is_claim}
    skipped |= {"", node.identifier, vocab.NOT_PROVIDED}
    cited = (edge.source for edge in node.edges)
    names = (
        h.identifier if s.startswith("infores:") and (h := cached.cited(s)) else s for s in cited
    )
    return [
        _link(Edge(node.identifier, vocab.REPORTED_IN, name, {}), synthesized=True)
        for name in dict.fromkeys(names)
        if name not in skipped
    ]
