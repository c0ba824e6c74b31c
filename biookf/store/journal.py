"""Apply a plan wholly or not at all.

The new bytes are staged under `.bokf/journal/`. Renaming the manifest into place is the commit
point: before it nothing has happened, and after it whoever next takes the lock finishes the job.
"""

import json
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from biookf.model.errors import Conflict
from biookf.store import layout, lock
from biookf.store.changes import Changes, hash_on_disk
from biookf.store.files import write_atomically, write_synced
from biookf.store.git import GitError, Repository
from biookf.store.log import Entry, Kind

_HAND_EDITS = Entry(Kind.MANUAL, "keep uncommitted work")
_SYNC_EACH_BELOW = 200


class Commit(NamedTuple):
    """Uncommitted files that start with one of `taking` go in with the planned ones.

    The others get a commit of their own first, or without `keeping` stay uncommitted.
    """

    message: str
    taking: tuple[str, ...] = ()
    keeping: bool = True


@contextmanager
def exclusive(root: Path) -> Iterator[None]:
    """Hold the bundle's lock, having finished what a killed writer left."""
    layout.require_writable(root)
    with lock.locked(layout.private_folder(root) / "lock") as fresh:
        if fresh:
            Repository(root).tidy_after_crash()
            if is_pending(root):
                _finish(root, recovering=True)
        yield


def is_held(root: Path) -> bool:
    """Whether this thread has the bundle's lock."""
    return lock.is_held(root / layout.PRIVATE / "lock")


def is_pending(root: Path) -> bool:
    return (_folder(root) / "manifest.json").exists()


def apply(changes: Changes, commit: Commit | None = None) -> str | None:
    """Write the planned files, and commit if asked. Returns the commit, if one was made."""
    root = changes.root
    with exclusive(root):
        taken = []
        if commit and commit.keeping:
            taken = keep_hand_edits(root, commit.taking)
        elif commit:
            Repository(root).prepare()
        try:
            _stage(changes, commit, taken)
        except BaseException:
            if not is_pending(root):
                shutil.rmtree(_folder(root), ignore_errors=True)
            raise
        return _finish(root, recovering=False)


def _folder(root: Path) -> Path:
    return root / layout.PRIVATE / "journal"


def keep_hand_edits(root: Path, taking: tuple[str, ...] = ()) -> list[str]:
    """Commit the uncommitted files, but for those in `taking`, which are returned."""
    repository = Repository(root)
    repository.prepare()
    dirty = repository.dirty()
    repository.commit([path for path in dirty if not path.startswith(taking)], _HAND_EDITS.message)
    return [path for path in dirty if path.startswith(taking)]


def _stage(changes: Changes, commit: Commit | None, taken: Collection[str]) -> None:
    folder = _folder(changes.root)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    sync_each = len(changes.planned) < _SYNC_EACH_BELOW or not hasattr(os, "sync")
    steps = []
    for number, (path, content) in enumerate(changes.planned.items()):
        target = changes.root / path
        _require_room(changes.root, target)
        if hash_on_disk(target) != changes.seen[path]:
            raise Conflict(f"{path} was edited while bokf worked. Nothing was written; try again.")
        if content is not None:
            write_synced(folder / str(number), content, sync_each)
            if changes.seen[path]:
                shutil.copymode(target, folder / str(number))
        steps.append([path, changes.seen[path], content is None])
    if not sync_each:
        os.sync()
    manifest = {"steps": steps, "message": commit and commit.message, "taken": list(taken)}
    write_atomically(folder / "manifest.json", json.dumps(manifest))


def _require_room(root: Path, target: Path) -> None:
    """Whatever would stop the replacement must be found before the commit point."""
    parent = next(folder for folder in target.parents if folder.exists())
    if target.is_dir() or not parent.is_dir() or not os.access(parent, os.W_OK):
        obstacle = target if target.is_dir() else parent
        raise Conflict(f"{target.relative_to(root)} cannot be written: check {obstacle}.")


def _finish(root: Path, recovering: bool) -> str | None:
    folder = _folder(root)
    manifest = json.loads((folder / "manifest.json").read_bytes())
    for number, (path, before, deleted) in enumerate(manifest["steps"]):
        target, staged = (
            layout.inside(root, path) if recovering else root / path,
            folder / str(number),
        )
        if not deleted and not staged.exists():
            continue
        if recovering and hash_on_disk(target) not in (before, None):
            # Edited by hand between the crash and now.
            shutil.copy2(target, target.with_name(f"{target.name}.rescued"))
        if deleted:
            _delete(root, target)
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            staged.replace(target)
    made = None
    if manifest["message"]:
        ours = {path for path, *_ in manifest["steps"]} | set(manifest["taken"])
        made = _commit(root, ours, manifest["message"], recovering)
    (folder / "manifest.json").unlink()
    shutil.rmtree(folder)
    return made


def _commit(root: Path, paths: set[str], message: str, recovering: bool) -> str | None:
    repository = Repository(root)
    try:
        if recovering:
            repository.prepare()
        return repository.commit([path for path in repository.dirty() if path in paths], message)
    except GitError as error:
        later = "The files are written; once git works, the next bokf command commits them."
        raise GitError(f"{error}\n{later}") from None


def _delete(root: Path, target: Path) -> None:
    target.unlink(missing_ok=True)
    with suppress(OSError):  # folders that this leaves empty go too, but not knowledge/ or raw/
        for folder in target.parents:
            if root in (folder, folder.parent):
                break
            folder.rmdir()
