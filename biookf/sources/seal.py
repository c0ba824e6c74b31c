"""The seal on a source's text, and other edits of `meta.yaml`."""

from typing import Any

from biookf.cache.graph import Graph
from biookf.model import frontmatter
from biookf.model.raw import RawSource
from biookf.store.changes import Changes


def plan_meta(changes: Changes, source: RawSource, updates: dict[str, Any]) -> None:
    """Set keys of a source's `meta.yaml`, or with None remove one, and keep its other bytes."""
    from biookf.model import yaml_in
    from biookf.model.yaml_edit import rewrite

    text = frontmatter.decode(changes.read(source.meta_path) or b"").removeprefix("\ufeff")
    meta = yaml_in.load_leniently(text)[0] or {}
    new = {k: v for k, v in (meta | updates).items() if v is not None or k not in updates}
    changes.write(source.meta_path, rewrite(text, new, "\r\n" if "\r\n" in text else "\n"))


def plan_seals(graph: Graph, changes: Changes) -> None:
    """Seal each of our sources that waited for a transcription and has lost its marker."""
    for source in graph.raw.sources.values():
        waited = source.meta.get("converter") and source.meta.get("needs_llm_fallback")
        if waited and source.text_sha256 and not source.sealed and not source.needs_conversion:
            seal = {"text_sha256": source.text_sha256, "text_origin": "transcribed"}
            plan_meta(changes, source, {"needs_llm_fallback": False, **seal})
