"""Reading order on a page, and paragraphs that run on across columns, pages and floats."""

from __future__ import annotations

import re

from raw_converters.pdf.layout import Box, Item, Line, Paragraph, union
from raw_converters.pdf.paragraphs import BULLET, DASH, NUMBERED, Body, ends_sentence, same_size

MAX_STACKS = 400  # more than these on a page are labels, not prose, and keep the file's order
MAX_PAGES_SKIPPED = 6  # of tables and figures, inside one sentence
ABBREVIATION = re.compile(r"\b(al|Figs?|vs|e\.g|i\.e|[A-Z])\.$")


def reading_order(stacks: list[list[Line]]) -> list[list[Line]]:
    """Follow the file's own order, except where the page shows that to be impossible.

    Typesetters nearly always write a story in order, but not the frames around it.
    """
    stacks = sorted(stacks, key=lambda stack: stack[0].order)
    if len(stacks) > MAX_STACKS:
        return stacks
    boxes = [union(line.box for line in stack) for stack in stacks]
    waits = {i: {j for j, a in enumerate(boxes) if _precedes(a, b)} for i, b in enumerate(boxes)}
    ordered: list[int] = []
    while waits:
        ready = [i for i, others in waits.items() if not others]
        ready = ready or [min(waits, key=lambda i: (boxes[i].y0, boxes[i].x0))]
        below = [i for i in ready if ordered and _just_below(stacks[ordered[-1]][-1], stacks[i][0])]
        ordered.append((below or ready)[0])
        del waits[ordered[-1]]
        for others in waits.values():
            others.discard(ordered[-1])
    return [stacks[i] for i in ordered]


def _precedes(a: Box, b: Box) -> bool:
    if a.x_overlap(b) > 2:
        return a.y0 < b.y0 - 2
    return a.x1 <= b.x0 + 2 and a.x0 < b.x0 and a.y_overlap(b) > 2


def _just_below(last: Line, first: Line) -> bool:
    reach = 3 * last.size if same_size(last.style, first.style) else 14
    return last.box.x_overlap(first.box) > 0 and -2 < first.box.y0 - last.box.y1 < reach


def run_on(items: list[Item], body: Body) -> list[Item]:
    """Join the parts of each paragraph. What stood between them then follows it."""
    result: list[Item] = []
    unfinished: list[Paragraph] = []  # the latest paragraph in each size of type
    for item in items:
        if not isinstance(item, Paragraph) or item.role in ("caption", "aside"):
            result.append(item)
            continue
        start = next((p for p in reversed(unfinished) if _continues(p, item, body)), None)
        headed = result and isinstance(result[-1], Paragraph) and result[-1].role == "heading"
        if start and item.role == "text" and (item.text[0].islower() or not headed):
            start.lines += item.lines
            start.full = item.full
            continue
        result.append(item)
        if item.role == "text":
            unfinished = [*(p for p in unfinished[-8:] if not _supersedes(item, p)), item]
        else:
            # A heading in a box or a footnote does not close the sentence that it interrupts.
            unfinished = [p for p in unfinished if _is_cut(p) and p.full]
    return result


def _alike(a: Paragraph, b: Paragraph) -> bool:
    ours = {word.style.font for line in a.lines[-2:] for word in line.words if not word.script}
    same_font = any(word.style.font in ours for word in b.lines[0].words)
    return same_font and same_size(a.lines[-1].style, b.style)


def _supersedes(new: Paragraph, old: Paragraph) -> bool:
    if not _alike(old, new):
        return False
    if BULLET.match(new.text) and not BULLET.match(old.lines[0].text) and _is_cut(old) and old.full:
        return False  # a box of key points
    aside = new.page == old.lines[-1].page and len(new.lines) < 3
    return not (aside and _is_cut(old) and old.full and len(old.lines) > 2)


def _is_cut(paragraph: Paragraph) -> bool:
    return not ends_sentence(paragraph.lines[-1])


def _continues(start: Paragraph, rest: Paragraph, body: Body) -> bool:
    last, first = start.lines[-1], rest.lines[0]
    in_body = body.has_size(last.style)
    if first.page - last.page > (MAX_PAGES_SKIPPED if in_body else 1) or not _alike(start, rest):
        return False
    cut = _is_cut(start)
    marked = BULLET.match(first.text) or NUMBERED.match(first.text)
    by_chance = DASH.match(first.text) or NUMBERED.match(first.text)
    if marked and not (by_chance and cut and in_body and start.full):
        return False
    moved = first.page > last.page or first.baseline < last.baseline
    if first.text[0].islower() and (start.full or not first.text.startswith(("http", "doi"))):
        is_prose = len(start.lines) > 1 or len(last.text) > 25
        return is_prose and (cut or (moved and not rest.indented))
    past_float = in_body and first.baseline - last.baseline > 4 * body.leading(last.size)
    width = max(line.box.width for line in [*start.lines[-3:], *rest.lines[:2]])
    if not (moved or past_float) or len(last.text) < 25 or " " not in last.text:
        return False
    if not cut:
        return not rest.indented and bool(ABBREVIATION.search(last.text))
    return start.full or (in_body and last.box.width > 0.75 * width)
