"""A stored number as a spreadsheet shows it, given the cell's format code."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from operator import eq, ge, gt, le, lt, ne

from openpyxl.utils.datetime import from_excel

_TOKEN = re.compile(r'(?i)"[^"]*"|\[[^\]]*\]|[\\_*].|general|e[-+]|.')
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?[\d.]+(?:[eE][-+]?\d+)?)\]")
_COMPARE = {"<": lt, "<=": le, ">": gt, ">=": ge, "=": eq, "<>": ne}
_DIGITS = ("0", "#", "?")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


@dataclass(frozen=True)
class _Section:
    """One of the parts between semicolons: text, a pattern of digits, more text."""

    before: str
    pattern: str
    after: str
    percents: int
    condition: tuple[str, float] | None
    clock: str  # its date and time letters, with `[` for elapsed time


def show(value: float, code: str, epoch: datetime, exact: bool = False) -> str:
    """Format `value`. Dates are ISO 8601 whatever the code, since theirs depend on the locale."""
    if code == "General" and not exact:
        return _general(value)
    sections = _sections(code)
    if sections[0].clock and 0 <= value < 2_958_466:  # Excel's calendar ends with 9999.
        return _moment(value, sections[0].clock, epoch)
    if exact:
        return repr(value).removesuffix(".0")
    section, signed = _choose(sections, value)
    if section.clock or not (section.before or section.pattern):
        return _general(value)  # A format that hides the value must not lose it.
    digits = _digits(abs(value), section) if section.pattern else ""
    sign = "-" if signed and value < 0 and re.search("[1-9]", digits) else ""
    return f"{sign}{section.before}{digits}{section.after}".strip()


def _general(value: float) -> str:
    return f"{value:.15g}".upper()  # Spreadsheets keep 15 significant digits.


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[_Section]:
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            groups.append([])
        else:
            groups[-1].append("general" if token.lower() in ("general", "@") else token)
    return [_section(tokens) for tokens in groups[:3]]


def _section(tokens: list[str]) -> _Section:
    places = [i for i, token in enumerate(tokens) if token in (*_DIGITS, "general")]
    start, end = (places[0], places[-1] + 1) if places else (len(tokens), len(tokens))
    if places and start and tokens[start - 1] == ".":
        start -= 1
    while end < len(tokens) and (tokens[end] == "," or tokens[end].isdigit()):
        end += 1
    clock = [token[0] for token in tokens if re.fullmatch(r"(?i)[ymdhs]|\[[hms]+\]", token)]
    condition = _CONDITION.search("".join(tokens))
    return _Section(
        before="".join(map(_literal, tokens[:start])),
        pattern="".join(map(_literal, tokens[start:end])),
        after="".join(map(_literal, tokens[end:])),
        percents=tokens.count("%"),
        condition=(condition[1], float(condition[2])) if condition else None,
        clock="".join(clock).lower(),
    )


def _literal(token: str) -> str:
    if len(token) == 1:
        return token
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]  # a currency and its locale
    return {'"': token[1:-1], "\\": token[1], "_": "", "*": "", "[": ""}.get(token[0], token)


def _choose(sections: list[_Section], value: float) -> tuple[_Section, bool]:
    """The section for this value, and whether the sign is still to be written."""
    if any(section.condition for section in sections):
        for section in sections:
            if not section.condition or _COMPARE[section.condition[0]](value, section.condition[1]):
                return section, "-" not in section.before
        return _sections("General")[0], True
    if value < 0 and len(sections) > 1:
        # Where only a colour marks the negatives, the text needs its sign.
        return sections[1], sections[1].before == sections[0].before
    return sections[2 if value == 0 and len(sections) > 2 else 0], True


def _digits(value: float, section: _Section) -> str:
    pattern = section.pattern
    if pattern == "general":
        return _general(value)
    if "/" in pattern:
        return _fraction(value, pattern)
    thousands = len(pattern) - len(pattern.rstrip(","))
    number = Decimal(_general(value)).scaleb(2 * section.percents - 3 * thousands)
    mantissa, _, exponent = pattern.rstrip(",").upper().partition("E")
    if not exponent.startswith(("+", "-")):
        return _fixed(number, pattern.rstrip(","))
    step = max(1, len(mantissa.partition(".")[0]))
    power = number.adjusted() // step * step if number else 0
    if float(_fixed(number.scaleb(-power), mantissa).replace(",", "") or 0) >= 10**step:
        power += step  # 9.999 rounds up to the next power.
    sign = "-" if power < 0 else exponent[0].strip("-")
    return f"{_fixed(number.scaleb(-power), mantissa)}E{sign}{abs(power):0{exponent.count('0')}}"


def _fixed(number: Decimal, pattern: str) -> str:
    left, _, right = pattern.partition(".")
    rounded = _ROUNDING.quantize(number, Decimal(1).scaleb(-sum(map(right.count, _DIGITS))))
    whole, _, decimals = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(left.count("0"))
    decimals = decimals.rstrip("0").ljust(right.count("0"), "0")
    if "," in left:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
    elif left.strip("0#?"):  # An identifier such as 000-00-0, filled from the right.
        spare = list(whole)
        filled = [(spare.pop() if spare else "") if c in _DIGITS else c for c in reversed(left)]
        whole = "".join(spare + filled[::-1])
    return f"{whole}.{decimals}" if decimals else whole or ("0" if number else "")


def _fraction(value: float, pattern: str) -> str:
    top, _, bottom = pattern.partition("/")
    whole = int(value) if " " in top else 0
    if bottom.isdigit() and int(bottom):
        numerator, denominator = round((value - whole) * int(bottom)), int(bottom)
    else:
        rest = Fraction(value - whole).limit_denominator(10 ** len(bottom) - 1)
        numerator, denominator = rest.as_integer_ratio()
    if numerator in (0, denominator):
        return str(whole + bool(numerator))
    return f"{whole or ''} {numerator}/{denominator}".strip()


def _moment(value: float, clock: str, epoch: datetime) -> str:
    timed = bool(set(clock) & set("hs["))
    if timed and not set(clock) & set("yd"):
        seconds = round(timedelta(days=value if "[" in clock else value % 1).total_seconds(), 3)
        minutes, rest = divmod(seconds, 60)
        shown = f"{minutes // 60:02.0f}:{minutes % 60:02.0f}"
        return f"{shown}:{'0' * (rest < 10)}{rest:g}" if "s" in clock else shown
    moment = from_excel(value, epoch)
    if not isinstance(moment, datetime):
        return _general(value)
    if not timed or not value % 1:
        return moment.date().isoformat()
    return moment.isoformat(" ", "seconds" if "s" in clock else "minutes")
