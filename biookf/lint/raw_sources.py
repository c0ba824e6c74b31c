"""Rules about what lies under `raw/`."""

import re
from collections.abc import Iterator

from biookf.cache.graph import Graph
from biookf.cache.raw_index import normal
from biookf.lint.rules import Problem, graph_rule
from biookf.model import vocabulary as vocab
from biookf.model.findings import Severity
from biookf.model.raw import RawSource
from biookf.model.records import as_text
from biookf.sources import standing
from biookf.store import history

ERROR, WARN = Severity.ERROR, Severity.WARN
_LOW_COVERAGE = 0.7


def _on_text(source: RawSource, message: str, line: int = 1) -> Problem:
    return Problem(message, line, "", source.id, source.text_path)


def _on_meta(source: RawSource, message: str, hint: str = "") -> Problem:
    return Problem(message, 1, hint, source.id, source.meta_path)


@graph_rule(
    "raw.modified",
    ERROR,
    "Take the file back with `git restore` or `bokf restore`; `bokf reconvert` converts it anew.",
)
def raw_modified(graph: Graph) -> Iterator[Problem]:
    """A sealed file under `raw/` no longer has its recorded hash, or its seal is gone. Quotes are
    checked against that text, so it must stay as it was converted."""
    for source in graph.raw.sources.values():
        meta = source.meta
        if source.unreadable:
            yield _on_meta(source, f"meta.yaml holds the seal, but {source.unreadable}")
        elif not meta and history.was_committed(graph.root, source.meta_path):
            yield _on_meta(source, "a converted source has lost its meta.yaml, and so its seal")
        elif source.sealed and source.text_sha256 is None:
            yield _on_text(source, "the sealed text is gone")
        elif source.modified:
            line = history.first_changed_line(
                graph.root, source.text_path, as_text(meta["text_sha256"])
            )
            # With the hash, a further change is a new finding to `--since`.
            now = as_text(source.text_sha256)[:8]
            yield _on_text(source, f"the text was changed after it was sealed (to {now})", line)
        elif source.seal_removed:
            yield _on_meta(source, "the seal `text_sha256` was removed")
        if source.original and meta.get("sha256") not in (None, source.original_sha256):
            message = "the original is not the file that was converted"
            yield Problem(
                message, None, "Put the file back, or delete it.", source.id, source.original
            )


@graph_rule("source.raw_missing_file", WARN, "Correct the path, or convert the source again.")
def source_raw_missing_file(graph: Graph) -> Iterator[Problem]:
    """A `raw_source` names a file that the bundle does not have. A clone may lack originals."""
    for node in graph.nodes("raw_source IS NOT NULL"):
        for entry in node.raw_source:
            path = normal(entry)
            ignored = graph.raw.source_of(path) and path.rpartition("/")[2].startswith("original.")
            if path.startswith("..") or not (ignored or graph.files.exists(path)):
                message = f"raw_source `{entry}` is not in the bundle"
                yield Problem(message, 1, "", node.identifier, node.path)


@graph_rule(
    "source.needs_conversion",
    WARN,
    "Transcribe the original into source.md, remove the marker, and run `bokf log-sync`.",
)
def source_needs_conversion(graph: Graph) -> Iterator[Problem]:
    """A source could not be converted in full, and waits to be transcribed."""
    for source in graph.raw.sources.values():
        if source.needs_conversion:
            yield _on_text(source, "the source still has the needs-conversion marker")


def _figures(graph: Graph) -> Iterator[tuple[RawSource, str, bool, bool]]:
    for source in graph.raw.sources.values():
        for figure in [] if source.needs_conversion else source.figures:
            file = as_text(figure.get("file"))
            yield source, file, bool(figure.get("provisional")), bool(figure.get("described"))


@graph_rule("source.figure_unnamed", WARN, "Look at it, and run `bokf name-figure`.")
def source_figure_unnamed(graph: Graph) -> Iterator[Problem]:
    """A figure has only a number for a name."""
    for source, file, provisional, _ in _figures(graph):
        if provisional:
            yield _on_meta(source, f"{file} has no name of its own")


@graph_rule("source.figure_undescribed", WARN, "`bokf name-figure` takes a description.")
def source_figure_undescribed(graph: Graph) -> Iterator[Problem]:
    """A named figure has no description in the source's text."""
    for source, file, provisional, described in _figures(graph):
        if not provisional and not described:
            link = rf"!\[(?![\w-]+\.\w+\])[^\]]+\]\({re.escape(file)}\)"
            if not re.search(link, graph.raw.text(source.text_path)):
                yield _on_meta(source, f"{file} has no description")


@graph_rule("source.low_coverage", WARN, "Run `bokf reconvert`, or transcribe what is missing.")
def source_low_coverage(graph: Graph) -> Iterator[Problem]:
    """A transcribed source.md lacks much of the text that its PDF has."""
    for source in graph.raw.sources.values():
        ours = source.sealed and source.text_origin != "transcribed"
        if ours or source.needs_conversion or not (source.original or "").endswith(".pdf"):
            continue
        key = f"coverage {source.original_sha256} {source.text_sha256}"
        share = graph.memo.get([key]).get(key)
        if share is None:
            graph.memo.put({key: (share := _coverage(graph, source))})
        if share < _LOW_COVERAGE:
            yield _on_text(source, f"source.md has only {share:.0%} of the words in its PDF")


def _coverage(graph: Graph, source: RawSource) -> float:
    from raw_converters import ConversionError
    from raw_converters.pdf import plain_text

    try:
        printed = plain_text(graph.files.read(source.original or "") or b"")
    except ConversionError:
        return 1
    wanted, kept = (
        set(re.findall(r"[a-z]{5,}", text.lower()))
        for text in (printed, graph.raw.text(source.text_path))
    )
    return len(wanted & kept) / len(wanted) if wanted else 1


@graph_rule("source.not_scholarly", WARN, "Prefer the study that the page reports on.")
def source_not_scholarly(graph: Graph) -> Iterator[Problem]:
    """A source is a plain web page, or of unknown standing."""
    for source in graph.raw.sources.values():
        credibility = source.section("credibility")
        classified = credibility.get("classifier_version") != 0
        if classified and (tier := credibility.get("tier")) in ("web", "unknown"):
            yield _on_meta(source, f"`{source.title}` has the credibility tier {tier}")


@graph_rule("source.retracted", WARN, "`bokf withdraw` takes its claims out.")
def source_retracted(graph: Graph) -> Iterator[Problem]:
    """A source has been retracted, and has not been withdrawn from the bundle."""
    raw = list(filter(standing.raw_is_retracted, graph.raw.sources.values()))
    owners = graph.source_owners() if raw else {}
    found = [(owners.get(s.id), _on_meta(s, f"`{s.title}` is retracted")) for s in raw]
    kinds = ", ".join(map(repr, vocab.SOURCE_TYPES))
    marked = "instr((SELECT doc FROM docs WHERE docs.file = nodes.file), 'retracted')"
    for node in graph.nodes(f"type IN ({kinds}) AND {marked}"):
        if node.retracted:
            name = node.identifier
            found.append((name, Problem(f"`{name}` is retracted", 1, "", name, node.path)))
    return (problem for name, problem in found if not (name and _is_withdrawn(graph, name)))


def _is_withdrawn(graph: Graph, identifier: str) -> bool:
    marked = "withdrawn" in graph.require(identifier).extra
    return marked and not any(edge.is_claim for edge in graph.edges(source=identifier))
