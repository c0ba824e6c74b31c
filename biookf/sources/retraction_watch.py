"""The Retraction Watch database, as the CSV file that Crossref publishes."""

import re
from collections.abc import Iterator
from pathlib import Path

from biookf.model.errors import InvalidInput, NotFound
from biookf.sources.citations import first_doi
from biookf.sources.holdings import paper_keys
from biookf.sources.notices import Notice, notice
from raw_converters import ConversionError
from raw_converters.tables import read_tables

_NEEDED = {"originalpaperdoi", "retractionnature"}


class RetractionWatch:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._rows: dict[tuple[str, str], list[dict[str, str]]] = {}
        rows = list(_read(file))
        if not any(any(row.values()) for row in rows):
            raise InvalidInput(f"{file} has no records. Check that it was downloaded in full.")
        for row in rows:
            pmid = row.get("originalpaperpubmedid", "").removesuffix(".0").lstrip("0")
            doi = first_doi(row["originalpaperdoi"]) or ""
            for key in paper_keys({"doi": doi, "pmid": pmid}):
                self._rows.setdefault(key, []).append(row)
        # The month comes first, unless a spreadsheet has saved the file in another locale.
        dates = (_numbers(row) for row in rows)
        self._day_first = any(12 < date[0] <= 31 for date in dates if date)

    def notices(self, ids: dict[str, str]) -> list[Notice]:
        rows = [row for key in paper_keys(ids) for row in self._rows.get(key, [])]
        return [
            notice(
                row["retractionnature"] or "retraction",
                self._date(row),
                first_doi(row.get("retractiondoi", "")) or "",
            )
            for row in rows
        ]

    def _date(self, row: dict[str, str]) -> str:
        text = row.get("retractiondate", "")
        if not (numbers := _numbers(row)):
            if text:
                raise InvalidInput(f"{self._file}: `{text}` is no date. Write it as YYYY-MM-DD.")
            return ""
        if numbers[0] > 31:
            year, month, day = numbers
        elif self._day_first or re.match(r"\d+\.", text):
            day, month, year = numbers
        else:
            month, day, year = numbers
        year += 0 if year > 99 else 2000 if year < 70 else 1900
        return f"{year}-{month:02}-{day:02}"


def _numbers(row: dict[str, str]) -> list[int]:
    found = re.match(r"(\d+)[/.-](\d+)[/.-](\d+)", row.get("retractiondate", ""))
    return [int(part) for part in found.groups()] if found else []


def _read(file: Path) -> Iterator[dict[str, str]]:
    if not file.is_file():
        raise NotFound(f"{file} does not exist. Check the path.")
    try:
        sheets = read_tables(file.read_bytes(), file.name, exact=True)
    except ConversionError as error:
        raise InvalidInput(str(error)) from None
    rows = (row for sheet in sheets for row in sheet.rows)
    names = ([re.sub(r"[\W_]", "", cell).lower() for cell in row] for row in rows)
    header = next((row for row in names if _NEEDED.issubset(row)), None)
    if header is None:
        raise InvalidInput(
            f"{file} lacks the columns OriginalPaperDOI and RetractionNature. Give Retraction "
            "Watch's own CSV file."
        )
    kept = {name: n for n, name in enumerate(header) if re.match("original|retraction", name)}
    for row in rows:
        yield {name: row[n].strip() if n < len(row) else "" for name, n in kept.items()}
