"""Whether a run of a source's tokens says exactly what a quote's tokens say."""

import re
from collections.abc import Iterator

from biookf.evidence.markup import RAISED_DIGITS
from biookf.evidence.spelling import is_hyphen, is_thousands, joins, same_spelling
from biookf.evidence.tokens import Tokens

Step = tuple[int, int]  # the next token of the quote, and of the source
_LONGEST_MARKER = 60  # tokens


def align(quote: Tokens, source: Tokens, first: int) -> int | None:
    """The source's token after the last that the quote covers, if it matches from `first` on."""
    end = first + len(quote)
    if source.keys[first:end] == quote.keys and source.slice(first, end) == quote.slice(
        0, len(quote)
    ):
        return end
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
    ours, theirs = quote.spelling(q), source.spelling(s)
    if q and not ours[0].isalpha() and not _sits_alike(quote, q, source, s):
        return False
    if q and quote.keys[q - 1][-1:].isdigit() and quote.keys[q][:1].isdigit():
        return quote.is_raised(q) == source.is_raised(s)
    if ours == theirs:
        return True
    if ours[0] in RAISED_DIGITS and q in quote.markers:
        return theirs[0] in RAISED_DIGITS or not _is_count(source, s)
    if theirs[0] in RAISED_DIGITS and s in source.markers:
        return not _is_count(quote, q)
    return same_spelling(ours, theirs, source.before(s), source.after(s), shouted)


def _sits_alike(quote: Tokens, q: int, source: Tokens, s: int) -> bool:
    """The cells "-" and "0.5" are not -0.5, and the cells "1" and "-5" are no range."""
    if "|" in source.gap(s) and not quote.gap(q):
        return False
    is_minus = source.keys[s - 1] == "-" and "|" in source.gap(s - 1) and not source.gap(s)
    return not (is_minus and quote.gap(q))


def _is_count(tokens: Tokens, index: int) -> bool:
    """Whether a number stands between words, where no one would take it for a citation."""
    follows_word = tokens.gap(index) and tokens.before(index).rstrip()[-1:].isalpha()
    return bool(follows_word and re.match(r" \w", tokens.after(index)))


def _detours(quote: Tokens, q: int, source: Tokens, s: int, shouted: bool) -> Iterator[Step]:
    """The ways past a difference that only typesetting or copying made."""
    ours, theirs = quote.markers.get(q), source.markers.get(s)
    if q and theirs:
        yield q, theirs
        # Two markers have to cite the same works: one of them could be a count after all.
        for end in [ours] if ours else _flattened(quote, q, source, s):
            if _cite_alike(quote.keys[q:end], source.keys[s:theirs]):
                yield end, theirs
    if ours and theirs:
        return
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


def _flattened(quote: Tokens, q: int, source: Tokens, s: int) -> Iterator[int]:
    """Where a superscript marker that was copied onto the line could end: "fell3,5-7"."""
    if not source.is_raised(s) or quote.keys[q - 1][-1:].isdigit() or _is_count(quote, q):
        return
    for index, key in enumerate(quote.keys[q : q + _LONGEST_MARKER], q):
        if key.isdecimal():
            yield index + 1
        elif key not in (",", "-") or index == q:
            return


def _cite_alike(ours: list[str], theirs: list[str]) -> bool:
    """[3-5] is [3,4,5], which a copy from XML may run together as 345."""
    quoted, cited = _works(ours), _works(theirs)
    return quoted == cited or quoted == ["".join(cited)]


def _works(marker: list[str]) -> list[str]:
    def spelled_out(run: re.Match[str]) -> str:
        return " ".join(map(str, range(int(run[1]), int(run[2]) + 1))) or run[0]

    listed = re.sub(r"\b(\d{1,3})[] ]+-[ \[]+(\d{1,3})\b", spelled_out, " ".join(marker))
    return re.findall(r"\w+", listed)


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
