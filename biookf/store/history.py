"""Earlier states of a bundle."""

from itertools import zip_longest
from pathlib import Path
from typing import Any

from biookf.model.errors import NotFound
from biookf.store.changes import Changes, sha256
from biookf.store.git import Repository
from biookf.store.log import Entry


def commits(root: Path, limit: int) -> list[dict[str, Any]]:
    """The bundle's own commits, newest first."""
    repository = Repository(root)
    if not repository.head():
        return []
    options = ("-z", f"-{limit}", "--no-show-signature", "--format=%H%n%cI%n%B")
    records = []
    for text in filter(None, repository.run("log", *options, "--", ".").split("\0")):
        sha, timestamp, message = text.split("\n", 2)
        entry = Entry.from_message(message)
        records.append({"commit_sha": sha, **entry._asdict(), "timestamp": timestamp})
    return records


def plan_return(changes: Changes, revision: str, keep: tuple[str, ...] = ()) -> Changes:
    """Plan to make the bundle's files those of a commit, but for `keep` and ignored files."""
    repository = Repository(changes.root)
    commit = repository.resolve(revision)
    untracked = repository.run("ls-files", "-z", "--others", "--exclude-standard").split("\0")
    for path in untracked:
        if path and not path.endswith("/") and path not in keep:
            changes.delete(path)
    options = ("--raw", "-z", "--no-renames", "--no-abbrev", "--relative")
    fields = repository.run("diff-index", *options, commit, "--", ".").split("\0")
    try:
        for status, path in zip(fields[::2], fields[1::2], strict=False):
            mode, _, blob, *_ = status[1:].split()
            if path in keep:
                continue
            if mode == "000000":
                changes.delete(path)
            elif mode.startswith("100"):  # a plain file, not a link or a submodule
                changes.write(path, repository.wrapper.get_object_data(blob)[3])
    finally:
        repository.wrapper.clear_cache()
    return changes


def was_committed(root: Path, path: str) -> bool:
    repository = Repository(root)
    return bool(repository.head() and repository.run("log", "-1", "--format=%H", "--", path))


def first_changed_line(root: Path, path: str, digest: str) -> int:
    """Where a file first differs from its committed version with that hash; 1 if there is none."""
    repository = Repository(root)
    if not repository.head() or not (root / path).is_file():
        return 1
    now = (root / path).read_bytes()
    for commit in repository.run("log", "-20", "--format=%H", "--", path).split():
        old = repository.blob(f"{commit}:./{path}")
        if old is not None and sha256(old) == digest:
            pairs = enumerate(zip_longest(old.split(b"\n"), now.split(b"\n")), 1)
            return next((line for line, (was, is_now) in pairs if was != is_now), 1)
    return 1


def bundle_commit(root: Path, revision: str) -> str:
    """The full id of a commit in which the bundle exists."""
    repository = Repository(root)
    commit = repository.resolve(revision)
    if not repository.run("ls-tree", commit, "--", "."):
        raise NotFound(f"{root} did not exist yet in {commit[:8]}. `bokf log` lists its commits.")
    return commit
