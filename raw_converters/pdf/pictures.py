"""Figures: the images and drawings that belong to a caption, and the text inside them."""

from __future__ import annotations

import re

from raw_converters.pdf.captions import label_of
from raw_converters.pdf.layout import Box, Item, Line, Page, Paragraph, Picture, union
from raw_converters.pdf.paragraphs import Body, join_fragments, stacks

MIN_SIDE = 30
MIN_UNCAPTIONED = 0.06  # of the page's area; smaller images are logos and badges
PANEL_GAP = 45
LABEL_GAP = 14


def take_pictures(
    page: Page, captions: list[Paragraph], tables: list[Box], body: Body
) -> list[Picture]:
    """Remove the figures' text from the page, and return the figures."""
    wanted = [c for c in captions if (x := label_of(c.lines[0])) and not x.is_table]
    if not wanted and not page.images and len(page.curves) < 50:
        return []
    prose = _prose(page, body)
    walls = prose + tables + [caption.box for caption in captions]
    art = [box for box in page.images + page.curves + page.shapes if _is_art(box, page, walls)]
    clusters = _clusters(art)
    pictures: list[Picture] = []
    for side in (_above, _beside, _below):
        for caption in wanted:
            if all(p.caption is not caption for p in pictures):
                near = [box for box in clusters if side(box, caption.box) and _is_large(box)]
                if box := _gather(near, caption.box, clusters, walls):
                    pictures.append(Picture(page.number, box, page.turn, caption))
                    walls.append(box)
    for box in clusters:
        least = MIN_UNCAPTIONED * page.box.area
        drawn = box.area > least and sum(map(box.holds, page.curves)) >= 50 and page.number > 1
        if drawn or sum(image.area for image in page.images if box.holds(image)) > least:
            pictures.append(Picture(page.number, box, page.turn))
    for picture in pictures:
        _take_labels(picture, page, [wall for wall in walls if not picture.box.holds(wall)], body)
    return pictures


def _is_large(box: Box) -> bool:
    return min(box.width, box.height) > MIN_SIDE


def _prose(page: Page, body: Body) -> list[Box]:
    found = []
    for stack in stacks(join_fragments(page.upright()), body):
        long = [n for n in stack if len(n.text) > 50 and n.size > 0.7 * body.style.size]
        large = stack[0].size > 1.5 * body.style.size and sum(len(n.text) for n in stack) > 50
        if (
            len(long) > 3
            or (large and page.number == 1)
            or any(body.is_prose(n) and n.style.font == body.style.font for n in stack)
        ):
            found.append(union(line.box for line in stack))
    return found


def _is_art(box: Box, page: Page, walls: list[Box]) -> bool:
    """Not a frame or tint around text, nor a rule or logo in the margin."""
    margin = 0.075 * page.box.height
    if box.y1 < page.box.y0 + margin or box.y0 > page.box.y1 - margin:
        return False
    if box.height < 2.5 and box.width > 0.7 * page.box.width:
        return False
    return not any(wall.holds(box) or box.holds(wall) for wall in walls)


def _clusters(boxes: list[Box]) -> list[Box]:
    """The outlines of the groups of boxes that touch or nearly do."""
    for _ in range(2):  # an outline that grew may have reached one that was passed earlier
        clusters: list[Box] = []
        for box in boxes:
            touching = [other for other in clusters if other.near(box, 6)]
            clusters = [other for other in clusters if other not in touching][-500:]
            clusters.append(union([box, *touching]))
        boxes = clusters
    return boxes


def _above(box: Box, caption: Box) -> bool:
    return (
        box.y0 < caption.y0
        and box.y1 < caption.y1 + 12
        and box.x_overlap(caption) > -PANEL_GAP * (caption.width < 200)
    )


def _beside(box: Box, caption: Box) -> bool:
    return box.y_overlap(caption) > 0 and box.x_overlap(caption) > -2 * PANEL_GAP


def _below(box: Box, caption: Box) -> bool:
    return box.y0 > caption.y0 and box.x_overlap(caption) > 0


def _crosses(box: Box, walls: list[Box]) -> bool:
    return any(box.x_overlap(wall) > 8 and box.y_overlap(wall) > 6 for wall in walls)


def _gather(near: list[Box], caption: Box, clusters: list[Box], walls: list[Box]) -> Box | None:
    """Start from the panel next to the caption and add the others. They leave `clusters`."""
    others = [wall for wall in walls if wall != caption]
    reachable = [box for box in near if not _crosses(_gap(box, caption), others)]
    if not reachable:
        return None
    box = max(reachable, key=lambda panel: panel.y_overlap(caption))
    clusters.remove(box)
    grown = True
    while grown:
        grown = False
        for panel in list(clusters):
            reach = (
                2 * PANEL_GAP
                if panel in near
                else PANEL_GAP
                if _is_large(panel) or panel.y_overlap(box) > 0
                else 20
            )
            joined = union([box, panel])
            clear = [wall for wall in walls if not _crosses(box, [wall])]
            foreign = panel.x_overlap(caption) < 0 and any(
                wall.x_overlap(panel) > 0
                and 0 < wall.y0 - panel.y1 < 25
                and wall.x_overlap(caption) < 0
                and abs(wall.y0 - caption.y0) < 25
                for wall in others
            )
            if panel.near(box, reach) and not foreign and not _crosses(joined, clear):
                clusters.remove(panel)
                box, grown = joined, True
    return box


def _gap(a: Box, b: Box) -> Box:
    xs, ys = sorted((a.x0, a.x1, b.x0, b.x1)), sorted((a.y0, a.y1, b.y0, b.y1))
    return Box(xs[1], ys[1], xs[2], ys[2])


def _take_labels(picture: Picture, page: Page, walls: list[Box], body: Body) -> None:
    """Axis titles and panel letters lie outside the drawing, so the figure grows to hold them."""

    notes = [s for s in stacks(page.upright(), body) if sum(len(n.text) > 30 for n in s) > 2]
    in_notes = {line for stack in notes for line in stack}

    def belongs(line: Line) -> bool:
        box = page.box_of(line)
        if any(wall.holds(box) for wall in walls):
            return False
        if picture.box.holds(box):
            return True
        is_text = line in in_notes or (
            line.style.font == body.style.font and body.has_size(line.style)
        )
        is_heading = (
            line.size >= 0.95 * body.style.size
            and len(line.text) > 3
            and box.y1 < picture.box.y0 - 4
        )
        if picture.caption and box.y0 > picture.caption.box.y0 > picture.box.y1 - 12:
            return False
        return (
            picture.box.near(box, LABEL_GAP)
            and not (is_text or is_heading)
            and not _crosses(
                union([picture.box, box]), [w for w in walls if not _crosses(picture.box, [w])]
            )
        )

    for _ in range(3):
        found = [line for line in page.lines if belongs(line)]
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
    paired = [picture.caption for picture in bare]
    return [item for item in items if item not in paired]
