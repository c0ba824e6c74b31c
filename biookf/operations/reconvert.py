"""Convert sources again with today's converters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from biookf.cache.graph import Graph
from biookf.cache.raw_index import normal
from biookf.model import progress
from biookf.model.errors import Conflict
from biookf.model.raw import RawSource, source_id
from biookf.model.records import Edge, as_texts
from biookf.model.words import counted
from biookf.operations.bundle import Bundle
from biookf.operations.raw_names import raw_source
from biookf.operations.transaction import Transaction
from biookf.sources import jobs, redo
from biookf.sources.intake import Converted
from biookf.sources.originals import job_for, missing_original
from biookf.sources.quotes import Checker
from biookf.sources.scratch import Scratch
from biookf.store import layout
from biookf.store.log import Kind


@dataclass
class Redone:
    """`status` is `changed`, `unchanged`, or for the `reason` given `kept`."""

    source_id: str
    status: str = "kept"
    reason: str | None = None
    #: The quotes that the old text has and the new one lacks, each with its claim.
    broken: list[tuple[Edge, str]] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"broken": [e.as_claim() | {"quote": q} for e, q in self.broken]}


@dataclass
class Reconversion:
    sources: list[Redone]
    commit: str | None

    @property
    def ok(self) -> bool:
        return not any(source.reason or source.broken for source in self.sources)

    def as_json(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "sources": [s.as_json() for s in self.sources],
            "commit": self.commit,
        }


def reconvert(
    bundle: Bundle,
    sources: Sequence[str] | None,
    *,
    force: bool = False,
    dry_run: bool = False,
    timeout: float | None = None,
) -> Reconversion:
    """Redo the named sources, or with None all, from their originals in one logged commit.

    A source is kept as it is if a quote or a transcription would be lost, unless `force`.
    """
    layout.require_writable(bundle.root)
    with bundle.graph() as graph:
        named = graph.raw.sources.values() if sources is None else _named(graph, sources)
        results = {s.id: Redone(s.id, reason=_obstacle(s, force)) for s in named}
        chosen = [source for source in named if not results[source.id].reason]
        fresh = list(_converted(graph, chosen, results, force, timeout))
    with bundle.transaction(Kind.CONVERT, dry_run=dry_run) as change:
        for source, converted in fresh:
            if change.graph.raw.sources.get(source.id) != source:
                raise Conflict(f"{source.folder} changed while bokf worked. Run this again.")
            redo.plan_again(change.changes, source, converted)
        for raw_id, claim, quote in _broken_quotes(change, [source.id for source, _ in fresh]):
            results[raw_id].broken.append((claim, quote))
        _settle(change, [results[source.id] for source, _ in fresh], force)
    return Reconversion(list(results.values()), change.receipt.commit)


def _named(graph: Graph, names: Sequence[str]) -> list[RawSource]:
    return list({s.id: s for s in (raw_source(graph, name) for name in names)}.values())


def _obstacle(source: RawSource, force: bool) -> str | None:
    if reason := missing_original(source):
        return f"{reason}; put the file that was converted into {source.folder}"
    if source.text_origin == "transcribed" and not source.needs_conversion and not force:
        return "its text is a transcription; --force replaces it"
    return None


def _converted(
    graph: Graph,
    sources: list[RawSource],
    results: dict[str, Redone],
    force: bool,
    timeout: float | None,
) -> Iterator[tuple[RawSource, Converted]]:
    scratch, cited = Scratch.within(graph.root), _cited_figures(graph)
    work = (job_for(graph, source) for source in sources)
    outcomes = progress.track(jobs.convert_all(work, timeout), "Converting…", len(sources))
    for outcome, source in zip(outcomes, sources, strict=True):
        document = outcome.document
        if document is None:
            results[source.id].reason = outcome.errors[-1]
        elif document.needs_conversion and not source.needs_conversion and not force:
            results[source.id].reason = "the new text would be incomplete; --force takes it"
        else:
            needed = cited.get(source.id, ())
            yield source, redo.restaged(graph, source, document, outcome.attached, needed, scratch)


def _cited_figures(graph: Graph) -> dict[str, set[str]]:
    """The figures that claims were read from, by their source's id."""
    cited: dict[str, set[str]] = {}
    for edge in graph.edges_where("e.attested"):
        for path in map(normal, as_texts(edge.data.get("figure"))):
            cited.setdefault(source_id(path) or "", set()).add(path.split("/", 2)[-1])
    return cited


def _broken_quotes(change: Transaction, raw_ids: list[str]) -> Iterator[tuple[str, Edge, str]]:
    owner = change.graph.source_owners()
    nodes = sorted({owner[raw_id] for raw_id in raw_ids if raw_id in owner})
    claims = [edge for node in nodes for edge in change.graph.edges(source=node) if edge.quotes]
    before = Checker(change.graph).verdicts(claims)
    with change.outcome() as graph:
        after = Checker(graph).verdicts(claims)
    for claim, old, new in zip(claims, before, after, strict=True):
        for number, place in enumerate(old.locations if old else ()):
            if place and not (new and new.locations[number]):
                yield source_id(place.file) or "", claim, claim.quotes[number]


def _settle(change: Transaction, results: list[Redone], force: bool) -> None:
    """Take back the plans that would break quotes, and word the step."""
    planned = change.changes.planned
    held_back = {result.source_id for result in results if result.broken and not force}
    for path in [path for path in planned if source_id(path) in held_back]:
        del planned[path]
    touched = set(map(source_id, planned))
    for result in results:
        if result.source_id in held_back:
            result.reason = f"it would break {counted(len(result.broken), 'quote')}; --force does"
        else:
            result.status = "changed" if result.source_id in touched else "unchanged"
    changed = [result for result in results if result.status == "changed"]
    what = changed[0].source_id if len(changed) == 1 else counted(len(changed), "source")
    broken = sum(len(result.broken) for result in changed)
    change.summary, change.checked = f"reconvert {what}", not force
    change.delta = f"{counted(broken, 'quote')} broken" if broken else None
