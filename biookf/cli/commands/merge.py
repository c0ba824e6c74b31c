"""`bokf merge`, and its steps `merge-raw` and `merge-snapshot`."""

import click

from biookf.cli import app
from biookf.cli.output import answer, confirm, print_json, say


@app.command(
    "curate",
    "bokf merge kb their-kb --dry-run --plan plan.csv",
    "bokf merge kb their-kb --plan plan.csv",
)
@click.argument("words", nargs=-1, metavar="[MAIN] SECONDARY")
@click.option(
    "--plan",
    metavar="FILE",
    help="Decisions to apply: CSV, TSV, XLSX, YAML or JSON. --dry-run writes it if it is absent.",
)
@click.option("--sssom", metavar="FILE", help="Also write the matches as SSSOM.")
@app.dry_run_option
@app.json_option
def merge(
    words: tuple[str, ...], plan: str | None, sssom: str | None, dry_run: bool, as_json: bool
) -> None:
    """Merge a secondary bundle into the main one, losing nothing.

    MAIN keeps its identifiers, files and values; SECONDARY is only read. Nodes are joined by xref,
    document or name. Doubtful matches stay apart and are listed, unless a plan decides them.
    """
    from biookf.cli.merging import print_merged
    from biookf.operations.merge import merge

    main, (secondary,) = app.split_kb(words, 1)
    merged = merge(main, app.open_bundle(secondary), plan=plan, sssom=sssom, dry_run=dry_run)
    if as_json:
        print_json(merged.as_json())
    else:
        print_merged(merged, plan, dry_run)


@app.command("curate", "bokf merge-raw kb their-kb --json")
@click.argument("main")
@click.argument("secondary")
@app.json_option
def merge_raw(main: str, secondary: str, as_json: bool) -> None:
    """Copy only the raw sources of a secondary bundle.

    A source that MAIN has is skipped; one whose id is taken gets a number. Nothing is committed.
    """
    from biookf.cli.merging import raw_summary
    from biookf.operations.merge import merge_raw

    copied = merge_raw(app.open_bundle(main), app.open_bundle(secondary))
    renamed = "".join(f"\n  {old} is now {new}" for old, new in copied.renamed)
    answer(as_json, copied.as_json(), f"Raw sources: {raw_summary(copied)}.{renamed}")


@app.command("curate", "bokf merge-snapshot kb", "bokf merge-snapshot kb --verify")
@app.kb_argument
@click.option("--verify", is_flag=True, help="List the identifiers that are gone or have moved.")
@app.json_option
def merge_snapshot(kb: str | None, verify: bool, as_json: bool) -> None:
    """Note a bundle's identifiers before a merge by hand, or check them after it."""
    from biookf.model.errors import NotFound
    from biookf.model.words import counted
    from biookf.operations.merge import SNAPSHOT, snapshot, snapshot_changes

    bundle = app.open_bundle(kb)
    if not verify:
        count = snapshot(bundle)
        noted = f"Noted {counted(count, 'identifier')} in {SNAPSHOT}."
        return answer(as_json, {"identifiers": count, "path": SNAPSHOT}, noted)
    issues = snapshot_changes(bundle)
    if issues is None:
        raise NotFound(f"{bundle.root} has no snapshot. Run `bokf merge-snapshot` before a merge.")
    if as_json:
        print_json({"unchanged": not issues, "issues": issues})
    elif issues:
        say("\n".join(f"CHANGED: {issue}" for issue in issues))
    else:
        confirm("Every identifier of the snapshot is where it was.")
    return app.finish(not issues)
