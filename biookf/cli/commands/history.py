"""`bokf index`, `log-sync`, `commit`, `log` and `restore`."""

from typing import TYPE_CHECKING, Any

import click

from biookf.cli import app
from biookf.cli.output import answer, print_json, say

if TYPE_CHECKING:
    from biookf.operations.transaction import Receipt

_KINDS = "ingest, convert, link, merge, lint, index, restore or manual."


def _entry_options(function: app.F) -> app.F:
    function = click.option("--delta", help="What changed, in numbers or detail.")(function)
    function = click.option("--summary", required=True, help="One line on what was done.")(function)
    return click.option("--kind", default="manual", help=_KINDS)(function)


def _report(receipt: "Receipt", as_json: bool) -> None:
    made = f"committed {receipt.commit[:8]} {receipt.summary}" if receipt.commit else None
    answer(as_json, vars(receipt), made or "nothing to commit")


@app.command("history", "bokf index kb --check")
@app.kb_argument
@click.option("--check", is_flag=True, help="Only list the identifiers that it lacks.")
@app.json_option
def index(kb: str | None, check: bool, as_json: bool) -> None:
    """Rewrite the generated block of index.md."""
    from biookf.operations.index import index, missing_from_index

    if not check:
        changed = index(app.open_bundle(kb))
        answer(
            as_json, {"changed": changed}, f"index.md {'rewritten' if changed else 'is current'}"
        )
        return
    missing = missing_from_index(app.open_bundle(kb))
    lines = "".join(f"\n  {name}" for name in missing)
    text = f"index.md lacks these; run `bokf index`:{lines}" if missing else "index.md is current"
    answer(as_json, {"current": not missing, "missing": missing}, text)
    app.finish(not missing)


@app.command("history", 'bokf log-sync kb --kind link --summary "link IL6 to its receptor"')
@app.kb_argument
@_entry_options
@app.json_option
def log_sync(kb: str | None, as_json: bool, **entry: Any) -> None:
    """Add an entry to log.md and commit everything."""
    from biookf.operations.history import log_sync

    _report(log_sync(app.open_bundle(kb), **entry), as_json)


@app.command("history", 'bokf commit kb --kind manual --summary "mend a typo"')
@app.kb_argument
@_entry_options
@app.json_option
def commit(kb: str | None, as_json: bool, **entry: Any) -> None:
    """Commit everything, without a log entry."""
    from biookf.operations.history import commit

    _report(commit(app.open_bundle(kb), **entry), as_json)


@app.command("history", "bokf log kb --limit 5")
@app.kb_argument
@click.option("--limit", type=click.IntRange(0, 10**9), default=20, show_default=True)
@app.json_option
def log(kb: str | None, limit: int, as_json: bool) -> None:
    """List the commits, newest first."""
    from biookf.operations.history import log

    commits = log(app.open_bundle(kb), limit)
    if as_json:
        print_json(commits)
        return
    for entry in commits:
        delta = f"  ({entry['delta'].splitlines()[0]})" if entry["delta"] else ""
        when = entry["timestamp"][:16].replace("T", " ")
        say(f"{entry['commit_sha'][:8]}  {when}  [{entry['kind']}] {entry['summary']}{delta}")


@app.command("history", "bokf restore kb 4f2a91c0", "bokf restore kb HEAD~1")
@app.kb_and("COMMIT")
@click.option("--summary", help="For the log, in place of `restore to COMMIT`.")
@app.json_option
def restore(words: tuple[str, ...], summary: str | None, as_json: bool) -> None:
    """Go back to an earlier commit, by a new commit.

    Uncommitted work is committed first and the log keeps every entry, so this too can be undone.
    """
    from biookf.operations.history import restore

    bundle, (revision,) = app.split_kb(words, 1)
    _report(restore(bundle, revision, summary), as_json)
