"""Excel 97-2003 workbooks."""

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import xlrd
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH
from xlrd.biffh import XLRDError

from raw_converters import markup
from raw_converters.document import ConversionError
from raw_converters.failures import ENCRYPTED
from raw_converters.number_formats import show
from raw_converters.symbol_fonts import symbols
from raw_converters.tables import Table, comment_note


def read(data: bytes, name: str, exact: bool) -> Iterator[Table]:
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except XLRDError as error:
        if "encrypted" in str(error):
            raise ConversionError(ENCRYPTED) from error
        raise
    for sheet in book.sheets():
        rows = [
            [_cell(sheet, row, column, exact) for column in range(sheet.row_len(row))]
            for row in range(sheet.nrows)
        ]
        notes = [
            comment_note(xlrd.cellname(*place), note.text)
            for place, note in sorted(sheet.cell_note_map.items())
        ]
        yield Table(sheet.name, rows, hidden=bool(sheet.visibility), notes=notes)


def _cell(sheet: Any, row: int, column: int, exact: bool) -> str:
    book, cell = sheet.book, sheet.cell(row, column)
    if cell.value == "":
        return ""
    style = book.xf_list[cell.xf_index]
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        known = book.format_map.get(style.format_key)
        code = (known and known.format_str) or ("d" if cell.ctype == xlrd.XL_CELL_DATE else "")
        return show(cell.value, code, MAC_EPOCH if book.datemode else WINDOWS_EPOCH, exact)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    changes = sheet.rich_text_runlist_map.get((row, column), [])
    starts = [(0, style.font_index), *changes, (len(cell.value), 0)]
    return markup.join_runs(
        _run(cell.value[start:end], book.font_list[font])
        for (start, font), (end, _) in pairwise(starts)
    ).strip()


def _run(words: str, font: Any) -> tuple[str, str]:
    style = "strike" if font.struck_out else {1: "sup", 2: "sub"}.get(font.escapement, "")
    return style, symbols(words, font.name)
