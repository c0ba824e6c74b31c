"""Create bundles, and keep the list of them."""

import os
from pathlib import Path
from typing import Any

from biookf.curate.scaffold import plan_scaffold
from biookf.model.errors import InvalidInput
from biookf.operations.bundle import Bundle
from biookf.store import journal, layout
from biookf.store.changes import Changes
from biookf.store.log import Entry, Kind
from biookf.store.registry import Registry

UNTITLED = "Untitled knowledge base"


def scaffold(path: str | os.PathLike[str], name: str = UNTITLED, register: bool = True) -> Bundle:
    """Make a folder a bundle, adding only what it lacks, and commit that.

    With `register` it also becomes the active bundle.
    """
    root = Path(path).expanduser().resolve()
    if root.is_file():
        raise InvalidInput(f"{root} is a file. Give a folder for the bundle.")
    root.mkdir(parents=True, exist_ok=True)
    with journal.exclusive(root):
        changes = Changes(root)
        plan_scaffold(changes, name)
        if changes.planned:
            message = Entry(Kind.MANUAL, f"create knowledge base {name}").message
            # Only the planned files: the folder may hold much that is not meant for git.
            journal.apply(changes, journal.Commit(message, keeping=False))
    if register:
        registry = Registry()
        registry.activate(registry.enrol(root))
    return Bundle(root)


def open_or_scaffold(where: str | os.PathLike[str] | None) -> Bundle:
    """The bundle that `--into` names, made if the folder is new or holds no bundle yet."""
    path = Path(where or "").expanduser()
    registry = Registry()
    if (
        not where
        or layout.is_bundle(path)
        or (str(where) in registry.bases() and not path.is_dir())
    ):
        return Bundle(where)
    bundle = scaffold(path, path.resolve().name, register=False)
    # Under the id `kb`, the same command in another project would write here and not make its own.
    registry.activate(registry.enrol(bundle.root, f"{bundle.root.parent.name} {bundle.root.name}"))
    return bundle


def active(registry: Registry) -> dict[str, Any]:
    kb_id = registry.active()
    if kb_id is None:
        return {"id": None}
    path = registry.bases().get(kb_id)
    return {"id": kb_id, "path": path and str(path)}


def set_active(registry: Registry, kb_id: str) -> dict[str, Any]:
    """The id need not be registered yet."""
    registry.activate(kb_id)
    return active(registry)
