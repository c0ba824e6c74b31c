"""Check, index, start and show any OKF bundle."""

import os
import shlex
import sys
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from biookf.memory.documents import Checked
from biookf.memory.okf import indexes, reserved
from biookf.memory.okf.checks import check_concept
from biookf.memory.okf.starter import BRAIN, starter_files
from biookf.memory.okf.tree import Concept, Tree, read_tree
from biookf.model import progress
from biookf.model.errors import NotFound
from biookf.model.findings import Finding, Severity
from biookf.model.records import as_texts
from biookf.store.files import write_atomically
from biookf.store.git import Repository

Folder = str | os.PathLike[str]

_SHOWN_APART = ("type", "title", "description", "tags", "status", "sources")


@dataclass
class Written:
    """`skipped` has the files that were left as they are, each with the reason."""

    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        return vars(self)


def validate(folder: Folder, *, strict: bool = False, now: datetime | None = None) -> Checked:
    """Errors are breaches of conformance. With `strict`, warnings and index drift fail too."""
    tree, now = _read(folder), now or datetime.now(UTC)
    findings = [*tree.unloadable, *(_drift(tree) if strict else ())]
    for concept in progress.track(tree.concepts, "Checking concepts", len(tree.concepts)):
        findings += check_concept(concept, tree.root, now)
    for paths, check in (tree.indexes, reserved.check_index), (tree.logs, reserved.check_log):
        findings += [finding for path in paths for finding in check(tree.root, path)]
    files = len(tree.concepts) + len(tree.unloadable)
    return Checked(files, sorted(findings, key=lambda finding: finding.subject), strict)


def check_indexes(folder: Folder) -> Checked:
    """Which indexes `index` would write or remove."""
    tree = _read(folder)
    return Checked(len(tree.concepts), _drift(tree))


def index(folder: Folder, version: str | None = None) -> Written:
    """Write each folder's index, and remove those of folders that have no concepts.

    The root's `okf_version` stays as it is, unless `version` gives one.
    """
    tree = _read(folder)
    indexes.require_own_indexes(tree)
    done = Written(skipped={finding.subject: finding.message for finding in tree.unloadable})
    for path, text in indexes.drift(tree, version).items():
        file = tree.root / path
        if text is None or file.is_symlink():  # writing through a link would change another file
            file.unlink()
        if text is not None:
            write_atomically(file, text)
        (done.removed if text is None else done.written).append(path)
    return done


def init(folder: Folder) -> Written:
    """Make a second-brain repository. No file that exists is changed."""
    root, done = Path(folder).resolve(), Written()
    started = (root / BRAIN).exists()
    for path, text in starter_files().items():
        if os.path.lexists(root / path):
            done.skipped[path] = "it exists"
        elif not (started and path.startswith(f"{BRAIN}/")):
            write_atomically(root / path, text)
            done.written.append(path)
    if not started:
        done.written += [f"{BRAIN}/{path}" for path in index(root / BRAIN, "0.2").written]
    _install_hook(root, done)
    return done


def view_data(folder: Folder, now: datetime | None = None) -> dict[str, Any]:
    """The bundle as a viewer shows it.

    `links` and `backlinks` are ids of concepts. `targets` gives the id for each link as the body
    spells it (percent-encoded, as a Markdown renderer does). `metadata` is the frontmatter that
    has no key of its own here, and `errors` lists the files that could not be loaded.
    """
    tree = _read(folder)
    ids = {concept.path: concept.id for concept in tree.concepts}
    shown = {c.id: _shown(c, ids, now or datetime.now(UTC)) for c in tree.concepts}
    for concept in shown.values():
        for target in concept["links"]:
            shown[target]["backlinks"].append(concept["id"])
    errors = [{"path": f.path, "line": f.line, "message": f.message} for f in tree.unloadable]
    return {"name": tree.root.resolve().name, "concepts": list(shown.values()), "errors": errors}


def _shown(concept: Concept, ids: dict[str, str], now: datetime) -> dict[str, Any]:
    targets = {link: ids[to] for link in concept.body.links if (to := concept.target(link)) in ids}
    return {
        "id": concept.id,
        "path": concept.path,
        "title": concept.title,
        "type": concept.text("type"),
        "description": concept.text("description"),
        "tags": as_texts(concept.data.get("tags")),
        "status": concept.text("status") or "stable",
        "trust": concept.trust,
        "stale": concept.is_stale(now),
        "metadata": {key: value for key, value in concept.data.items() if key not in _SHOWN_APART},
        "sources": concept.sources,
        "body": concept.document.body,
        "targets": targets,
        "links": sorted(set(targets.values()) - {concept.id}),
        "backlinks": [],
    }


def _read(folder: Folder) -> Tree:
    if not Path(folder).is_dir():
        raise NotFound(f"{folder} is not a folder. Give the folder that holds the concepts.")
    return read_tree(Path(folder))


def _drift(tree: Tree) -> list[Finding]:
    found = []
    for path, text in indexes.drift(tree).items():
        state = "surplus" if text is None else "out of date" if path in tree.indexes else "missing"
        message, hint = f"the index is {state}", "Run `okf index`."
        found.append(Finding(Severity.ERROR, "index_drift", path, message, path, hint=hint))
    return found


def _install_hook(root: Path, done: Written) -> None:
    path = ".git/hooks/pre-commit"
    if not (repository := Repository(root)).exists():
        repository.run("init", "-q", "--initial-branch=main")
    if os.path.lexists(root / path):
        done.skipped[path] = "it exists"
    elif not (root / ".git").is_dir():
        done.skipped[path] = "the folder lies in a larger repository"
    else:
        # The hook is never committed, so it may name this interpreter and need no PATH.
        check = shlex.join([sys.executable, "-m", "biookf", "okf", "check", BRAIN])
        write_atomically(root / path, f"#!/bin/sh\nexec {check}\n")
        (root / path).chmod(0o755)
        done.written.append(path)
