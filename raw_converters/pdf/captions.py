"""Captions: the paragraphs that begin with a label such as `Table 2` or `Fig. 1`."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from raw_converters.pdf.layout import Line, Page, Paragraph
from raw_converters.pdf.paragraphs import Body, ends_sentence, join_fragments, same_size, split
from raw_converters.pdf.rules import horizontal_rules, is_ruled

LABEL = re.compile(
    r"(?P<name>(?:(?:Supplement\w+|Suppl?\.|Extended Data|Appendix|Online) |[Se]\d* ?)?"
    r"(?:(?P<table>T ?a ?b ?l ?e|Tab\.)|F ?i ?g ?u ?r ?e|Fig\.?|Scheme|Chart)"
    r" ?(?P<number>[A-Z]?\.?\d+(?:\.\d+)?[a-z]?\b|(?-i:[IVX]+)\b|(?=[.:]))"
    r"(?:[—–-]figure supplement \d+)?)(?P<rest>.*)",
    re.IGNORECASE,
)
CONTINUED = re.compile(r"\W*\(?(continued|continues|cont\b|contd)", re.IGNORECASE)
VERB = re.compile(r"\W|(and|in|for|is|was|also|[a-z]+(s|ed))\b")


class Label(NamedTuple):
    name: str  # `table 2`
    is_table: bool
    rest: str  # what follows it on the line

    @property
    def continued(self) -> bool:
        return bool(CONTINUED.match(self.rest) or re.search(r"\([cC]ont\w*\.?\)\W*$", self.rest))


def label_of(line: Line) -> Label | None:
    """The label that opens a caption. `Table 2 shows …` and `Fig. 1b), and …` have none."""
    match = LABEL.match(line.text) if line.text[0].isupper() or line.text[0] == "e" else None
    if not match:
        return None
    rest = match["rest"].strip()
    label = Label(match["name"].casefold().strip(), bool(match["table"]), rest)
    if not match["number"] and re.match(r"\. ?[a-z\d]", rest):
        return None
    if not rest or label.continued or re.match(r"[.:|—–-](?!\S*\d)|[A-Z]|\d+\D|\([aA]\)", rest):
        return label
    # A caption may begin with `miR-21`, but then its label stands out from the words after it.
    return label if line.words[0].style.bold and not VERB.match(rest) else None


def take_captions(page: Page, body: Body) -> list[Paragraph]:
    """Remove the captions from a page and return them."""
    if not any(map(label_of, page.upright())):
        return []
    lines = page.upright()
    captions: list[Paragraph] = []
    rows = sorted(join_fragments(lines), key=lambda line: line.baseline)
    for line in rows:
        if not label_of(line) or any(line in caption.lines for caption in captions):
            continue
        if not _is_mention(line, rows, body) and not _is_cell(line, lines):
            captions.append(Paragraph(_extent(line, rows, page, body), "caption"))
            _close_up_label(line)
    used = {id(word) for caption in captions for word in caption.words}
    page.remove(line for line in lines if id(line.words[0]) in used)
    return captions


def _close_up_label(line: Line) -> None:
    """Read `F I G U R E 1` as `FIGURE 1`."""
    for count in range(2, 7):
        if re.fullmatch("TABLE|FIGURE", "".join(word.text for word in line.words[:count])):
            for word in line.words[1:count]:
                word.spaced = False


def _is_mention(line: Line, lines: list[Line], body: Body) -> bool:
    """Whether the label merely starts a line of a paragraph, as in `shown in / Table 2. The`."""
    reach = 1.2 * body.leading(line.size)
    return any(
        0 < line.baseline - above.baseline < reach
        and above.box.x_overlap(line.box) > 0
        and same_size(above.style, line.style)
        and len(above.text) > 25
        and not label_of(above)
        and not (ends_sentence(above) and line.words[0].style.font != above.style.font)
        and not above.text.startswith(("DOI", "http"))
        for above in lines
    )


def _is_cell(line: Line, lines: list[Line]) -> bool:
    beside = [n for n in lines if 0 < n.order - line.order < 8 and n.box.y_overlap(line.box) > 0]
    cells = [b for a, b in pairwise([line, *beside]) if b.box.x0 - a.box.x1 > 1.5 * line.size]
    return len(cells) > 1 and all(len(cell.text) < 30 and not label_of(cell) for cell in cells)


def is_of_table(caption: Paragraph) -> bool:
    label = label_of(caption.lines[0])
    return bool(label and label.is_table)


def is_notice(caption: Paragraph) -> bool:
    """Whether a caption says no more than `Table 1. Continued on next page`."""
    label = label_of(caption.lines[0])
    return bool(label and label.continued and len(caption.text) < 45)


def _extent(first: Line, lines: list[Line], page: Page, body: Body) -> list[Line]:
    caption = [first]
    label = label_of(first)
    assert label
    rules = horizontal_rules(page) if label.is_table else []
    for line in lines:
        last = caption[-1]
        if line.baseline < last.baseline + 0.5 * last.size or line.box.x_overlap(last.box) <= 0:
            continue
        bare = last is first and not label.rest.strip(".:")
        step = (line.baseline - last.baseline) / max(body.leading(line.size), 1.2 * line.size)
        if step > (2.2 if bare else 1.35) or label.continued or _is_new_caption(line, last):
            break
        if label.is_table and _is_table_row(line, lines):
            break
        if not bare and (_changes_size(last, line, body) or is_ruled(rules, last.box, line.box)):
            break
        if step > 1.35 and body.is_prose(line) and line.style == body.style:
            break
        caption.append(line)
    # In a manuscript only the usual signs of a new paragraph tell a caption from what follows.
    double_spaced = body.has_size(first.style) and body.leading(first.size) > 1.5 * first.size
    return split(caption)[0].lines if double_spaced and len(label.rest) > 1 else caption


def _is_new_caption(line: Line, last: Line) -> bool:
    label = label_of(line)
    return bool(label and (label.continued or ends_sentence(last) or len(last.text) < 25))


def _changes_size(last: Line, line: Line, body: Body) -> bool:
    """A legend may be smaller than its title, but larger type is the text again."""
    return not same_size(last.style, line.style) and (
        line.size > last.size or body.has_size(line.style) or line.size < 0.8 * last.size
    )


def _is_table_row(line: Line, lines: list[Line]) -> bool:
    gaps = (b.x0 - a.x1 for a, b in pairwise(line.words))
    if len(line.text) < 60 and any(gap > 1.5 * line.size for gap in gaps):
        return True
    return any(
        0 < other.order - line.order < 4
        and other.box.x0 > line.box.x1
        and other.box.y_overlap(line.box) > 0
        for other in lines
    )
