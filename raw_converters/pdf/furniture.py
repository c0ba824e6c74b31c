"""Running heads, page numbers, margin stamps and line numbers: on the page but not in the text."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from raw_converters.pdf.captions import label_of
from raw_converters.pdf.layout import SLANTED, Line, Page, rows_of

MARGIN = 0.13  # of the page's height or width
NOTICE = re.compile(
    r"(\((Table \d+ )?[cC]|C)ontinue[sd]"
    r"( (on|in|from) (the )?(next|previous|following) \w+)?\.? ?\)?"
)
PAGE_NUMBER = re.compile(r"(page )?\W{0,2}\d{1,4}( ?(of|/) ?\d+)?\W{0,2}", re.IGNORECASE)


def strip_furniture(pages: list[Page]) -> list[Line]:
    """Remove what the margins repeat, and return it."""
    outer = [n for page in pages for n in page.lines if _in_margin(page, n) or _is_watermark(n)]
    repeated = _repeated(outer, needed=2 if len(pages) < 8 else 3) | _page_numbers(outer)
    # The first page often has the running head in another place.
    heads = {_key(line): line.size for line in repeated if len(_key(line)) > 12}
    repeated |= {n for n in outer if n.page == 1 and n.size < 1.15 * heads.get(_key(n), 0)}
    removed: list[Line] = []
    for page in pages:
        rows = rows_of(page.upright())
        found = _peel(page, rows, repeated) + _peel(page, rows[::-1], repeated)
        stamps = (line for line in page.lines if line.turn != page.turn or _is_watermark(line))
        found += [line for line in stamps if line in repeated]
        found += [line for line in page.lines if NOTICE.fullmatch(line.text)]
        page.remove(found)
        removed += dict.fromkeys(found)
    return removed


def _repeated(lines: list[Line], needed: int) -> set[Line]:
    """The lines that stand at one height on enough pages."""
    pages: dict[tuple[str, int], set[int]] = defaultdict(set)
    places = {n: [(text, round(n.baseline / 4)) for text in _readings(n)] for n in lines}
    for line in lines:
        for text, height in places[line]:
            for near in (height - 1, height, height + 1):
                pages[text, near].add(line.page)
    found = (line for line in lines if any(len(pages[place]) >= needed for place in places[line]))
    return {line for line in found if not label_of(line)}


def _readings(line: Line) -> Iterator[str]:
    """The text as it is, and with each number in turn taken for the page's, which may change."""
    text = " ".join(re.findall(r"\w+", line.text.casefold()))
    yield text
    for number in re.finditer(r"\d{1,6}", text):
        yield f"{text[: number.start()]}{int(number[0]) - line.page:+}{text[number.end() :]}"


def _key(line: Line) -> str:
    return re.sub(r"[\W\d]+", "", line.text.casefold())


def _page_numbers(lines: list[Line]) -> set[Line]:
    """The numbers that keep step with the pages."""
    numbers = [line for line in lines if PAGE_NUMBER.fullmatch(line.text)]
    offsets = {line: int(re.findall(r"\d+", line.text)[0]) - line.page for line in numbers}
    counts = Counter(offset for offset, _ in {(o, line.page) for line, o in offsets.items()})
    return {line for line, offset in offsets.items() if counts[offset] > 1 or offset == 0}


def _is_watermark(line: Line) -> bool:
    return line.size > (16 if line.turn == SLANTED else 40)


def _in_margin(page: Page, line: Line) -> bool:
    sheet = page.box.turned(line.turn - page.turn)
    margin = (MARGIN if line.turn == page.turn else MARGIN / 2) * sheet.height
    return line.box.y1 < sheet.y0 + margin or line.box.y0 > sheet.y1 - margin


def _peel(page: Page, rows: list[list[Line]], repeated: set[Line]) -> list[Line]:
    """Take rows from the edge of the page inwards for as long as they are furniture."""
    found: list[Line] = []
    for row, inner in zip(rows, [*rows[1:], []], strict=False):
        if not _in_margin(page, row[0]):
            break
        gap = -row[0].box.y_overlap(inner[0].box) / row[0].size if inner else 99
        if len(row) > 2 and len(inner) > 2 and gap < 2:
            break  # the header that a long table repeats
        known = [line for line in row if line in repeated]
        if any(map(_key, known)) or len(known) == len(row):
            found += [line for line in row if line in known or PAGE_NUMBER.fullmatch(line.text)]
        elif known and gap > 1.2 and len(row) <= 3 and not _is_counted(row, inner):
            found += [
                line for line in row if not label_of(line)
            ]  # what shares a page number's line
        elif known and len(row) <= 2 and row is rows[0]:
            found += known
        elif gap < 1 and not set(inner) & repeated:
            break
    return found


def _is_counted(*rows: list[Line]) -> bool:
    return all(row and row[0].text.isdecimal() for row in rows)


def strip_line_numbers(pages: list[Page]) -> None:
    """Remove the numbers that count the lines of a manuscript."""
    for side in (0, -1):
        counted = [(page, lines) for page in pages if (lines := _numbered(page, side))]
        if sum(_counts_prose(page, lines) for page, lines in counted) >= max(len(pages) / 4, 1):
            for page, lines in counted:
                _drop_word(page, lines, side)


def _numbered(page: Page, side: int) -> list[Line]:
    """The lines whose first or last word is a number outside the text, if those numbers rise."""
    lines = sorted(page.upright(), key=lambda line: line.baseline)
    inner = [line for line in lines if not _in_margin(page, line)]
    text = [word for line in inner for word in line.words if not word.text.isdecimal()]
    left = min((word.x0 for word in text), default=page.box.x1)
    right = max((word.x1 for word in text), default=page.box.x0)
    found = [
        line
        for line in lines
        if (word := line.words[side]).text.isdecimal()
        and len(word.text) < 6
        and (word.x0 > right + 2 if side else word.x1 < left - 2)
    ]
    steps = [int(b.words[side].text) - int(a.words[side].text) for a, b in pairwise(found)]
    return found if sum(step in (1, 5) for step in steps) >= 0.8 * len(steps) else []


def _counts_prose(page: Page, numbered: list[Line]) -> bool:
    """A table numbers its rows too, and a bibliography its entries, but not every line of prose."""
    rows = rows_of(page.upright())
    numbers = [int(w.text) for n in numbered for w in (n.words[0], n.words[-1]) if n.text == w.text]
    by_fives = bool(numbers) and all(number % 5 == 0 for number in numbers)
    plain = sum(len(row) <= 2 for row in rows) > 0.7 * len(rows)
    return plain and len(numbered) >= 4 and (by_fives or len(numbered) > 0.75 * len(rows))


def _drop_word(page: Page, lines: list[Line], side: int) -> None:
    page.remove(lines)
    for line in lines:
        if rest := line.words[:-1] if side else line.words[1:]:
            page.lines.append(line.with_words(rest))
    page.lines.sort(key=lambda line: line.order)
