"""A map file: how the rows of a table become claims."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any

from biookf.curate.sheet import COLUMNS, REQUIRED, column
from biookf.model import vocabulary as vocab
from biookf.model import yaml_in
from biookf.model.errors import InvalidInput, NotFound
from biookf.model.records import as_text, as_texts
from raw_converters import ConversionError
from raw_converters.decoding import decode

#: What tables write in a cell that has no value.
NO_VALUE = frozenset(
    ("", "na", "n/a", "nan", "null", "none", "nd", "-", "–", "—", ".", "#n/a", "#div/0!", "#num!")
)
PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_KEYS = ("sheet", "columns", "constants", "where", "split")
_OURS = ("supporting_text", "primary_source")
_CONDITION = re.compile(
    r"(?P<column>.+?)(?:\s*(?P<sign><=|>=|!=|==|[<>=≤≥≠])\s*"
    r"|\s+(?P<word>(?:not )?in)\s+(?=\[))(?P<value>.+)"
)
_SIGNS = {"≤": "<=", "≥": ">=", "≠": "not in", "!=": "not in", "=": "in", "==": "in"}
_ORDER: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass
class Condition:
    column: str
    sign: str
    values: list[str]

    def holds(self, cell: str) -> bool:
        """Raises ValueError if it needs a number, and the cell has other text."""
        if self.sign not in _ORDER:
            return any(_same(cell, value) for value in self.values) == (self.sign == "in")
        if cell.lower() in NO_VALUE:
            return False
        # "<0.001" is under 0.001 too.
        lean = cell.startswith(">") - cell.startswith("<")
        value = _number(cell.lstrip("<>≤≥= "))
        return _ORDER[self.sign]((value, lean), (_number(self.values[0]), 0))


@dataclass
class TableMap:
    """`columns` has, for each key of a claim, a column's name or a text with `{column}` in it."""

    name: str
    sheet: str
    columns: dict[str, str]
    constants: dict[str, Any]
    where: list[Condition]
    #: The separator of each column whose cells are lists.
    split: dict[str, str]

    def read_by(self, key: str) -> list[str]:
        return PLACEHOLDER.findall(self.columns[key]) or [self.columns[key]]

    @property
    def wanted(self) -> list[str]:
        """Every column that the map names."""
        mapped = [name for key in self.columns for name in self.read_by(key)]
        return list(dict.fromkeys([*mapped, *(c.column for c in self.where), *self.split]))


def read_map(path: Path) -> TableMap:
    if not path.is_file():
        raise NotFound(f"{path} does not exist. Check the path of the map.")
    try:
        # To YAML, a bar that ends a line opens a block of text; here it is a separator.
        data = yaml_in.load(re.sub(r"(?m): +\| *$", ': "|"', decode(path.read_bytes())))
    except yaml_in.YamlError as error:
        raise InvalidInput(f"{path}:{error.line}: {error}. Mend the file there.") from None
    except ConversionError as error:
        raise InvalidInput(f"{path}: {error}") from None
    if not isinstance(data, dict):
        raise InvalidInput(f"{path} is no map. See `bokf add --help` for an example.")
    for key in data.keys() - _KEYS:
        raise InvalidInput(f"{path}: `{key}` is unknown. A map has {', '.join(_KEYS)}.")
    columns, constants, split = (_section(path, data, k) for k in ("columns", "constants", "split"))
    columns, constants = _claim_keys(path, columns), _claim_keys(path, constants)
    for key in columns.keys() & constants.keys():
        raise InvalidInput(f"{path}: `{key}` is under both columns and constants. Keep one.")
    for key in (key for key in REQUIRED if key not in columns | constants):
        raise InvalidInput(f"{path} gives no `{key}`. Put it under columns or constants.")
    for key, value in (*columns.items(), *split.items()):
        if isinstance(value, dict | list):
            raise InvalidInput(f"{path}: `{key}` must be text. Put quotes around it.")
    return TableMap(
        str(path),
        as_text(data.get("sheet")),
        {key: as_text(value) for key, value in columns.items()},
        constants,
        [_condition(path, text) for text in as_texts(data.get("where"))],
        {name: str(separator) for name, separator in split.items()},
    )


def _section(path: Path, data: dict[str, Any], name: str) -> dict[str, Any]:
    section = data.get(name) or {}
    if not isinstance(section, dict):
        raise InvalidInput(f"{path}: `{name}` must hold lines of `key: value`.")
    for key in (key for key, value in section.items() if value in (None, "")):
        raise InvalidInput(f"{path}: `{key}` has no value. Give one, in quotes if it is a sign.")
    return section


def _claim_keys(path: Path, section: dict[str, Any]) -> dict[str, Any]:
    keys = {column(key): value for key, value in section.items()}
    for key in keys:
        if key in _OURS:
            raise InvalidInput(f"{path}: remove `{key}`. The table is the source, a row the quote.")
        if key not in COLUMNS and (meant := vocab.suggest(key, COLUMNS, cutoff=0.88)):
            raise InvalidInput(f"{path}: `{key}` is no key of a claim. Did you mean `{meant}`?")
    return keys


def _condition(path: Path, text: str) -> Condition:
    remedy = "Write one like `p < 0.05` or `tissue in [liver, lung]`; a list of them must all hold."
    if not (found := _CONDITION.fullmatch(text)):
        raise InvalidInput(f"{path}: `{text}` is no condition. {remedy}")
    values = found["value"].strip("[]").split(",") if found["word"] else [found["value"]]
    sign = found["word"] or _SIGNS.get(found["sign"], found["sign"])
    condition = Condition(_bare(found["column"]), sign, list(map(_bare, values)))
    try:
        condition.holds("0")
    except ValueError:
        raise InvalidInput(f"{path}: `{text}` does not compare with a number. {remedy}") from None
    return condition


def _bare(text: str) -> str:
    return text.strip().strip("\"'`")


def _same(cell: str, value: str) -> bool:
    try:
        return cell.casefold() == value.casefold() or _number(cell) == _number(value)
    except ValueError:
        return False


def _number(text: str) -> Decimal:
    """Exact, since a p-value may be too small for a float."""
    if re.fullmatch(r"[-−]?[1-9]\d{0,2},\d{3}", text):
        raise ValueError("may have a decimal comma or a thousands mark")
    plain = re.sub(r"\s?[x×]\s?10\^?(?:<sup>)?([-−]?\d+)(?:</sup>)?", r"e\1", text)
    plain = plain.replace(",", "" if "." in plain or plain.count(",") > 1 else ".")
    try:
        number = Decimal(plain.replace("−", "-").replace("·", "."))
    except InvalidOperation:
        raise ValueError("is no number") from None
    if number.is_nan():
        raise ValueError("is no number")
    return number
