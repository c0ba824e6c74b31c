"""Where a quote may begin and end: never inside a word, a name, a number or a unit."""

import re

from biookf.evidence.markup import DASHES, RAISED_DIGITS
from biookf.evidence.spelling import is_thousands
from biookf.evidence.tokens import CJK, Tokens

_SEPARATOR = re.compile(rf"[.,;:!?()\[\]{{}}'=—―…†‡§¶。，、；：{CJK}]|--")
_TIMES_TEN = rf"\s?[x×*·]\s?10[⁻{RAISED_DIGITS}{DASHES}]"
# What a match may not follow, and may not be followed by, though a space or a stop parts them.
_BINDS_NEXT = re.compile(
    rf"""(?:\b(?i:non|anti|un)[{DASHES}]?(?:\s+|\))|\((?:in|de|dis)\)
    |[^\W\d_](?:[-‐][ \t]*\r?\n|\u00ad)\s*
    |\b[a-z]+[-‐][ ](?!and|or|to))\Z""",
    re.VERBOSE,
)
_BINDS_NUMBER = re.compile(
    rf"(?:[<>≤≥⩽⩾−±]=?\s?|\d\s?[{DASHES}×]\s?|[=(:]\s?[{DASHES}]\s|\d[,:.·])\Z"
)
_BOUND = re.compile(rf"['’]t\b|\([+{DASHES}/]{{1,3}}\)|\s[+−⁺⁻](?:/|[\s,.)]|\Z)|(?<=\u00ad)\s*\w")
_BOUND_TO_NUMBER = re.compile(
    rf"\s?[%‰]|[,:.·]\d|{_TIMES_TEN}|\s[{DASHES}]\s\d|\*\d|\s(?:thousand|[mb]illion)\b"
)


def may_begin(quote: Tokens, source: Tokens, index: int) -> bool:
    """Whether a match may begin with this token."""
    before = source.before(index)
    if source.spelling(index)[0] in RAISED_DIGITS and index in source.markers:
        return quote.spelling(0)[0] in RAISED_DIGITS  # else it would read as a count
    if source.keys[index][:1].isdigit():
        if _BINDS_NUMBER.search(before) or is_thousands(source, index):
            return False
    elif _BINDS_NEXT.search(before) and source.keys[index] not in ("and", "or", "to"):
        # A capital that opens a paragraph continues no broken word, unless it follows a prefix.
        return index == 0 and source.spelling(0)[0].isupper() and "non" not in before.lower()
    return _are_apart(source, index) or index in source.markers.values()


def may_end(source: Tokens, end: int) -> bool:
    """Whether a match may stop short of this token."""
    at = source.spans[end - 1][1]
    is_number = source.spelling(end - 1)[-1].isdecimal()
    if is_number and (_BOUND_TO_NUMBER.match(source.text, at) or is_thousands(source, end)):
        return False
    if _BOUND.match(source.text, at):
        return False
    return _are_apart(source, end) or end in source.markers or end in source.markers.values()


def _are_apart(source: Tokens, index: int) -> bool:
    """Whether a space or punctuation parts a token from the one before it."""
    if source.gap(index).strip("*_^\\\u00ad"):
        return True
    return any(
        _SEPARATOR.match(source.spelling(side)) or source.keys[side] == "'"
        for side in (index - 1, index)
    )
