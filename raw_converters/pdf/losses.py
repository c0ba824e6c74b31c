"""Warnings of whatever a conversion could not keep."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from raw_converters.document import Document
from raw_converters.pdf.captions import is_of_table
from raw_converters.pdf.layout import Item, Line, Picture
from raw_converters.pdf.symbols import UNKNOWN

MIN_COVERAGE = 0.9


def losses(
    document: Document, lines: list[Line], margins: list[Line], items: list[Item]
) -> Iterator[str]:
    """Compare a document with the lines that were read and the items that they became."""
    if unknown := [line.page for line in lines for _ in range(line.text.count(UNKNOWN))]:
        yield (
            f"The fonts give no meaning for {len(unknown)} of the signs on {page_list(unknown)}. "
            f"Each is written as {UNKNOWN}; look it up in the original."
        )
    pictures = [item for item in items if isinstance(item, Picture) and not item.labels]
    if tables := [p.page for p in pictures if p.caption and is_of_table(p.caption)]:
        yield f"A table on {page_list(tables)} is only a picture. Read its values in figures/."
    # A running head counts once, whatever its page number.
    heads = {re.sub(r"\d", "", line.text) for line in margins}
    wanted = Counter(filter(str.isalnum, "".join([*heads, *(line.text for line in lines)])))
    kept = (wanted & Counter(document.markdown)).total()
    if kept < MIN_COVERAGE * wanted.total():
        yield (
            f"The conversion has only {kept / wanted.total():.0%} of the PDF's text. "
            "Compare it with the original."
        )


def page_list(numbers: list[int]) -> str:
    """`page 3`, or `pages 1-4, 7`."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and number == runs[-1][-1] + 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    listed = ", ".join("-".join(map(str, run)) for run in runs)
    return f"page {listed}" if listed.isdecimal() else f"pages {listed}"
