"""Log, commit and go back."""

from contextlib import nullcontext
from datetime import date as calendar_date
from typing import Any

from biookf.curate.index import bundle_name
from biookf.model.errors import InvalidInput
from biookf.operations.bundle import Bundle
from biookf.operations.transaction import Receipt, ensure_repository
from biookf.sources.seal import plan_seals
from biookf.store import history, journal, layout
from biookf.store import log as change_log
from biookf.store.changes import Changes
from biookf.store.log import Entry, Kind

_EVERYTHING = ""


def log_sync(bundle: Bundle, kind: str, summary: str, delta: str | None = None) -> Receipt:
    """Seal finished transcriptions, add a log entry, and commit all that is uncommitted."""
    with bundle.transaction(Kind(kind), _required(summary)) as change:
        change.delta, change.taking = delta, [_EVERYTHING]
        change.always, change.checked, change.indexed = True, False, False
        plan_seals(change.graph, change.changes)
    return change.receipt


def commit(bundle: Bundle, kind: str, summary: str, delta: str | None = None) -> Receipt:
    """Commit all that is uncommitted, without a log entry."""
    message = Entry(Kind(kind), _required(summary), delta).message
    with journal.exclusive(bundle.root):
        ensure_repository(bundle.root)
        made = journal.apply(Changes(bundle.root), journal.Commit(message, (_EVERYTHING,)))
    return Receipt(summary, made)


def append_log(bundle: Bundle, date: str, entry: str) -> None:
    """Add an entry under a date, and leave the commit for later."""
    try:
        day = calendar_date.fromisoformat(date.strip()).isoformat()
    except ValueError:
        raise InvalidInput(f"`{date}` is not a date. Write it as YYYY-MM-DD.") from None
    with bundle.transaction() as change:
        old = change.changes.read(layout.LOG)
        new = change_log.with_entry(old, bundle_name(bundle.root), _required(entry), day)
        change.changes.write(layout.LOG, new)


def log(bundle: Bundle, limit: int = 20) -> list[dict[str, Any]]:
    """The bundle's commits, newest first."""
    with journal.exclusive(bundle.root) if journal.is_pending(bundle.root) else nullcontext():
        return history.commits(bundle.root, limit)


def restore(bundle: Bundle, revision: str, summary: str | None = None) -> Receipt:
    """Make the files those of an earlier commit, as a new commit.

    Uncommitted work is committed first, and the log keeps every entry.
    """
    with bundle.transaction(Kind.RESTORE) as change:
        sha = history.bundle_commit(bundle.root, revision)
        change.summary, change.delta = summary or f"restore to {sha[:8]}", f"restored tree of {sha}"
        change.always, change.checked, change.indexed = True, False, False
        journal.keep_hand_edits(bundle.root)
        history.plan_return(change.changes, sha, keep=(layout.LOG,))
    return change.receipt


def _required(text: str) -> str:
    if not text.strip():
        raise InvalidInput("The summary is empty. Say in a few words what changed.")
    return text
