"""Add a table as a source, and its rows as claims."""

import os
from dataclasses import dataclass
from pathlib import Path

from biookf.curate.source_nodes import plan_source_nodes
from biookf.curate.table_map import read_map
from biookf.curate.table_rows import map_table
from biookf.model.errors import InvalidInput
from biookf.model.words import counted
from biookf.operations.add import Added, plan_claims, read_claims
from biookf.operations.bundle import Bundle
from biookf.operations.convert import Conversion, Request, admit, prepare
from biookf.store.log import Kind


@dataclass
class AddedTable(Added):
    """`source` is the node that the claims cite. `rows_kept` of `rows_read` met the filter."""

    source: str = ""
    rows_read: int = 0
    rows_kept: int = 0


def add_table(
    bundle: Bundle,
    table: str | os.PathLike[str],
    table_map: str | os.PathLike[str],
    *,
    source: str | None = None,
    knowledge_level: str | None = None,
    agent_type: str | None = None,
    dry_run: bool = False,
    keep_going: bool = False,
) -> AddedTable:
    """Convert a table and add the claims that a map file makes of its rows, in one logged commit.

    With `source`, the table becomes that paper's supplement, and the claims cite the paper. If any
    row is bad nothing is written, the table included, unless `keep_going`.
    """
    rows, read, kept = map_table(Path(table), read_map(Path(table_map)))
    if not rows:
        cause = (
            f"None of its {read:,} rows meets `where` in {table_map}" if read else "It has no rows"
        )
        raise InvalidInput(f"{table} gives no claims. {cause}.")
    plan = read_claims(rows, None, knowledge_level, agent_type)
    prepared = list(prepare(bundle, Request([table], supplement_of=source)))
    conversion = Conversion()
    with bundle.transaction(Kind.INGEST, dry_run=dry_run) as change:
        admit(change, prepared, conversion)
        if conversion.errors:
            raise InvalidInput(conversion.errors[0])
        with change.outcome() as graph:
            raw = graph.raw.sources[conversion.sources[0].source_id]
            name = plan_source_nodes(change.draft, [raw])[raw.id]
        change.taking.append(f"{raw.folder}/")
        plan.cite_by_default(name)
        added = plan_claims(change, plan, keep_going)
        changed = counted(added.counts["added"] + added.counts["updated"], "claim")
        change.summary, change.delta = f"add {changed} from {Path(table).name}", added.delta
        if not added.written:
            change.abandon()
    added.note_warnings(change.report)
    written, commit = added.written and not dry_run, change.receipt.commit
    return AddedTable(added.rows, added.new_nodes, written, commit, name, read, kept)
