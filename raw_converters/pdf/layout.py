"""What lies on a page. Lengths are in points, and y grows downwards."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

WORD_GAP = 0.15  # of the type size
SLANTED = 2  # text at an odd angle has the turn of text upside down: neither is ever prose
OCR_FONT = "OCR"  # stands for every face, since Tesseract does not tell them apart

Script = Literal["", "sup", "sub"]


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return self.width * self.height

    def x_overlap(self, other: Box) -> float:
        """The width that the boxes share; if negative, the gap between them."""
        return min(self.x1, other.x1) - max(self.x0, other.x0)

    def y_overlap(self, other: Box) -> float:
        return min(self.y1, other.y1) - max(self.y0, other.y0)

    def near(self, other: Box, gap: float) -> bool:
        return self.x_overlap(other) >= -gap and self.y_overlap(other) >= -gap

    def holds(self, other: Box) -> bool:
        """Whether the centre of the other box lies in this one."""
        x, y = (other.x0 + other.x1) / 2, (other.y0 + other.y1) / 2
        return self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1

    def turned(self, quarters: int) -> Box:
        """The box after turning the page clockwise about its origin."""
        box = self
        for _ in range(quarters % 4):
            box = Box(-box.y1, box.x0, -box.y0, box.x1)
        return box


def union(boxes: Iterable[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return Box(min(x0), min(y0), max(x1), max(y1))


class Style(NamedTuple):
    font: str
    size: float
    bold: bool = False
    italic: bool = False
    color: int = 0


@dataclass(slots=True)
class Word:
    """Characters in one style with no space among them; `10⁶` is two words."""

    text: str
    x0: float
    x1: float
    baseline: float
    style: Style
    spaced: bool  # a space comes before it
    script: Script = ""
    mapped: bool = False  # its text comes from a glyph name, and needs no further repair


def main_style(words: Iterable[Word]) -> Style:
    """The style of most characters."""
    counts: dict[Style, int] = {}
    for word in words:
        counts[word.style] = counts.get(word.style, 0) + len(word.text)
    return max(counts, key=counts.__getitem__)


def spell(words: Iterable[Word]) -> str:
    return "".join(" " * word.spaced + word.text for word in words).lstrip()


class Line:
    """Words on one baseline with no wide gap: a line of prose, or of one table cell."""

    def __init__(self, words: list[Word], page: int, order: int, turn: int = 0) -> None:
        self.words = words
        self.page = page
        self.order = order  # its place in the file, which is usually the order of writing
        self.turn = turn  # quarter turns clockwise that bring it upright, as its box is
        self.text = spell(words)
        level = [word for word in words if not word.script] or words
        self.style = main_style(level)
        self.size = self.style.size
        self.baseline = next(word.baseline for word in level if word.style == self.style)
        # Fonts misstate their height, so every line gets the same proportions.
        top, bottom = self.baseline - 0.75 * self.size, self.baseline + 0.2 * self.size
        self.box = Box(min(w.x0 for w in words), top, max(w.x1 for w in words), bottom)

    def followed_by(self, other: Line) -> Line:
        other.words[0].spaced = abs(other.box.x0 - self.box.x1) > WORD_GAP * other.size
        return self.with_words(self.words + other.words)

    def with_words(self, words: list[Word]) -> Line:
        return Line(words, self.page, self.order, self.turn)


def rows_of(lines: Iterable[Line]) -> list[list[Line]]:
    """Group lines that share a baseline, from top to bottom and left to right."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if rows and line.baseline - rows[-1][0].baseline < 0.35 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.box.x0) for row in rows]


@dataclass
class Page:
    """A page, or the part of it that is printed sideways, turned upright."""

    number: int
    box: Box
    lines: list[Line] = field(default_factory=list)
    shapes: list[Box] = field(default_factory=list)  # rules, rectangles and shading
    curves: list[Box] = field(default_factory=list)  # every other drawing
    images: list[Box] = field(default_factory=list)
    turn: int = 0
    ocr: bool = False

    def box_of(self, line: Line) -> Box:
        """Where a line lies, even one that runs in another direction than the page."""
        return line.box.turned(self.turn - line.turn)

    def turned(self, turn: int) -> Page:
        """The same page, held so that lines with this `turn` are upright."""
        by = turn - self.turn
        return replace(
            self,
            turn=turn,
            box=self.box.turned(by),
            shapes=[box.turned(by) for box in self.shapes],
            curves=[box.turned(by) for box in self.curves],
            images=[box.turned(by) for box in self.images],
        )

    def upright(self) -> list[Line]:
        return [line for line in self.lines if line.turn == self.turn]

    def remove(self, lines: Iterable[Line]) -> None:
        gone = set(lines)
        self.lines = [line for line in self.lines if line not in gone]


Role = Literal["text", "heading", "title", "caption", "aside"]


@dataclass(eq=False)
class Paragraph:
    lines: list[Line]
    role: Role = "text"
    level: int = 0  # of a heading
    run_in: bool = False  # a heading that shares its line with the text
    full: bool = False  # the last line reaches the edge of its column
    indented: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line.words]

    @property
    def style(self) -> Style:
        return main_style(self.words)

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def box(self) -> Box:
        return union(line.box for line in self.lines)


Cell = list[Line]


@dataclass(eq=False)
class Table:
    page: int
    box: Box
    rows: list[list[Cell]]
    caption: Paragraph | None = None
    notes: list[Paragraph] = field(default_factory=list)
    opens_page: bool = False  # no text stands above it
    closes_page: bool = False


@dataclass(eq=False)
class Picture:
    page: int
    box: Box
    turn: int
    caption: Paragraph | None = None
    labels: list[Line] = field(default_factory=list)  # the text inside it


Item = Paragraph | Table | Picture
