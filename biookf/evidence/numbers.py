"""The numbers that a plain text states, in any ordinary spelling."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Context, Decimal
from typing import NamedTuple

from biookf.evidence.citations import markers
from biookf.evidence.markup import DASHES, RAISED_DIGITS
from biookf.evidence.number_words import SCALES, spelled_numbers
from biookf.evidence.tokens import fold

# A statistic may have passed through a float, which keeps this many digits.
_PRECISION = Context(prec=15, traps=[])
_POWER = rf"(?:[⁻⁺]?[{RAISED_DIGITS}]{{1,4}}+|(?:\^|\*\*)\(?[{DASHES}+]?\d{{1,4}}+\)?)"
_FLAT_POWER = rf"(?:[ ]?[{DASHES}][ ]?\d{{1,3}}+|\([{DASHES}]?\d{{1,3}}\))"
_NUMBER = re.compile(
    rf"""(?=[\d.])(?:10(?P<power>{_POWER}|(?:(?<=[<=]10)|(?<=[<=]\s10))[{DASHES}]\d(?![\d.]))
    | (?P<digits>[1-9]\d{{0,2}}(?:[,'’\u00a0\u2009\u202f]\d{{3}}(?!\d))++(?:[.·]\d++)?
        | 0,\d++ | \d++(?:(?!·10⁻)[.·∙]\d++)? | (?<![\w.)\]%])\.\d++)
      (?:[ ]?[eE](?P<exponent>[{DASHES}+]?\d{{1,4}}+)(?![^\W_])
        | \s?[x×*·⋅✕]\s?10(?P<times>{_POWER}|{_FLAT_POWER})
        | \s(?P<scale>thousand|million|billion)\b)?)
    (?P<percent>\s?(?:%|per\s?cent\b))?""",
    re.VERBOSE,
)
_PERCENT = re.compile(r" per ?cent\b")
PLAIN = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,4})?")
_LEAD = re.compile(
    rf"""(?:(?P<symbol>[<>]\s?/?\s?=|[<>≤≥⩽⩾≦≧＜＞])
    | \b(?P<less>(?:less|lower|smaller|fewer)\sthan|below)
    | \b(?P<more>(?:more|greater|higher|larger)\sthan|above))?\s?(?P<sign>[{DASHES}]\s?)?\Z""",
    re.VERBOSE,
)
# Digits that belong to a name or point into the paper: IL-6, rs123, HP:0001, Table 2, type 2.
_NAMED = re.compile(
    r"""(?:[^\W\d_][-‐‑]?|[^\W\d_]\d+[-‐.*]|_|\b(?!CI|[OHR]R|IQR|S[DE])[A-Z]{2,}:
    |\b(?i:tables?|fig(?:ure)?s?\.?|refs?\.?|type|phase|grade|stage|chromosome)\s)\Z""",
    re.VERBOSE,
)
_LABEL = re.compile(r"(?<![^\W_])(?:a?[OHR]R|CI|[nNpPr])[-‐‑]?\Z")
_NAMING = re.compile(
    r"""[-‐‑](?!fold|times|to\b|and\b|(?:year|month|week|day|hour|point|unit|patient|person|subject
        |participant|case|sample|item|centre|center|bed|member)s?\b|[a-zµμ]{1,3}\b)[^\W\d_]
    |[′']|(?:st|nd|rd|th)\b""",
    re.VERBOSE,
)
_PEOPLE = re.compile(
    r"(?:patients|participants|subjects|cases|controls|men|children|mice|samples|group|arm) \(\Z"
)
_LEVEL = re.compile(r"[\s-]?[(\[]?(?:C\.?I|CrI|UI|[Cc]onfidence|[Cc]redible|[Uu]ncertainty)")
_RANGE = re.compile(rf"\s?(?:[{DASHES}]|to|and|,|±)\s?")
_RANGE_START = re.compile(
    rf"(?:[\d%{RAISED_DIGITS}]|\d ?[a-zµμ]{{1,3}}|(?:CI[:,]? |[(\[])\d[\d.·]* )\Z"
)
_INTERVAL = re.compile(
    r"\s?[(\[,;]\s?(?:\d\d\s?%\s?)?(?:CI|confidence interval(?: \[CI\])?)?[\s,:=]*"
)
_SPACED = re.compile(r"(?: \d{3})+(?!\d|[.·]\d)")
_DECIMAL_COMMA = re.compile(r",(\d{1,2}|\d{4,})(?![\d.·]|,\d)")


class Number(NamedTuple):
    """One reading of a number. Some spellings have two: "12 345", "1,25", "1.2 million"."""

    value: Decimal
    start: int
    end: int
    comparator: str = ""  # <, <=, > or >=
    percent: bool = False
    in_words: bool = False  # the comparator is: "more than 5"


def read_numbers(text: str, start: int = 0, end: int | None = None) -> list[Number]:
    """The numbers in a stretch of plain text, in order; none from names or citation markers."""
    end = len(text) if end is None else end
    cited = {
        at
        for first, last in markers(text, start, end).items()
        if not _is_head_count(text, first, last)
        for at in range(first, last)
    }
    found: list[Number] = []
    for match in _NUMBER.finditer(text, start, end):
        if match.start() not in cited:
            found += _readings(match)
    _share_percent(text, found)
    found += (
        Number(value, *span, percent=_PERCENT.match(text, span[1]) is not None)
        for value, span in spelled_numbers(text, start, end)
    )
    return sorted(found, key=lambda number: number.start)


def _is_head_count(text: str, start: int, end: int) -> bool:
    """Whether a marker in mid-sentence is more likely a count: "cases (120) and controls"."""
    follows_people = _PEOPLE.search(text[max(0, start - 16) : start + 1]) is not None
    return follows_people and text[start + 1 : end - 1].isdecimal() and text[end : end + 1] != "."


def _readings(match: re.Match[str]) -> Iterator[Number]:
    text, (start, end) = match.string, match.span()
    before = text[max(0, start - 16) : start]
    if before.endswith("| ") and text.startswith(" |", end) and PLAIN.fullmatch(match[0]):
        yield Number(to_decimal(match[0]), start, end)  # a table's usual cell, and a quick one
        return
    if match["percent"] and _LEVEL.match(text, end):
        return
    if _is_name(match, before) or (match[0].isdecimal() and _NAMING.match(text, end)):
        return
    comparator, in_words, negative = _lead(before)
    for value, until in _values(match):
        value = value.copy_negate() if negative else value
        yield Number(value, start, until, comparator, bool(match["percent"]), in_words)


def _is_name(match: re.Match[str], before: str) -> bool:
    if before[-1:].isdigit() or (before[-2:-1].isdigit() and before[-1] == "."):
        return True  # the tail of 1.2.3
    if not match[0].isdecimal() and not before[-1:].isdigit():
        return bool(re.search(r"[^\W\d_]\Z", before)) and not _LABEL.search(before)
    return bool(_NAMED.search(before)) and not _LABEL.search(before)


def _lead(before: str) -> tuple[str, bool, bool]:
    """The comparator before a number, whether it is in words, and whether a minus follows it."""
    lead = _LEAD.search(before)
    assert lead  # every part of it is optional
    symbol = re.sub(r"[\s/]", "", fold(lead["symbol"] or ""))
    comparator = "<" if lead["less"] else ">" if lead["more"] else symbol
    negative = False
    if sign := lead["sign"]:
        left = before[: lead.start("sign")]
        if sign[1:]:  # spaced off, it is mostly a range's or a pause
            negative = not _RANGE_START.search(left.rstrip()) and (
                sign[0] == "−" or left.rstrip()[-1:] in ("=", "|", "(")
            )
        else:
            negative = not _RANGE_START.search(left) and not (sign in "—―" and left[-1:].isalpha())
    return comparator, bool(lead["less"] or lead["more"]), negative


def _values(match: re.Match[str]) -> Iterator[tuple[Decimal, int]]:
    digits = (match["digits"] or "1").replace("·", ".").replace("∙", ".")
    digits = "0." + digits[2:] if digits.startswith("0,") else re.sub(r"[^\d.]", "", digits)
    power = match["power"] or match["exponent"] or match["times"] or "0"
    exponent = re.sub(r"[^\d-]", "", fold(power))
    yield to_decimal(f"{digits}e{exponent}"), match.end()
    if match["scale"]:
        yield to_decimal(f"{digits}e{SCALES[match['scale']]}"), match.end()
    if match[0].isdecimal() and len(digits) <= 3:
        if groups := _SPACED.match(match.string, match.end()):
            yield to_decimal(digits + groups[0].replace(" ", "")), groups.end()
        elif decimals := _DECIMAL_COMMA.match(match.string, match.end()):
            yield to_decimal(f"{digits}.{decimals[1]}"), decimals.end()


def to_decimal(digits: str) -> Decimal:
    """A number's value, to the precision at which statistics are compared."""
    return _PRECISION.create_decimal(digits)


def _share_percent(text: str, numbers: list[Number]) -> None:
    """Both ends of "80-90%" are percentages, and so are those of "85% (80-90)"."""
    for index in range(len(numbers) - 1):
        low, high = numbers[index : index + 2]
        if low.percent or not _RANGE.fullmatch(text, low.end, high.start):
            continue
        estimate = numbers[index - 1] if index else low
        if high.percent or (
            estimate.percent and _INTERVAL.fullmatch(text, estimate.end, low.start)
        ):
            # Also kept bare: in "of 120, 45% died", 120 is a count.
            numbers += (low._replace(percent=True), high._replace(percent=True))


class Stated:
    """Numbers, to be looked up by value."""

    def __init__(self, numbers: Iterable[Number]) -> None:
        self._by_value: defaultdict[Decimal, set[Number]] = defaultdict(set)
        for value, _, _, comparator, percent, in_words in numbers:
            self._by_value[value].add(Number(value, 0, 0, comparator, percent, in_words))

    def __getitem__(self, value: Decimal) -> Iterable[Number]:
        return self._by_value.get(value, ())
