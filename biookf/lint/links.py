"""Rules about how the nodes of a bundle fit together.

Each asks SQLite for the few suspects through an index and unpacks only those, so that checking
half a million edges again after a small edit stays quick.
"""

import json
from collections import defaultdict
from collections.abc import Iterator

from biookf.cache.graph import Graph
from biookf.lint.rules import RULES, Problem, declare, graph_rule, on_edge
from biookf.model import catalog, stance
from biookf.model import vocabulary as vocab
from biookf.model.findings import Finding, Severity
from biookf.model.names import name_key
from biookf.model.records import Edge
from biookf.store import layout

ERROR, WARN, INFO = Severity.ERROR, Severity.WARN, Severity.INFO
_CITABLE = (*vocab.SOURCE_TYPES, None)
_INVERSE = "predicate.inverse"


def _unnamed(graph: Graph, column: str) -> list[str]:
    """The values in a column of `edges` that are no node's identifier."""
    # The limit keeps SQLite from testing every edge before it picks the distinct values.
    query = f"""SELECT name FROM (SELECT DISTINCT {column} AS name FROM edges LIMIT -1)
        WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE identifier = name)"""
    return [name for (name,) in graph.sql.execute(query)]


def _edges_with(graph: Graph, column: str, values: list[str]) -> Iterator[Edge]:
    return graph.edges_where(
        f"e.{column} IN (SELECT value FROM json_each(?))", [json.dumps(values)]
    )


def _did_you_mean(graph: Graph, name: str) -> str:
    heads = graph.named(name) or graph.with_xref(name)
    return f"Did you mean `{heads[0].identifier}`?" if heads else ""


@graph_rule("identifier.duplicate", ERROR, "Join the two, or tell them apart: `IL6 (gene)`.")
def identifier_duplicate(graph: Graph) -> Iterator[Problem]:
    """Two documents have one identifier, so edges to it are ambiguous."""
    query = "SELECT identifier FROM nodes GROUP BY identifier HAVING count(*) > 1"
    first: dict[str, str] = {}
    for name, _, path, *_ in graph.heads(f"identifier IN ({query})"):
        if first.setdefault(name, path) != path:
            yield Problem(f"`{name}` also names {first[name]}", 1, subject=name, path=path)


@graph_rule("edge.object_unresolved", WARN, "Create the node, or correct the name.")
def edge_object_unresolved(graph: Graph) -> Iterator[Problem]:
    """An edge points at a name that no node has. It is drawn as External."""
    turned = graph.edges_where("e.file IN (SELECT file FROM findings WHERE rule = ?)", [_INVERSE])
    edges = [edge for edge in turned if edge.reversed and edge.subject not in graph]
    edges += [e for e in _edges_with(graph, "object", _unnamed(graph, "object")) if not e.reversed]
    for edge in edges:
        message = f"{edge}: no node is called `{edge.target}`"
        yield on_edge(edge, message, _did_you_mean(graph, edge.target))


@graph_rule("edge.primary_source_unresolved", ERROR, "Ingest the source, or correct the name.")
def edge_primary_source_unresolved(graph: Graph) -> Iterator[Problem]:
    """An edge cites a source that has no node. The old `infores:` spelling is let through."""
    names = [name for name in _unnamed(graph, "source") if name not in ("", vocab.NOT_PROVIDED)]
    for edge in _edges_with(graph, "source", [n for n in names if not n.startswith("infores:")]):
        message = f"{edge}: no node is called `{edge.source}`, its primary_source"
        yield on_edge(edge, message, _did_you_mean(graph, edge.source))


@graph_rule("edge.primary_source_not_source", ERROR, "Cite a Publication, Study, Dataset or Agent.")
def edge_primary_source_not_source(graph: Graph) -> Iterator[Problem]:
    """An edge cites a node that is not a source."""
    query = """SELECT source,
        (SELECT type FROM nodes WHERE identifier = source ORDER BY path LIMIT 1)
        FROM (SELECT DISTINCT source FROM edges)"""
    names = [name for name, kind in graph.sql.execute(query) if kind not in _CITABLE]
    for edge in _edges_with(graph, "source", names):
        yield on_edge(edge, f"{edge}: its primary_source `{edge.source}` is not a source")


@graph_rule("edge.primary_source_not_provided", WARN, "Name the source, if it can be found.")
def edge_primary_source_not_provided(graph: Graph) -> Iterator[Problem]:
    """An edge has `not_provided` for a source, so nothing can bear it out."""
    for edge in graph.edges(source=vocab.NOT_PROVIDED):
        yield on_edge(edge, f"{edge} has no source")


RANGE = declare(
    "edge.range",
    WARN,
    """The object of `treats`, `prevents`, `has_phenotype`, `encodes`, `reported_in` or
    `used_to_study` has a type that makes no sense there.""",
    "Check the object's type, the predicate and its direction.",
)


def out_of_range(graph: Graph) -> Iterator[Finding]:
    """`edge.range`, and the half of `edge.atypical` that depends on the object's document."""
    for kind, edge in _range_suspects(graph):
        row = vocab.PREDICATES[edge.predicate]
        subject = graph.head(edge.subject) if row.same_type else None
        usual = [subject.type] if subject else row.objects
        if usual and kind not in usual:
            message = f"{edge}: the object is a {kind}, where {' or '.join(usual)} is usual"
            rule = RANGE if row.firm_range else RULES["edge.atypical"]
            yield rule.finding(on_edge(edge, message))


def _range_suspects(graph: Graph) -> Iterator[tuple[str, Edge]]:
    """The edges whose object may be out of range, each with that object's type."""
    found: dict[tuple[str, str], str] = {}
    used = graph.tallies()
    for kind, names in graph.sql.execute(
        "SELECT type, json_group_array(identifier) FROM nodes GROUP BY type"
    ).fetchall():
        odd = [
            name
            for name, row in vocab.PREDICATES.items()
            if row.same_type or (row.objects and kind not in row.objects)
        ]
        # Only the predicates in use, so that each edge meets a short list.
        odd = [name for name in odd if name in used and kind in vocab.TYPES]
        query = f"""SELECT object, predicate FROM edges
            WHERE object IN (SELECT value FROM json_each(?))
            AND +predicate IN ({", ".join("?" * len(odd))})"""
        found |= dict.fromkeys(graph.sql.execute(query, [names, *odd]), kind)
    pairs = """(e.object, e.predicate) IN
        (SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?))"""
    for edge in graph.edges_where(pairs, [json.dumps(list(found))]) if found else ():
        yield found[edge.object, edge.predicate], edge


@graph_rule("edge.contradiction", WARN, "If both are right, say how they differ in `qualifiers`.")
def edge_contradiction(graph: Graph) -> Iterator[Problem]:
    """Two claims with the same qualifiers oppose each other: one denies the other, or their
    directions or intervals are opposite."""
    for edge, other, how in stance.contradictions(graph.disputed()):
        place = f"{other.path}:{other.line}"
        message = f"{edge}: it contradicts {other} at {place}; {how}"
        yield on_edge(edge, message)


@graph_rule("node.orphan", WARN, "Add a claim that involves it, or remove it.")
def node_orphan(graph: Graph) -> Iterator[Problem]:
    """No edge leads to a node, from it, or cites it. An ingested source may wait for its claims."""
    unused = " AND ".join(
        f"NOT EXISTS (SELECT 1 FROM edges WHERE {column} = identifier)"
        for column in ("object", "source", "subject")
    )
    for head in graph.heads(f"edge_count = 0 AND raw_source IS NULL AND {unused}"):
        yield Problem(f"`{head.identifier}` has no edges", 1, "", head.identifier, head.path)


@graph_rule("node.possible_duplicate", WARN, "If they are one thing, run `bokf merge-nodes`.")
def node_possible_duplicate(graph: Graph) -> Iterator[Problem]:
    """Two nodes share an xref, which says that they are the same thing."""
    query = "SELECT key FROM names WHERE kind = 'xref' GROUP BY key HAVING count(*) > 1"
    for (xref,) in graph.sql.execute(query).fetchall():
        first, *others = graph.with_xref(xref)
        for head in others:
            message = f"`{head.identifier}` shares the xref {xref} with `{first.identifier}`"
            yield Problem(message, 1, "", head.identifier, head.path)


@graph_rule("subtype.similar", INFO, "Settle on one spelling.")
def subtype_similar(graph: Graph) -> Iterator[Problem]:
    """Subtypes of one type differ only in case, punctuation or a plural."""
    spellings = defaultdict(list)
    for kind, subtype in graph.sql.execute("SELECT DISTINCT type, subtype FROM nodes"):
        if subtype:
            spellings[kind, name_key(subtype).removesuffix("s")].append(subtype)
    for (kind, _), group in spellings.items():
        if len(group) > 1:
            listed = " and ".join(f"`{subtype}`" for subtype in sorted(group))
            yield Problem(f"the {kind} subtypes {listed} look like one", subject=kind)


@graph_rule("index.stale", WARN, "Run `bokf index`.")
def index_stale(graph: Graph) -> Iterator[Problem]:
    """index.md does not list every node."""
    if graph.files.exists(layout.INDEX) and (missing := unindexed(graph)):
        more = f" and {len(missing) - 3} more" if len(missing) > 3 else ""
        message = f"the index lacks {', '.join(f'`{name}`' for name in missing[:3])}{more}"
        yield Problem(message, subject=layout.INDEX, path=layout.INDEX)


def unindexed(graph: Graph) -> list[str]:
    names = graph.sql.execute("SELECT DISTINCT identifier FROM nodes ORDER BY 1")
    return catalog.missing(graph.files.read(layout.INDEX) or b"", (name for (name,) in names))
