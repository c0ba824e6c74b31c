"""Read a source whole, by page or by section, and find a quote in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from biookf.cache.graph import Graph
from biookf.cache.raw_index import normal
from biookf.curate.source_nodes import Sources
from biookf.evidence.markup import Plain, readable
from biookf.evidence.not_found import not_found
from biookf.evidence.text import SourceText
from biookf.evidence.verdict import Location
from biookf.model.errors import NotFound
from biookf.operations.bundle import Bundle
from biookf.operations.raw_names import raw_source
from biookf.operations.search import search_sources
from biookf.sources import figures
from biookf.sources.quotes import Checker

Span = tuple[int, int]

_HEADING = re.compile(r"^(#{1,6}) +(.*\S)", re.MULTILINE)
_RANGE = re.compile(r"(\d+)(?: *[-–] *(\d+))?")
_NUMBERED = re.compile(r"\b(?:page|slide) (\d+)$")
_MOST_LISTED = 60
_PASSAGES_TRIED = 20


@dataclass
class Reading:
    """`sections` and `figures` are those of the whole source; `text` is what was asked for."""

    file: str
    title: str
    text_origin: str
    needs_conversion: bool
    pages: int | None
    sections: list[str]
    figures: list[str]
    supplements: list[str]
    text: str

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass
class Sighting:
    """A place in a source. `text` is there for a sentence that is only like the quote."""

    file: str
    line: int
    locator: str | None
    text_origin: str
    text: str | None = None


@dataclass
class QuoteSearch:
    found: bool
    places: list[Sighting]
    nearest: list[Sighting]
    #: Why the gate would refuse the quote.
    message: str = ""

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


class _Section(NamedTuple):
    title: str
    level: int
    span: Span


def read_source(
    bundle: Bundle, source: str = "", page: str | None = None, sections: Sequence[str] = ()
) -> Reading:
    """A source's Markdown. The only source of a bundle needs no name.

    `page` is a number, a range like `3-5` or a locator like `sheet Results`. `sections` are
    headings, or words of them. Given both, the text is that of either.
    """
    with bundle.graph() as graph:
        path, *supplements = _files(graph, source)
        text, raw = graph.raw.text(path), graph.raw.source_of(path)
    locators, outline = Plain(text).locators, list(_sections(text))
    spans = _page_spans(locators, len(text), page.strip(), path) if page else []
    spans += [span for name in sections for span in _section_spans(outline, name, path)]
    numbers = [int(found[1]) for _, name in locators if (found := _NUMBERED.search(name))]
    return Reading(
        path,
        raw.title if raw else path,
        raw.text_origin if raw else "typed",
        bool(raw and raw.needs_conversion),
        max(numbers, default=None),
        [f"{'#' * section.level} {section.title}" for section in outline],
        figures.files(raw) if raw else [],
        supplements,
        "\n\n".join(_excerpts(text, spans, locators)) if spans else text,
    )


def find_quote(bundle: Bundle, quote: str, source: str = "", limit: int = 3) -> QuoteSearch:
    """Where a quote stands by the gate's rules, or else the sentences most like it.

    Without `source`, the sources whose passages match it best are tried.
    """
    with bundle.graph() as graph:
        hits = () if source else search_sources(bundle, quote, _PASSAGES_TRIED)
        paths = _files(graph, source) if source else dict.fromkeys(hit.file for hit in hits)
        texts = [SourceText(graph.raw.text(path), path) for path in paths]
        checker = Checker(graph)

        def sighting(at: Location, words: str | None = None) -> Sighting:
            return Sighting(at.file, at.line, at.locator, checker.origin(at), words)

        if places := [sighting(place) for text in texts if (place := text.find(quote))]:
            return QuoteSearch(True, places, [])
        near = [passage for text in texts for passage in text.nearest(quote, limit)][:limit]
        objection = not_found(quote, texts)
        nearest = [sighting(passage.location, passage.text) for passage in near]
        return QuoteSearch(False, [], nearest, f"{objection.message} {objection.hint}")


def _files(graph: Graph, name: str) -> list[str]:
    """A source's text, then those of its supplements."""
    if files := graph.raw.texts([normal(name)]):
        return files
    try:
        source = raw_source(graph, name)
    except NotFound:
        # A node may stand for a loose file in raw/, which has no folder.
        if texts := Checker(graph).texts(Sources(graph).identifier(name)):
            return [text.path for text in texts]
        raise
    if not source.text_sha256:
        raise NotFound(f"{source.text_path} is gone. `bokf restore` brings it back.")
    return graph.raw.texts([source.text_path])


def _sections(text: str) -> Iterator[_Section]:
    """Each reaches to the next heading of its own level or a higher one."""
    ends, found = [len(text)] * 7, []
    for heading in reversed(list(_HEADING.finditer(text))):
        level, title = len(heading[1]), readable(Plain(heading[2]).text).strip()
        found.append(_Section(title, level, (heading.start(), ends[level])))
        ends[level:] = [heading.start()] * (7 - level)
    return reversed(found)


def _section_spans(outline: list[_Section], name: str, path: str) -> list[Span]:
    wanted = name.strip("# ").casefold()
    # The title holds every section, so a word that it shares with one does not mean it.
    inner = [section for section in outline if section.level > 1]
    found = [section for section in outline if section.title.casefold() == wanted]
    for sections in (inner, outline):
        found = found or [section for section in sections if wanted in section.title.casefold()]
    if not found:
        raise NotFound(f"{path} has no section `{name}`. {_choice([s.title for s in outline])}")
    return [section.span for section in found]


def _page_spans(locators: list[tuple[int, str]], length: int, page: str, path: str) -> list[Span]:
    numbers = _RANGE.fullmatch(page)

    def is_wanted(name: str) -> bool:
        if numbers and (number := _NUMBERED.search(name)):
            return int(numbers[1]) <= int(number[1]) <= int(numbers[2] or numbers[1])
        return page.casefold() in (name.casefold(), name.partition(" ")[2].casefold())

    ends = [*(at for at, _ in locators[1:]), length]
    spans = [(at, end) for (at, name), end in zip(locators, ends, strict=False) if is_wanted(name)]
    if not spans:
        names = sorted((name for _, name in locators), key=lambda name: (len(name), name))
        raise NotFound(f"{path} has no page `{page}`. {_choice(names)}")
    return spans


def _excerpts(text: str, spans: list[Span], locators: list[tuple[int, str]]) -> Iterator[str]:
    """Each part of the text once, in order, and starting with the locator that holds there."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    for start, end in joined:
        at, name = max((place for place in locators if place[0] <= start), default=(start, ""))
        yield (f"<!-- {name} -->\n" if at < start else "") + text[start:end].strip()


def _choice(names: list[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = f"; and {len(distinct) - _MOST_LISTED} more" if len(distinct) > _MOST_LISTED else ""
    listed = "; ".join(distinct[:_MOST_LISTED]) + more
    return f"It has: {listed}." if names else "It has none; read it whole."
