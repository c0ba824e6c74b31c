"""What it takes to convert a source once more."""

from biookf.cache.graph import Graph
from biookf.model.raw import RawSource
from biookf.model.records import as_text
from biookf.sources import figures
from biookf.sources.intake import original_name
from biookf.sources.jobs import Job


def missing_original(source: RawSource) -> str | None:
    """Why the file that was converted is not at hand, if it is not."""
    if not source.original:
        return "no original"
    return "the original changed" if source.meta.get("sha256") != source.original_sha256 else None


def job_for(graph: Graph, source: RawSource) -> Job:
    """The original, with the loose images that joined it."""
    original, listed = graph.root / (source.original or ""), figures.files(source)
    images = []
    for figure in source.figures:
        if figure.get("attached") is True and (file := figure.get("file")) in listed:
            # A lost picture still has its place in the text.
            content = graph.files.read(f"{source.folder}/{file}") or str(file).encode()
            images.append((as_text(figure.get("origin")), content))
    name = as_text(source.meta.get("original_filename")) or original.name
    if original_name(name) != original.name:  # the reference may have put a title there
        name += original.suffix
    return Job(name, original, images, source.meta.get("format") == "combined")
