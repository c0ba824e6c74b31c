"""Figures: the images and drawings that belong to a caption, and the text inside them."""

from __future__ import annotations

import re

from raw_converters.pdf.captions import is_of_table, label_of
from raw_converters.pdf.layout import Box, Item, Line, Page, Paragraph, Picture, Table, union
from raw_converters.pdf.paragraphs import Body, join_fragments, stacks

MIN_SIDE = 30
MIN_UNCAPTIONED = 0.06  # of the page's area; smaller images are logos and badges
MIN_CURVES = 50
TOUCH = 4
PANEL_GAP = 45
LABEL_GAP = 14


def take_pictures(
    page: Page, captions: list[Paragraph], tables: list[Table], body: Body
) -> list[Picture]:
    """Remove the figures' text from the page, and return the figures."""
    wanted = [c for c in captions if all(table.caption is not c for table in tables)]
    if not wanted and not page.images and len(page.curves) < MIN_CURVES:
        return []
    walls = [*_prose(page, body), *(item.box for item in tables), *(c.box for c in captions)]
    # On a coarse grid, a plot of a million points costs no more than its area.
    marks = dict.fromkeys(map(_coarse, page.images + page.curves + page.shapes))
    panels = _clusters([box for box in marks if _is_art(box, page, walls)])
    pictures: list[Picture] = []
    for sides in zip((_above, _beside, _below), (_below, _beside, _above), strict=True):
        for caption in list(wanted):
            side = sides[is_of_table(caption)]  # a table may be a picture too, under its caption
            near = [box for box in panels if side(box, caption.box) and _is_large(box)]
            if box := _gather(near, caption.box, panels, walls):
                pictures.append(Picture(page.number, box, page.turn, caption))
                wanted.remove(caption)
                walls.append(box)
    pictures += [Picture(page.number, box, page.turn) for box in panels if _is_figure(box, page)]
    for picture in pictures:
        _take_labels(picture, page, [wall for wall in walls if not picture.box.holds(wall)], body)
    return pictures


def _coarse(box: Box) -> Box:
    return Box(box.x0 // 2 * 2, box.y0 // 2 * 2, box.x1 // 2 * 2 + 2, box.y1 // 2 * 2 + 2)


def _is_figure(box: Box, page: Page) -> bool:
    """Without a caption: a large image, or an intricate drawing that is not a masthead."""
    least = MIN_UNCAPTIONED * page.box.area
    if box.area < least:
        return False
    drawn = page.number > 1 and sum(map(box.holds, page.curves)) >= MIN_CURVES
    return drawn or sum(image.area for image in page.images if box.holds(image)) > least


def _is_large(box: Box) -> bool:
    return min(box.width, box.height) > MIN_SIDE


def _prose(page: Page, body: Body) -> list[Box]:
    def is_prose(stack: list[Line]) -> bool:
        if page.number == 1 and stack[0].size > 1.5 * body.style.size:
            return sum(len(line.text) for line in stack) > 50  # the title
        long = sum(len(n.text) > 50 and n.size > 0.7 * body.style.size for n in stack)
        return long > 3 or any(body.is_prose(n) and n.style.font == body.style.font for n in stack)

    found = filter(is_prose, stacks(join_fragments(page.upright()), body))
    return [union(line.box for line in stack) for stack in found]


def _is_art(box: Box, page: Page, walls: list[Box]) -> bool:
    """Not a frame or tint around text, nor a rule or logo in the margin."""
    margin = 0.075 * page.box.height
    if box.y1 < page.box.y0 + margin or box.y0 > page.box.y1 - margin:
        return False
    is_rule = box.height < 5 and box.width > 0.7 * page.box.width
    if is_rule or (box.area > 0.9 * page.box.area and len(page.lines) > 1):
        return False
    return not any(wall.holds(box) or box.holds(wall) for wall in walls)


def _clusters(boxes: list[Box]) -> list[Box]:
    """The outlines of the groups of boxes that touch or nearly do."""
    for _ in range(2):  # an outline that grew may have reached one that was passed earlier
        done: list[Box] = []
        live: list[Box] = []
        for box in sorted(boxes, key=lambda box: box.y0):
            done += [other for other in live if other.y1 < box.y0 - TOUCH]
            live = [other for other in live if other.y1 >= box.y0 - TOUCH]
            touching = [other for other in live if other.near(box, TOUCH)]
            live = [*(other for other in live if other not in touching), union([box, *touching])]
        boxes = done + live
    return boxes


def _above(box: Box, caption: Box) -> bool:
    slack = PANEL_GAP if caption.width < 200 else 0  # a short caption may end left of its figure
    return box.y0 < caption.y0 and box.y1 < caption.y1 + 12 and box.x_overlap(caption) > -slack


def _beside(box: Box, caption: Box) -> bool:
    return box.y_overlap(caption) > 0 and box.x_overlap(caption) > -2 * PANEL_GAP


def _below(box: Box, caption: Box) -> bool:
    return box.y0 > caption.y0 and box.x_overlap(caption) > 0


def _crosses(box: Box, walls: list[Box]) -> bool:
    return any(box.x_overlap(wall) > 8 and box.y_overlap(wall) > 6 for wall in walls)


def _runs_into(box: Box, more: Box, walls: list[Box]) -> bool:
    """Whether growing the box to hold `more` would take in text that it is clear of now."""
    return _crosses(union([box, more]), [wall for wall in walls if not _crosses(box, [wall])])


def _gather(near: list[Box], caption: Box, panels: list[Box], walls: list[Box]) -> Box | None:
    """Start from the panel next to the caption and add the others. They leave `panels`."""
    others = [wall for wall in walls if wall != caption]
    reachable = [box for box in near if not _crosses(_gap(box, caption), others)]
    if not reachable:
        return None
    rivals = [w for w in others if w.x_overlap(caption) < 0 and abs(w.y0 - caption.y0) < 25]
    box = max(reachable, key=caption.y_overlap)
    panels.remove(box)
    while True:
        start = box
        for panel in list(panels):
            beside = _is_large(panel) or panel.y_overlap(box) > 0
            reach = PANEL_GAP * (2 if panel in near else 1 if beside else 0.45)
            foreign = panel.x_overlap(caption) < 0 and any(_sits_on(panel, r) for r in rivals)
            if panel.near(box, reach) and not foreign and not _runs_into(box, panel, walls):
                panels.remove(panel)
                box = union([box, panel])
        if box == start:
            return box


def _sits_on(panel: Box, caption: Box) -> bool:
    return caption.x_overlap(panel) > 0 and 0 < caption.y0 - panel.y1 < 25


def _gap(a: Box, b: Box) -> Box:
    xs, ys = sorted((a.x0, a.x1, b.x0, b.x1)), sorted((a.y0, a.y1, b.y0, b.y1))
    return Box(xs[1], ys[1], xs[2], ys[2])


def _take_labels(picture: Picture, page: Page, walls: list[Box], body: Body) -> None:
    """Axis titles and panel letters lie outside the drawing, so the figure grows to hold them."""
    notes = [s for s in stacks(page.upright(), body) if sum(len(n.text) > 30 for n in s) > 2]
    text = {line for stack in notes for line in stack}
    text |= {n for n in page.lines if n.style.font == body.style.font and body.has_size(n.style)}

    def belongs(line: Line) -> bool:
        box, frame = page.box_of(line), picture.box
        if any(wall.holds(box) for wall in walls):
            return False
        if frame.holds(box):
            return True
        heads = line.size >= 0.95 * body.style.size and len(line.text) > 3 and box.y1 < frame.y0 - 4
        past_caption = picture.caption and box.y0 > picture.caption.box.y0 > frame.y1 - 12
        if line in text or heads or past_caption:
            return False
        return frame.near(box, LABEL_GAP) and not _runs_into(frame, box, walls)

    for _ in range(3):  # tick labels, then the axis title, then the legend
        found = list(filter(belongs, page.lines))
        page.remove(found)
        picture.labels += found
        picture.box = union([picture.box, *map(page.box_of, found)])
    picture.labels.sort(key=lambda line: line.order)


def pair_distant_captions(items: list[Item]) -> list[Item]:
    """Give a bare picture the caption on the next page, or its turn in a list of legends."""
    bare = [item for item in items if isinstance(item, Picture) and not item.caption]
    legends = [
        item
        for item in items
        if isinstance(item, Paragraph) and item.role == "caption"
        if (label := label_of(item.lines[0])) and not label.is_table and not label.continued
        if not re.search(r"suppl|^s|\bs\d", label.name)
    ]
    late = [picture for picture in bare if legends and picture.page >= legends[0].page]
    if len(late) == len(legends):
        for picture, legend in zip(late, legends, strict=True):
            picture.caption = legend
    else:
        for legend in legends:
            near = [p for p in bare if not p.caption and abs(p.page - legend.page) <= 1]
            if near:
                near[0].caption = legend
    paired = {picture.caption for picture in bare}
    return [item for item in items if item not in paired]
