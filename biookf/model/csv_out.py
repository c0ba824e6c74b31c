"""CSV that a spreadsheet opens as data, whatever the cells say."""

import csv
import io
import re
from collections.abc import Iterable

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def inert(cell: object) -> str:
    """The cell as text, with an apostrophe before whatever would run as a formula."""
    text = "" if cell is None else str(cell)
    runs = text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text)
    return f"'{text}" if runs else text


def csv_text(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    # With this line end the writer quotes a cell that holds either kind of line break.
    writer = csv.writer(out, lineterminator="\r\n")
    writer.writerow(map(inert, header))
    writer.writerows(map(inert, row) for row in rows)
    return out.getvalue()
