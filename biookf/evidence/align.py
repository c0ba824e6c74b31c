"""Whether a run of a source's tokens says exactly what a quote's tokens say."""

import re
from collections.abc import Iterator

from biookf.evidence.markup import RAISED_DIGITS
from biookf.evidence.spelling import is_hyphen, is_thousands, joins, same_spelling
from biookf.evidence.tokens import Tokens

Step = tuple[int, int]  # the next token of the quote, and of the source


def align(quote: Tokens, source: Tokens, first: int) -> int | None:
    """The source's token after the last that the quote covers, if it matches from `first` on."""
    shouted = quote.text.isupper()
    pending, seen = [(0, first)], set()
    while pending:
        q, s = pending.pop()
        while q < len(quote.keys) and (q, s) not in seen:
            seen.add((q, s))
            if s >= len(source.keys) or quote.keys[q] != source.keys[s]:
                pending += _detours(quote, q, source, s, shouted) if q or s == first else ()
                break
            if not quote.keys[q].isalpha() and s in source.markers:
                pending += _detours(quote, q, source, s, shouted)
            if not _agree(quote, q, source, s, shouted):
                break
            q, s = q + 1, s + 1
        if q == len(quote.keys):
            return s
    return None


def _agree(quote: Tokens, q: int, source: Tokens, s: int, shouted: bool) -> bool:
    """Whether two tokens with one key also mean the same where they stand."""
    if q and not quote.gap(q) and "|" in source.gap(s):
        return False  # the cells "-" and "0.5" are not -0.5
    ours, theirs = quote.spelling(q), source.spelling(s)
    if ours == theirs:
        return True
    if (ours[0] in RAISED_DIGITS) != (theirs[0] in RAISED_DIGITS):
        flat, raised = ((source, s), (quote, q))[:: 1 if ours[0] in RAISED_DIGITS else -1]
        return _may_flatten(*raised, *flat)
    return same_spelling(ours, theirs, source.before(s), source.after(s), shouted)


def _may_flatten(raised: Tokens, r: int, flat: Tokens, f: int) -> bool:
    """Whether a superscript number still reads as one on the line: m2, 10-6, "sepsis.12"."""
    if flat.spelling(f)[0] in "eE":
        return True
    if raised.before(r)[-1:].isdigit():
        return False
    opens_count = (
        flat.before(f)[-2:-1].isalpha() and flat.gap(f) and re.match(r" \w", flat.after(f))
    )
    return not (opens_count and r in raised.markers)


def _detours(quote: Tokens, q: int, source: Tokens, s: int, shouted: bool) -> Iterator[Step]:
    """The ways past a difference that only typesetting or copying made."""
    ours, theirs = quote.markers.get(q), source.markers.get(s)
    if q and ours and theirs:
        # Two markers have to cite the same works: one of them could be a count after all.
        if _cited(quote, q, ours) == _cited(source, s, theirs):
            yield ours, theirs
        elif theirs in source.markers:
            yield q, theirs
        return
    if q and theirs:
        yield q, theirs
    if q and ours and _is_stray_marker(quote, q, ours, source, s):
        yield ours, s
    if s >= len(source):
        return
    if q and _is_optional(source, s, quote, q):
        yield q, s + 1
    if q and _is_optional(quote, q, source, s):
        yield q + 1, s
    if step := _rejoin(quote, q, source, s, shouted):
        yield step


def _cited(tokens: Tokens, first: int, end: int) -> list[str]:
    return [key for key in tokens.keys[first:end] if key.isalnum()]


def _is_stray_marker(quote: Tokens, q: int, end: int, source: Tokens, s: int) -> bool:
    """A "[12]" after a word, from an edition that cites where this one does not."""
    return (
        re.fullmatch(r"\[[\d,-]+\]", "".join(quote.keys[q:end])) is not None
        and not quote.keys[q - 1][-1:].isdigit()
        and s not in source.markers.values()
        and source.keys[s : s + 1] != ["["]
    )


def _is_optional(tokens: Tokens, index: int, other: Tokens, at: int) -> bool:
    """A hyphen or a thousands comma, where the other text has a space or nothing."""
    if tokens.keys[index] == ",":
        return is_thousands(tokens, index + 1) and is_thousands(other, at)
    return tokens.keys[index] == "-" and is_hyphen(tokens, index, closed=not other.gap(at))


def _rejoin(quote: Tokens, q: int, source: Tokens, s: int, shouted: bool) -> Step | None:
    """Past a word or number that the two texts break in different places."""
    ours, theirs = _Word(quote, q), _Word(source, s)
    while ours.key != theirs.key:
        short, long = (ours, theirs) if len(ours.key) < len(theirs.key) else (theirs, ours)
        if not long.key.startswith(short.key) or not short.extend():
            return None
    if (ours.end, theirs.end) == (q + 1, s + 1):
        return None
    after = source.after(theirs.end - 1)
    agree = same_spelling(ours.spelling, theirs.spelling, source.before(s), after, shouted)
    return (ours.end, theirs.end) if agree else None


class _Word:
    """Tokens taken together as one word."""

    def __init__(self, tokens: Tokens, index: int) -> None:
        self.tokens, self.end = tokens, index + 1
        self.key, self.spelling = tokens.keys[index], tokens.spelling(index)

    def extend(self) -> bool:
        index = joins(self.tokens, self.end, self.key)
        if index is not None:
            self.key += self.tokens.keys[index]
            self.spelling += self.tokens.spelling(index)
            self.end = index + 1
        return index is not None
