"""The rows of a table: which lines are one wrapped cell, and which cells stand side by side."""

from __future__ import annotations

import re
from itertools import pairwise
from math import inf
from statistics import median

from raw_converters.pdf.layout import Box, Cell, Line, rows_of
from raw_converters.pdf.rules import is_ruled

OPEN_END = re.compile(r"([-‐\xad,/±=(&]|\d[–;]|\b(of|and|or|in|to|for|with|the|by|at|per|vs\.?))$")
NUMBER = re.compile(r"[<>≤≥−–+-]? ?\d[\W\d]*")


def rows_from(columns: dict[Line, int], rules: list[Box]) -> list[list[Cell]]:
    """Arrange lines, whose columns are known, as rows of cells."""
    wraps = _Wraps(columns, rules)
    cells: list[Cell] = []
    latest: dict[int, Cell] = {}
    for row in wraps.rows:
        for line in row:
            cell = latest.get(columns[line])
            if cell and (cell[-1] in row or wraps.continues(cell, line)):
                cell.append(line)
            else:
                latest[columns[line]] = [line]
                cells.append(latest[columns[line]])
    grid = _align(cells, columns)
    if wraps.by_cell:
        _raise_spanning(grid)
    used = sorted(set(columns.values()))
    return [[row.get(column, []) for column in used] for row in grid if row]


class _Wraps:
    """Weighs rules, the file's order, spacing and wording to tell a wrapped line from a new row."""

    def __init__(self, columns: dict[Line, int], rules: list[Box]) -> None:
        self._columns, self._rules = columns, rules
        self.rows = rows_of(columns)
        self._row = {line: index for index, row in enumerate(self.rows) for line in row}
        self._written = sorted(columns, key=lambda line: (line.order, line.box.x0))
        self._place = {line: index for index, line in enumerate(self._written)}
        rightwards = sum(columns[b] > columns[a] for a, b in pairwise(self._written))
        #: The file holds the table row by row, not column by column.
        self.by_cell = rightwards >= 1.5 * len(set(columns.values())) or len(self.rows) < 4
        self._pitch, self._leading = self._spacing()
        ruled = sum(is_ruled(rules, a[-1].box, b[-1].box) for a, b in pairwise(self.rows))
        starts = sum(_has_numbers(row) and columns[row[0]] == 0 for row in self.rows)
        self._is_grid = ruled >= max(3, 0.8 * starts)
        shared = (line for row in self.rows if len(row) > 1 for line in row)
        self._edges = {columns[n]: n.box.x1 for n in sorted(shared, key=lambda n: n.box.x1)}

    def _spacing(self) -> tuple[float, float]:
        """The usual distance between rows, and that between the lines of a cell."""
        columns = self._columns
        steps = [
            row[0].baseline - above[0].baseline
            for above, row in pairwise(self.rows)
            if len(row) > 1 and columns[row[0]] == 0
        ]
        drops = [
            b.baseline - a.baseline
            for a, b in pairwise(self._written)
            if columns[a] == columns[b] and b.baseline - a.baseline > 0.95 * b.size
        ]
        return median(steps or [0]), min(drops, default=inf)

    def continues(self, cell: Cell, line: Line) -> bool:
        above = cell[-1]
        step = line.baseline - above.baseline
        if step > 3 * line.size or is_ruled(self._rules, above.box, line.box):
            return False
        written_next = self.by_cell and self._place[line] - self._place[above] == 1
        if written_next and self._is_mid_row(cell, line):
            return True
        index = self._row[line]
        if not written_next and len(self.rows[index]) > 1:
            return self._row[above] == index - 1 and self._whole_line_wraps(index, step)
        under_label = above.style.font != line.style.font or line.box.x0 > above.box.x0 + 2
        boxed = self._is_grid and step < 1.35 * line.size and not under_label
        return boxed or self._reads_on(above, line, step)

    def _is_mid_row(self, cell: Cell, line: Line) -> bool:
        """Whether the file came to this line before it had finished a row that begins higher up."""
        above, column, first = cell[-1], self._columns[line], self._place[cell[0]]
        rest = self._written[self._place[line] :]
        after = next((other for other in rest if self._columns[other] != column), line)
        rightwards = self._columns[after] > column
        if rightwards and after.baseline < line.baseline - 2:
            return True
        if not self._is_grid and line.baseline - above.baseline > 1.18 * self._leading:
            return False
        before = self._written[max(first - 2, 0) : first]
        if not before or self._columns[before[-1]] >= column:
            return False
        starts_row = rightwards and _is_level(after, line) and self._row[line] > 3
        if starts_row and not any(_is_level(other, line) for other in before):
            return False
        two_values = NUMBER.fullmatch(line.text) and NUMBER.fullmatch(above.text)
        return self._is_grid or not two_values or bool(OPEN_END.search(above.text))

    def _whole_line_wraps(self, index: int, step: float) -> bool:
        """For a file that holds the table line by line, where several cells may wrap at once."""
        before, row = self.rows[index - 1 : index + 1]
        if len(row) > len(before):
            return False
        if all(line.text[0] in "([" for line in row if self._columns[line]):
            return True
        if _has_numbers(row):
            return False
        lower = sum(line.text[0].islower() or line.text[0] == "(" for line in row)
        if step < 0.85 * self._pitch:
            return self._is_grid or lower >= len(row) / 2
        needed = len(row) / 2 if self._columns[row[0]] else len(row)
        return len(row) < len(before) and lower >= needed

    def _reads_on(self, above: Line, line: Line, step: float) -> bool:
        if step > max(1.6 * line.size, 1.05 * self._pitch):
            return False
        unclosed = above.text.count("(") > above.text.count(")")
        if unclosed or OPEN_END.search(above.text) or line.text[0] in "([":
            return True
        alone = len(self.rows[self._row[line]]) == 1
        edge = self._edges.get(self._columns[line], above.box.x1)
        full = above.box.x1 + line.words[0].x1 - line.box.x0 + 0.3 * line.size > edge
        tight = step < 0.88 * self._pitch
        if not line.text[0].islower():
            return tight and above.style.bold == line.style.bold and (full or alone)
        flush = above.box.x1 <= edge and line.box.x0 <= above.box.x0 + 1
        return tight or (full and (alone or flush))


def _is_level(a: Line, b: Line) -> bool:
    return abs(a.baseline - b.baseline) < 2


def _has_numbers(row: list[Line]) -> bool:
    return any(NUMBER.fullmatch(line.text) for line in row[1:])


def _align(cells: list[Cell], columns: dict[Line, int]) -> list[dict[int, Cell]]:
    """Each row is the cell that ends first, with all the others that have begun by then."""
    grid: list[dict[int, Cell]] = []
    while cells:
        end = min(cell[-1].baseline for cell in cells)
        row: dict[int, Cell] = {}
        rest = []
        for cell in cells:
            column = columns[cell[0]]
            if column not in row and cell[0].baseline - end < 0.65 * cell[0].size:
                row[column] = cell
            else:
                rest.append(cell)
        grid.append(row)
        cells = rest
    return grid


def _raise_spanning(grid: list[dict[int, Cell]]) -> None:
    """Move a cell that is centred beside several rows up to the first, where the file has it."""
    for index, row in enumerate(grid):
        for column, cell in list(row.items()):
            target = row
            for above in filter(None, reversed(grid[:index])):
                last = max(other[-1].order for other in above.values())
                if column in above or last + 1 < cell[0].order:
                    break
                if last > cell[0].order or (len(above) > 1 and max(above) < column):
                    target = above
            target[column] = row.pop(column)
