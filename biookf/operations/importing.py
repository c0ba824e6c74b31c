"""Bring the claims of another format into a bundle."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from biookf.curate.source_nodes import plan_source_nodes
from biookf.exchange import kgx_in, pubtator
from biookf.exchange.batch import Batch
from biookf.exchange.contents import Notices
from biookf.exchange.placing import BatchPlan, plan_nodes
from biookf.model import vocabulary as vocab
from biookf.model.concept import provenance
from biookf.model.errors import InvalidInput
from biookf.model.words import counted
from biookf.operations.add import Added, plan_claims
from biookf.operations.bases import open_or_scaffold
from biookf.operations.bundle import Bundle
from biookf.operations.convert import Conversion, admit
from biookf.operations.transaction import Transaction
from biookf.sources.intake import stage, with_original
from biookf.sources.scratch import Scratch
from biookf.store import layout
from biookf.store.log import Kind

READERS = {"kgx": kgx_in.read, "kgx-jsonl": kgx_in.read, "pubtator": pubtator.read}


@dataclass
class Imported:
    """`sources` counts the texts that are new in `raw/`. In `claims`, a row's sheet is its file."""

    claims: Added
    sources: int
    left_out: Notices

    def as_json(self) -> dict[str, Any]:
        """Of the rows, only those with remarks."""
        rows = [row.as_json() for row in self.claims.rows if row.remarks]
        own = {"rows": rows, "sources": self.sources, "left_out": self.left_out.as_json()}
        return {"ok": self.claims.ok, **self.claims.counts, **vars(self.claims), **own}


def import_files(
    into: Bundle | str | os.PathLike[str] | None,
    files: Sequence[str | os.PathLike[str]],
    format: str,
    *,
    knowledge_level: str | None = None,
    agent_type: str | None = None,
    dry_run: bool = False,
) -> Imported:
    """Add the files' nodes, claims and texts in one logged commit, scaffolding if needed.

    Claims are checked as `add` checks them. One that fails is reported, and the others go in.
    """
    if format not in READERS:
        raise InvalidInput(f"`{format}` cannot be imported. Use one of {', '.join(READERS)}.")
    for key, value in ("knowledge_level", knowledge_level), ("agent_type", agent_type):
        if value and value not in vocab.ENUMS[key]:
            raise InvalidInput(f"`{value}` is no {key}. Use one of {', '.join(vocab.ENUMS[key])}.")
    paths = list(map(Path, files))
    batch = READERS[format](paths)
    bundle = into if isinstance(into, Bundle) else (Bundle if dry_run else open_or_scaffold)(into)
    layout.require_writable(bundle.root)
    scratch = Scratch.within(bundle.root)
    with bundle.transaction(Kind.INGEST, dry_run=dry_run) as change:
        sources, fresh = _plan_documents(change, batch, scratch)
        with change.outcome():
            names, created = plan_nodes(change.draft, batch)
        level, agent = (given or vocab.NOT_PROVIDED for given in (knowledge_level, agent_type))
        plan = BatchPlan(batch, sources | names, provenance("", level, agent))
        added = plan_claims(change, plan, keep_going=True)
        added.new_nodes = created + added.new_nodes
        change.summary = f"import {', '.join(path.name for path in paths)}"
        change.delta = f"+{counted(fresh, 'source')}, {added.delta}" if fresh else added.delta
    added.written, added.commit = not dry_run, change.receipt.commit
    return Imported(added, fresh, batch.left_out)


def _plan_documents(
    change: Transaction, batch: Batch, scratch: Scratch
) -> tuple[dict[str, str], int]:
    """The identifier of each document's node, and how many documents are new."""
    conversion, staged = Conversion(), []
    for key, (document, original) in batch.documents.items():
        staged.append(stage(document, 0, scratch))
        with_original(staged[-1], f"{key}.txt", scratch.keep(original))
    admit(change, staged, conversion)
    ids = [record.source_id for record in conversion.sources]
    with change.outcome() as graph:
        nodes = plan_source_nodes(change.draft, [graph.raw.sources[name] for name in ids])
    fresh = sum(not record.reused for record in conversion.sources)
    return {key: nodes[name] for key, name in zip(batch.documents, ids, strict=True)}, fresh
