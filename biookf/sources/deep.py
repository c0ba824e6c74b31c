"""Convert the originals again, to catch a text that was edited together with its seal."""

from dataclasses import dataclass, field
from itertools import zip_longest

import raw_converters
from biookf.cache.graph import Graph
from biookf.model import progress
from biookf.model.raw import RawSource
from biookf.sources import figures, jobs
from biookf.sources.originals import job_for, missing_original


@dataclass
class Deep:
    """`differing` has each source with its first line that the original does not give."""

    differing: list[tuple[RawSource, int]] = field(default_factory=list)
    compared: int = 0
    #: Why each of the others could not be compared, by its id.
    skipped: dict[str, str] = field(default_factory=dict)


def compare_with_originals(graph: Graph) -> Deep:
    deep, chosen = Deep(), []
    for source in graph.raw.sources.values():
        if reason := _obstacle(source):
            deep.skipped[source.id] = reason
        else:
            chosen.append(source)
    outcomes = jobs.convert_all(job_for(graph, source) for source in chosen)
    tracked = progress.track(outcomes, "Converting again…", len(chosen))
    for outcome, source in zip(tracked, chosen, strict=True):
        if outcome.document is None:
            deep.skipped[source.id] = f"not converted: {outcome.errors[-1]}"
            continue
        fresh = outcome.document.markdown.encode("utf-8", "replace").decode()
        line = _first_difference(graph.raw.text(source.text_path), fresh)
        scanned = outcome.document.text_origin == "ocr" or outcome.document.needs_conversion
        if line and scanned and source.text_origin == "ocr":
            deep.skipped[source.id] = "read by OCR, which differs between machines"
            continue
        deep.compared += 1
        deep.differing += [(source, line)] if line else []
    return deep


def _obstacle(source: RawSource) -> str | None:
    if source.text_origin == "transcribed" and not source.needs_conversion:
        return "transcribed"
    if not source.sealed or source.text_sha256 is None:
        return "no sealed text"
    if source.section("converter").get("version") != raw_converters.VERSION:
        return "other converter version"
    return missing_original(source)


def _first_difference(kept: str, fresh: str) -> int | None:
    """Figures may be renamed and described, and what is said of them cannot be quoted."""
    sides = (figures.LINK.sub("![]()", text).split("\n") for text in (kept, fresh))
    return next((n for n, (a, b) in enumerate(zip_longest(*sides), 1) if a != b), None)
