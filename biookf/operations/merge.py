"""Merge a secondary bundle into the main one, whole or in the steps that agents take."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from biookf.merge import plan_file
from biookf.merge.decisions import read_decision
from biookf.merge.raw import Copier, RawMerged
from biookf.merge.report import Merged
from biookf.merge.secondary import Secondary
from biookf.merge.sssom import render as render_sssom
from biookf.merge.union import Union
from biookf.model.errors import InvalidInput
from biookf.operations.bundle import Bundle
from biookf.operations.transaction import Refused
from biookf.store.files import write_atomically
from biookf.store.log import Kind

SNAPSHOT = ".bokf-premerge.json"
File = str | os.PathLike[str]


def merge(
    main: Bundle,
    secondary: Bundle,
    *,
    decisions: Iterable[Mapping[str, Any]] = (),
    plan: File | None = None,
    sssom: File | None = None,
    dry_run: bool = False,
) -> Merged:
    """Bring all of `secondary` into `main`, in one logged commit. `secondary` is only read.

    Each of `decisions` has a `secondary` and a `main` identifier, and a `decision` of `join` or
    `apart`; the matches in `Merged.as_json()` have that shape. `plan` is a file of decisions,
    which a dry run writes if it is not there. `sssom` is a file to write the matches to.
    """
    source = _secondary(main, secondary)
    given = [read_decision(row, f"Decision {number}") for number, row in enumerate(decisions, 1)]
    plan_path = Path(plan) if plan else None
    new_plan = plan_path if dry_run and plan_path and not _has_content(plan_path) else None
    for file in filter(None, (new_plan, sssom)):
        if Path(file).resolve().is_relative_to(secondary.root):
            raise InvalidInput(f"{file} is in the secondary, which is only read. Put it elsewhere.")
    if sssom and plan_path and Path(sssom).resolve() == plan_path.resolve():
        raise InvalidInput(f"{sssom} is the plan. Give the SSSOM export a file of its own.")
    if plan_path and not new_plan:
        given += plan_file.read(plan_path)
    try:
        with main.transaction(Kind.MERGE, f"merge {source.name}", dry_run) as change:
            merged = Union(change.draft, source).plan(given)
            change.delta = merged.delta
            # Before the commit, so that a path that cannot be written stops the merge.
            if new_plan:
                matches = [*merged.candidates, *merged.joined, *merged.apart]
                write_atomically(new_plan, plan_file.render(matches, new_plan))
            if sssom:
                write_atomically(Path(sssom), render_sssom(merged))
    except Refused as error:
        remedy = f"Paths and names are as after the merge. Start with `bokf verify {source.root}`."
        error.args = (f"{error}\n{remedy}",)
        raise
    merged.written, merged.commit = merged.changed and not dry_run, change.receipt.commit
    merged.plan_written = new_plan is not None
    return merged


def merge_raw(main: Bundle, secondary: Bundle) -> RawMerged:
    """Copy the secondary's raw sources, each content once, and leave the commit to `log-sync`."""
    source = _secondary(main, secondary)
    with main.transaction() as change:
        copier = Copier(change.graph, change.changes, source)
        copier.copy_raw()
    return copier.result


def snapshot(bundle: Bundle) -> int:
    """Note the identifiers and their files before a merge by hand. Returns how many there are."""
    with bundle.transaction() as change:
        paths = {head.identifier: head.path for head in reversed(change.graph.heads())}
        text = json.dumps({"identifiers": paths}, indent=2, sort_keys=True, ensure_ascii=False)
        change.changes.write(SNAPSHOT, text + "\n")
    return len(paths)


def snapshot_changes(bundle: Bundle) -> list[str] | None:
    """A message for each identifier that is gone or has moved; None if there is no snapshot."""
    file = bundle.root / SNAPSHOT
    if not file.is_file():
        return None
    try:
        before = dict(json.loads(file.read_bytes())["identifiers"])
    except (ValueError, KeyError, TypeError):
        raise InvalidInput(f"{file} is damaged. `bokf merge-snapshot` writes it anew.") from None
    with bundle.graph() as graph:
        heads = graph.heads()
    now = {head.identifier: head.path for head in heads}
    places = {(head.identifier, head.path) for head in heads}
    return [
        f"`{name}` moved from {path} to {now[name]}"
        if name in now
        else f"`{name}` was removed or renamed (it was {path})"
        for name, path in sorted(before.items())
        if (name, str(path)) not in places
    ]


def _secondary(main: Bundle, secondary: Bundle) -> Secondary:
    if main.root.is_relative_to(secondary.root) or secondary.root.is_relative_to(main.root):
        how = "is" if main.root == secondary.root else "shares its folder with"
        raise InvalidInput(f"{secondary.root} {how} the main bundle. Give two separate bundles.")
    return Secondary(secondary.root)


def _has_content(file: Path) -> bool:
    return file.is_file() and file.stat().st_size > 0
