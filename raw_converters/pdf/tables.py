"""Tables: their cells, their footnotes, and their parts on later pages."""

from __future__ import annotations

import re

from raw_converters.pdf.captions import label_of
from raw_converters.pdf.layout import OCR_FONT, Box, Cell, Item, Line, Page, Paragraph, Table, Word
from raw_converters.pdf.paragraphs import Body
from raw_converters.pdf.rules import horizontal_rules, vertical_rules
from raw_converters.pdf.table_areas import Area
from raw_converters.pdf.table_columns import columns_of
from raw_converters.pdf.table_rows import rows_from

NOTE = re.compile(r"[*†‡§¶#]|(Abbreviations?|Notes?|Data are|Values are)\b")


def take_table(page: Page, area: Area) -> Table:
    """Remove the area's lines from the page and arrange them as a table."""
    turned = [n for n in page.lines if n.turn != page.turn and area.box.holds(page.box_of(n))]
    page.remove(area.lines + turned)
    rules = [rule for rule in horizontal_rules(page) if rule.near(area.box, 2)]
    uprights = [rule for rule in vertical_rules(page) if rule.near(area.box, 2)]
    lines = area.lines + [_stood_up(line, page.box_of(line)) for line in turned]
    return Table(page.number, area.box, rows_from(columns_of(lines, uprights), rules), area.caption)


def _stood_up(line: Line, box: Box) -> Line:
    """A heading that is printed sideways over a narrow column, as one word at its foot."""
    return line.with_words([Word(line.text, box.x0, box.x1, box.y1, line.style, spaced=True)])


def take_notes(table: Table, paragraphs: list[Paragraph], body: Body) -> None:
    """Move the small print under a table from `paragraphs` to the table."""
    edge = table.box.y1
    for paragraph in sorted(paragraphs, key=lambda paragraph: paragraph.box.y0):
        box, first = paragraph.box, paragraph.lines[0]
        if box.y0 < table.box.y1 - 2 or box.x_overlap(table.box) < 0.8 * box.width:
            continue
        if (
            min(box.x0 - table.box.x0, abs(box.x0 + box.x1 - table.box.x0 - table.box.x1))
            > 0.2 * table.box.width
        ):
            continue
        reach = (1.3 if table.notes else 2.2) * first.size
        small = first.size < 0.94 * body.style.size
        hugs = not table.notes and box.y0 - edge < 0.9 * first.size and first.text[0].isupper()
        marked = (
            first.words[0].script
            or NOTE.match(first.text)
            or (hugs and first.style.font == OCR_FONT)
        )
        if box.y0 - edge > max(reach, body.leading(first.size)) or not (small or marked):
            break
        paragraphs.remove(paragraph)
        table.notes.append(paragraph)
        edge = box.y1


def join_continued(items: list[Item]) -> list[Item]:
    """Append the later parts of each table to its first, without the header that they repeat."""
    joined: list[Item] = []
    last: Table | None = None
    last_page = 0
    for item in items:
        if isinstance(item, Table):
            if last and _continues(last, item, item.page - last_page):
                _append(last, item)
                last_page = item.page
                continue
            last, last_page = item, item.page
        joined.append(item)
    return joined


def _texts(row: list[Cell]) -> list[str]:
    return ["".join(line.text for line in cell).replace(" ", "") for cell in row if cell]


def _continues(first: Table, part: Table, pages_on: int) -> bool:
    if pages_on > 1 or len(first.rows[0]) != len(part.rows[0]):
        return False
    ours, theirs = (t.caption and label_of(t.caption.lines[0]) for t in (first, part))
    if ours and theirs:
        return ours.name == theirs.name
    same_header = _texts(first.rows[0]) == _texts(part.rows[0])
    if pages_on == 0:
        return same_header and part.box.x0 > first.box.x1
    if theirs:
        return same_header  # a caption that stands below its table comes with the last part
    return pages_on == 1 and part.opens_page and (same_header or first.closes_page)


def _append(first: Table, part: Table) -> None:
    rows = part.rows
    for header in first.rows:
        if not rows or _texts(header) != _texts(rows[0]):
            break
        rows = rows[1:]
    first.rows += rows
    first.caption = first.caption or part.caption
    first.closes_page = part.closes_page
    said = {note.text for note in part.notes}
    kept = [n for n in first.notes if n.text not in said]
    first.notes = kept + part.notes
