"""Every place where a plain text holds a quote."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache, partial

from biookf.evidence import layout
from biookf.evidence.align import align
from biookf.evidence.boundaries import may_begin, may_end
from biookf.evidence.cues import may_negate
from biookf.evidence.index import Index
from biookf.evidence.layout import Span
from biookf.evidence.markup import RAISED_LETTERS
from biookf.evidence.quote import Reading, readings
from biookf.evidence.tokens import Tokens

Occurrence = tuple[Span, ...]  # one span for each part of the quote


class Body:
    """A source's plain text, its blocks, and the search for a quote in them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.blocks = layout.blocks(text)
        self.index = Index(text, self.blocks)
        self._starts = [block.start for block in self.blocks]
        self._tokens = lru_cache(maxsize=256)(partial(Tokens, text))
        self._sentences = lru_cache(maxsize=256)(partial(layout.sentences, text))

    def block_at(self, offset: int) -> int:
        """The index of the block that holds an offset."""
        return max(0, bisect_right(self._starts, offset) - 1)

    def sentences(self, index: int) -> list[Span]:
        """The sentences of a block. A row is one."""
        start, end, kind, *_ = self.blocks[index]
        return [(start, end)] if kind == "row" else self._sentences(start, end)

    def sentence_at(self, offset: int) -> Span:
        """The sentence that holds an offset."""
        spans = self.sentences(self.block_at(offset))
        return spans[max(0, bisect_left(spans, (offset + 1,)) - 1)]

    def occurrences(self, quote: str) -> Iterator[Occurrence]:
        """Where the quote stands."""
        seen: set[Occurrence] = set()
        for reading in readings(quote):
            for source in self._stretches(reading):
                for found in self._matches(reading, source):
                    if found not in seen and self._keeps_rows_whole(found):
                        seen.add(found)
                        yield found

    def _stretches(self, reading: Reading) -> Iterator[Tokens]:
        longest = max(reading, key=len).text
        # Further rows of numbers add no letters, so the index cannot tell that they belong.
        rows = longest.count("|\n")
        seen = set()
        for first, last in self.index.candidates(longest):
            if (first, last) not in seen:
                seen.add((first, last))
                last = min(max(last, first + rows), len(self.blocks) - 1)
                yield self._stretch(first, last)

    def _stretch(self, first: int, last: int) -> Tokens:
        if first == last:
            return self._tokens(self.blocks[first].start, self.blocks[first].end)
        return Tokens.joined([self._stretch(index, index) for index in range(first, last + 1)])

    def _matches(self, reading: Reading, source: Tokens) -> Iterator[Occurrence]:
        # For each token at which the parts so far can end, the spans that they cover.
        reached: list[tuple[int, Occurrence]]
        reached = [(end, (span,)) for _, end, span in _runs(reading[0], source)]
        for part in reading[1:]:
            ends = [end for end, _ in reached]
            extended: list[tuple[int, Occurrence]] = []
            for first, end, span in _runs(part, source) if reached else ():
                # The nearest one before it skips least, so if it will not do, none will.
                if (nearest := bisect_left(ends, first + 1) - 1) >= 0:
                    spans = reached[nearest][1]
                    if self._may_skip(spans[-1][1], span[0]):
                        extended.append((end, (*spans, span)))
            reached = extended
        return (spans for _, spans in reached)

    def _may_skip(self, start: int, end: int) -> bool:
        return end < self.sentence_at(start - 1)[1] and not may_negate(self.text[start:end])

    def _keeps_rows_whole(self, found: Occurrence) -> bool:
        """The end of one row and the start of the next would read as a row that is not there."""
        start, end = found[0][0], found[-1][1]
        first, last = self.blocks[self.block_at(start)], self.blocks[self.block_at(end - 1)]
        if first is last:
            return True
        cut = self.text[first.start : start] if first.kind == "row" else ""
        cut += self.text[end : last.end] if last.kind == "row" else ""
        return not cut.strip(" \t|" + RAISED_LETTERS)


def _runs(part: Tokens, source: Tokens) -> Iterator[tuple[int, int, Span]]:
    """Each run of the source's tokens that matches: its first, the one after its last, its span."""
    opening = part.keys[0]
    for first, key in enumerate(source.keys):
        if key.startswith(opening) or opening.startswith(key):
            end = align(part, source, first)
            if end is not None and may_begin(part, source, first) and may_end(source, end):
                yield first, end, (source.spans[first][0], source.spans[end - 1][1])
