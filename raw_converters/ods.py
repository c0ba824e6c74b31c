"""OpenDocument spreadsheets, which store each cell's text as it is shown."""

import io
import zipfile
from collections.abc import Iterator

from openpyxl.utils.cell import get_column_letter

from raw_converters import limits, markup
from raw_converters.document import ConversionError
from raw_converters.elements import Element, attribute, find, stream, tag
from raw_converters.failures import ENCRYPTED
from raw_converters.tables import Table, comment_note


def read(data: bytes, name: str, exact: bool) -> Iterator[Table]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    manifest = "META-INF/manifest.xml"
    if manifest in archive.NameToInfo and b"encryption-data" in archive.read(manifest):
        raise ConversionError(ENCRYPTED)
    styles: dict[str, str] = {}
    sheet = _Sheet(styles, exact)
    for element in stream(archive.open("content.xml"), "{*}style", "{*}table-row", "{*}table"):
        if tag(element) == "style":
            styles[attribute(element, "name")] = _style(element)
        elif tag(element) == "table-row":
            sheet.add(element)
        else:
            hidden = styles.get(attribute(element, "style-name")) == "hidden"
            yield Table(attribute(element, "name"), sheet.rows, hidden, sheet.notes)
            sheet = _Sheet(styles, exact)


def _style(style: Element) -> str:
    if attribute(find(style, "table-properties"), "display") == "false":
        return "hidden"
    position = attribute(find(style, "text-properties"), "text-position")
    if position.startswith(("sub", "-")):
        return "sub"
    return "sup" if position and not position.startswith("0") else ""


class _Sheet:
    """Rows as they are read. Empty ones, which repeat to the sheet's edge, are only counted."""

    def __init__(self, styles: dict[str, str], exact: bool) -> None:
        self.rows: list[list[str]] = []
        self.notes: list[str] = []
        self._styles, self._exact = styles, exact
        self._height = self._width = 0

    def add(self, element: Element) -> None:
        row = self._cells(element)
        repeats = int(attribute(element, "number-rows-repeated") or 1)
        if row:
            self._width = max(self._width, len(row))
            limits.check_cells((self._height + repeats) * self._width)
            self.rows += [[] for _ in range(self._height - len(self.rows))]
            self.rows += [list(row) for _ in range(repeats)]
        self._height += repeats

    def _cells(self, element: Element) -> list[str]:
        row: list[str] = []
        column = 0
        for cell in element:
            stated = {key.rpartition("}")[2]: value for key, value in cell.items()}
            repeats = int(stated.get("number-columns-repeated", 1))
            if shown := self._shown(cell, stated):
                limits.check_cells(column + repeats)
                row += [""] * (column - len(row)) + [shown] * repeats
            for note in cell.iterchildren("{*}annotation"):
                place = f"{get_column_letter(column + 1)}{self._height + 1}"
                self.notes.append(comment_note(place, self._paragraphs(note)))
            column += repeats
        return row

    def _shown(self, cell: Element, stated: dict[str, str]) -> str:
        if "date-value" in stated:
            return stated["date-value"].removesuffix("T00:00:00").replace("T", " ")
        stored = stated.get("value", "")
        return stored if self._exact and stored else self._paragraphs(cell) or stored

    def _paragraphs(self, element: Element) -> str:
        return "\n".join(map(self._words, element.iterchildren("{*}p"))).strip()

    def _words(self, element: Element) -> str:
        if tag(element) in ("s", "tab", "line-break"):
            return " "
        words = (element.text or "") + "".join(self._words(c) + (c.tail or "") for c in element)
        if tag(element) == "a" and not self._exact:
            return markup.link(words, attribute(element, "href"))
        return markup.styled(self._styles.get(attribute(element, "style-name"), ""), words)
