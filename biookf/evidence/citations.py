"""Citation markers, told apart from the exponents, counts and intervals that look like them."""

import re

from biookf.evidence.markup import DASHES, RAISED_DIGITS, RAISED_LETTERS

_LIST = rf"[1-9]\d{{0,2}}(?: ?[,;{DASHES}] ?[1-9]\d{{0,2}}){{0,40}}"
_SQUARE = rf"\[ ?{_LIST} ?\]"
_RAISED = rf"[{RAISED_DIGITS}]{{1,3}}+"
_NAME = (
    r"(?:(?:van|von|de|der|den|da|di|del|la|le) ){0,2}[A-ZÀ-ÞĀ-Ž][^\W\d_]*+(?:['’-][^\W\d_]++)*+"
)
_YEAR = r"(?:19|20)\d\d[a-z]?"
_NOT_AUTHORS = (
    r"Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:tember)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?|Spring|Summer|Autumn|Fall|Winter"
    r"|No|Not|Until|Since|Before|After|Only|Except|In|From|[Nn]"
)
_WORK = (
    rf"(?!(?:{_NOT_AUTHORS})\b){_NAME}(?:(?:,?\s(?:and|&)|,)?\s{_NAME}){{0,3}}(?:\set\sal\.?)?"
    rf",?\s{_YEAR}(?:,\s?(?:{_YEAR}|[a-z]\b)){{0,5}}"
)
# The markers that hold letters: authors with a year, and footnote marks.
LETTERED = re.compile(
    rf"[(\[](?:see\s|e\.g\.,?\s|reviewed\s(?:in|by)\s)?{_WORK}(?:[;,]\s{_WORK}){{0,20}}[)\]]"
    rf"|[{RAISED_LETTERS}](?:, ?[{RAISED_LETTERS}]){{0,8}}|\[\^\w{{1,20}}\]"
)
_MARKER = re.compile(
    rf"""(?=[\[(†‡§{RAISED_DIGITS}{RAISED_LETTERS}]|(?<=[.,])\d)(?:
      (?P<square>(?-x:{_SQUARE}(?: ?[,{DASHES}]? ?{_SQUARE}){{0,40}}))
    | (?P<round>(?-x:\({_LIST}\)))
    | (?P<raised>(?<![⁻⁺{RAISED_DIGITS}]){_RAISED}
        (?:(?:,[ ]?|⁻){_RAISED}|[ ]{_RAISED}(?![A-Z])){{0,40}}+
        (?![⁺⁻{RAISED_DIGITS}]))
    | (?P<flattened>(?<=[a-z]{{4}}[.,])(?-x:{_LIST.replace(" ?", "")})(?=\s+[A-Z]|\s*\Z))
    | (?<=\S)[†‡§]++ | (?<=et\sal\.\s)\({_YEAR}\)
    | (?-x:{LETTERED.pattern}))""",
    re.VERBOSE,
)
_SIGN_OF_ONE = re.compile(rf"[\[(†‡§{RAISED_DIGITS}{RAISED_LETTERS}]|[.,](?<=[a-z].)\d")
_AFTER_NUMBER = re.compile(r"(?<![\w.·-])(?!(?:19|20)\d\d\b)[-−]?\d[\d.,·]*+(?<=\d)\s?%?\s?\Z")
_AFTER_TEN = re.compile(rf"[\d {RAISED_DIGITS}][x·{DASHES}]10\Z")  # 2x10⁶, 10⁵-10⁶
_AFTER_STATISTIC = re.compile(
    r"(?:\b(?:CI|IQR|SD|SEM?|[Rr]ange|interval|[nNFt])|[=<>±×])[,:]?\s?\Z"
)
_AFTER_RESIDUE = re.compile(
    r"(?:Ser|Thr|Tyr|Lys|Arg|Cys|His|Asp|Glu|Asn|Gly|Pro|Leu|Val|Met|Ala)\Z"
)
_AFTER_UNIT = re.compile(r"(?<![^\W\d_])(?:[^\W\d_]|[cdkmnuµμ]m|ft|sec|min|[Cc]hi|eta|sin|cos)\Z")


def markers(text: str, start: int = 0, end: int | None = None) -> dict[int, int]:
    """The start and end of each citation marker in a stretch of plain text."""
    end = len(text) if end is None else end
    found = _MARKER.finditer(text, start, end) if _SIGN_OF_ONE.search(text, start, end) else ()
    return dict(match.span() for match in found if _cites(match))


def _cites(match: re.Match[str]) -> bool:
    kind, marker = match.lastgroup, match[0]
    if kind in (None, "flattened"):
        return True
    before = match.string[max(0, match.start() - 24) : match.start()]
    after = match.string[match.end() : match.end() + 1]
    if kind == "raised":
        if not before[-1:].strip() or before[-1] in "([/-":
            # Not an isotope's, as in ¹⁸F, nor an exponent that came loose.
            return not after.isalpha() and not re.search(r"(?<![\w.-])10 \Z", before)
        if "," in marker:
            return True
        is_power = marker in "²³⁴" and _AFTER_UNIT.search(before)
        return not (is_power or _AFTER_RESIDUE.search(before) or _is_base(before, marker))
    if _AFTER_STATISTIC.search(before) or after.isalnum() or before.rstrip().endswith("|"):
        return False
    if _AFTER_NUMBER.search(before):  # 45 (12), 40 [30-45]
        return kind == "square" and (
            marker[1:-1].isdecimal() or ("%" in before[-2:] and after == ".")
        )
    return kind == "square" or before[-1:].isspace()


def _is_base(before: str, marker: str) -> bool:
    if before.endswith(")"):
        return marker == "²" and bool(re.search(r"[-−+/×][^()]*\)\Z", before))
    return before[-1].isdigit() and bool(_AFTER_NUMBER.search(before) or _AFTER_TEN.search(before))
