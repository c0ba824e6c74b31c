"""The rows of a table: which lines are one wrapped cell, and which cells stand side by side."""

from __future__ import annotations

import re
from itertools import pairwise
from statistics import median

from raw_converters.pdf.layout import Box, Cell, Line, rows_of
from raw_converters.pdf.rules import is_ruled

OPEN_END = re.compile(r"([-‐\xad,/±=(&]|\b(of|and|or|in|to|for|with|the|by|at|per|vs\.?))$")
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
        full = [row for row in self.rows if len(row) > 1 and columns[row[0]] == 0]
        steps = [b[0].baseline - a[0].baseline for a, b in pairwise(self.rows) if b in full]
        self._pitch = median(steps) if steps else 0
        drops = [
            (b.baseline - a.baseline, b.size)
            for a, b in pairwise(self._written)
            if columns[a] == columns[b]
        ]
        self._leading = min((drop for drop, size in drops if drop > 0.95 * size), default=99)
        ruled = [is_ruled(rules, a[-1].box, b[-1].box) for a, b in pairwise(self.rows)]
        starts = sum(_has_numbers(row) and columns[row[0]] == 0 for row in self.rows)
        self._is_grid = sum(ruled) >= max(3, 0.8 * starts)
        self._edges: dict[int, float] = {}
        for line, column in columns.items():
            if len(self.rows[self._row[line]]) > 1:
                self._edges[column] = max(self._edges.get(column, line.box.x1), line.box.x1)

    def continues(self, cell: Cell, line: Line) -> bool:
        above = cell[-1]
        step = line.baseline - above.baseline
        if step > 3 * line.size or is_ruled(self._rules, above.box, line.box):
            return False
        next_written = self.by_cell and self._place[line] - self._place[above] == 1
        if next_written and self._is_mid_row(cell, line):
            return True
        row = self.rows[self._row[line]]
        if next_written or len(row) == 1:
            return self._reads_on(above, line, step) or (
                self._is_grid and step < 1.35 * line.size and not self._is_label(above, line)
            )
        # The file holds the table line by line, so the whole line wraps or none of it does.
        before = self.rows[self._row[line] - 1]
        if self._row[above] != self._row[line] - 1 or len(row) > len(before):
            return False
        if all(other.text[0] in "([" for other in row if self._columns[other]):
            return True
        if _has_numbers(row):
            return False
        tight = step < 0.85 * self._pitch
        partial = len(row) < len(before)
        lower = sum(other.text[0].islower() or other.text[0] == "(" for other in row)
        return (self._is_grid and tight) or (
            lower >= len(row) / 2
            and (tight or (partial and self._columns[row[0]] > 0) or lower == len(row) and partial)
        )

    def _is_mid_row(self, cell: Cell, line: Line) -> bool:
        """Whether the file came to this line before it had finished a row that begins higher up."""
        place, column = self._place[line], self._columns[line]
        after = next((n for n in self._written[place:] if self._columns[n] != column), None)
        if after and self._columns[after] > column and after.baseline < line.baseline - 2:
            return True
        if not self._is_grid and line.baseline - cell[-1].baseline > 1.18 * self._leading:
            return False
        first = self._place[cell[0]]
        if column == 0 or first == 0 or self._columns[self._written[first - 1]] >= column:
            return False
        ahead = after and self._columns[after] > column and abs(after.baseline - line.baseline) < 2
        level = any(
            abs(n.baseline - line.baseline) < 2 for n in self._written[max(first - 2, 0) : first]
        )
        if ahead and not level and self._row[line] > 3:
            return False
        return (
            not (
                NUMBER.fullmatch(line.text)
                and NUMBER.fullmatch(cell[-1].text)
                and not OPEN_END.search(cell[-1].text)
                and cell[-1].text[-1] not in "–;"
            )
            or self._is_grid
        )

    def _is_label(self, above: Line, line: Line) -> bool:
        return above.style.font != line.style.font or line.box.x0 > above.box.x0 + 2

    def _reads_on(self, above: Line, line: Line, step: float) -> bool:
        if step > max(1.6 * line.size, 1.05 * self._pitch):
            return False
        if (
            OPEN_END.search(above.text)
            or line.text[0] in "(["
            or above.text.count("(") > above.text.count(")")
        ):
            return True
        alone = len(self.rows[self._row[line]]) == 1
        edge = self._edges.get(self._columns[line], above.box.x1)
        full = above.box.x1 + line.words[0].x1 - line.box.x0 + 0.3 * line.size > edge
        tight = step < 0.88 * self._pitch
        if line.text[0].islower():
            return (
                tight
                or (full and alone)
                or (full and above.box.x1 <= edge and line.box.x0 <= above.box.x0 + 1)
            )
        return tight and above.style.bold == line.style.bold and (full or alone)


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
            target = index
            for above in range(index - 1, -1, -1):
                if column in grid[above]:
                    break
                orders = [other[0].order for other in grid[above].values()]
                if orders and max(orders) + 1 < cell[0].order:
                    break
                if orders and (
                    max(orders) > cell[0].order or max(grid[above]) < column and len(orders) > 1
                ):
                    target = above
            if target != index:
                grid[target][column] = row.pop(column)
