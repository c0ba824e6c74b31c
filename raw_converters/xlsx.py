"""Excel workbooks, read a row at a time."""

import io
import warnings
from collections.abc import Iterator
from datetime import date, time
from typing import Any
from zipfile import ZipFile

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.packaging.relationship import get_dependents
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from raw_converters import drawings, limits, markup
from raw_converters.document import ConversionError
from raw_converters.elements import attribute, find_all, parse, text
from raw_converters.number_formats import show
from raw_converters.symbol_fonts import symbols
from raw_converters.tables import Table, comment_note


class _Parser(WorkSheetParser):
    """openpyxl's streaming parser. Its read-only sheets drop links and uncomputed formulas."""

    uncomputed = 0

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        formula = element.findtext(FORMULA_TAG) if cell["value"] is None else None
        if formula is not None and element.get("t") != "str":  # There, the result is empty text.
            cell["value"] = f"={formula or '…'}"  # A shared formula is spelled out only once.
            self.uncomputed += 1
        return cell


def read(data: bytes, name: str, exact: bool) -> Iterator[Table]:
    reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False, rich_text=True)
    with warnings.catch_warnings(action="ignore"):  # They concern what saving would lose.
        reader.read()
        sheets = list(reader.parser.find_sheets())
        tables = [_table(reader, sheet, part.target, exact) for sheet, part in sheets]
    if not tables:
        raise ConversionError("it has no sheet that can be read. Save it as an ordinary xlsx.")
    yield from tables


def _table(reader: Any, sheet: Any, part: str, exact: bool) -> Table:
    table = Table(sheet.name, [], hidden=sheet.state != "visible")
    related = _related(reader.archive, part)
    with reader.archive.open(part) as source:
        parser = _Parser(source, reader.shared_strings, data_only=True, rich_text=True)
        _read_rows(parser, reader.wb[sheet.name], table.rows, exact)
    if parser.uncomputed:
        table.warnings.append(
            f"Sheet {sheet.name} has formulas that were never computed, shown as typed. "
            "Open the file and save it to get their values."
        )
    for link in [] if exact else parser.hyperlinks.hyperlink:
        row, column = coordinate_to_tuple(link.ref.partition(":")[0])
        if link.id in related and row <= len(table.rows) and column <= len(table.rows[row - 1]):
            cells = table.rows[row - 1]
            cells[column - 1] = markup.link(cells[column - 1], related[link.id][1])
    for kind, target in related.values():
        _read_attachment(reader.archive, kind, target, table)
    return table


def _read_rows(parser: Any, sheet: Any, rows: list[list[str]], exact: bool) -> None:
    looks: dict[int, tuple[str, bool]] = {}
    width, epoch = 1, sheet.parent.epoch
    for number, cells in parser.parse():
        parser.row_dimensions.clear()  # It would grow by a dictionary for each row.
        row: list[str] = []
        for cell in cells:
            if (stored := cell["value"]) is None:
                continue
            if (style := cell["style_id"]) not in looks:
                looks[style] = _look(ReadOnlyCell(sheet, 1, 1, None, style_id=style))
            code, struck = looks[style]
            is_number = type(stored) in (int, float)
            shown = show(stored, code, epoch, exact) if is_number else _words(stored)
            if struck and not exact:
                shown = markup.styled("strike", shown)
            row += [""] * (cell["column"] - 1 - len(row))
            row.append(shown)
        if row:
            width = max(width, len(row))
            limits.check_cells(number * width)
            rows += [[] for _ in range(number - 1 - len(rows))]
            rows.append(row)


def _look(cell: Any) -> tuple[str, bool]:
    """A cell's number format, and whether it is struck out."""
    try:
        return cell.number_format, bool(cell.font.strike)
    except IndexError:  # Some programs write styles that they never define.
        return "General", False


def _words(stored: object) -> str:
    if isinstance(stored, str):
        return (unescape(stored) if "_x" in stored else stored).strip()
    if isinstance(stored, CellRichText):
        return _words(markup.join_runs(map(_run, stored)))
    if isinstance(stored, date | time):
        return str(stored).removesuffix(" 00:00:00")
    return str(stored).upper()


def _run(run: str | TextBlock) -> tuple[str, str]:
    if isinstance(run, str):
        return "", run
    style = "strike" if run.font.strike else (run.font.vertAlign or "")[:3]
    return style, symbols(run.text, run.font.rFont or "")


def _related(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The (kind, target) of each relationship of a part, by id."""
    folder, _, file = part.rpartition("/")
    path = f"{folder}/_rels/{file}.rels"
    found: Any = get_dependents(archive, path) if path in archive.NameToInfo else []
    return {each.Id: (each.Type.rpartition("/")[2], each.Target) for each in found}


def _read_attachment(archive: ZipFile, kind: str, part: str, table: Table) -> None:
    if part not in archive.NameToInfo:
        return
    if kind == "comments":
        for comment in find_all(parse(archive.read(part)), ".//comment"):
            # A threaded comment is repeated here, after a notice for older versions of Excel.
            words = text(comment).split("\n\nComment:\n", 1)[-1]
            table.notes.append(comment_note(attribute(comment, "ref"), words))
    elif kind == "drawing":
        boxes = find_all(parse(archive.read(part)), ".//txBody")
        table.notes += [markup.paragraph(drawings.body_text(box)) for box in boxes]
        for inner_kind, target in _related(archive, part).values():
            if inner_kind != "drawing":
                _read_attachment(archive, inner_kind, target, table)
    elif kind in ("chart", "chartEx"):
        table.notes += drawings.chart(parse(archive.read(part)))
    elif kind == "diagramData":
        table.notes.append(drawings.diagram(parse(archive.read(part))))
    elif kind == "image":
        table.pictures.append((part, archive.read(part)))
