"""Rules that hold each claim against the words of its source."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from biookf.cache.graph import Graph
from biookf.cache.raw_index import normal
from biookf.evidence.verdict import Objection, Verdict
from biookf.lint.rules import RULES, declare, on_edge
from biookf.model import concept as concepts
from biookf.model import frontmatter
from biookf.model import vocabulary as vocab
from biookf.model.findings import Finding, Severity
from biookf.model.records import Edge, as_texts
from biookf.sources.quotes import Checker

_PICTURE = re.compile(r"raw/(?:.+/figures/.+|.+\.(?i:png|jpe?g|gif|tiff?|bmp|webp|svg))")
ERROR, WARN, INFO = Severity.ERROR, Severity.WARN, Severity.INFO
NOT_FOUND = declare(
    "evidence.not_found",
    ERROR,
    "A quote is not in the text of the source that its claim cites.",
    "Copy the words from source.md as they stand.",
)
declare(
    "evidence.number_not_found",
    ERROR,
    """A quoted claim has a statistic that none of its quotes states. A `sample_size` may stand
    anywhere in the source.""",
    "Correct the number, or also quote the passage that states it.",
)
declare(
    "evidence.number_not_in_source",
    WARN,
    "A claim without a quote has a statistic that is nowhere in its source.",
    "Correct the number, and quote the passage that states it.",
)
declare(
    "evidence.polarity",
    WARN,
    "A quote, or the rest of its sentence, denies what the claim asserts, or the reverse.",
    "Read the whole sentence. A refuted finding takes a `not_` predicate.",
)
declare(
    "evidence.entity_not_mentioned",
    WARN,
    "An end of a claim is not named in the quote's paragraph, its table or the source's title.",
    "Quote a passage about it, or add the name that the source uses as a synonym.",
)
UNCHECKED = declare(
    "evidence.unchecked",
    WARN,
    "A quote cannot be checked, because its source has no text under `raw/`.",
    "Run `bokf ingest` on the source, or set its node's `raw_source`.",
)
MISSING = declare(
    "evidence.missing",
    INFO,
    "A claim from an ingested source has no quote. `--require-evidence` makes this an error.",
    "Add the source's own words as `supporting_text`.",
)


@dataclass
class Totals:
    """Every claim is one of found, failed, unquoted and uncheckable."""

    claims: int = 0
    found: int = 0
    failed: int = 0
    unquoted: int = 0
    uncheckable: int = 0
    reviewed: int = 0
    #: Of those found, the ones in text that was recognised, typed or transcribed.
    not_extracted: int = 0


def check_evidence(graph: Graph) -> tuple[list[Finding], Totals]:
    checker = Checker(graph)
    ingested = json.dumps(list(graph.source_files()))
    # Without the outer SELECT, SQLite would test every edge against the union.
    chosen = """(e.file, e.n) IN (SELECT * FROM (SELECT file, n FROM edges WHERE attested
        UNION ALL SELECT file, n FROM edges
        WHERE source IN (SELECT value FROM json_each(?)) AND +topic IS NOT NULL))"""
    edges = list(graph.edges_where(chosen, [ingested]))
    asked = [
        edge for edge in edges if edge.quotes or (edge.statistics and not _figure(graph, edge))
    ]
    verdicts = dict(zip(map(id, asked), explained_verdicts(checker, asked), strict=True))
    claims = sum(n for name, n in graph.tallies().items() if name != vocab.REPORTED_IN)
    findings: list[Finding] = []
    totals = Totals(claims)
    read = lru_cache(maxsize=1)(partial(_concept, graph))
    for edge in edges:
        verdict = verdicts.get(id(edge))
        findings += _gaps(checker, edge, verdict)
        for objection in verdict.objections if verdict else ():
            problem = on_edge(edge, f"{edge}: {objection.message}", objection.hint)
            line = read(edge.path).line_of(edge, objection.key)
            findings.append(RULES[objection.rule].finding(problem._replace(line=line)))
        if edge.predicate != vocab.REPORTED_IN:
            _count(totals, checker, edge, verdict)
    totals.unquoted = claims - totals.found - totals.failed - totals.uncheckable
    return findings, totals


def explained_verdicts(checker: Checker, edges: list[Edge]) -> list[Verdict | None]:
    """The verdicts, where a quote that belongs to another source of the bundle is told so."""
    verdicts = checker.verdicts(edges)
    lost = [(verdict, _lost(edge, verdict)) for edge, verdict in zip(edges, verdicts, strict=True)]
    wanted = {quote for _, quotes in lost for quote in quotes}
    homes = checker.found_elsewhere(wanted) if wanted else {}
    for verdict, quotes in lost:
        if verdict and any(quote in homes for quote in quotes):
            places = [n for n, o in enumerate(verdict.objections) if o.rule == NOT_FOUND.name]
            for place, quote in zip(places, quotes, strict=False):
                if home := homes.get(quote):
                    message = f"the quote is not in this source, but in `{home}`"
                    hint = f"Set primary_source to `{home}`."
                    key = verdict.objections[place].key
                    verdict.objections[place] = Objection(NOT_FOUND.name, key, message, hint)
    return verdicts


def is_fatal(verdict: Verdict) -> bool:
    return any(RULES[objection.rule].severity is ERROR for objection in verdict.objections)


def _lost(edge: Edge, verdict: Verdict | None) -> list[str]:
    places = verdict.locations if verdict else []
    return [quote for quote, place in zip(edge.quotes, places, strict=False) if place is None]


def _gaps(checker: Checker, edge: Edge, verdict: Verdict | None) -> Iterator[Finding]:
    if edge.quotes:
        if verdict is None:
            yield UNCHECKED.finding(on_edge(edge, f"{edge}: `{edge.source}` has no text to check"))
    elif edge.is_claim and checker.is_ingested(edge.source) and not _figure(checker.graph, edge):
        lacks = ", and its figure is no picture in raw/" if edge.data.get("figure") else ""
        yield MISSING.finding(on_edge(edge, f"{edge} has no quote{lacks}"))


def _count(totals: Totals, checker: Checker, edge: Edge, verdict: Verdict | None) -> None:
    totals.reviewed += edge.reviewed
    if not edge.quotes:
        totals.uncheckable += _figure(checker.graph, edge)
    elif verdict is None:
        totals.uncheckable += 1
    elif is_fatal(verdict):
        totals.failed += 1
    else:
        totals.found += 1
        origins = {checker.origin(place) for place in verdict.locations if place}
        totals.not_extracted += origins != {"extracted"}


def _figure(graph: Graph, edge: Edge) -> bool:
    """Whether the claim was read from a figure that the bundle has."""
    paths = [normal(path) for path in as_texts(edge.data.get("figure"))]
    return any(_PICTURE.fullmatch(path) and graph.files.exists(path) for path in paths)


def _concept(graph: Graph, path: str) -> concepts.Concept:
    return concepts.read(frontmatter.decode(graph.files.read(path) or b""), path)
