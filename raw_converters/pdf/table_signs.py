"""The signs that tell the rows of a table from footnotes, lists and prose."""

from __future__ import annotations

import re

from raw_converters.pdf.layout import Box, Line, rows_of, union
from raw_converters.pdf.paragraphs import BULLET, NUMBERED

Row = list[Line]


def is_tabular(row: Row) -> bool:
    if len(row) == 2 and len(row[1].text) > 30:
        marker = row[0].text + " x"
        close = row[1].box.x0 - row[0].box.x1 < 1.5 * row[1].size
        return not (close and (len(marker) < 5 or BULLET.match(marker) or NUMBERED.match(marker)))
    return len(row) > 1


def is_wide(row: Row, span: Box) -> bool:
    starts_left = row[0].box.x0 < span.x0 + 0.1 * span.width
    return not is_tabular(row) and starts_left and row[-1].box.x1 > span.x0 + 0.7 * span.width


def trim(rows: list[Row], rules: list[Box], span: Box) -> list[Row]:
    """Drop the footnotes and whatever else was swept up after the table's end."""

    def band(row: Row) -> int:
        return sum(rule.y0 < row[0].baseline for rule in rules)

    if len(rows) > 1 and is_wide(rows[0], span) and is_wide(rows[1], span):
        return []
    if rows and band(rows[-1]) > band(rows[0]):
        tail = [row for row in rows if band(row) == band(rows[-1])]
        head = rows[: -len(tail)]
        closed = any(0 < rule.y0 - tail[-1][0].baseline < 3 * tail[-1][0].size for rule in rules)
        has_body = sum(map(is_tabular, head)) > 2 or band(head[-1]) > band(head[0])
        if has_body and not closed and not _goes_on(head, tail):
            rows = head
    last = max((index for index, row in enumerate(rows) if is_tabular(row)), default=-1)
    end = last + 1
    while 0 < end < len(rows) and band(rows[end]) == band(rows[last]):
        row, above = rows[end], rows[end - 1]
        enclosed = any(0 < rule.y0 - row[0].baseline < 8 * row[0].size for rule in rules)
        inset = row[0].box.x0 > span.x0 + 0.2 * span.width and row[0].order - above[-1].order < 3
        if is_wide(row, span) or not (enclosed or inset):
            break
        end += 1
    return rows[:end]


def _goes_on(head: list[Row], tail: list[Row]) -> bool:
    """Whether the rows after the last rule have the same columns as those before it."""
    cells = [line for row in head for line in row]
    columns = max(map(len, head))
    full = [row for row in tail if len(row) >= max(2, columns / 2)]
    alike = all(abs(row[0].size - cells[-1].size) < 0.6 for row in full)
    short = all(len(line.text) < 40 for row in full[:2] for line in row[1:])
    return alike and short and len(full) >= len(tail) / 2 and any(row in full for row in tail[:2])


def _lines_up(a: Row, b: Row) -> bool:
    return len(a) == len(b) and all(x.box.x_overlap(y.box) > 0 for x, y in zip(a, b, strict=True))


def is_wordy(lines: list[Line]) -> bool:
    width = union(line.box for line in lines).width
    long = [n for n in lines if len(n.text) > 35 and n.box.width > width / 4]
    return sum(len(n.text) for n in long) > 0.6 * sum(len(n.text) for n in lines)


def is_convincing(lines: list[Line]) -> bool:
    """Without a caption: not two columns of references, nor a formula, nor a list of authors."""
    rows = [row for row in rows_of(lines) if is_tabular(row)]
    aligned = sum(
        any(_lines_up(above, row) for above in rows[max(index - 4, 0) : index])
        for index, row in enumerate(rows)
    )
    if is_wordy(lines) or aligned < max(1 + (len(rows[0]) < 3), len(rows) / 5):
        return False
    is_formula = any(re.fullmatch(r"\(\d+\)", row[-1].text) and "=" in row[0].text for row in rows)
    worded = sum(len(line.text) > 2 for line in lines)
    return not is_formula and (aligned > 5 or worded > len(lines) / 2)
