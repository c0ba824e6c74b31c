"""The reports of merges and renames: first what happened, then what needs a decision."""

from collections.abc import Sequence

import click
from rapidfuzz import fuzz

from biookf.cli.output import confirm, print_table, say, shortened
from biookf.curate.absorb import OTHER_VALUES, Clash
from biookf.merge.raw import RawMerged
from biookf.merge.report import Merged
from biookf.model.records import as_text
from biookf.model.words import counted
from biookf.operations.rename import Joined, Renamed

_SHOWN = 20


def print_merged(merged: Merged, plan: str | None, dry_run: bool) -> None:
    if merged.changed:
        say(f"{'Would merge' if dry_run else 'Merged'} {merged.secondary} into {merged.main}")
        _print_totals(merged)
    else:
        say(f"{merged.secondary} has nothing that is new to {merged.main}.")
    # Those whose names differ most come first: they are the ones worth a look.
    joined = sorted(merged.joined, key=lambda m: fuzz.ratio(m.secondary.lower(), m.main.lower()))
    _section("Joined", [(m.secondary, "=", m.main, m.reason) for m in joined])
    _section("Namesakes, renamed", [(n.old, "->", n.new, n.reason) for n in merged.namesakes])
    renamed = {namesake.old for namesake in merged.namesakes}
    apart = [m for m in merged.apart if m.main != m.secondary or m.main not in renamed]
    _section("Kept apart", [(m.secondary, "≠", m.main, m.reason) for m in apart])
    _section("Merged earlier and since removed, so left out", [[n] for n in merged.removed_since])
    _section("Added to sources that were there", [[path] for path in merged.raw.added_files])
    _section("Not copied, being neither nodes nor sources", [[p] for p in merged.not_copied])
    _print_conflicts(merged.conflicts)
    _section(
        "To check: new contradictions; both claims stay",
        [
            (f"{c.claim} ({c.claim.source})", "against", f"{c.other} ({c.other.source})", c.reason)
            for c in merged.contradictions
        ],
    )
    names = {} if dry_run else {namesake.old: namesake.new for namesake in merged.namesakes}
    _section(
        "To decide: possibly the same, but left apart",
        [(names.get(m.secondary, m.secondary), "?", m.main, m.reason) for m in merged.candidates],
    )
    _print_next_step(merged, plan, dry_run)


def raw_summary(raw: RawMerged) -> str:
    parts = [f"{len(raw.moved) + len(raw.renamed):,} copied"]
    parts += [f"{len(raw.dropped_duplicates):,} already there"]
    if raw.converted_differently:
        parts += [f"{len(raw.converted_differently):,} kept beside another conversion"]
    return ", ".join(parts)


def print_renamed(renamed: Renamed, dry_run: bool) -> None:
    files = counted(len(renamed.paths), "file")
    verbs = ("would be", "would change") if dry_run else ("is now", "changed")
    say(f"`{renamed.old}` {verbs[0]} `{renamed.new}`, in {renamed.path}; {files} {verbs[1]}.")
    if renamed.commit:
        confirm(f"Committed {renamed.commit[:8]}.")


def print_joined(joined: Joined, dry_run: bool) -> None:
    print_renamed(joined, dry_run)
    if joined.claims_identical:
        say(f"{counted(joined.claims_identical, 'identical claim')} collapsed.")
    _print_conflicts(joined.conflicts)
    _section("To check: claims from the node to itself", [[loop] for loop in joined.loops])


def _print_totals(merged: Merged) -> None:
    earlier = f", {merged.remembered:,} merged before" if merged.remembered else ""
    say(f"  nodes    {len(merged.new_nodes):,} new, {len(merged.joined):,} joined{earlier}")
    say(f"  claims   {merged.claims_added:,} new, {merged.claims_identical:,} already there")
    say(f"  sources  {raw_summary(merged.raw)}")
    open_points: dict[str, Sequence[object]] = {
        "doubtful pair": merged.candidates,
        "contradiction": merged.contradictions,
        "differing value": merged.conflicts,
    }
    listed = [counted(len(found), noun) for noun, found in open_points.items() if found]
    say(f"  to check {', '.join(listed) or 'nothing'}")


def _print_conflicts(conflicts: list[Clash]) -> None:
    _section(
        f"To check: differing values; the first stays, the second is under `{OTHER_VALUES}`",
        [
            (c.node, c.key, *(shortened(as_text(v), 40) for v in (c.kept, c.other)))
            for c in conflicts
        ],
    )


def _print_next_step(merged: Merged, plan: str | None, dry_run: bool) -> None:
    if merged.plan_written:
        confirm(f"\nWrote {plan}. Set each `?` to `join` or `apart`, then run without --dry-run.")
    elif plan and dry_run:
        confirm(f"\nThis is the result of {plan} as it stands. Delete it to get a new plan.")
    elif merged.candidates and dry_run:
        confirm("\nTo decide the doubtful pairs, add `--plan plan.csv` and edit that file.")
    elif merged.candidates:
        confirm("\nIf a doubtful pair is one thing, run `bokf merge-nodes KEEP DROP`.")
    if merged.commit:
        confirm(f"Committed {merged.commit[:8]}. `bokf restore {merged.commit[:8]}~1` undoes it.")


def _section(title: str, rows: Sequence[Sequence[str]]) -> None:
    if rows:
        click.secho(f"\n{title} ({len(rows):,})", bold=True)
        print_table((), [("", *row) for row in rows[:_SHOWN]])
    if len(rows) > _SHOWN:
        say(f"  and {len(rows) - _SHOWN:,} more; --json lists all")
