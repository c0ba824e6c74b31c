"""Turn a table's rows into those of a claims sheet, each quoting the row that it came from."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from biookf.curate.sheet import ENDS, Row
from biookf.curate.table_map import NO_VALUE, PLACEHOLDER, TableMap
from biookf.evidence.quote import FEWEST_WORDS, word_count
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput, NotFound
from raw_converters import ConversionError, markup
from raw_converters.tables import Table, read_tables

MAX_CLAIMS = 1_000_000
_HEADER_WITHIN = 100
# A longer list is quoted by the one item, or a row of n items would be stored n times over.
_LONGEST_QUOTED_LIST = 80
_LISTS = ("_xref", "_synonyms", "publications")


class Mapped(NamedTuple):
    rows: list[Row]
    #: How many rows the table has, and how many of them met the filter.
    read: int
    kept: int


def map_table(path: Path, table_map: TableMap) -> Mapped:
    """Claims take a workbook's numbers as it shows them, as its quotes do. The filter takes them as
    they are stored."""
    if not path.is_file():
        raise NotFound(f"{path} does not exist. Check the path of the table.")
    try:
        shown, stored = (read_tables(path.read_bytes(), path.name, exact=e) for e in (False, True))
    except ConversionError as error:
        raise InvalidInput(str(error)) from None
    number, start, index = _find_header(shown, table_map, path.name)
    table, mapper = shown[number], _Mapper(table_map, index)
    rows: list[Row] = []
    read = kept = 0
    pairs = zip(table.rows[start + 1 :], stored[number].rows[start + 1 :], strict=True)
    for line, (cells, exact) in enumerate(pairs, start + 2):
        if not any(cells) or cells == table.rows[start]:
            continue
        read += 1
        place = f"{path.name}, row {line}"
        if mapper.keeps(exact, place):
            kept += 1
            sheet = table.name if len(shown) > 1 else ""
            rows += (Row(line, values, sheet) for values in mapper.claims(cells, place))
        if len(rows) > MAX_CLAIMS:
            raise InvalidInput(f"{path} gives more than {MAX_CLAIMS:,} claims. Filter its rows.")
    return Mapped(rows, read, kept)


def _find_header(
    tables: list[Table], table_map: TableMap, name: str
) -> tuple[int, int, dict[str, int]]:
    """The sheet and row that have the map's columns, and the place of each column."""
    sheets = [n for n, t in enumerate(tables) if table_map.sheet.lower() in ("", t.name.lower())]
    if not (sheets := sheets if len(tables) > 1 else [0]):
        names = ", ".join(table.name for table in tables)
        raise InvalidInput(f"{name} has no sheet `{table_map.sheet}`. It has {names}.")
    wanted, headers = table_map.wanted, []
    for number in sheets:
        rows = enumerate(tables[number].rows[:_HEADER_WITHIN] or [[]])
        found = [(_places(wanted, row), at, row) for at, row in rows]
        headers.append((number, *max(found, key=lambda header: len(header[0]))))
    number, places, at, row = max(headers, key=lambda header: len(header[1]))
    for lacking in (column for column in wanted if column not in places):
        columns = ", ".join(filter(None, row))[:400]
        raise InvalidInput(
            f"{name} has no column `{lacking}`, which {table_map.name} names. A fixed value goes "
            f"under constants. Its columns are: {columns}."
        )
    if len(both := [tables[h[0]].name for h in headers if len(h[1]) == len(wanted)]) > 1:
        raise InvalidInput(f"{name} has those columns in {' and '.join(both)}. Give `sheet:`.")
    for twice in (column for column in wanted if row.count(row[places[column]]) > 1):
        raise InvalidInput(f"{name} has the column `{twice}` twice. Rename one.")
    return number, at, places


def _places(wanted: list[str], row: list[str]) -> dict[str, int]:
    spelled = {name: name if name in row else vocab.respell(name, row) for name in wanted}
    return {name: row.index(heading) for name, heading in spelled.items() if heading in row}


class _Mapper:
    def __init__(self, table_map: TableMap, index: dict[str, int]) -> None:
        self.map, self.index = table_map, index
        self.reads = {key: table_map.read_by(key) for key in table_map.columns}
        self.lists = {
            key: [n for n in ns if n in table_map.split] for key, ns in self.reads.items()
        }
        # A list of subjects or objects gives a claim for each. Lists about that end run beside it.
        axes = {end: list(self.lists[end]) for end in ENDS if self.lists.get(end)}
        for key, names in self.lists.items():
            end = key.partition("_")[0]
            if names and (end in axes or not key.endswith(_LISTS)):
                axis = axes[end] if end in axes else axes.setdefault(next(iter(axes), key), [])
                axis += [name for name in names if name not in axis]
        self.axes = list(axes.values())

    def keeps(self, cells: list[str], place: str) -> bool:
        for condition in self.map.where:
            cell = cells[self.index[condition.column]]
            try:
                if not condition.holds(cell):
                    return False
            except ValueError as error:
                raise InvalidInput(
                    f"{place}: `{cell}` in {condition.column} {error}. Mend the cell, or leave "
                    f"such rows out with `{condition.column} != {cell}` as the first condition."
                ) from None
        return True

    def claims(self, cells: list[str], place: str) -> Iterator[dict[str, Any]]:
        row = {name: cells[at] for name, at in self.index.items()}
        for chosen in product(*(self._items(axis, row, place) for axis in self.axes)):
            items = {name: item for picked in chosen for name, item in picked.items()}
            values = {key: self._value(key, row | items, items) for key in self.reads}
            yield self.map.constants | values | {"supporting_text": self._quote(cells, items)}

    def _split(self, name: str, row: dict[str, str]) -> list[str]:
        separator = self.map.split[name]
        return [item.strip() for item in row[name].removesuffix(separator).split(separator)]

    def _items(self, axis: list[str], row: dict[str, str], place: str) -> list[dict[str, str]]:
        lists = [self._split(name, row) for name in axis]
        if len(set(map(len, lists))) > 1:
            names = " and ".join(axis)
            raise InvalidInput(f"{place}: the lists in {names} differ in length. Mend the row.")
        return [dict(zip(axis, items, strict=True)) for items in zip(*lists, strict=True)]

    def _value(self, key: str, row: dict[str, str], items: dict[str, str]) -> Any:
        for name in (name for name in self.lists[key] if name not in items):
            texts = (self._text(key, row | {name: item}) for item in self._split(name, row))
            return list(filter(None, texts))
        return self._text(key, row)

    def _text(self, key: str, row: dict[str, str]) -> str:
        # As a name, NA may be sodium or neuraminidase.
        blank = ("",) if key in ENDS else NO_VALUE
        if any(row[name].lower() in blank for name in self.reads[key]):
            return ""
        template = self.map.columns[key]
        return row[template] if template in row else PLACEHOLDER.sub(lambda m: row[m[1]], template)

    def _quote(self, cells: list[str], items: dict[str, str]) -> str:
        quoted = list(cells)
        for name, item in items.items():
            if len(cells[self.index[name]]) > _LONGEST_QUOTED_LIST:
                quoted[self.index[name]] = f"... {item} ..."
        quote = " | ".join(map(markup.line, filter(None, quoted))).replace("... | ...", "...")
        # A row of two words is too short to count as a quote; its claim goes in without one.
        return (
            quote.removeprefix("... ").removesuffix(" ...")
            if word_count(quote) >= FEWEST_WORDS
            else ""
        )
