"""The plan of a merge as a file that a person or an agent edits: a table, YAML or JSON."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from biookf.merge.decisions import Decision, read_decision
from biookf.merge.matching import Match
from biookf.model import yaml_in, yaml_out
from biookf.model.errors import InvalidInput, NotFound
from raw_converters import ConversionError
from raw_converters.decoding import decode
from raw_converters.tables import read_tables

_NEEDED = ("decision", "secondary", "main")
_COLUMNS = (*_NEEDED, "type", "reason")
_HEADER = "# Set each decision to `join` or `apart`. A `?` leaves the two apart for now.\n"
_FORMULA = "[=+@-]"


def render(matches: list[Match], path: Path) -> bytes:
    """In the format that the file's suffix names; TSV if it names none."""
    rows = [[getattr(match, column) for column in _COLUMNS] for match in matches]
    entries = {"matches": [dict(zip(_COLUMNS, row, strict=True)) for row in rows]}
    suffix = path.suffix.lower()
    if suffix == ".json":
        return json.dumps(entries, indent=2, ensure_ascii=False).encode() + b"\n"
    if suffix in (".yaml", ".yml"):
        return (_HEADER + yaml_out.dump(entries)).encode()
    if suffix == ".xlsx":
        return _workbook([_COLUMNS, *rows])
    # Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
    separator, encoding = (",", "utf-8-sig") if suffix == ".csv" else ("\t", "utf-8")
    return delimited([_COLUMNS, *rows], separator).encode(encoding)


def delimited(rows: Iterable[Sequence[str]], separator: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator="\n")
    writer.writerows([re.sub(f"^(?={_FORMULA})", "'", cell) for cell in row] for row in rows)
    return out.getvalue()


def read(path: Path) -> list[Decision]:
    if not path.is_file():
        raise NotFound(f"{path} does not exist. With --dry-run, `bokf merge` writes the plan.")
    try:
        listed = path.suffix.lower() in (".json", ".yaml", ".yml")
        rows = _entries(path) if listed else _rows(path)
    except yaml_in.YamlError as error:
        raise InvalidInput(f"{path}:{error.line}: {error}. Mend the plan there.") from None
    except ConversionError as error:
        raise InvalidInput(str(error) if path.name in str(error) else f"{path}: {error}") from None
    return [read_decision(row, f"{path}, {place}") for place, row in rows]


def _entries(path: Path) -> list[tuple[str, Any]]:
    """JSON is YAML too."""
    data = yaml_in.load_leniently(decode(path.read_bytes()))[0]
    entries = data.get("matches") if isinstance(data, dict) else data
    if not isinstance(entries, list):
        raise InvalidInput(f"{path} is no plan: it should hold a list under `matches`.")
    return [(f"entry {number}", entry) for number, entry in enumerate(entries, 1)]


def _rows(path: Path) -> list[tuple[str, Any]]:
    found: list[tuple[str, Any]] = []
    headed = False
    for table in read_tables(path.read_bytes(), path.name, exact=True):
        header: list[str] = []
        for number, row in enumerate(table.rows, 1):
            cells = [re.sub(f"^'(?={_FORMULA})", "", cell.strip()) for cell in row]
            if set(_NEEDED) <= set(lowered := [cell.lower() for cell in cells]):
                header, headed = lowered, True
                if twice := [name for name in _NEEDED if header.count(name) > 1]:
                    raise InvalidInput(f"{path} has the column `{twice[0]}` twice. Keep one.")
            elif header and any(cells):
                found.append((f"row {number}", dict(zip(header, cells, strict=True))))
    if not headed:
        raise InvalidInput(f"{path} is no plan: it needs the columns {', '.join(_NEEDED)}.")
    return found


def _workbook(rows: list[Sequence[str]]) -> bytes:
    from openpyxl import Workbook

    book, out = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append(list(row))
    for cells in sheet.iter_rows():
        for cell in cells:
            cell.data_type, cell.number_format = "s", "@"  # neither formulas nor dates
    for column, width in zip("ABCDE", (10, 40, 40, 18, 80), strict=True):
        sheet.column_dimensions[column].width = width
    book.save(out)
    return out.getvalue()
