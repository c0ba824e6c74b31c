"""From lines to paragraphs."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from raw_converters.pdf.layout import Line, Page, Paragraph, Style, Word, main_style, spell

DASH = re.compile(r"[–·\ufffd-] (?=[A-Za-z])")  # marks an item, or happens to start a line
BULLET = re.compile(rf"[•●○◦▪■□►▶▸‣⇒➢✓]|{DASH.pattern}")
SUBSECTION = re.compile(r"\d{1,2}(\.\d{1,2})+\.? [A-Z][a-z]")
NUMBERED = re.compile(r"(\[\d{1,3}\]|\(?(\d{1,3}|[a-z]|[ivx]{1,4})[.)]) ")
MIN_COLUMN = 120  # anything narrower is a cell, even in a file that has nothing but tables
MAX_MARKERS = 200  # more on one page are the points of a chart


@dataclass(frozen=True)
class Body:
    """How the running text is set."""

    style: Style
    width: float  # of a full line
    leadings: dict[int, float]  # the usual distance between baselines, by type size

    def leading(self, size: float) -> float:
        return self.leadings.get(round(size), 1.25 * size)

    def has_size(self, style: Style) -> bool:
        return same_size(style, self.style)

    def is_prose(self, line: Line) -> bool:
        return self.has_size(line.style) and line.box.width > max(0.8 * self.width, MIN_COLUMN)


def same_size(a: Style, b: Style) -> bool:
    return abs(a.size - b.size) < 0.045 * max(a.size, b.size)


def ends_sentence(line: Line) -> bool:
    text = spell(word for word in line.words[-6:] if word.script != "sup")
    return bool(re.search(r"[.!?:][)\]’”\"']*( ?\[[\d,– -]+\])?$", text))


def measure(pages: list[Page]) -> Body:
    """Find the style, width and leading of the running text."""
    lines = [line for page in pages for line in page.upright()]
    long = [line for line in lines if len(line.text) > 30] or lines
    if not long:
        return Body(Style("", 10), 400, {})
    # References can outweigh the text of a short paper, but they come last.
    style = main_style(word for line in long[: len(long) * 2 // 3 + 1] for word in line.words)
    widths = Counter(round(n.box.width / 8) * 8 for n in long if same_size(n.style, style))
    steps: dict[int, Counter[float]] = defaultdict(Counter)
    for above, below in pairwise(lines):
        step = below.baseline - above.baseline
        if len(above.text) > 30 and 0.9 < step / above.size < 3.2 and above.size == below.size:
            steps[round(above.size)][round(step * 2) / 2] += 1
    leadings = {size: seen.most_common(1)[0][0] for size, seen in steps.items() if seen.total() > 2}
    return Body(style, max(widths, key=widths.__getitem__, default=400), leadings)


def join_fragments(lines: list[Line]) -> list[Line]:
    """Rejoin lines that loose justification, a tab or a formula broke into pieces."""
    joined: list[Line] = []
    for line in _markers_first(lines):
        if not joined or not _same_line(joined[-1], line):
            joined.append(line)
            continue
        if len(joined[-1].text) < 4 and joined[-1].baseline < line.baseline - 0.2 * line.size:
            joined[-1].words[0].script = "sup"
        joined[-1] = joined[-1].followed_by(line)
    return joined


def _markers_first(lines: list[Line]) -> list[Line]:
    """Some files hold the bullets or numbers of a list apart from its items."""
    markers = [n for n in lines if BULLET.fullmatch(n.text) or NUMBERED.fullmatch(n.text + " ")]
    items = [line for line in lines if len(line.text) > 6]
    places = {line: 2 * index for index, line in enumerate(lines)}
    for marker in markers[:MAX_MARKERS]:
        beside = (n for n in items if n.box.x0 > marker.box.x1 and _same_line(marker, n))
        if item := next(beside, None):
            places[marker] = places[item] - 1
    return sorted(lines, key=places.__getitem__)


def _same_line(left: Line, right: Line) -> bool:
    size = min(left.size, right.size)
    gap = (right.box.x0 - left.box.x1) / size
    if left.box.y_overlap(right.box) < 0.2 * size or right.box.x0 < left.box.x0 or gap < -4:
        return False
    if max(left.size, right.size) > 2 * size:
        return False
    if len(left.text) < 4 and left.size < right.size:
        return gap < 3  # the mark of a footnote
    short = min(len(left.text), len(right.text)) < 25
    return gap < 0.9 or (short and gap < 4 and abs(left.baseline - right.baseline) < 0.3 * size)


def stacks(lines: list[Line], body: Body) -> list[list[Line]]:
    """Group lines of one size that follow each other down a column at the usual distance."""
    done: list[list[Line]] = []
    live: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: (line.baseline, line.box.x0)):
        live = [stack for stack in live if line.baseline - stack[-1].baseline < 4 * stack[-1].size]
        above = [s for s in live if s[-1].box.x_overlap(line.box) > 0 or _hangs(s, line)]
        nearest = max(above, key=lambda s: (s[-1].baseline, s[-1].order), default=None)
        if nearest and _follows(nearest, line, body):
            nearest.append(line)
        else:
            live.append([line])
            done.append(live[-1])
    return done


def _hangs(stack: list[Line], line: Line) -> bool:
    """A very short last line may end before the indented line next to it begins."""
    return line.order - stack[-1].order == 1 and stack[-1].box.x_overlap(line.box) > -4 * line.size


def _follows(stack: list[Line], line: Line, body: Body) -> bool:
    last = stack[-1]
    step = line.baseline - last.baseline
    if not any(same_size(word.style, last.style) for word in line.words) or step < 0.5 * line.size:
        return False
    usual = max(body.leading(last.size), 1.2 * last.size)
    if last.size > 1.1 * body.style.size or last.style.bold:
        usual = max(usual, last.size * body.leading(body.style.size) / body.style.size)
    if not ends_sentence(last) and line.text[0].islower() and len(last.text) > 30:
        return step < 1.7 * usual
    return step < 1.22 * usual


def split(stack: list[Line]) -> list[Paragraph]:
    """Cut a stack where an indent, a short line, a marker or a change of face shows a break."""
    paragraphs = [Paragraph([stack[0]])]
    for index, line in enumerate(stack[1:], 1):
        around = stack[max(index - 4, 0) : index + 3]
        if _breaks(paragraphs[-1].lines, line, stack[index + 1 : index + 2], around):
            paragraphs.append(Paragraph([line]))
        else:
            paragraphs[-1].lines.append(line)
    edge = max(line.box.x1 for line in stack[-6:])
    paragraphs[-1].full = len(stack) > 1 and stack[-1].box.x1 > edge - 0.6 * stack[-1].size
    paragraphs[0].indented = len(stack) > 1 and stack[0].box.x0 > stack[1].box.x0 + 3
    return paragraphs


def _breaks(lines: list[Line], line: Line, following: list[Line], around: list[Line]) -> bool:
    last, em = lines[-1], line.size
    ended = ends_sentence(last)
    room = max(other.box.x1 for other in around) - last.box.x1
    short = room > _first_word_width(line) + 1.2 * em
    if BULLET.match(line.text):
        return ended or short or not DASH.match(line.text) or bool(DASH.match(lines[0].text))
    if SUBSECTION.match(line.text) and (short or ended or SUBSECTION.match(last.text)):
        return True
    both_bold = last.style.bold and line.style.bold
    if _changes_face(lines, line, ended or (short and (room > 8 * em or not both_bold))):
        return True
    in_list = NUMBERED.match(lines[0].text) and (ended or line.box.x0 < last.box.x0 - em / 2)
    if NUMBERED.match(line.text) and (in_list or short or last.text.endswith(":")):
        return True
    if line.text[0].islower() or last.text[-1] in "-\xad,":
        return False
    shift = line.box.x0 - last.box.x0
    if shift > 0.6 * em and ended and not (NUMBERED.match(last.text) and not short):
        # An indent opens a paragraph, unless it is the second line of a hanging entry.
        return len(lines) > 1 or short or any(n.box.x0 < line.box.x0 - 2 for n in following)
    if shift < -0.6 * em and len(lines) > 1 and lines[0].box.x0 < last.box.x0 - 0.6 * em:
        return abs(lines[0].box.x0 - line.box.x0) < em  # the next entry of a hanging list
    centred = abs(shift - (last.box.x1 - line.box.x1)) < 0.5 * em and abs(shift) > em
    return short and (ended or (room > 0.25 * (last.box.width + room) and not centred))


def _first_word_width(line: Line) -> float:
    end = next((index for index, word in enumerate(line.words) if index and word.spaced), 0)
    return line.words[end - 1].x1 - line.box.x0


def _face(word: Word) -> tuple[str, bool, int]:
    return word.style.font, word.style.bold, word.style.color


def _changes_face(lines: list[Line], line: Line, stopped: bool) -> bool:
    """Whether a heading ends or begins here."""
    last = lines[-1]
    above, below = ({_face(w) for w in n.words if w.text[0].isalpha()} for n in (last, line))
    if not above or not below:
        return False
    if not above & below or (len(below) == 1 and line.style.bold and not last.style.bold):
        heading = len(lines) <= 3 and last.style.bold and not line.style.bold
        return (stopped or heading) and not line.text[0].islower()
    opens = line.words[0].style.bold and not any(word.style.bold for word in last.words[-3:])
    return opens and ends_sentence(last) and bool(re.match(r"[A-Z][\w ,/&-]{3,40}[:.] ", line.text))
