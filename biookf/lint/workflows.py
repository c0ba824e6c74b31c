"""What a finished piece of work must leave behind, beyond a bundle without errors."""

from collections.abc import Iterator

from biookf.cache.graph import Graph
from biookf.lint import links
from biookf.lint.rules import RULES, Problem, declare
from biookf.model import raw
from biookf.model.findings import Finding, Severity
from biookf.model.words import counted
from biookf.store import layout
from biookf.store.git import Repository

ERROR = Severity.ERROR
_SYNC = "Run `bokf log-sync --kind ingest --summary ...`."
NO_NODE = declare(
    "workflow.source_without_node",
    ERROR,
    "With `--workflow ingest`: a converted source has no node, so no claim can cite it.",
    "Run `bokf ingest` with the source's id.",
)
UNINDEXED = declare(
    "workflow.not_indexed",
    ERROR,
    "With `--workflow ingest`: index.md is missing, or lacks a node.",
    "Run `bokf index`.",
)
UNLOGGED = declare(
    "workflow.not_logged",
    ERROR,
    "With `--workflow ingest`: nodes or sources changed after the last entry of log.md.",
    _SYNC,
)
UNCOMMITTED = declare(
    "workflow.not_committed",
    ERROR,
    "With `--workflow ingest`: the bundle has uncommitted changes, or no repository.",
    _SYNC,
)
IGNORED = declare(
    "workflow.ignored",
    Severity.WARN,
    "With `--workflow ingest`: git ignores a node or a source's text, so a clone will lack it.",
    "`git check-ignore -v` on the file names the line of `.gitignore` to change.",
)
MAIN_CHANGED = declare(
    "workflow.snapshot_changed",
    ERROR,
    "With `--workflow merge`: a node that `bokf merge-snapshot` recorded is gone or has moved.",
    "The main bundle is canonical; give the node its identifier and path back.",
)
NOT_CHECKED = declare(
    "workflow.not_checked",
    Severity.INFO,
    "Something that was asked for could not be checked, such as `--deep` without the original.",
    "",
)


def after_ingest(graph: Graph) -> Iterator[Finding]:
    owned = graph.source_owners()
    for source in graph.raw.sources.values():
        if source.id not in owned:
            message, hint = f"`{source.title}` has no node", f"Run `bokf ingest {source.id}`."
            yield NO_NODE.finding(Problem(message, 1, hint, source.id, source.text_path))
    if missing := links.unindexed(graph):
        message = f"index.md lacks {counted(len(missing), 'node')}"
        yield UNINDEXED.finding(Problem(message, subject=layout.INDEX, path=layout.INDEX))
    repository = Repository(graph.root)
    if not repository.head():
        yield UNCOMMITTED.finding(Problem("the bundle has no commit"))
        return
    if dirty := repository.dirty():
        message = f"{counted(len(dirty), 'file')} changed since the last commit"
        yield UNCOMMITTED.finding(Problem(message, subject=dirty[0], path=dirty[0]))
    if ignored := _ignored(repository):
        message = f"git ignores {counted(len(ignored), 'file')} that a clone needs"
        yield IGNORED.finding(Problem(message, subject=ignored[0], path=ignored[0]))
    if layout.LOG not in dirty and (unlogged := _unlogged(repository, dirty)):
        message = f"{counted(len(unlogged), 'file')} changed since the last log entry"
        yield UNLOGGED.finding(Problem(message, subject=unlogged[0], path=unlogged[0]))


def against_originals(graph: Graph) -> Iterator[Finding]:
    """`--deep`: a text and its seal may have been edited together."""
    from biookf.sources.deep import compare_with_originals

    deep = compare_with_originals(graph)
    for source, line in deep.differing:
        message = "the text is not what its original converts to"
        yield RULES["raw.modified"].finding(Problem(message, line, "", source.id, source.text_path))
    for source_id, reason in deep.skipped.items():
        message, path = f"not converted again: {reason}", graph.raw.sources[source_id].text_path
        yield NOT_CHECKED.finding(Problem(message, subject=source_id, path=path))


def _ignored(repository: Repository) -> list[str]:
    folder = layout.concept_folder(repository.root)
    options = ("-z", "--others", "--ignored", "--exclude-standard")
    return [
        path
        for path in repository.run("ls-files", *options, "--", "raw", folder or ".").split("\0")
        if layout.is_concept(path, folder)
        or (layout.is_tracked_raw(path) and path.endswith((f"/{raw.TEXT}", f"/{raw.META}")))
    ]


def _unlogged(repository: Repository, dirty: list[str]) -> list[str]:
    logged = repository.run("log", "-1", "--format=%H", "--", layout.LOG)
    since = (
        ("diff-tree", "-r", "--name-only", "--relative", logged, "HEAD")
        if logged
        else ("ls-files",)
    )
    paths = {*repository.run(since[0], "-z", *since[1:], "--", ".").split("\0"), *dirty}
    folder = layout.concept_folder(repository.root)
    return sorted(p for p in paths if layout.is_concept(p, folder) or layout.is_tracked_raw(p))
