"""Excel workbooks.

openpyxl reads the workbook's structure and styles. Strings and cells are streamed from the XML,
which is several times faster, and keeps the comments, links and uncomputed formulas that its
read-only mode drops.
"""

import io
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.packaging.relationship import get_dependents
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import column_index_from_string, coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from raw_converters import drawings, limits, markup
from raw_converters.document import ConversionError
from raw_converters.elements import Element, attribute, find, find_all, parse, stream, text, value
from raw_converters.number_formats import show
from raw_converters.symbol_fonts import symbols
from raw_converters.tables import Table, comment_note

_STRING, _TEXT, _RUN, _ROW, _CELL, _VALUE, _FORMULA, _INLINE, _LINK = (
    f"{{{SHEET_MAIN_NS}}}{name}"
    for name in ("si", "t", "r", "row", "c", "v", "f", "is", "hyperlink")
)


class _Workbook(ExcelReader):
    def read_strings(self) -> None:
        reader: Any = self
        self.strings: list[str] = []
        if part := reader.package.find(SHARED_STRINGS):
            with self.archive.open(part.PartName.lstrip("/")) as source:
                self.strings += map(_words, stream(source, _STRING))


def read(data: bytes, name: str, exact: bool) -> Iterator[Table]:
    book: Any = _Workbook(io.BytesIO(data), read_only=True, keep_links=False)
    with warnings.catch_warnings(action="ignore"):  # They concern what saving would lose.
        book.read()
        sheets = list(book.parser.find_sheets())
    if not sheets:
        raise ConversionError("it has no sheet that can be read. Save it as an ordinary xlsx.")
    for sheet, part in sheets:
        table = Table(sheet.name, [], hidden=sheet.state != "visible")
        _Sheet(book, table, exact).read(part.target)
        yield table


class _Sheet:
    """Fills a table from the part that holds its sheet."""

    def __init__(self, book: Any, table: Table, exact: bool) -> None:
        self._book, self._table, self._exact = book, table, exact
        self._looks: dict[str, tuple[str, bool]] = {}
        self._epoch = book.wb.epoch

    def read(self, part: str) -> None:
        related, rows = _related(self._book.archive, part), self._table.rows
        number = width = 0
        with self._book.archive.open(part) as source:
            for element in stream(source, _ROW, _LINK):
                if element.tag == _LINK:
                    _, address = related.get(attribute(element, "id"), ("", ""))
                    self._link(attribute(element, "ref"), address)
                    continue
                number = int(element.get("r", number + 1))
                if row := self._row(element):
                    width = max(width, len(row))
                    limits.check_cells(number * width)
                    rows += [[] for _ in range(number - 1 - len(rows))]
                    rows.append(row)
        for kind, target in related.values():
            _read_attachment(self._book.archive, kind, target, self._table)

    def _row(self, element: Element) -> list[str]:
        row: list[str] = []
        column = 0
        for cell in element.iterchildren(_CELL):
            place = cell.get("r")
            column = column_index_from_string(place.rstrip("0123456789")) if place else column + 1
            if len(cell) and (shown := self._cell(cell)):
                row += [""] * (column - 1 - len(row))
                row.append(shown)
        return row

    def _cell(self, cell: Element) -> str:
        parts = {child.tag: child for child in cell}
        stored = (parts[_VALUE].text or "").strip() if _VALUE in parts else ""
        kind = cell.get("t", "n")
        code, struck = self._look(cell.get("s", "0"))
        if _INLINE in parts:
            shown = _words(parts[_INLINE])
        elif not stored:
            # A formula of the kind `str` has been computed: its result is empty text.
            return self._uncomputed(parts[_FORMULA]) if _FORMULA in parts and kind != "str" else ""
        elif kind == "s":
            shown = self._book.strings[int(stored)]
        elif kind == "n":
            number = int(stored) if stored.isdecimal() else float(stored)
            shown = show(number, code, self._epoch, self._exact)
        elif kind == "b":
            shown = "FALSE" if stored == "0" else "TRUE"
        else:
            shown = stored.removesuffix("T00:00:00") if kind == "d" else unescape(stored)
        return markup.styled("strike", shown) if struck and not self._exact else shown

    def _look(self, style: str) -> tuple[str, bool]:
        """A style's number format, and whether it strikes the cell out."""
        if style not in self._looks:
            cell: Any = ReadOnlyCell(self._book.wb[self._table.name], 1, 1, None, "n", int(style))
            try:
                self._looks[style] = cell.number_format, bool(cell.font.strike)
            except IndexError:  # Some programs use styles that they never define.
                self._looks[style] = "General", False
        return self._looks[style]

    def _uncomputed(self, formula: Element) -> str:
        self._table.warnings[:] = [
            f"Sheet {self._table.name} has formulas that were never computed, shown as typed. "
            "Open the file and save it to get their values."
        ]
        return f"={formula.text or '…'}"  # A shared formula is spelled out only once.

    def _link(self, place: str, address: str) -> None:
        number, column = coordinate_to_tuple(place.partition(":")[0])
        row = self._table.rows[number - 1] if number <= len(self._table.rows) else []
        if column <= len(row) and not self._exact:
            row[column - 1] = markup.link(row[column - 1], address)


def _words(string: Element) -> str:
    """A string, which may be in runs of several styles."""
    if len(string) == 1 and string[0].tag == _TEXT:
        words = string[0].text or ""
    else:
        words = string.findtext(_TEXT, "") + markup.join_runs(map(_run, string.iterchildren(_RUN)))
    return (unescape(words) if "_x" in words else words).strip()


def _run(run: Element) -> tuple[str, str]:
    struck = find(run, "rPr/strike") is not None and value(run, "rPr/strike") not in ("0", "false")
    style = "strike" if struck else value(run, "rPr/vertAlign")[:3]
    return style, symbols(run.findtext(_TEXT, ""), value(run, "rPr/rFont"))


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
