"""Finding where the tables of a page lie, from their rules, captions and aligned cells."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from raw_converters.pdf.captions import is_of_table
from raw_converters.pdf.layout import Box, Line, Page, Paragraph, rows_of, union
from raw_converters.pdf.paragraphs import Body
from raw_converters.pdf.rules import horizontal_rules, vertical_rules
from raw_converters.pdf.table_signs import Row, is_convincing, is_tabular, is_wide, is_wordy, trim

MIN_WIDTH = 90
MAX_SEEDS = 150  # a page with more rules or rows than this to start from is a drawing


@dataclass(eq=False)
class Area:
    """The lines of one table."""

    box: Box
    lines: list[Line]
    caption: Paragraph | None = None


class TableFinder:
    """Grows a table downwards from a rule, a caption or a row, until prose or a gap stops it."""

    def __init__(self, page: Page, captions: list[Paragraph], body: Body) -> None:
        self._page, self._body = page, body
        self._captions = list(filter(is_of_table, captions))
        self._rules = horizontal_rules(page)
        self._uprights = vertical_rules(page)
        self._free = page.upright()
        self._walls = [caption.box for caption in captions] + _prose(self._free, body)

    def find(self, carried: Box | None) -> list[Area]:
        """`carried` is a table that reached the foot of the page before, and so may go on here."""
        areas = self._claim(self._from_top(carried)) if carried else []
        continued = list(areas)
        for rule in [rule for rule in self._rules if rule.width > MIN_WIDTH][:MAX_SEEDS]:
            if not any(area.box.near(rule, 1) for area in areas):
                areas += self._claim(self._from_rule(rule))
        self._pair([area for area in areas if area not in continued])
        for caption in self._captions:
            if not any(area.caption is caption for area in areas):
                areas += self._claim(self._from_caption(caption))
        rows = rows_of(line for line in self._free if not self._body.is_prose(line))
        for row in [row for row in rows if len(row) > 2][:MAX_SEEDS]:
            if not any(area.box.holds(row[0].box) for area in areas):
                areas += self._claim(self._from_row(row))
        self._pair(areas)
        return [
            area for area in areas if area.caption or area in continued or is_convincing(area.lines)
        ]

    def _claim(self, area: Area | None) -> list[Area]:
        if not area:
            return []
        taken = set(area.lines)
        self._free = [line for line in self._free if line not in taken]
        self._walls.append(union(line.box for line in area.lines))
        return [area]

    def _from_top(self, carried: Box) -> Area | None:
        span = Box(carried.x0 - 10, 0, carried.x1 + 10, 0)
        top = min((n.box.y0 for n in self._free if n.box.x_overlap(span) > 0), default=0) - 1
        if any(wall.y0 < top and wall.x_overlap(span) > 0 for wall in self._walls):
            return None
        rows = self._grow(span._replace(y0=top, y1=top))
        if not any(map(is_tabular, rows[:3])) or is_wide(rows[0], span):
            return None
        area = _area(rows)
        fits = area.box.width > 0.6 * carried.width and not is_wordy(area.lines)
        return area if fits and not any(map(area.box.holds, self._page.curves)) else None

    def _from_rule(self, rule: Box) -> Area | None:
        rows = self._grow(rule)
        if not rows:
            return None
        box = union([rule, *(line.box for row in rows for line in row)])
        ends = [r for r in self._across(rule) if rule.y0 + 5 < r.y0 < box.y1 + 30]
        if not any(abs(r.width - rule.width) < 12 for r in ends):
            return None
        rows = self._header_above(rule) + rows
        return _area(rows, rule) if sum(map(is_tabular, rows)) > 1 else None

    def _from_caption(self, caption: Paragraph) -> Area | None:
        """A table with one rule or none: as wide as that rule, or as the prose beside it allows."""
        top = caption.box
        reach = top._replace(y0=top.y1, y1=top.y1 + 60)
        spans = [r for r in self._rules if r.near(reach, 0) and r.width > MIN_WIDTH]

        for span in [*sorted(spans, key=lambda rule: -rule.width)[:1], self._room(reach)]:
            rows = self._grow(span._replace(y0=top.y1, y1=top.y1))
            if sum(map(is_tabular, rows)) > 1:
                area = _area(rows)
                area.caption = caption
                return area
        return None

    def _from_row(self, row: Row) -> Area | None:
        """A table with neither rules nor a caption, which only its many short cells betray."""
        box = union(line.box for line in row)
        room = self._room(box._replace(y1=box.y1 + 60))
        rows = self._grow(room._replace(y0=box.y0 - 1, y1=box.y0 - 1))
        full = sum(len(row) > 2 for row in rows)
        end = rows[-1][0].baseline if rows else 0
        closed = any(0 < rule.y0 - end < 25 for rule in self._across(box))
        if full < max(2 if closed else 4, 0.6 * len(rows)):
            return None
        area = _area(rows)
        return area if is_convincing(area.lines) else None

    def _room(self, box: Box) -> Box:
        """The box, widened up to the prose on either side."""
        beside = [wall for wall in self._walls if wall.y_overlap(box) > 0]
        x0 = max((wall.x1 for wall in beside if wall.x1 < box.x0), default=self._page.box.x0)
        x1 = min((wall.x0 for wall in beside if wall.x0 > box.x1), default=self._page.box.x1)
        return box._replace(x0=x0 + 1, x1=x1 - 1)

    def _across(self, span: Box) -> list[Box]:
        return [rule for rule in self._rules if rule.x_overlap(span) > 0.85 * span.width]

    def _rows(self, span: Box) -> list[Row]:
        return rows_of(line for line in self._free if line.box.x_overlap(span) > 1)

    def _is_blocked(self, span: Box, row: Row, y0: float, y1: float) -> bool:
        swept = Box(span.x0 + 2, y0, span.x1 - 2, y1)
        if row[0].box.x0 < span.x0 - 12 or row[-1].box.x1 > span.x1 + 12:
            return True
        return any(wall.x_overlap(swept) > 0 and wall.y_overlap(swept) > 1 for wall in self._walls)

    def _grow(self, span: Box) -> list[Row]:
        rules = self._across(span)
        rows: list[Row] = []
        edge, wide = span.y1, 0
        for row in self._rows(span):
            box = union(line.box for line in row)
            if row[0].baseline < span.y1:
                continue
            between = [rule.y0 for rule in rules if edge - 2 < rule.y0 < box.y0 + 2]
            wide = wide + 1 if is_wide(row, span) else 0
            if self._is_blocked(span, row, edge, box.y1) or wide > 2:
                break
            if self._is_far(Box(span.x0, edge, span.x1, box.y0), row[0].size, between, len(rows)):
                break
            rows.append(row)
            edge = max(edge, box.y1)
        return trim(rows, rules, span)

    def _is_far(self, gap: Box, size: float, rules: list[float], rows: int) -> bool:
        inner = (rule for rule in self._uprights if gap.x0 + 5 < rule.x0 < gap.x1 - 5)
        if any(rule.y0 < gap.y0 and rule.y1 > gap.y1 for rule in inner):
            return False  # a tall row of a grid
        if rows > 2 and rules and rules[-1] - rules[0] > 1.8 * size:
            return True  # one table's last rule and the next one's first
        return gap.height > max(3 * size, 1.5 * self._body.leading(size)) + size * bool(rules)

    def _header_above(self, rule: Box) -> list[Row]:
        """Some tables have no rule over their header."""
        rows: list[Row] = []
        edge = rule.y0
        for row in reversed([row for row in self._rows(rule) if row[0].baseline < rule.y0]):
            box = union(line.box for line in row)
            if edge - box.y1 > 1.3 * row[0].size or self._is_blocked(rule, row, box.y0, edge):
                break
            if not is_tabular(row) and box.x0 < rule.x0 + 0.15 * rule.width:
                break
            rows.insert(0, row)
            edge = box.y0
        return rows if any(map(is_tabular, rows)) else []

    def _pair(self, areas: list[Area]) -> None:
        """Give each caption to a table: the nearest, unless all above or all below pairs more."""
        options = [
            (gap, area, caption)
            for area in areas
            for caption in self._captions
            if not area.caption and all(other.caption is not caption for other in areas)
            if (gap := _distance(area.box, caption.box)) is not None
            if not any(union([area.box, caption.box]).holds(a.box) for a in areas if a is not area)
        ]
        options.sort(key=lambda option: option[0])
        above = [option for option in options if option[2].box.y0 < option[1].box.y0]
        below = [option for option in options if option not in above]
        for area, caption in max(map(_match, (options, above, below)), key=len).items():
            area.caption = caption


def _distance(table: Box, caption: Box) -> float | None:
    if table.x_overlap(caption) <= 0:
        return 40 if table.near(caption, 40) and abs(table.y0 - caption.y0) < 12 else None
    gap = -table.y_overlap(caption)
    # A caption below its table may come after the footnotes.
    return gap if gap < (50 if caption.y0 < table.y0 else 130) else None


def _match(options: list[tuple[float, Area, Paragraph]]) -> dict[Area, Paragraph]:
    pairs: dict[Area, Paragraph] = {}
    for _, area, caption in options:
        if area not in pairs and caption not in pairs.values():
            pairs[area] = caption
    return pairs


def _prose(lines: list[Line], body: Body) -> list[Box]:
    """Full lines that follow each other: in the size of running text, or small and justified."""

    def is_pair(a: Line, b: Line) -> bool:
        if body.is_prose(a) and body.is_prose(b):
            return True
        long = all(len(n.text) > 50 and 0.85 < n.box.width / body.width < 1.05 for n in (a, b))
        return long and abs(a.box.x1 - b.box.x1) < 0.3

    pairs = [(a, b) for a, b in pairwise(lines) if a.baseline < b.baseline and is_pair(a, b)]
    return [line.box for pair in pairs for line in pair]


def _area(rows: list[Row], *rules: Box) -> Area:
    lines = [line for row in rows for line in row]
    return Area(union([*rules, *(line.box for line in lines)]), lines)
