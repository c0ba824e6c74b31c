"""Plain text as headings, paragraphs and table rows, and paragraphs as sentences."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from biookf.evidence.markup import BULLETS, RAISED_DIGITS

Span = tuple[int, int]
Kind = Literal["heading", "paragraph", "item", "row"]
# A longer paragraph is taken in pieces, so that the work for one quote has a bound.
LONGEST_BLOCK = 4000

# A dash, plus or > that opens a line is a bullet, unless it could be a number's sign.
LINE_MARK = re.compile(
    rf"[ \t\ufeff]*+(?:(?P<heading>#{{1,6}} )|(?P<item>[-*] |[{BULLETS}]|\+ (?!\d))"
    r"|>(?! ?[\d.=]))?\s*"
)
_LINE = re.compile(r"[^\r\n]+")
_NUMBERED = re.compile(r"\d{1,3}[.)] ")
_UNFINISHED = re.compile(r" (?:that|the|of|no|not|and|or|with|in|to|between|by|for|nor)\Z")
_ABBREVIATED = re.compile(
    r"(?<![^\W_])(?:e\.g|i\.e|vs|cf|viz|[Ff]igs?|[Ee]qs?|[Rr]efs?|Drs?|Prof|Mrs?|St|approx|ca"
    r"|Suppl?|Tab|resp|incl|excl|subsp|conc)\Z"
)
_STOP = re.compile(
    rf"""[.!?]["'’”)\]]{{0,3}}
    (?:[{RAISED_DIGITS}][{RAISED_DIGITS},⁻]*+|[ ]?\[\d[\d,–\ -]{{0,40}}\]
       |[ ]?\([A-Z][^()]{{0,300}}\d{{4}}[a-z]?\)\.?|(?<=[a-z]{{4}}\.)\d[\d,–-]{{0,20}})?
    \s++(?=(\S{{1,12}}))|[。！？](?=(\S))""",
    re.VERBOSE,
)


class Block(NamedTuple):
    """A heading, a paragraph or list item, or a table row."""

    start: int
    end: int
    kind: Kind
    heading: int  # the index of the nearest heading, or -1
    first: int  # the index of the first block of its table, list or overlong paragraph


def blocks(text: str) -> list[Block]:
    """The blocks of a plain text, in order."""
    found: list[Block] = []
    for line in _LINE.finditer(text):
        mark = LINE_MARK.match(text, *line.span())
        assert mark  # every part of it is optional
        start, end = mark.end(), line.start() + len(line[0].rstrip())
        if start >= end:
            continue
        last, index = found[-1] if found else None, len(found)
        adjoins = last is not None and text.count("\n", last.end, start) < 2
        kind = _kind(line[0], mark, last if adjoins else None)
        if last and kind == "paragraph" and _runs_on(text, last, start, adjoins):
            found[-1:] = _pieces(text, last._replace(end=end))
            continue
        heading = index if kind == "heading" else last.heading if last else -1
        is_grouped = last and last.kind == kind and (kind == "item" or (kind == "row" and adjoins))
        block = Block(start, end, kind, heading, last.first if last and is_grouped else index)
        found += [block] if kind == "row" else _pieces(text, block)
    return found


def _kind(line: str, mark: re.Match[str], above: Block | None) -> Kind:
    text, start = mark.string, mark.end()
    if mark["heading"]:
        return "heading"
    if text[start] == "|" or line.count(" | ") > 1 or line.strip().count("\t") > 1:
        return "row"
    # In the middle of a sentence, what looks like a bullet is a minus or a number.
    if mark["item"]:
        return "paragraph" if above and text[above.end - 1] in "=<>(" else "item"
    is_numbered = _NUMBERED.match(text, start) and not (above and _is_open(text, above))
    return "item" if is_numbered else "paragraph"


def _runs_on(text: str, last: Block, start: int, adjoins: bool) -> bool:
    if last.kind not in ("paragraph", "item"):
        return False
    # A page break may leave an empty line in the middle of a sentence.
    goes_on = text[start].islower() or _UNFINISHED.search(text, last.end - 8, last.end)
    return adjoins or bool(goes_on and _is_open(text, last))


def _is_open(text: str, block: Block) -> bool:
    return block.kind == "paragraph" and text[block.end - 1] not in ".!?:"


def _pieces(text: str, block: Block) -> Iterator[Block]:
    while block.end - block.start > LONGEST_BLOCK:
        limit = block.start + LONGEST_BLOCK
        cut = sentences(text, block.start, limit)[-1][0]
        if cut - block.start < LONGEST_BLOCK // 4:
            cut = max(text.rfind(space, cut, limit) for space in "\n ") + 1
        if cut - block.start < LONGEST_BLOCK // 4:
            cut = limit
        yield block._replace(end=cut)
        block = block._replace(start=cut)
    yield block


def sentences(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """The sentences of one paragraph of plain text."""
    end = len(text) if end is None else end
    found = []
    for stop in _STOP.finditer(text, start, end):
        if stop[2] or _ends_sentence(text[max(start, stop.start() - 12) : stop.start()], stop[1]):
            found.append((start, stop.start() + len(stop[0].rstrip())))
            start = stop.end()
    return [*found, (start, end)]


def _ends_sentence(before: str, following: str) -> bool:
    if _ABBREVIATED.search(before) or before.endswith((".", ". ")):
        return False
    if following[0].isupper():
        return not before.isdecimal()  # the number of a list item
    word = re.split(r"[\W_]", before)[-1]
    if word in ("al", "No", "no", "sp", "spp", "p", "pp", "vol"):
        return False
    # "E. coli" and "i.v. dose" go on; "p53", "mRNA" and "12" may open a sentence.
    plain_word = following.rstrip(".,;:)").replace("-", "")
    return not (plain_word.isalpha() and plain_word.islower()) or len(word) > 3 or word.isdigit()
