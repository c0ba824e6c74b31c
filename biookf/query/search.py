"""Rank nodes, claims and passages."""

import json

from biookf.cache.graph import Graph
from biookf.cache.ranking import Search
from biookf.cache.text_index import searching
from biookf.query import entries, names
from biookf.query.claims import Reader, present
from biookf.query.filters import Filters
from biookf.query.node_hits import ClaimChooser, snippet
from biookf.query.question import Question
from biookf.query.results import ClaimHit, NodeHit, PassageHit
from biookf.query.standing import retracted
from biookf.sources.standing import raw_is_retracted

#: What a node that the question names counts for, beside the words of its name.
_NAMED = 1.0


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
        reader = Reader(graph)
        chooser = ClaimChooser(reader, set(weights), named, filters)
        found = [reader.node(hit.file) for hit in hits]
        claims = present(graph, [chooser.best(node) for node in found])
    return [
        NodeHit(node.identifier, node.type, hit.score, snippet(node, set(weights)), node.path, its)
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
        weights = question.terms(ranker) | question.denials()
        hits = ranker.best(Search(weights, tags, first, required), limit)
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
