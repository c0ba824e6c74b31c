"""The registered bundles at a glance, and a bundle's log as it is written."""

import re
from pathlib import Path
from typing import Any

from biookf.curate.index import bundle_name
from biookf.model.errors import NotFound
from biookf.operations.bundle import Bundle
from biookf.operations.reading import stats
from biookf.store import layout
from biookf.store.changes import Changes
from biookf.store.registry import Registry


def present_bases(registry: Registry) -> dict[str, Path]:
    """The registered bundles that are still where the registry says."""
    return {kb_id: path.resolve() for kb_id, path in registry.bases().items() if path.is_dir()}


def activate_for_viewing(registry: Registry, where: str | None) -> None:
    """Make a bundle the active one. With `where` None it is the one around us, if there is one."""
    try:
        bundle = Bundle(where and registry.bases().get(where, where))
    except NotFound:
        if where:
            raise
        return
    if where or Path.cwd().is_relative_to(bundle.root):
        registry.activate(registry.enrol(bundle.root))


def summary(bundle: Bundle) -> dict[str, Any]:
    counts = stats(bundle)
    updated = re.search(r"^## +(.*\S)", log_text(bundle), re.MULTILINE)
    return {
        "name": bundle_name(bundle.root),
        "node_count": counts["nodes"],
        "edge_count": counts["edges"],
        "updated": updated and updated[1],
    }


def log_text(bundle: Bundle) -> str:
    return (Changes(bundle.root).read(layout.LOG) or b"").decode("utf-8-sig", "replace")
