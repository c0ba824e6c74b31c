"""Spreadsheets and delimited text as rows of text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib import import_module

from raw_converters import limits, markup
from raw_converters.detection import detect, unwrap
from raw_converters.document import ConversionError
from raw_converters.failures import reading

TABLE_KINDS = ("delimited", "xlsx", "xls", "ods")


@dataclass
class Table:
    """One sheet. `rows[i]` is its row i+1, and all rows are equally long."""

    name: str
    rows: list[list[str]]
    hidden: bool = False
    notes: list[str] = field(default_factory=list)  # cell comments, text boxes and the like
    pictures: list[tuple[str, bytes]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_tables(data: bytes, name: str, *, exact: bool = False) -> list[Table]:
    """Every sheet of a CSV, TSV, text, xlsx, xls or ods file, which may be gzipped.

    Numbers are as the sheet shows them or, with `exact`, as it stores them. Dates are ISO 8601.
    """
    with reading(name):
        data, inner_name = unwrap(data, name)
        kind = detect(data, inner_name)
        return read_kind("delimited" if kind == "text" else kind, data, inner_name, exact=exact)


def comment_note(cell: str, words: str) -> str:
    return markup.paragraph(f"Comment on {cell}: {words}")


def read_kind(kind: str, data: bytes, name: str, *, exact: bool) -> list[Table]:
    if kind not in TABLE_KINDS:
        raise ConversionError("it is not a table. Save it as CSV, TSV, xlsx, xls or ods.")
    sheets: Iterable[Table] = import_module(f"raw_converters.{kind}").read(data, name, exact)
    tables, cells = [], 0
    for table in sheets:
        while table.rows and not any(table.rows[-1]):
            table.rows.pop()
        width = max(map(len, table.rows), default=0)
        cells += width * len(table.rows)
        limits.check_cells(cells)
        for row in table.rows:
            row.extend([""] * (width - len(row)))
        tables.append(table)
    return tables
