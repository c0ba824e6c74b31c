"""Headings: short paragraphs in a face that sets them apart, and their levels."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from raw_converters.pdf.layout import OCR_FONT, Item, Paragraph, Style
from raw_converters.pdf.paragraphs import BULLET, Body
from raw_converters.pdf.run_ins import split_run_in
from raw_converters.pdf.wording import (
    NUMBER,
    REFERENCES,
    SECTION,
    Outline,
    could_be_heading,
    depth,
    key,
)

CODE_FONT = re.compile(r"Mono?(L|\b)|Courier|CMTT|Consolas")

MAIN = re.compile(r"methods$|^(introduction|results|discussion)")

Face = tuple[str, float, int, bool]  # font, size, colour, capitals
Rank = tuple[float, ...]


def mark_headings(items: list[Item], body: Body, outline: Outline) -> list[Item]:
    """Split off run-in headings, and give every heading its role and level."""
    marked: list[Item] = []
    for item in items:
        if isinstance(item, Paragraph) and item.role == "text":
            marked += split_run_in(item, body, outline)
        else:
            marked.append(item)
    text = [p for p in marked if isinstance(p, Paragraph) and p.role not in ("caption", "aside")]
    candidates = [p for p in text if p.role == "text" and could_be_heading(p)]
    known = {p for p in candidates if _is_expected(p, body, outline)}
    faces = {_face(p) for p in known if _stands_out(p, body.style)}
    following = dict(pairwise(text))
    for _ in range(2):  # the faces of the clear cases settle the doubtful ones
        for paragraph in reversed(candidates):
            after = following.get(paragraph)
            if paragraph in known or (after and _heads(paragraph, after, body, faces)):
                paragraph.role = "heading"
        used = Counter(_face(p) for p in candidates if p.role == "heading")
        faces |= {face for face, n in used.items() if n > 2 and face[1] >= 0.95 * body.style.size}
    _clear_front_matter(text, known)
    _clear_references(text, faces, known)
    _set_levels([p for p in text if p.role == "heading"])
    return marked


def _face(paragraph: Paragraph) -> Face:
    style = paragraph.style
    return style.font, round(style.size * 2) / 2, style.color, paragraph.text.isupper()


def _stands_out(paragraph: Paragraph, plain: Style) -> bool:
    def differs(style: Style) -> bool:
        larger = style.size > 1.08 * plain.size
        return larger or style.font != plain.font or style.color != plain.color

    words = [word for word in paragraph.words if word.text[0].isalpha() and not word.script]
    apart = sum(len(word.text) for word in words if differs(word.style))
    return apart > 0.7 * sum(len(word.text) for word in words) or paragraph.text.isupper()


def _is_expected(paragraph: Paragraph, body: Body, outline: Outline) -> bool:
    ends_prose = paragraph.text.endswith(".") and not _stands_out(paragraph, body.style)
    return paragraph.text in outline and not ends_prose


def _heads(paragraph: Paragraph, after: Paragraph, body: Body, faces: set[Face]) -> bool:
    """Whether a short paragraph is the heading of the one after it."""
    text, style = paragraph.text, paragraph.style
    apart = _stands_out(paragraph, body.style) and not CODE_FONT.search(style.font)
    if text.endswith(".") and not (
        apart and len(text) < 120 and (style.bold or NUMBER.match(text))
    ):
        return False
    if apart and _face(paragraph) in faces:
        return True
    if not _opens_section(after) or style.size < 0.88 * min(after.style.size, body.style.size):
        return False
    if depth(text) and len(text) < 120:
        return True
    if style.font == OCR_FONT and not apart:
        return bool(re.fullmatch(r"(\d\. )?[A-Z][A-Za-z’ -]{3,45}", text)) and len(after.text) > 100
    before_heading = after.role == "heading"
    if not apart or not (before_heading or _stands_out(paragraph, after.style)):
        return False
    if style.bold or style.size > 1.08 * body.style.size:
        return True
    return style.size > 0.88 * body.style.size and (before_heading or body.has_size(after.style))


def _opens_section(paragraph: Paragraph) -> bool:
    text = paragraph.text
    is_prose = len(text) > 40 and not text[0].islower()
    return is_prose or paragraph.role == "heading" or bool(BULLET.match(text))


def _clear_front_matter(text: list[Paragraph], known: set[Paragraph]) -> None:
    """Mastheads, subtitles and authors are set large too, but stand around the title."""
    title = next((index for index, p in enumerate(text) if p.role == "title"), -1)
    for index, (paragraph, after) in enumerate(pairwise(text[: title + 5] if title >= 0 else [])):
        if paragraph.role != "heading" or paragraph in known or paragraph.run_in:
            continue
        if SECTION.fullmatch(key(paragraph.text)) or NUMBER.match(paragraph.text):
            continue
        names = "," in paragraph.text or any(word.script for word in paragraph.words)
        opens = after.text.endswith(".") and not after.words[0].script
        if index < title or names or not opens:
            paragraph.role = "text"


def _clear_references(text: list[Paragraph], faces: set[Face], known: set[Paragraph]) -> None:
    """Bold authors and italic titles in a bibliography are not headings."""
    inside = False
    for heading in (p for p in text if p.role == "heading"):
        usual = heading in known or _face(heading) in faces
        cites = heading.run_in or not heading.style.bold or re.search(r"\d{4}|,", heading.text)
        if inside and cites and not usual:
            heading.role = "text"
        else:
            inside = bool(REFERENCES.fullmatch(key(heading.text)))


def _set_levels(headings: list[Paragraph]) -> None:
    """Level 2 is set as `Methods` is; the others follow by number, or by size and weight."""
    ranks = {heading: _rank(heading) for heading in headings}
    sections = [ranks[p] for p in headings if not p.run_in and MAIN.search(key(p.text))]
    top = max(sections or ranks.values(), default=())
    above: list[Rank] = []
    for heading, rank in ranks.items():
        is_top = rank >= top or key(heading.text) == "abstract"
        above = [] if is_top else [other for other in above if other > rank]
        heading.level = min(2 + (depth(heading.text) or len(above)), 6)
        above.append(rank)


def _rank(heading: Paragraph) -> Rank:
    _, size, _, capitals = _face(heading)
    return not heading.run_in, size, capitals, heading.style.bold, not heading.style.italic
