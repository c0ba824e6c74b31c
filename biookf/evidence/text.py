"""The text of one source, ready to be asked where a quote stands."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from biookf.evidence.layout import Span
from biookf.evidence.markup import Plain, readable
from biookf.evidence.nearest import Ranking
from biookf.evidence.numbers import Stated, read_numbers
from biookf.evidence.search import Body
from biookf.evidence.surroundings import Surroundings
from biookf.evidence.verdict import Location

_ROWS_IN_A_PASSAGE = 5


@dataclass(frozen=True)
class Passage:
    """A stretch of a source. Its text is free of markup, and can be used as a quote."""

    text: str
    location: Location
    section: str  # the nearest heading above it


class SourceText:
    """Built once for each source, from its Markdown. Indexes are made when first needed."""

    def __init__(self, text: str, file: str, title: str = "") -> None:
        self.text, self.file, self.title = text, file, title
        self._plain = Plain(text)
        self.body = Body(self._plain.text)

    def find(self, quote: str) -> Location | None:
        """Where a quote stands, if it does."""
        found = next(self.body.occurrences(quote), None)
        return self.locate((found[0][0], found[-1][1])) if found else None

    def nearest(self, quote: str, limit: int = 1) -> list[Passage]:
        """The sentences and rows most like a quote, best first. Each shares a word with it."""
        return [self._passage(span) for span in self._ranking.nearest(Plain(quote).text, limit)]

    def sentences(self) -> list[Passage]:
        """Every sentence and table row, without the headings."""
        return [
            self._passage(span)
            for index, block in enumerate(self.body.blocks)
            if block.kind != "heading"
            for span in self.body.sentences(index)
        ]

    def passages(self) -> list[Passage]:
        """Every paragraph, and every table and list a few rows at a time."""
        return [self._passage(span) for span in self._passage_spans()]

    def sections(self) -> list[Passage]:
        """Each heading with all that stands under it, up to the next heading."""
        groups = (list(group) for _, group in groupby(self.body.blocks, lambda b: b.heading))
        return [self._passage((group[0].start, group[-1].end)) for group in groups]

    def locate(self, span: Span) -> Location:
        """The place in the file of a span of `body.text`."""
        start, end = self._plain.origin(*span)
        locators = self._plain.locators
        passed = bisect_right(locators, start, key=lambda locator: locator[0])
        locator = locators[passed - 1][1] if passed else None
        return Location(self.file, start, end, bisect_left(self._newlines, start) + 1, locator)

    @cached_property
    def numbers(self) -> Stated:
        """Every number that the source states."""
        return Stated(read_numbers(self.body.text))

    @cached_property
    def surroundings(self) -> Surroundings:
        """The names that stand near each place."""
        return Surroundings(self.body, self.title)

    def _passage_spans(self) -> Iterator[Span]:
        for (_, kind), group in groupby(self.body.blocks, lambda block: (block.first, block.kind)):
            blocks = [] if kind == "heading" else list(group)
            step = 1 if kind == "paragraph" else _ROWS_IN_A_PASSAGE
            for at in range(0, len(blocks), step):
                yield blocks[at].start, blocks[at : at + step][-1].end

    def _passage(self, span: Span) -> Passage:
        body = self.body
        blocks = body.blocks[body.block_at(span[0]) : body.block_at(span[1] - 1) + 1]
        lines = (body.text[max(b.start, span[0]) : min(b.end, span[1])] for b in blocks)
        heading = body.blocks[blocks[0].heading] if blocks[0].heading >= 0 else None
        section = readable(body.text[heading.start : heading.end]) if heading else ""
        return Passage("\n".join(map(readable, lines)), self.locate(span), section)

    @cached_property
    def _newlines(self) -> list[int]:
        return [newline.start() for newline in re.finditer("\n", self.text)]

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self.body)
