"""One change to a bundle, from plan to commit."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from biookf.cache.graph import Graph
from biookf.curate.draft import Draft
from biookf.curate.index import bundle_name, plan_index
from biookf.curate.scaffold import plan_git_files
from biookf.lint import run as lint
from biookf.lint import settings
from biookf.model.errors import BokfError
from biookf.model.findings import Finding
from biookf.store import journal, layout, log
from biookf.store.changes import Changes
from biookf.store.git import Repository
from biookf.store.log import Entry, Kind


class Refused(BokfError):
    """A change would bring new errors into the bundle, and was not made."""

    def __init__(self, findings: list[Finding]) -> None:
        listed = "".join(f"\n  {finding}" for finding in findings[:20])
        more = f"\n  and {len(findings) - 20} more" if len(findings) > 20 else ""
        super().__init__(
            f"Nothing was written, because the result would have errors:{listed}{more}"
        )
        self.findings = findings


@dataclass
class Receipt:
    """What a change did. `commit` is None if nothing changed, or nothing was to be committed."""

    summary: str = ""
    commit: str | None = None
    paths: list[str] = field(default_factory=list)


class Transaction:
    """Plan through `draft` (pages) or `changes` (any file). The attributes may be set meanwhile."""

    def __init__(self, graph: Graph, kind: Kind | None, summary: str, dry_run: bool) -> None:
        self.graph, self.draft = graph, Draft(graph)
        self.changes = self.draft.changes
        self.kind, self.summary, self.dry_run = kind, summary, dry_run
        self.delta: str | None = None
        #: Uncommitted paths that start with one of these are part of this step.
        self.taking: list[str] = []
        #: Whether to refuse a result with new errors.
        self.checked = kind is not None
        #: Whether to bring index.md up to date.
        self.indexed = kind is not None
        #: Whether to log and commit even if no file is planned.
        self.always = False
        #: The lint of the result, once a checked change has ended.
        self.report: lint.Report | None = None
        self.receipt = Receipt()

    @contextmanager
    def outcome(self) -> Iterator[Graph]:
        """The graph as it would be with what is planned so far."""
        with self.graph.preview(self.draft.flush()):
            yield self.graph

    def abandon(self) -> None:
        """Forget what is planned."""
        self.draft.flush().planned.clear()

    def finish(self) -> None:
        changes = self.draft.flush()
        if not changes.planned and not self.always:
            return
        if self.checked or self.indexed:
            with self.outcome() as after:
                if self.indexed:
                    plan_index(after, changes)
                self.report = self._lint() if self.checked else None
        if self.report and self.report.errors:
            _refuse_new(self._lint().errors, self.report.errors)
        self.receipt = Receipt(self.summary, None, sorted(changes.planned))
        if not self.dry_run:
            self.receipt.commit = journal.apply(changes, self._commit())

    def _lint(self) -> lint.Report:
        return lint.run(self.graph).rated(settings.read(self.graph.root))

    def _commit(self) -> journal.Commit | None:
        if self.kind is None:
            return None
        root, entry = self.graph.root, Entry(self.kind, self.summary, self.delta)
        written = log.with_entry(self.changes.read(layout.LOG), bundle_name(root), entry.text)
        self.changes.write(layout.LOG, written)
        ensure_repository(root)
        return journal.Commit(entry.message, (*self.taking, ".gitignore", ".gitattributes"))


def ensure_repository(root: Path) -> None:
    """Before a bundle's first commit, see that originals stay out of it."""
    if not (root / ".gitignore").exists() and not Repository(root).exists():
        changes = Changes(root)
        plan_git_files(changes)
        journal.apply(changes)


def _refuse_new(before: list[Finding], after: list[Finding]) -> None:
    """An old error that only reads differently, as after a rename, is not new."""
    grown = Counter(f.rule for f in after) - Counter(f.rule for f in before)
    if new := [finding for finding in lint.introduced(before, after) if finding.rule in grown]:
        raise Refused(new)
