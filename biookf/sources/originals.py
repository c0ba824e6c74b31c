"""What it takes to convert a source once more."""

from collections.abc import Collection
from pathlib import PurePath

from biookf.cache.graph import Graph
from biookf.model.raw import RawSource
from biookf.model.records import as_text
from biookf.sources import figures
from biookf.sources.jobs import Job


def missing_original(source: RawSource) -> str | None:
    """Why the file that was converted is not at hand, if it is not."""
    if not source.original:
        return "no original"
    return "the original changed" if source.meta.get("sha256") != source.original_sha256 else None


def job_for(graph: Graph, source: RawSource, keeping: Collection[str] = ()) -> Job:
    """The original, with the loose images that joined it and the figures named in `keeping`."""
    original, listed = graph.root / (source.original or ""), figures.files(source)
    images = []
    for figure in source.figures:
        file, attached = as_text(figure.get("file")), figure.get("attached") is True
        if file in listed and (attached or file in keeping):
            name = as_text(figure.get("origin")) if attached else PurePath(file).name
            # A lost picture still has its place in the text.
            images.append((name, graph.files.read(f"{source.folder}/{file}") or file.encode()))
    name = as_text(source.meta.get("original_filename"))
    # The reference puts a title there, without the extension.
    name = name if source.meta.get("converter") and name else _with_suffix(name, original.suffix)
    return Job(name, original, images, source.meta.get("format") == "combined")


def _with_suffix(name: str, suffix: str) -> str:
    return name if name.lower().endswith(suffix) else f"{name or 'original'}{suffix}"
