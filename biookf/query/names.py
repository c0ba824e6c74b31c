"""From a name that someone typed to the nodes that it means."""

import json
from collections.abc import Iterable

from biookf.cache.graph import Graph
from biookf.model.names import name_key

#: For `column IN ...`, with `listed(values)` as its parameter.
LISTED = "(SELECT value FROM json_each(?))"


def listed(values: Iterable[object]) -> str:
    return json.dumps(list(values))


def resolve(graph: Graph, name: str) -> list[str]:
    """The identifier itself, else all nodes with that name or xref, else a name without a node."""
    name = name.strip()
    if name in graph:
        return [name]
    found = [head.identifier for head in graph.named(name) or graph.with_xref(name)]
    if _is_mentioned(graph, name):
        found.append(name)
    found = found or _mentioned_as(graph, name)
    return sorted(set(found)) or [graph.require(name).identifier]


def with_subclasses(graph: Graph, identifiers: list[str]) -> list[str]:
    query = f"""WITH RECURSIVE kinds (name) AS (
            SELECT * FROM {LISTED}
            UNION SELECT subject FROM kinds JOIN edges ON object = name AND predicate = 'is_a'
        ) SELECT name FROM kinds ORDER BY name"""
    return [name for (name,) in graph.sql.execute(query, [listed(identifiers)])]


def of_types(graph: Graph, types: Iterable[str], among: Iterable[str] | None = None) -> set[str]:
    query, parameters = f"SELECT identifier FROM nodes WHERE +type IN {LISTED}", [listed(types)]
    if among is not None:
        query, parameters = f"{query} AND identifier IN {LISTED}", [*parameters, listed(among)]
    return {name for (name,) in graph.sql.execute(query, parameters)}


def _is_mentioned(graph: Graph, name: str) -> bool:
    query = "SELECT 1 FROM edges WHERE subject = ?1 OR object = ?1 OR source = ?1 LIMIT 1"
    return graph.sql.execute(query, [name]).fetchone() is not None


def _mentioned_as(graph: Graph, name: str) -> list[str]:
    query = "SELECT DISTINCT object FROM edges EXCEPT SELECT identifier FROM nodes"
    return [other for (other,) in graph.sql.execute(query) if name_key(other) == name_key(name)]
