"""Bring documents into `raw/`."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from biookf.curate.scaffold import plan_git_files
from biookf.model.raw import RawSource
from biookf.model.records import as_text
from biookf.operations.bundle import Bundle
from biookf.operations.raw_names import raw_source
from biookf.operations.transaction import Transaction
from biookf.sources.batch import Batch, Prepared
from biookf.sources.holdings import Holdings
from biookf.sources.intake import Converted, Record, plan_source
from biookf.sources.request import Request
from biookf.sources.seal import plan_meta
from biookf.store import layout

__all__ = ["Conversion", "Record", "Request", "admit", "convert", "prepare"]

# Each write scans the bundle. Waiting in step with its cost keeps that a small share of the time.
_SHORTEST_WAIT, _WAIT_PER_WRITE = 2.0, 10


@dataclass
class Conversion:
    """`errors` has a message for each input that failed; the others went on."""

    sources: list[Record] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return {"sources": [vars(record) for record in self.sources], "errors": self.errors}


def convert(bundle: Bundle, request: Request) -> Conversion:
    """Convert each input into its folder under `raw/`. The commit is left to `log_sync`.

    Sources are written every few seconds, so that a run that is cut off need not start over.
    """
    result = Conversion()
    waiting: list[Prepared] = []

    def write() -> None:
        items, waiting[:] = waiting[:], []
        if items:
            with bundle.transaction() as change:
                admit(change, items, result)

    due = time.monotonic() + _SHORTEST_WAIT
    try:
        for item in prepare(bundle, request):
            waiting.append(item)
            if (start := time.monotonic()) > due:
                write()
                spent = time.monotonic() - start
                due = start + spent + max(_SHORTEST_WAIT, _WAIT_PER_WRITE * spent)
    finally:
        write()
    return result


def prepare(bundle: Bundle, request: Request) -> Iterator[Prepared]:
    """The slow part, outside the lock: each input converted, known already, or why it failed.

    A converted item's files wait on disk for as long as the item is kept.
    """
    request.check()
    layout.require_writable(bundle.root)
    meta = {}
    with bundle.graph() as graph:
        held = Holdings(graph.raw.sources.values())
        if request.supplement_of:
            paper = raw_source(graph, request.supplement_of)
            meta["supplement_of"] = as_text(paper.meta.get("supplement_of")) or paper.id
    return Batch(request, bundle.root, held, meta).run()


def admit(change: Transaction, items: Sequence[Prepared], into: Conversion) -> None:
    """Plan the prepared items that the bundle still lacks, and note what became of each."""
    held = Holdings(change.graph.raw.sources.values())
    if any(isinstance(item, Converted) for item in items):
        plan_git_files(change.changes)
    for item in items:
        if isinstance(item, str):
            into.errors.append(item)
        elif not isinstance(item, Converted):
            if source := held.by_id.get(item.source_id):
                into.sources.append(_reuse(change, held, source, item.meta))
            else:
                into.errors.append(f"raw/{item.source_id} was removed meanwhile. Run this again.")
        elif source := held.by_hash.get(item.meta["sha256"]):
            into.sources.append(_reuse(change, held, source, {}))
        else:
            into.sources.append(_add(change, held, item))


def _add(change: Transaction, held: Holdings, item: Converted) -> Record:
    """Another format of a paper is kept too: its text differs, and either may be quoted."""
    twin = None if "supplement_of" in item.meta else held.paper(item.meta["ids"])
    item.meta["same_paper_as"] = twin and twin.id
    held.add(source := plan_source(change.changes, item))
    record = Record.of(source, reused=False)
    record.warnings += [f"It is the same paper as {twin.folder}."] if twin else []
    return record


def _reuse(change: Transaction, held: Holdings, source: RawSource, meta: dict[str, Any]) -> Record:
    """A new title, or a paper to supplement, also holds for a file that is there already."""
    updates = {key: value for key, value in meta.items() if source.meta.get(key) != value}
    paper, warnings = updates.get("supplement_of"), []
    if paper and (obstacle := _cannot_supplement(held, source, paper)):
        del updates["supplement_of"]
        warnings.append(f"It was not made a supplement of raw/{paper}: {obstacle}.")
    if updates:
        plan_meta(change.changes, source, updates)
        source.meta |= updates
    record = Record.of(source, reused=True)
    record.warnings += warnings
    return record


def _cannot_supplement(held: Holdings, source: RawSource, paper: str) -> str | None:
    if source.id == paper:
        return "it is that paper"
    if other := source.meta.get("supplement_of"):
        return f"it belongs to raw/{other}"
    if any(each.meta.get("supplement_of") == source.id for each in held.by_id.values()):
        return "it has supplements of its own"
    return None
