"""The columns of a table, from the gaps that run down through its rows."""

from __future__ import annotations

import re
from bisect import bisect
from itertools import pairwise

from raw_converters.pdf.layout import Box, Line, Word, rows_of
from raw_converters.pdf.paragraphs import BULLET

Span = tuple[float, float]


def columns_of(lines: list[Line], uprights: list[Box]) -> dict[Line, int]:
    """Cut the lines where they run from one cell into the next, and give each its column."""
    lines = [part for line in lines for part in _cut_at_rules(line, uprights)]
    rows = [_glue(row) for row in rows_of(lines)]
    bands = _bands(rows)
    spans = _merge_strays(_spans(bands), bands)
    borders = [(a[1] + b[0]) / 2 for a, b in pairwise(spans)]
    parts = [part for row in rows for line in row for part in _cut_at_gaps(line, spans, borders)]
    return {part: _column(part, spans) for part in parts}


def _cut(line: Line, starts: list[int]) -> list[Line]:
    if not starts:
        return [line]
    return [line.with_words(line.words[a:b]) for a, b in pairwise([0, *starts, len(line.words)])]


def _gaps(line: Line) -> list[tuple[int, Word, Word]]:
    return [(i, a, b) for i, (a, b) in enumerate(pairwise(line.words), 1) if b.spaced]


def _cut_at_rules(line: Line, uprights: list[Box]) -> list[Line]:
    xs = [u.x0 for u in uprights if u.y0 < line.baseline - 2 < u.y1 and u.height > line.size]
    return _cut(line, [i for i, a, b in _gaps(line) if any(a.x1 < x < b.x0 for x in xs)])


def _cut_at_gaps(line: Line, spans: list[Span], borders: list[float]) -> list[Line]:
    """Cells may stand as close as words do. A heading over several columns stays whole."""
    starts = []
    for index, left, right in _gaps(line):
        column = bisect(borders, right.x0 + 1)
        if column == bisect(borders, left.x1 - 1) and not any(
            abs(right.x0 - x0) < 1 for x0, _ in spans[1:]
        ):
            continue
        gap = (right.x0 - left.x1) / line.size
        numbers = all(re.fullmatch(r"[\W\d]*\d\W*", word.text) for word in (left, right))
        if gap > 0.45 or (numbers and gap > 0.3):
            starts.append(index)
    return _cut(line, starts)


def _glue(row: list[Line]) -> list[Line]:
    """Rejoin what tabs align within one cell: a marker and its item, a mean and its ± SD."""
    glued = row[:1]
    for line in row[1:]:
        last = glued[-1]
        gap = (line.box.x0 - last.box.x1) / line.size
        counted = len(glued) > 1 and re.fullmatch(r"\d\d?\.", last.text) and line.text[0].isalpha()
        item = (counted or BULLET.fullmatch(last.text)) and len(line.text) > 3
        spread = re.fullmatch(r"[−-]?[\d.,]+ ?± ?[\d.,]*\S*", f"{last.text} {line.text}")
        if gap < 0.25 or (gap < 2 and (item or spread)):
            glued[-1] = last.followed_by(line)
        else:
            glued.append(line)
    return glued


def _bands(rows: list[list[Line]]) -> list[list[Line]]:
    """Each row with the lines half a line above or below it, as in cells centred by height."""
    bands = []
    for index, row in enumerate(rows):
        band = list(row)
        for line in (line for other in rows[max(index - 1, 0) : index + 2] for line in other):
            beside = line.box.y_overlap(row[0].box) > 0.15 * line.size
            if beside and all(line.box.x_overlap(other.box) < 0 for other in band):
                band.append(line)
        bands.append(sorted(band, key=lambda line: line.box.x0))
    return bands


def _spans(rows: list[list[Line]]) -> list[Span]:
    """The extent of each column, leaving out the cells that reach over several."""
    gaps = {(round(a.box.x1, 1), round(b.box.x0, 1)) for row in rows for a, b in pairwise(row)}
    lines = [line for row in rows if len(row) > 1 for line in row]
    extents = {(line.box.x0, line.box.x1) for line in lines or rows[0]}
    narrow = [(x0, x1) for x0, x1 in extents if not any(x0 < a and x1 > b for a, b in gaps)]
    spans: list[Span] = []
    for x0, x1 in sorted(narrow or extents):
        if spans and x0 < spans[-1][1]:
            spans[-1] = (spans[-1][0], max(spans[-1][1], x1))
        else:
            spans.append((x0, x1))
    return spans


def _merge_strays(spans: list[Span], rows: list[list[Line]]) -> list[Span]:
    """Two neighbours that hardly ever share a row are one column, aligned in two ways."""
    used = [{_column(line, spans) for line in row} for row in rows]
    cells = [line.box for row in rows if len(row) > 1 for line in row]
    merged, first = spans[:1], 0
    for column, (x0, x1) in enumerate(spans[1:], 1):
        shared = sum(column in row and not row.isdisjoint(range(first, column)) for row in used)
        bridged = sum(box.x0 < merged[-1][1] and box.x1 > x0 for box in cells)
        if not shared or (shared <= 2 and bridged > 2 * shared + 1):
            merged[-1] = (merged[-1][0], x1)
        else:
            merged.append((x0, x1))
            first = column
    return merged


def _column(line: Line, spans: list[Span]) -> int:
    """The first column that the line reaches well into, or else the nearest."""
    overlaps = [min(x1, line.box.x1) - max(x0, line.box.x0) for x0, x1 in spans]
    for column, (x0, x1) in enumerate(spans):
        if overlaps[column] > 0.3 * min(x1 - x0, line.box.width):
            return column
    return overlaps.index(max(overlaps))
