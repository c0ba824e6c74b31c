"""A node, the counts, the vocabulary."""

from typing import Any

from biookf.model import vocabulary as vocab
from biookf.model.records import Node
from biookf.operations.bundle import Bundle


def get(bundle: Bundle, identifier: str) -> Node:
    """The node with exactly this identifier. `NotFound` names the likely one."""
    with bundle.graph() as graph:
        return graph.require(identifier)


def stats(bundle: Bundle) -> dict[str, Any]:
    with bundle.graph() as graph:
        ask = graph.sql.execute
        by_type = dict(ask("SELECT type, count(*) FROM nodes GROUP BY type"))
        by_predicate = graph.tallies()
        (unreadable,) = ask("SELECT count(*) FROM findings WHERE rule = 'parse'").fetchone()
    return {
        "nodes": sum(by_type.values()),
        "edges": sum(by_predicate.values()),
        "by_type": by_type,
        "by_predicate": by_predicate,
        "parse_errors": unreadable,
    }


def predicates() -> dict[str, list[str]]:
    return {
        "node_types": list(vocab.TYPES),
        "predicates": list(vocab.PREDICATES),
        "knowledge_levels": vocab.ENUMS["knowledge_level"],
        "agent_types": vocab.ENUMS["agent_type"],
    }
