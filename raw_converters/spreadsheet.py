"""Sheets as Markdown: titles as text, the real header as the header, and every row."""

from pathlib import PurePath

from raw_converters import markup
from raw_converters.document import Block, Document
from raw_converters.figures import Gallery
from raw_converters.tables import Table, read_kind

_TOP_ROWS = 100  # among which the header is looked for


def convert(data: bytes, name: str, kind: str) -> Document:
    workbook = kind != "delimited"
    document = Document("spreadsheet" if workbook else "csv")
    gallery = Gallery(document.figures)
    for number, table in enumerate(read_kind(kind, data, name, exact=False)):
        start = _header_row(table.rows)
        titles = [" ".join(filter(None, row)) for row in table.rows[:start] if any(row)]
        if number == 0 and titles and not titles[0].startswith("#"):
            document.title = markup.plain(titles[0])[:200]
        parts = [
            *map(markup.paragraph, titles),
            markup.table(_without_empty_columns(table.rows[start:])),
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


def _header_row(rows: list[list[str]]) -> int:
    """Where the table starts, below any title and notes."""
    counts = [sum(map(bool, row)) for row in rows[:_TOP_ROWS]]
    widest = max(counts, default=0)
    if widest < 2:
        return 0
    full = next(index for index, count in enumerate(counts) if count > max(1, widest // 2))
    # Notes such as `Exported | 2024-05-01` stand apart, where a first tier of headings does not.
    start = max((index for index in range(full) if not counts[index]), default=0)
    margin = next(column for column, cell in enumerate(rows[full]) if cell)
    while counts[start] < 2:
        if start == full - 1 and counts[start] and not any(rows[start][: margin + 1]):
            break  # A heading over the later columns, with a blank corner.
        start += 1
    return start


def _without_empty_columns(rows: list[list[str]]) -> list[list[str]]:
    width = len(rows[0]) if rows else 0
    used = [column for column in range(width) if any(row[column] for row in rows)]
    return rows if len(used) == width else [[row[column] for column in used] for row in rows]
