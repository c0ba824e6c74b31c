"""A node as a reader wants it, and for a source what stands behind it under `raw/`."""

from pathlib import Path
from typing import Any

from biookf.cache.graph import Graph
from biookf.model.errors import NotFound
from biookf.model.raw import RawSource
from biookf.model.records import Node, as_text
from biookf.operations.bundle import Bundle
from biookf.operations.claim_views import views
from biookf.sources.standing import is_retracted
from biookf.store import layout

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")


def node_view(bundle: Bundle, identifier: str) -> dict[str, Any]:
    """A node's page, None if it is external, and the edges that start or end at it."""
    with bundle.graph() as graph:
        node = graph.node(identifier)
        edges = graph.edges_where("e.subject = ? OR e.object = ?", [identifier] * 2)
        return {"page": node and page(graph, node), "edges": views(graph, edges)}


def page(graph: Graph, node: Node) -> dict[str, Any]:
    fields = {"in_taxon": node.in_taxon, "tags": node.tags, "timestamp": node.timestamp}
    own = ("identifier", "type", "subtype", "description", "synonyms", "xref", "note", "body")
    return {key: getattr(node, key) for key in (*own, "path")} | {
        "fields": {k: text for k, v in (fields | node.extra).items() if (text := as_text(v))},
        "source": _source(graph, node) if node.is_source else None,
    }


def source_text(bundle: Bundle, file: str) -> dict[str, Any]:
    """A quotable text of `raw/`, and whether its PDF is at hand."""
    with bundle.graph() as graph:
        if file not in graph.raw.texts([file]):
            raise NotFound(f"{file} is not the text of a source. `bokf lint` checks `raw_source`.")
        raw = graph.raw.source_of(file)
        title = raw.title if raw else file
        pdf = bool(raw and raw.original and raw.meta.get("format") == "pdf")
        return {"title": title, "text": graph.raw.text(file), "pdf": pdf}


def picture_file(bundle: Bundle, path: str) -> Path:
    """Where a picture of the bundle is. SVG is left out, because it can carry a script."""
    file = layout.inside(bundle.root, path)
    if not path.lower().endswith(PICTURES) or not file.is_file():
        raise NotFound(f"{path} is not a picture in {bundle.root}. Check the link.")
    return file


def _source(graph: Graph, node: Node) -> dict[str, Any]:
    raws = list({r.id: r for r in map(graph.raw.source_of, node.raw_source) if r}.values())
    first = raws[0] if raws else RawSource("")
    facts = {"source_type": first.meta.get("source_type"), **first.section("credibility")}
    hidden = ("retracted", "classifier_version")
    return {
        "credibility": {k: t for k, v in facts.items() if k not in hidden and (t := as_text(v))},
        "retracted": is_retracted(graph, node.identifier),
        "url": as_text(first.meta.get("url")),
        "xrefs": first.xrefs,
        "texts": graph.raw.texts(node.raw_source),
        "figures": [
            f"{raw.folder}/{name}"
            for raw in raws
            for name in (as_text(figure.get("file")) for figure in raw.figures)
            if name
        ],
    }
