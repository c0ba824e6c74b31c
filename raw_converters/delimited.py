"""CSV and TSV, whichever separator they use."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath
from typing import TYPE_CHECKING

from raw_converters import limits
from raw_converters.decoding import decode
from raw_converters.detection import extension
from raw_converters.document import ConversionError
from raw_converters.tables import Table

if TYPE_CHECKING:
    from _csv import Reader

_SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 500
_DECLARATION = re.compile(r'(?i)"?sep=([^\w\n])"?[\t;,|]*\n')  # Excel's, which it does not show
_DECIMAL_COMMA = re.compile(r"[-+<>]?[\d.]+,\d+(?:[eE][-+]?\d+)?%?")
_TORN = re.compile(r'[\t;,]"')  # the start of a quoted cell, within a cell
_MISREAD = re.compile(r'[\t;|"]|,(?! )')

csv.field_size_limit(limits.MAX_FILE_BYTES)  # The default is shorter than a gene's sequence.


def read(data: bytes, name: str, exact: bool) -> Iterator[Table]:
    text = decode(data)
    declared = _DECLARATION.match(text)
    lines = text[declared.end() if declared else 0 :].split("\n")
    usual = "," if extension(name) == "csv" else "\t"
    separator = _choose_separator(lines, declared[1] if declared else usual)
    limits.check_cells(len(lines) + text.count(separator))
    del text
    rows = [[cell.strip() for cell in row] for row in _rows(lines, separator)]
    yield Table(PurePath(name).stem, rows)


def _reader(lines: list[str], separator: str, strict: bool = False) -> "Reader":
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    reader = _reader(lines, separator, strict=True)
    while (start := reader.line_num) < len(lines):
        try:
            yield next(reader)
        except csv.Error as error:
            if separator == "\t":  # Most programs write TSV unquoted, so a quote is just text.
                yield from (line.split("\t") for line in lines[start : reader.line_num])
            elif reader.line_num == start + 1 and lines[start].count('"') % 2 == 0:
                yield next(_reader([lines[start]], separator))
            else:
                raise ConversionError(
                    f"line {start + 1} opens a quotation mark that is not closed. "
                    "Close it, and double any quotation mark inside the cell."
                ) from error


def _choose_separator(lines: list[str], usual: str) -> str:
    sample = list(islice(filter(str.strip, lines), _SAMPLE_ROWS))
    fits = {separator: _fit(sample, separator) for separator in usual + _SEPARATORS}
    return max(fits, key=fits.__getitem__)


def _fit(sample: list[str], separator: str) -> tuple[float, float]:
    """How well a separator splits the lines: into rows of one width, then into clean cells."""
    rows = list(_reader(sample, separator))
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0, 0
    below_titles = rows[rows.index(split[0]) :]
    if 2 * len(split) <= len(below_titles) and len(split) < 3:
        return 0, 0  # Punctuation in a title, or in a file of one column.
    # Rows typed by hand may stop short of the header's last columns.
    within_header = sum(len(row) <= len(split[0]) for row in split)
    alike = max(within_header, *Counter(map(len, split)).values())
    unsplit = len(below_titles) - len(split)
    torn = sum(any(_TORN.search(cell) for cell in row) for row in rows)
    cells = [cell for row in split for cell in row]
    misread = sum(bool(_MISREAD.search(c)) and not _DECIMAL_COMMA.fullmatch(c) for c in cells)
    regular = (len(split) + alike - unsplit - torn / 2) / len(rows)
    return regular - misread / len(cells) / 2, len(split[0])
