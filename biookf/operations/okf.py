"""Check, index, start and show any OKF bundle."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from biookf.memory.okf.tree import Concept, Tree, read_tree
from biookf.model.errors import NotFound
from biookf.model.records import as_texts

Folder = str | os.PathLike[str]

_SHOWN_APART = ("type", "title", "description", "tags", "status", "sources")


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
