"""From the lines of one page to its paragraphs, tables and figures, in reading order."""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby

from raw_converters.pdf.captions import is_notice, label_of, take_captions
from raw_converters.pdf.layout import Box, Item, Page, Paragraph, Picture, Table
from raw_converters.pdf.order import reading_order
from raw_converters.pdf.paragraphs import BULLET, Body, join_fragments, split, stacks
from raw_converters.pdf.pictures import take_pictures
from raw_converters.pdf.table_areas import TableFinder
from raw_converters.pdf.tables import take_notes, take_table

WORDS = re.compile(r"[A-Za-z]{4,}(?! ?[=(])\b")


def upright_parts(page: Page) -> list[Page]:
    """The page turned the way most of its text runs, and any table that runs another way."""
    letters: Counter[int] = Counter()
    for line in page.lines:
        letters[line.turn] += len(line.text)
    main = max(letters, key=letters.__getitem__, default=0)
    captioned = {line.turn for line in page.lines if label_of(line)}
    if letters[main] < 300 and main not in captioned and letters[page.turn]:
        main = page.turn  # the labels of a chart
    others = sorted(captioned - {main})
    parts = [page.turned(turn) for turn in (main, *others)]
    parts[0].lines = [line for line in page.lines if line.turn not in others]
    for part in parts[1:]:
        part.lines = part.upright()
    return parts


def arrange(pages: list[Page], body: Body) -> list[Item]:
    """Everything on the upright pages, page by page. This empties the pages."""
    items: list[Item] = []
    carried: Table | None = None
    for page in pages:
        captions = take_captions(page, body)
        tables, pictures = _take_floats(page, captions, carried, body)
        paragraphs = _paragraphs(page, body)
        for table in tables:
            take_notes(table, paragraphs, body)
            text = [
                p.box for p in paragraphs if p.box.x_overlap(table.box) > 0 and len(p.text) > 40
            ]
            table.opens_page = all(box.y0 > table.box.y0 for box in text)
            table.closes_page = _closes(table, text, page)
        carried = next((table for table in tables if table.closes_page), None)
        floats: list[Table | Picture] = [*tables, *pictures]
        loose = [
            c for c in captions if all(f.caption is not c for f in floats) and not is_notice(c)
        ]
        items += _place([*floats, *loose], paragraphs)
        if sideways := [line for line in page.lines if line.turn != page.turn]:
            items.append(Paragraph(sideways, "aside"))
    return items


def _take_floats(
    page: Page, captions: list[Paragraph], carried: Table | None, body: Body
) -> tuple[list[Table], list[Picture]]:
    areas = TableFinder(page, captions, body).find(carried.box if carried else None)
    tables = [take_table(page, area) for area in areas if area.caption]
    pictures = take_pictures(page, captions, tables, body)
    # The ticks and legends of a chart line up as cells do, so figures have first claim on them.
    left = set(page.lines)
    tables += [take_table(page, a) for a in areas if not a.caption and left.issuperset(a.lines)]
    return tables, pictures


def _closes(table: Table, text: list[Box], page: Page) -> bool:
    low = table.box.y1 > page.box.y1 - page.box.height / 4
    noted = any(len(note.text) > 30 for note in table.notes)
    return low and not noted and all(box.y0 < table.box.y0 for box in text)


def _paragraphs(page: Page, body: Body) -> list[Paragraph]:
    lines = [line for line in join_fragments(page.upright()) if not BULLET.fullmatch(line.text)]
    parts = (part for stack in reading_order(stacks(lines, body)) for part in split(stack))
    paragraphs: list[Paragraph] = []
    for wordless, group in groupby(parts, key=lambda part: not WORDS.search(part.text)):
        run = list(group)
        # A formula falls into scraps, which at least stay together, in the file's order.
        if wordless and len(run) > 1 and any("=" in part.text for part in run):
            scraps = (line for part in run for line in part.lines)
            run = [Paragraph(sorted(scraps, key=lambda line: line.order))]
        paragraphs += run
    return paragraphs


def _place(floats: list[Item], paragraphs: list[Paragraph]) -> list[Item]:
    """Put each float before the first paragraph that stands under it."""
    items: list[Item] = list(paragraphs)
    for item in sorted(floats, key=lambda item: (round(item.box.y0 / 20), item.box.x0)):
        under = (p for p in paragraphs if p.box.y0 > item.box.y0 and p.box.x_overlap(item.box) > 0)
        first = next(under, None)
        items.insert(items.index(first) if first else len(items), item)
    return items
