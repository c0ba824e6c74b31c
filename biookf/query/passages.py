"""A source's text in pieces of a few sentences, each with its place."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from biookf.evidence import layout
from biookf.evidence.layout import Block, Span
from biookf.evidence.markup import Plain, readable

_LONGEST = 700


class Piece(NamedTuple):
    text: str
    heading: str
    locator: str | None
    line: int
    #: Offsets into the file's text.
    start: int
    end: int


def passages(markdown: str) -> Iterator[Piece]:
    """Paragraphs, parts of long ones, list items, table rows, and headings over nothing."""
    plain = Plain(markdown)
    blocks = layout.blocks(plain.text)
    marks = [at for at, _ in plain.locators]

    def marks_before(offset: int) -> int:
        return bisect_right(marks, plain.origin(offset, offset + 1)[0])

    line, counted = 1, 0
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.kind == "heading" and following and following.kind != "heading":
            continue
        heading = plain.text[slice(*blocks[block.heading][:2])] if block.heading >= 0 else ""
        for span in _spans(plain.text, block, marks_before):
            start, end = plain.origin(*span)
            line, counted = line + markdown.count("\n", counted, start), start
            passed = marks_before(span[0])
            locator = plain.locators[passed - 1][1] if passed else None
            text = readable(plain.text[slice(*span)])
            yield Piece(text, readable(heading), locator, line, start, end)


def _spans(text: str, block: Block, marks_before: Callable[[int], int]) -> Iterator[Span]:
    """Runs of whole sentences that start on one page."""
    (start, end), *later = layout.sentences(text, block.start, block.end)
    for first, last in later if block.kind != "row" else ():
        if last - start > _LONGEST or marks_before(first) != marks_before(start):
            yield start, end
            start = first
        end = last
    yield start, block.end
