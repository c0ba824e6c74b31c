"""A bundle's graph as columns of numbers, small and quick enough to draw 100,000 edges."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from biookf.cache.graph import Graph
from biookf.curate.index import bundle_name
from biookf.model import vocabulary as vocab
from biookf.operations.bundle import Bundle

#: A bundle above either limit is drawn one neighbourhood at a time.
MAX_NODES, MAX_EDGES = 12_000, 150_000
NEIGHBOURHOOD = 150
_ONWARD = 8
EXTERNAL = "External"

Row = tuple[str, str, str, str]


def legend() -> dict[str, Any]:
    """What a drawing needs to know of the vocabulary."""
    types = {
        name: {"family": kind.family, "color": kind.color, "source": kind.source}
        for name, kind in vocab.TYPES.items()
    }
    return vocab.load("legend") | {"types": types, "symmetric": sorted(vocab.SYMMETRIC)}


def drawing(bundle: Bundle, around: str | None = None, whole: bool = False) -> dict[str, Any]:
    """All of a bundle, or if it is too large and not wanted `whole`, the nodes `around` one.

    `edges` holds four numbers an edge: its subject, predicate, object and source, as places in
    `names` and `predicates`, with -1 for no source. `implied` holds a node and a source for each
    `reported_in` that follows from a citation.
    """
    with bundle.graph() as graph:
        (nodes,) = graph.sql.execute("SELECT count(*) FROM nodes").fetchone()
        (edges,) = graph.sql.execute("SELECT coalesce(sum(edges), 0) FROM tallies").fetchone()
        large = nodes > MAX_NODES or edges > MAX_EDGES
        centre = (around or _busiest(graph)) if large else None
        names = neighbourhood(graph, centre) if centre and not whole else None
        head = {"name": bundle_name(bundle.root), "counts": {"nodes": nodes, "edges": edges}}
        return head | {"around": centre, "partial": names is not None} | _columns(graph, names)


def neighbourhood(graph: Graph, centre: str) -> list[str]:
    """A node and those nearest to it by claims; for a source, those that cite it."""
    query = """SELECT object FROM edges WHERE subject = :n AND topic IS NOT NULL
        UNION ALL SELECT subject FROM edges WHERE object = :n AND topic IS NOT NULL
        UNION ALL SELECT subject FROM edges WHERE source = :n"""
    found, seen = [centre], {centre}
    for name in found:
        ties = Counter(other for (other,) in graph.sql.execute(query, {"n": name}))
        fresh = sorted(ties.keys() - seen, key=lambda other: (-ties[other], other))
        # One hub among the neighbours must not fill the picture with its own.
        taken = (fresh if name == centre else fresh[:_ONWARD])[: NEIGHBOURHOOD - len(found)]
        found += taken
        seen.update(taken)
        if len(found) == NEIGHBOURHOOD:
            break
    return found


def among(names: list[str] | None) -> tuple[str, list[str]]:
    """A condition on the table `edges`, and its parameters: both ends are among the names."""
    if names is None:
        return "1", []
    chosen = "IN (SELECT value FROM json_each(?))"
    return f"e.subject {chosen} AND +e.object {chosen}", [json.dumps(names)] * 2


def _busiest(graph: Graph) -> str:
    query = "SELECT identifier FROM nodes ORDER BY edge_count DESC, path LIMIT 1"
    return str(graph.sql.execute(query).fetchone()[0])


def _columns(graph: Graph, names: list[str] | None) -> dict[str, Any]:
    condition, parameters = among(names)
    query = f"SELECT subject, predicate, object, source FROM edges e WHERE {condition}"
    rows: list[Row] = graph.sql.execute(query, parameters).fetchall()
    cited = _cited(graph, {row[3] for row in rows})
    if names is None:
        heads = graph.heads()
    else:
        wanted = json.dumps([*names, *cited.values()])
        heads = graph.heads("identifier IN (SELECT value FROM json_each(?))", [wanted])
    first = {head.identifier: head for head in reversed(heads)}
    ends = (end for row in rows for end in (row[0], row[2]))
    place = _places([*(head.identifier for head in heads), *ends, *cited.values()])
    verb = _places(row[1] for row in rows)
    source = {spelled: place[name] for spelled, name in cited.items()}
    edges = [(place[s], verb[p], place[o], source.get(by, -1)) for s, p, o, by in rows]
    return {
        "names": list(place),
        "types": [first[name].type if name in first else _unresolved(name) for name in place],
        "paths": [first[name].path if name in first else "" for name in place],
        "predicates": list(verb),
        "edges": [number for edge in edges for number in edge],
        "implied": [] if names else _implied(edges, verb.get(vocab.REPORTED_IN)),
    }


def _cited(graph: Graph, spellings: set[str]) -> dict[str, str]:
    return {
        name: head.identifier
        if name.startswith("infores:") and (head := graph.cited(name))
        else name
        for name in sorted(spellings - {"", vocab.NOT_PROVIDED})
    }


def _places(names: Iterable[str]) -> dict[str, int]:
    return {name: place for place, name in enumerate(dict.fromkeys(names))}


def _unresolved(name: str) -> str:
    return "Agent" if name.startswith("infores:") else EXTERNAL


def _implied(edges: list[tuple[int, int, int, int]], reported_in: int | None) -> list[int]:
    stated = {(s, o) for s, p, o, _ in edges if p == reported_in}
    pairs = dict.fromkeys((s, by) for s, _, _, by in edges if by not in (-1, s))
    return [number for pair in pairs if pair not in stated for number in pair]
