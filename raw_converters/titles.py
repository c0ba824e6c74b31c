"""A title for a document whose format states none."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from raw_converters import markup
from raw_converters.document import Document

_HASH = re.compile(r"[0-9a-fA-F]{12,}")
_HEADING_OR_FENCE = re.compile(r"(?m)^(?:#+[ \t]+(.+)|```)")
_FRONT_MATTER = re.compile(r"(?s)---\n(.*?)\n(?:---|\.\.\.)\n")
_SHORTEST_LINE_BYTES = 8
_LONGEST_LINE = 80
_LONGEST_HEADING = 1000


def choose_title(document: Document, name: str) -> str:
    """Its own, else its first heading, its first line of some length or the file's stem."""
    candidates = (" ".join(candidate.split()) for candidate in _candidates(document, name))
    return next((c for c in candidates if c and not _HASH.fullmatch(c)), "Untitled source")


def opening(markdown: str) -> Iterator[str]:
    """The lines of a text that could serve as its title."""
    for line in re.finditer(r"(?m)^(?![|`]|!\[|<\?xml|<!DOCTYPE).+", markdown):
        words = markup.plain(line[0][:_LONGEST_HEADING])
        if line[0].startswith("#"):
            yield words.lstrip("# ")
        elif len(words.encode()) >= _SHORTEST_LINE_BYTES:
            yield words[:_LONGEST_LINE]


def _candidates(document: Document, name: str) -> Iterator[str]:
    yield document.title
    # The headings and lines of a deck or a placeholder are the converter's own.
    if (
        document.format in ("text", "ipynb", "html", "docx", "pdf")
        and not document.needs_conversion
    ):
        text = "\n".join(block.markdown for block in document.blocks)
        if front := _FRONT_MATTER.match(text):
            stated = re.findall(r"(?m)^title: +([^|>\s].*)", front[1])
            yield from (title.strip("\"' ") for title in stated)
            text = text[front.end() :]
        yield from _headings(text)
        yield from opening(text)
    yield PurePath(name).stem


def _headings(markdown: str) -> Iterator[str]:
    fenced = False
    for found in _HEADING_OR_FENCE.finditer(markdown):
        if found[1] is None:
            fenced = not fenced
        elif not fenced:
            yield markup.plain(found[1])
