"""The lines that are drawn between the rows and columns of tables."""

from __future__ import annotations

from raw_converters.pdf.layout import Box, Page

THIN = 3.5  # a rectangle up to this thick is a line; a thicker one has a line at each edge


def horizontal_rules(page: Page) -> list[Box]:
    """Rules and edges of shading, from the top down, each whole however many strokes drew it."""
    return _rules(page.shapes)


def vertical_rules(page: Page) -> list[Box]:
    return [rule.turned(-1) for rule in _rules([shape.turned(1) for shape in page.shapes])]


def _rules(shapes: list[Box]) -> list[Box]:
    strokes: list[tuple[float, float, float]] = []
    for box in shapes:
        if box.width > THIN:
            edges = (box.y0, box.y1) if box.height > THIN else ((box.y0 + box.y1) / 2,)
            strokes += [(y, box.x0, box.x1) for y in edges]
    levels: list[list[tuple[float, float, float]]] = []
    for stroke in sorted(strokes):
        if levels and stroke[0] - levels[-1][0][0] < 1.2:
            levels[-1].append(stroke)
        else:
            levels.append([stroke])
    rules: list[Box] = []
    for level in levels:
        y, start = level[0][0], len(rules)
        for _, x0, x1 in sorted(level, key=lambda stroke: stroke[1]):
            if len(rules) > start and x0 - rules[-1].x1 < 2.5:
                rules[-1] = rules[-1]._replace(x1=max(x1, rules[-1].x1))
            else:
                rules.append(Box(x0, y, x1, y))
    return rules


def is_ruled(rules: list[Box], above: Box, below: Box) -> bool:
    """Whether a rule runs between two boxes, across the width of both."""
    top, bottom = above.y1 - 0.1 * min(above.height, 10), below.y0 + 0.3 * min(below.height, 10)
    left, right = min(above.x0, below.x0) + 2, max(above.x1, below.x1) - 2
    return any(top < rule.y0 < bottom and rule.x0 < left and rule.x1 > right for rule in rules)
