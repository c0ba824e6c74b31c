"""Sheets as Markdown: titles as text, the real header as the header, and every row."""

import re
from pathlib import PurePath

from raw_converters import markup
from raw_converters.document import Block, Document
from raw_converters.figures import Gallery
from raw_converters.tables import Table, read_kind

_TOP_ROWS = 100  # among which the header is looked for
_MOST_TIERS = 3  # of headings in one table
_NUMBER = re.compile(r"[-+−<>]?\d[\d.,]*(?:[eE][-+]?\d+)?%?")


def convert(data: bytes, name: str, kind: str) -> Document:
    workbook = kind != "delimited"
    document = Document("spreadsheet" if workbook else "csv")
    gallery = Gallery(document.figures)
    for number, table in enumerate(read_kind(kind, data, name, exact=False)):
        start = _table_start(table.rows)
        titles = [" ".join(filter(None, row)) for row in table.rows[:start] if any(row)]
        if number == 0 and titles and not titles[0].startswith("#"):
            document.title = markup.plain(titles[0])[:200]
        parts = [
            *map(markup.paragraph, titles),
            *_tables(table.rows[start:]),
            *table.notes,
            *(gallery.add(picture, origin) for origin, picture in table.pictures),
        ]
        if workbook and any(parts):
            parts.insert(0, _heading(table))
        place = markup.line(f"sheet {table.name}") if workbook else ""
        document.blocks += [Block(part, place) for part in parts]
        document.warnings += table.warnings
    document.title = document.title or PurePath(name).stem
    return document


def _heading(table: Table) -> str:
    return markup.heading(2, f"{table.name} (hidden)" if table.hidden else table.name)


def _table_start(rows: list[list[str]]) -> int:
    """The first row below any title and notes."""
    counts = [sum(map(bool, row)) for row in rows[:_TOP_ROWS]]
    widest = max(counts, default=0)
    if widest < 2:
        return 0
    full = next(index for index, count in enumerate(counts) if count > max(1, widest // 2))
    margin = next(column for column, cell in enumerate(rows[full]) if cell)
    # Below a short header comes data, which has numbers; below a note comes the header.
    headed = not _has_number(rows[full])
    start = max((index for index in range(full) if headed and not counts[index]), default=0)

    def is_note(index: int) -> bool:
        # A tier of headings over groups of columns has gaps, which `Exported | May` has not.
        packed = all(rows[index][margin : margin + counts[index]])
        if counts[index] > 1:
            return packed and headed
        return packed or index < full - 1 or any(rows[index][:margin])

    return next((index for index in range(start, full) if not is_note(index)), full)


def _tables(rows: list[list[str]]) -> list[str]:
    """One table; or two, where several ragged rows stand above the row that names the columns."""
    rows = _without_empty_columns([row for row in rows if any(row)])
    data = next((index for index, row in enumerate(rows[:_TOP_ROWS]) if _has_number(row)), 0)
    header = data - 1
    if header >= _MOST_TIERS and all(rows[header]) and not any(map(all, rows[:header])):
        return [markup.table(rows[:header]), markup.table(rows[header:])]
    return [markup.table(rows)]


def _has_number(row: list[str]) -> bool:
    return any(_NUMBER.fullmatch(cell) for cell in row)


def _without_empty_columns(rows: list[list[str]]) -> list[list[str]]:
    width = len(rows[0]) if rows else 0
    used = [column for column in range(width) if any(row[column] for row in rows)]
    return rows if len(used) == width else [[row[column] for column in used] for row in rows]
