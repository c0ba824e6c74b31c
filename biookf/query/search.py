"""Rank nodes, claims and passages."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from biookf.cache.graph import Graph
from biookf.cache.ranking import Search
from biookf.cache.text_index import searching
from biookf.model import vocabulary as vocab
from biookf.model.records import Edge, Node
from biookf.query import entries, names, terms
from biookf.query.claims import Reader, present
from biookf.query.filters import Filters
from biookf.query.names import LISTED, listed
from biookf.query.question import Question
from biookf.query.results import ClaimHit, NodeHit, PassageHit
from biookf.query.standing import retracted
from biookf.sources.standing import raw_is_retracted

CLAIMS_SHOWN = 3
_NAMED = 1.0
_SNIPPET, _LEAD = 160, 40
_MARKUP = re.compile(r"\[(?=[^][]*\]\()|\]\([^()\s]*\)|\*\*|`|(?<!\S)#+ ")


def nodes(
    question: Question, types: tuple[str, ...], filters: Filters, limit: int
) -> list[NodeHit]:
    graph = question.graph
    required = [[f"type={kind}" for kind in types]] if types else []
    if filters:
        with searching(graph, entries.CLAIMS) as ranker:
            ends = ranker.tags("end=", filters.tags())
        required.append([f"node={tag.removeprefix('end=')}" for tag in ends])
    with searching(graph, entries.NODES) as ranker:
        weights, named = question.terms(ranker), question.named()
        tags = {f"node={name}": _NAMED for name in named}
        first = [[f"node={name}" for name in rank] for rank in question.exact()]
        hits = ranker.best(Search(weights, tags, first, required), limit)
        chooser = _Chooser(graph, set(terms.terms(question.text)), named, filters)
        found = [chooser.reader.node(hit.file) for hit in hits]
        claims = present(graph, [chooser.best_claims(node) for node in found])
    return [
        NodeHit(node.identifier, node.type, hit.score, _snippet(node, set(weights)), node.path, its)
        for hit, node, its in zip(hits, found, claims, strict=True)
    ]


def claims(
    question: Question, types: tuple[str, ...], filters: Filters, limit: int
) -> list[ClaimHit]:
    graph = question.graph
    with searching(graph, entries.CLAIMS) as ranker:
        required = filters.tags()
        if types:
            required.append([f"end={name}" for name in names.of_types(graph, types)])
        # Synonyms are looked up now, not indexed: a claim's entry depends on its own file alone.
        tags = {f"end={name}": _NAMED for name in question.named()}
        first = [[f"end={name}" for name in question.exact()[-1]]]
        hits = ranker.best(Search(question.terms(ranker), tags, first, required), limit)
        reader = Reader(graph)
        (found,) = present(graph, [[reader.edge(hit.file, hit.number) for hit in hits]])
    return [ClaimHit(**vars(c), score=hit.score) for hit, c in zip(hits, found, strict=True)]


def passages(question: Question, sources: tuple[str, ...], limit: int) -> list[PassageHit]:
    graph = question.graph
    with searching(graph, entries.PASSAGES) as ranker:
        owners = _owners(graph)
        wanted = [
            f"file={path}" for path, its in owners.items() if not set(its).isdisjoint(sources)
        ]
        weights = question.other_names() | question.terms(ranker)
        search = Search(weights, {}, (), [wanted] if sources else [])
        hits = [(hit.score, json.loads(ranker.stored(hit))) for hit in ranker.best(search, limit)]
        withdrawn = retracted(graph, (name for _, hit in hits for name in owners.get(hit[0], ())))
        found = []
        for score, (path, text, heading, locator, *place) in hits:
            raw, its = graph.raw.source_of(path), owners.get(path, [])
            title, origin = (raw.title, raw.text_origin) if raw else (path, "typed")
            gone = bool(raw and raw_is_retracted(raw)) or not withdrawn.isdisjoint(its)
            source = its[0] if its else None
            found.append(
                PassageHit(source, title, score, text, heading, locator, origin, gone, path, *place)
            )
    return found


def _owners(graph: Graph) -> dict[str, list[str]]:
    """The source nodes of each text under `raw/`."""
    if "owners" not in graph.derived:
        owners = graph.derived["owners"] = {}
        for name, files in sorted(graph.source_files().items()):
            for path in graph.raw.texts(files):
                owners.setdefault(path, []).append(name)
    kept: dict[str, list[str]] = graph.derived["owners"]
    return kept


class _Chooser:
    """Picks the claims to show under a node, without the far larger index of claims."""

    def __init__(self, graph: Graph, words: set[str], named: list[str], filters: Filters) -> None:
        self.graph, self.reader = graph, Reader(graph)
        self.words, self.named, self.filters = words, named, filters
        asked = [p for p in vocab.PREDICATES if not words.isdisjoint(entries.predicate_terms(p))]
        self.predicates = filters.predicates or asked

    def best_claims(self, node: Node) -> list[Edge]:
        found = list(filter(self._keeps, node.edges))
        name, others = node.identifier, [n for n in self.named if n != node.identifier]
        column = "source" if node.is_source else "object"
        if others:
            found += self._stated(f"subject IN {LISTED} AND +{column} = ?", listed(others), name)
        if self.predicates:
            found += self._stated(
                f"{column} = ? AND predicate IN {LISTED}", name, listed(self.predicates)
            )
        if len(found) < CLAIMS_SHOWN:
            found += self._stated(f"{column} = ?", name)
        distinct = {(e.path, e.section, e.position): e for e in found}.values()
        words = self.words - set(terms.name_terms(name))
        return sorted(distinct, key=lambda edge: -self._match(edge, words))[:CLAIMS_SHOWN]

    def _stated(self, where: str, *parameters: str) -> Iterator[Edge]:
        """The first few that meet a condition, whichever file states them."""
        query = f"""SELECT file, n FROM edges CROSS JOIN files ON id = file
            WHERE {where} AND predicate != '{vocab.REPORTED_IN}' ORDER BY path, n LIMIT ?"""
        rows = self.graph.sql.execute(query, [*parameters, -1 if self.filters else CLAIMS_SHOWN])
        edges = (self.reader.edge(*row) for row in rows.fetchall())
        return islice(filter(self._keeps, edges), CLAIMS_SHOWN)

    def _keeps(self, edge: Edge) -> bool:
        return edge.is_claim and self.filters.keeps(edge)

    def _match(self, edge: Edge, words: set[str]) -> float:
        """How much of the rest of the question a claim answers; of equals, the quoted one wins."""
        fields = entries.claim_fields(edge) if words else []
        shared = sum(field.weight * len(words.intersection(its)) for field, its in fields)
        ends = (edge.subject in self.named) + (edge.object in self.named)
        return shared + entries.END.weight * ends + 0.1 * ("supporting_text" in edge.data)


def _snippet(node: Node, wanted: set[str]) -> str:
    """Whole words around the first match in the node's prose; without one, how the node begins."""
    body = node.body.lstrip().removeprefix(f"# {node.identifier}\n")
    prose = " ".join(f"{node.description or ''} {node.note or ''} {body}".split())
    prose = _MARKUP.sub("", prose)
    start = max(0, (terms.first_match(prose, wanted) or 0) - _LEAD)
    words = prose[start : start + _SNIPPET].split(" ")
    if len(words) > 2:
        words = words[bool(start) : -1 if start + _SNIPPET < len(prose) else None]
    return " ".join(words)
