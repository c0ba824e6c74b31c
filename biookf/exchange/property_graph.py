"""Write nodes and edges with flat properties, in our own vocabulary: Neo4j's CSV, and GraphML."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from biookf.exchange.contents import Contents, Notices, cell
from biookf.model.records import Edge, Node

Properties = dict[str, Any]

_NODE_KEYS = ("type", "subtype", "description", "synonyms", "xref", "in_taxon", "note", "tags")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def neo4j(contents: Contents) -> dict[str, str]:
    """The two files that `neo4j-admin database import` takes with its default options."""
    nodes, edges = _properties(contents)
    ends = [(edge.subject, edge.object, edge.predicate) for edge in contents.edges]
    labels = [(node.identifier, node.type) for node in contents.nodes.values()]
    return {
        "nodes.csv": _csv(("identifier:ID", ":LABEL"), labels, nodes),
        "relationships.csv": _csv((":START_ID", ":END_ID", ":TYPE"), ends, edges),
    }


def graphml(contents: Contents) -> str:
    nodes, edges = _properties(contents)
    lines = ['<?xml version="1.0" encoding="UTF-8"?>']
    lines += ['<graphml xmlns="http://graphml.graphdrawing.org/xmlns">']
    for scope, rows in ("node", nodes), ("edge", edges):
        for key, kind in _kinds(rows).items():
            kind = "string" if kind == "string[]" else kind
            attributes = f'for="{scope}" attr.name="{key}" attr.type="{kind}"'
            lines.append(f'  <key id="{scope}_{key}" {attributes}/>')
    lines.append(f'  <graph id={quoteattr(contents.name)} edgedefault="directed">')
    for name, properties in zip(contents.nodes, nodes, strict=True):
        lines += _element("node", f"id={quoteattr(name)}", properties)
    for edge, properties in zip(contents.edges, edges, strict=True):
        ends = f"source={quoteattr(edge.subject)} target={quoteattr(edge.object)}"
        lines += _element("edge", ends, properties)
    return for_xml("\n".join([*lines, "  </graph>", "</graphml>", ""]), contents.left_out)


def for_xml(text: str, notices: Notices) -> str:
    clean, count = _NOT_XML.subn("\ufffd", text)
    notices.add("control characters, which XML cannot hold", count)
    return clean


def _properties(contents: Contents) -> tuple[list[Properties], list[Properties]]:
    contents.leave_out_prose()
    nodes, edges = map(_of_node, contents.nodes.values()), map(_of_edge, contents.edges)
    return _typed(list(nodes)), _typed(list(edges))


def _of_node(node: Node) -> Properties:
    own = {key: getattr(node, key) for key in _NODE_KEYS}
    return {"name": node.identifier, **own, "retracted": node.retracted or None}


def _of_edge(edge: Edge) -> Properties:
    quotes = edge.quotes
    own = {"claim_id": edge.id, "predicate": edge.predicate, "negated": edge.negated}
    own |= {"reviewed": edge.reviewed, "supporting_text": quotes[0] if len(quotes) == 1 else quotes}
    data = {key: value for key, value in edge.data.items() if key not in ("review", "qualifiers")}
    context = {
        k if k not in data | own else f"qualifier_{k}": v for k, v in edge.qualifiers.items()
    }
    return own | {re.sub(r"\W", "_", k): v for k, v in (data | context).items() if k not in own}


def _typed(rows: list[Properties]) -> list[Properties]:
    """A property has one type, so among numbers a text such as `<0.001` moves to `KEY_text`."""
    numeric = {
        key for row in rows for key, value in row.items() if _kind(value) in ("long", "double")
    }
    return [
        {
            f"{key}_text"
            if key in numeric and _kind(value) not in ("long", "double")
            else key: value
            for key, value in row.items()
            if value not in (None, "", [])
        }
        for row in rows
    ]


def _kind(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(v, str) and ";" not in v for v in value):
        return "string[]"
    return {bool: "boolean", int: "long", float: "double"}.get(type(value), "string")


def _kinds(rows: list[Properties]) -> dict[str, str]:
    found: dict[str, str] = {}
    for key, kind in ((key, _kind(value)) for row in rows for key, value in row.items()):
        kinds = {found.setdefault(key, kind), kind}
        found[key] = (
            kind if len(kinds) == 1 else "double" if kinds == {"long", "double"} else "string"
        )
    return found


def _csv(first: tuple[str, ...], heads: list[Any], rows: list[Properties]) -> str:
    kinds, out = _kinds(rows), io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(
        [*first, *(k if kind == "string" else f"{k}:{kind}" for k, kind in kinds.items())]
    )
    for head, row in zip(heads, rows, strict=True):
        cells = (
            ";".join(row.get(k, ())) if t == "string[]" else cell(row.get(k))
            for k, t in kinds.items()
        )
        # A line break in a field would need an option of the importer's.
        writer.writerow(" ".join(text.splitlines()) for text in (*head, *cells))
    return out.getvalue()


def _element(scope: str, attributes: str, properties: Properties) -> Iterator[str]:
    yield f"    <{scope} {attributes}>"
    for key, value in properties.items():
        yield f'      <data key="{scope}_{key}">{escape(cell(value))}</data>'
    yield f"    </{scope}>"
