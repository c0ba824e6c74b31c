"""Nodes and edges in the JSON shapes that scripts written for the reference expect."""

from dataclasses import fields
from typing import Any

from biookf.model import vocabulary as vocab
from biookf.model.records import Edge, Node, as_text, as_texts

_OPTIONAL = ("knowledge_level", "agent_type", "primary_source", "direction", "note")


def node_json(node: Node) -> dict[str, Any]:
    shape = {field.name: getattr(node, field.name) for field in fields(node)}
    kind = shape.pop("type")
    shape["edges"] = [edge_json(edge) for edge in node.edges]
    return {"node_type": kind if kind in vocab.TYPES else {"Unknown": kind}, **shape}


def edge_json(edge: Edge) -> dict[str, Any]:
    known = edge.predicate in vocab.PREDICATES
    pascal_case = edge.predicate.title().replace("_", "")
    return {
        "predicate": pascal_case if known else {"Unknown": edge.predicate},
        "raw_predicate": edge.raw_predicate,
        "reversed": edge.reversed,
        "object": edge.target,
        **{key: as_text(edge.data.get(key)) or None for key in _OPTIONAL},
        "negated": edge.negated,
        "publications": as_texts(edge.data.get("publications")),
        "qualifiers": edge.qualifiers,
        "stats": other_keys(edge),
        "id": edge.id,
        "line": edge.line,
    }


def other_keys(edge: Edge) -> dict[str, Any]:
    """What the reference calls `stats`: every key that it has no field for."""
    own = (*_OPTIONAL, "publications", "qualifiers")
    return {key: value for key, value in edge.data.items() if key not in own}
