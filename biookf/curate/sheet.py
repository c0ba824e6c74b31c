"""Read a sheet of claims, from a table or from YAML or JSON, as people save them."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from biookf.model import vocabulary as vocab
from biookf.model import yaml_in
from biookf.model.errors import InvalidInput, NotFound
from raw_converters import ConversionError
from raw_converters.decoding import decode
from raw_converters.tables import read_tables

ENDS = ("subject", "object")
END_KEYS = ("type", "xref", "synonyms", "subtype", "description", "taxon")
REQUIRED = ("subject", "predicate", "object")
COLUMNS = (
    *ENDS,
    *(f"{end}_{key}" for end in ENDS for key in END_KEYS),
    *vocab.EDGE_KEYS,
    *vocab.QUALIFIERS,
    "negated",
)
MAX_SHEET_BYTES = 200 * 2**20
_HEADER_WITHIN = 50


class Row(NamedTuple):
    """`number` is the row as a spreadsheet shows it, the line, or the place in a list."""

    number: int
    values: Any
    sheet: str = ""


def read_sheet(path: Path) -> list[Row]:
    if not path.is_file():
        raise NotFound(f"{path} does not exist. Check the path of the claims sheet.")
    if path.stat().st_size > MAX_SHEET_BYTES:
        raise InvalidInput(f"{path} is larger than {MAX_SHEET_BYTES // 2**20} MiB. Split it.")
    try:
        return list(_rows(path.read_bytes(), path.name))
    except yaml_in.YamlError as error:
        raise InvalidInput(f"{path}:{error.line}: {error}. Mend the file there.") from None
    except ConversionError as error:
        raise InvalidInput(str(error) if path.name in str(error) else f"{path}: {error}") from None


@cache
def column(heading: str) -> str:
    """Our name for a heading such as `Subject Type` or `P-value`; an unknown one is kept."""
    name = heading.strip().removeprefix("qualifiers.")
    return vocab.edge_key(name) or vocab.respell(name, COLUMNS)


def _rows(data: bytes, name: str) -> Iterator[Row]:
    suffix = PurePath(name).suffix.lower()
    if suffix in (".jsonl", ".ndjson"):
        lines = enumerate(re.split(r"\r\n?|\n", decode(data)), 1)
        return (Row(number, _json(line, number)) for number, line in lines if line.strip())
    if suffix in (".json", ".yaml", ".yml"):
        text = decode(data)
        return _listed(
            _json(text, 1) if suffix == ".json" else yaml_in.load_leniently(text)[0], name
        )
    return _tabled(data, name)


def _json(text: str, first_line: int) -> Any:
    try:
        return json.loads(text, parse_float=_as_typed, parse_constant=str, object_pairs_hook=_once)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise yaml_in.YamlError(f"it is not valid JSON ({error.msg.lower()})", line) from None
    except KeyError as error:
        raise yaml_in.YamlError(f"an entry from here on has {error} twice", first_line) from None
    except (RecursionError, ValueError):
        raise yaml_in.YamlError(
            "it is nested too deeply, or has an endless number", first_line
        ) from None


def _as_typed(number: str) -> float | str:
    """A number that would read back otherwise stays text: it may be a name, like `2310009E13`."""
    return value if repr(value := float(number)) == number else number


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(entry := dict(pairs)) < len(pairs):
        raise KeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return entry


def _listed(data: Any, name: str) -> Iterator[Row]:
    if isinstance(data, dict) and isinstance(claims := data.get("claims"), list):
        # A column that stands beside the list, such as `source`, holds for all of it.
        shared = {key: value for key, value in data.items() if column(key) in COLUMNS}
        data = [_with_shared(claim, shared) for claim in claims] if shared else claims
    elif isinstance(data, dict):
        data = data.get("claims", [data])
    if not isinstance(data, list):
        raise InvalidInput(f"{name} holds no claims. It should be a list with one entry for each.")
    return (Row(number, values) for number, values in enumerate(data, 1))


def _with_shared(claim: Any, shared: dict[str, Any]) -> Any:
    if not isinstance(claim, dict):
        return claim
    own = set(map(column, claim))
    return claim | {key: value for key, value in shared.items() if column(key) not in own}


def _tabled(data: bytes, name: str) -> Iterator[Row]:
    sheets = [(table, _header(table.rows)) for table in read_tables(data, name, exact=True)]
    usable = [(table, at) for table, at in sheets if len(_required_in(table.rows, at)) == 3]
    for table, at in sheets:
        # A workbook may have a sheet of notes, but one that half looks like claims is a mistake.
        present = _required_in(table.rows, at)
        if len(present) == 2 or not usable:
            lacking = ", ".join(f"`{key}`" for key in REQUIRED if key not in present)
            place = f"{name}, sheet {table.name}," if len(sheets) > 1 else name
            raise InvalidInput(f"{place} has no column {lacking}. See `bokf add --help`.")
    for table, at in usable:
        headings = [column(cell) for cell in table.rows[at]]
        if twice := [key for key in headings if key and headings.count(key) > 1]:
            raise InvalidInput(f"{name} has the column `{twice[0]}` twice. Keep one.")
        for number, cells in enumerate(table.rows[at + 1 :], at + 2):
            if any(cell.strip() for cell in cells) and cells != table.rows[at]:
                yield Row(number, _values(headings, cells), table.name if len(usable) > 1 else "")


def _values(headings: list[str], cells: list[str]) -> dict[str, str]:
    """A cell under no heading is kept under the empty key, for the row to be refused."""
    padded = headings + [""] * (len(cells) - len(headings))
    # An apostrophe is how a spreadsheet is told that a cell is no formula.
    texts = (re.sub(r"^'(?=[=+@-])", "", cell.strip()) for cell in cells)
    return {heading: text for heading, text in zip(padded, texts, strict=False) if text}


def _header(rows: list[list[str]]) -> int:
    return max(
        range(min(len(rows), _HEADER_WITHIN) or 1), key=lambda at: len(_required_in(rows, at))
    )


def _required_in(rows: list[list[str]], at: int) -> set[str]:
    return set(map(column, rows[at])) & set(REQUIRED) if rows else set()
